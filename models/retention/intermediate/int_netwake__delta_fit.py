"""The ΔpWA model, and how it did on held-out members, as two `part`s."""


def model(dbt, session):
    from netwake.engine import connect
    from netwake.retention.deltas import SCHEMA, fit_deltas

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    return engine.apply(
        fit_deltas,
        SCHEMA,
        dbt.ref("int_netwake__sampled_snapshots"),
        dbt.ref("int_netwake__features"),
        dbt.ref("int_netwake__connection_examples"),
    )
