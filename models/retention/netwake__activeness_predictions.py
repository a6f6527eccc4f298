"""One row per member and snapshot date."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.retention.activeness import predict, prediction_schema
    from netwake.retention.trees import Fit

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    fit = Fit.of(engine.collect(dbt.ref("int_netwake__activeness_fit")))
    dates = engine.collect(dbt.ref("int_netwake__snapshot_dates")).to_pylist()
    partial_dates = [row["snapshot_date"] for row in dates if row["has_partial_logs"]]
    snapshots = dbt.ref("int_netwake__snapshots")
    schema = prediction_schema(engine.schema(snapshots).field("member_id").type)
    return engine.map_batches(
        partial(predict, fit=fit, partial_dates=partial_dates), schema, snapshots
    )
