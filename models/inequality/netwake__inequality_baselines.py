"""One row per metric, week and epsilon."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.experiments.experiment import Settings
    from netwake.inequality.baselines import SCHEMA, baseline

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    return engine.apply(
        partial(baseline, settings=Settings(epsilons=dbt.config.meta_get("epsilons"))),
        SCHEMA,
        dbt.ref("int_netwake__baseline_weeks"),
        dbt.ref("int_netwake__weekly_values").select("stream", "week", "value"),
        by=["stream", "week"],
    )
