"""One row per experiment, variant, metric that has an index, estimator and epsilon."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.experiments.experiment import Settings
    from netwake.inequality.sitewide import SCHEMA, sitewide_impacts

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    settings = Settings(
        winsorize_at=dbt.config.meta_get("winsorize_at"), epsilons=dbt.config.meta_get("epsilons")
    )
    series = dbt.ref("int_netwake__experiment_series")
    return engine.apply(
        partial(sitewide_impacts, settings=settings),
        SCHEMA,
        dbt.ref("int_netwake__site_arms"),
        dbt.ref("int_netwake__experiment_members").select(
            "experiment_id", "member_id", "variant", "cluster_id"
        ),
        series.filter("term = 'value' and not is_ratio and aggregation <> 'any'"),
        dbt.ref("int_netwake__own_outcomes"),
        dbt.ref("int_netwake__shared_values"),
        dbt.ref("int_netwake__site_activity"),
        dbt.ref("int_netwake__late_joiners"),
        by=["period", "experiment_id"],
    )
