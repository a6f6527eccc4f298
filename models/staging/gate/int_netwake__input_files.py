"""One row per file in the data folder, or in the demo's: where to read it as Parquet."""


def model(dbt, session):
    from functools import partial

    try:
        from netwake.engine import connect
    except ModuleNotFoundError as error:
        raise RuntimeError(
            "netwake's dbt package needs its Python library beside dbt. "
            "Install it with: pip install ./dbt_packages/netwake"
        ) from error
    from netwake.inputs import InputError
    from netwake.inputs.folder import find_files
    from netwake.inputs.landing import SCHEMA, land

    engine = connect(session, dbt.config.meta_get("netwake_version"))
    sources = engine.collect(dbt.ref("int_netwake__input_sources"))
    function = partial(land, reads_nanoseconds=engine.reads_nanoseconds)
    try:
        files = engine.apply(function, SCHEMA, engine.relation(find_files(sources)), by=["batch"])
    except InputError as error:
        # dbt prints the whole traceback, which would bury the message.
        raise InputError(error) from None
    return files
