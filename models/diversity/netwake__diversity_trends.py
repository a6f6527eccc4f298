"""One row per curve, and one for each measure's curves at all sizes together."""


def model(dbt, session):
    from netwake.diversity.curves import TREND_SCHEMA, trends
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    return engine.apply(trends, TREND_SCHEMA, dbt.ref("int_netwake__trend_sums"), by=["outcome"])
