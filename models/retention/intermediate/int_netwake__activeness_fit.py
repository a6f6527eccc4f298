"""The pWA model, and how it did on later weeks. Each output takes one `part` of the rows."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.retention.activeness import SCHEMA, fit_and_judge

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    return engine.apply(
        partial(fit_and_judge, seed=dbt.config.meta_get("seed")),
        SCHEMA,
        dbt.ref("int_netwake__sampled_snapshots"),
        dbt.ref("int_netwake__features"),
        dbt.ref("int_netwake__sampled_cohorts"),
    )
