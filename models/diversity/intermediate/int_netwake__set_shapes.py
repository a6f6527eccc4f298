"""One row per recommendation set in which any two candidates were connected."""


def model(dbt, session):
    from netwake.diversity.sets import schema, shapes
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    edges = dbt.ref("int_netwake__set_edges")
    id_type = engine.schema(edges).field("set_id").type
    return engine.apply(shapes, schema(id_type), edges, by=["part"])
