"""One row per measure and member whose degree is near a listed one when the week begins."""


def model(dbt, session):
    from functools import partial

    from netwake.core.graph import part_columns
    from netwake.diversity.members import week_networks, week_schema
    from netwake.diversity.settings import core_ks, engagement_degrees
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    ks = core_ks(dbt.config.meta_get("ks"))
    degrees = engagement_degrees(dbt.config.meta_get("degrees"))
    members = dbt.ref("int_netwake__week_members")
    edges = dbt.ref("int_netwake__ego_edges")
    return engine.apply(
        partial(week_networks, ks=ks, degrees=degrees),
        week_schema(engine.schema(members).field("member_id").type),
        members,
        edges,
        by=part_columns(edges.columns),
    )
