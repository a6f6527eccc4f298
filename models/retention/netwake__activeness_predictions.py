"""One row per member and snapshot date."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.retention.activeness import predict, prediction_schema
    from netwake.retention.trees import Fit

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    fit = Fit.of(engine.collect(dbt.ref("int_netwake__activeness_fit")))
    snapshots = dbt.ref("int_netwake__snapshots")
    schema = prediction_schema(engine.schema(snapshots).field("member_id").type)
    return engine.map_batches(partial(predict, fit=fit), schema, snapshots)
