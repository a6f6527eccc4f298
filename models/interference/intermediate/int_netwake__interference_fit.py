"""One row per experiment, variant, metric and effect_type; `difference` is a two-part test."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.interference.readout import SCHEMA, SpilloverSettings, read_out

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    settings = SpilloverSettings(
        winsorize_at=dbt.config.meta_get("winsorize_at"),
        seed=dbt.config.meta_get("seed"),
        permutations=dbt.config.meta_get("permutations"),
        weighting=dbt.config.meta_get("weighting"),
    )
    members = dbt.ref("int_netwake__experiment_members")
    values = dbt.ref("int_netwake__own_outcomes")
    shared_values = dbt.ref("int_netwake__shared_values")
    activity = dbt.ref("int_netwake__experiment_activity")
    dbt.ref("int_netwake__graph_size")
    nodes = dbt.ref("int_netwake__nodes").select("member_id", "node")
    connections = dbt.ref("int_netwake__edges")
    # With no graph and no clusters every row is a status, and nothing large need be read.
    if engine.is_empty(connections) and engine.is_empty(members.filter("cluster_id is not null")):
        members, values, shared_values = members.limit(0), values.limit(0), shared_values.limit(0)
        activity, nodes = activity.limit(0), nodes.limit(0)
    return engine.apply(
        partial(read_out, settings=settings),
        SCHEMA,
        dbt.ref("int_netwake__experiment_arms"),
        members.select("experiment_id", "member_id", "variant", "cluster_id", "window_start"),
        dbt.ref("int_netwake__experiment_series").filter("term in ('value', 'denominator')"),
        # Odd series hold earlier values.
        values.filter("series % 2 = 0").select("experiment_id", "series", "member_id", "value"),
        shared_values,
        activity,
        nodes,
        connections,
        by=["experiment_id"],
    )
