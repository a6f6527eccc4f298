"""One row per degree, measure and value of it."""


def model(dbt, session):
    from netwake.diversity.curves import ENGAGEMENT_SCHEMA, engagement
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    points = dbt.ref("int_netwake__diversity_points").filter("outcome = 'engagement'")
    obstacle = dbt.ref("int_netwake__engagement_obstacle")
    return engine.apply(engagement, ENGAGEMENT_SCHEMA, obstacle, points)
