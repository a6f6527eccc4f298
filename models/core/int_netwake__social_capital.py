"""One row per experiment and assigned member with a connection before it began."""


def model(dbt, session):
    from netwake.core.graph import part_columns
    from netwake.core.social_capital import at_experiment_starts, schema
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    dates = dbt.ref("int_netwake__capital_dates")
    edges = dbt.ref("int_netwake__ego_edges")
    return engine.apply(
        at_experiment_starts,
        schema(engine.schema(dates).field("member_id").type),
        dates,
        edges,
        by=part_columns(edges.columns),
    )
