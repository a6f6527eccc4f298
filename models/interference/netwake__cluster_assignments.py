"""One row per planned experiment and member, in the form of the assignments input."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.interference.design import assign, schema

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    clusters = dbt.ref("netwake__graph_clusters").select("member_id", "cluster_id")
    return engine.apply(
        partial(assign, seed=dbt.config.meta_get("seed")),
        schema(engine.schema(clusters).field("member_id").type),
        dbt.ref("int_netwake__planned_arms"),
        clusters,
        by=["experiment_id"],
    )
