"""One row per model, tie context, outcome context and term."""


def model(dbt, session):
    from functools import partial

    from netwake.engine import connect
    from netwake.ties.regressions import SCHEMA, Settings, refusal, tie_regressions

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    settings = Settings(
        permutations=dbt.config.meta_get("permutations"),
        contexts=dbt.config.meta_get("contexts"),
        seed=dbt.config.meta_get("seed"),
    )
    ties = dbt.ref("netwake__ties").select(
        "period", "context", "member_id", "other_member_id", "weight", "tie_type"
    )
    attributes = dbt.ref("int_netwake__tie_attributes")
    [sizes] = engine.collect(dbt.ref("int_netwake__tie_sizes")).to_pylist()
    refused = refusal(sizes, settings)
    fit = partial(tie_regressions, settings=settings)
    return engine.result(refused) if refused else engine.apply(fit, SCHEMA, ties, attributes)
