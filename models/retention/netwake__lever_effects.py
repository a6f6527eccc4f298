"""One row per cohort, actionable feature and estimator."""


def model(dbt, session):
    from netwake.engine import connect
    from netwake.retention.levers import SCHEMA, lever_effects

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    return engine.apply(
        lever_effects,
        SCHEMA,
        dbt.ref("int_netwake__sampled_snapshots"),
        dbt.ref("int_netwake__features"),
        dbt.ref("int_netwake__sampled_cohorts"),
    )
