"""One row per member: their cluster in today's graph. Empty where there is no graph."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.interference.clusters import check_max_size, graph_clusters, schema

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    max_size = dbt.config.meta_get("max_size")
    check_max_size(max_size)
    members = dbt.ref("int_netwake__nodes").select("member_id", "node")
    dbt.ref("int_netwake__graph_size")
    edges = dbt.ref("int_netwake__edges").filter("disconnected_at is null")
    return engine.apply(
        partial(graph_clusters, max_size=max_size, seed=dbt.config.meta_get("seed")),
        schema(engine.schema(members).field("member_id").type),
        edges.select("node", "other_node"),
        members,
    )
