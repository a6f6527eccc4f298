"""One pass over each experiment. The outputs each take one `part` of its rows."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.experiments.experiment import Settings
    from netwake.experiments.readout import read_out, schema

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    settings = Settings(
        dbt.config.meta_get("winsorize_at"),
        dbt.config.meta_get("sequential_tuned_n"),
        dbt.config.meta_get("epsilons"),
    )
    members = dbt.ref("int_netwake__experiment_members").select(
        "experiment_id", "member_id", "variant", "cluster_id", "window_start"
    )
    return engine.apply(
        partial(read_out, settings=settings),
        schema(engine.schema(members).field("member_id").type),
        dbt.ref("int_netwake__experiment_arms"),
        members,
        dbt.ref("int_netwake__experiment_series"),
        dbt.ref("int_netwake__own_outcomes"),
        dbt.ref("int_netwake__shared_values"),
        dbt.ref("int_netwake__experiment_activity"),
        dbt.ref("int_netwake__experiment_traits"),
        by=["experiment_id"],
    )
