"""One row per source, population, set size, measure and value of it."""


def model(dbt, session):
    from netwake.diversity.curves import INVITATION_SCHEMA, invitation_rates
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    points = dbt.ref("int_netwake__diversity_points").filter("outcome = 'invitation'")
    return engine.map_batches(invitation_rates, INVITATION_SCHEMA, points)
