"""One row per period, context and unordered pair whose ties are Simmelian."""


def model(dbt, session):
    from netwake.engine import connect
    from netwake.ties.simmelian import simmelian_pairs

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    graph = dbt.ref("int_netwake__response_graph")
    mutual = graph.filter("weight is not null and reverse_weight is not null").select(
        "period", "part", "context", "member_id", "other_member_id"
    )
    return engine.apply(simmelian_pairs, engine.schema(mutual), mutual, by=["period", "part"])
