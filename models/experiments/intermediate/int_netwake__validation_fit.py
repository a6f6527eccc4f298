"""One row per usable validation: attribution against the experiment."""


def model(dbt, session):
    from netwake.engine import connect
    from netwake.experiments.validations import SCHEMA, validate

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    values = dbt.ref("int_netwake__validation_values")
    return engine.apply(validate, SCHEMA, values, by=["validation"])
