"""One row per degree, measure and value of it."""


def model(dbt, session):
    from netwake.diversity.curves import ENGAGEMENT_SCHEMA, engagement
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    points = dbt.ref("int_netwake__diversity_points").filter("outcome = 'engagement'")
    return engine.map_batches(engagement, ENGAGEMENT_SCHEMA, points)
