"""One row per member: their ego network on the latest graph."""


def model(dbt, session):
    from functools import partial

    from netwake.core.graph import part_columns
    from netwake.diversity.members import network_schema, networks
    from netwake.diversity.settings import core_ks
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    ks = core_ks(dbt.config.meta_get("ks"))
    members = dbt.ref("int_netwake__nodes")
    edges = dbt.ref("int_netwake__ego_edges")
    by = part_columns(edges.columns)
    return engine.apply(
        partial(networks, ks=ks),
        network_schema(engine.schema(members).field("member_id").type, ks),
        members,
        edges.filter("disconnected_at is null").select(*by, "node", "other_node"),
        by=by,
    )
