"""One row per member and candidate: what connecting would do to each of them."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.retention.deltas import score_pairs, score_schema
    from netwake.retention.trees import Fit

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    fit = Fit.of(engine.collect(dbt.ref("int_netwake__delta_fit")))
    pairs = dbt.ref("int_netwake__candidate_pairs")
    schema = score_schema(engine.schema(pairs).field("member_id").type)
    return engine.map_batches(partial(score_pairs, fit=fit), schema, pairs)
