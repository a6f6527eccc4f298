"""Every fit of every product. The outputs each take one `part` of its rows."""


def model(dbt, session):
    from functools import partial

    from netwake.adoption.jobs import run_jobs, schema
    from netwake.engine import connect

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    members = dbt.ref("int_netwake__members").select("member_id")
    return engine.apply(
        partial(run_jobs, wanted=dbt.config.meta_get("attributes")),
        schema(engine.schema(members).field("member_id").type),
        dbt.ref("int_netwake__adoption_jobs"),
        members,
        dbt.ref("int_netwake__adoption_edges"),
        dbt.ref("int_netwake__adoption_attributes"),
        dbt.ref("stg_netwake__adoptions"),
        by=["batch", "threshold"],
    )
