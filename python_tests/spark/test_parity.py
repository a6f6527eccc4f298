"""Spark, with two executor processes, gives every output that DuckDB gives.

It reads the rows in another order and runs in another time zone, which must not matter either.
"""

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from harness import OUTPUTS, write_inputs
from inputs import untidy

from netwake.simulate import write

SPARK = ["--target", "spark"]


def assert_same_rows(left, right):
    assert list(left.columns) == list(right.columns)
    keys = [name for name in left if not pd.api.types.is_float_dtype(left[name])]
    floats = [name for name in left if name not in keys]
    left, right = (
        frame.sort_values(keys + floats, key=lambda c: c.round(6) if c.name in floats else c)
        for frame in (left, right)
    )
    pd.testing.assert_frame_equal(
        left.reset_index(drop=True), right.reset_index(drop=True), rtol=1e-6, atol=1e-9
    )


def read(pattern):
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'UTC'")
        table = connection.read_parquet(str(pattern)).df()
    zoned = table.select_dtypes("datetimetz")
    return table.assign(**{name: table[name].dt.tz_localize(None) for name in zoned})


@pytest.fixture(scope="module")
def exports(dbt, spark_env, tmp_path_factory):
    data = tmp_path_factory.mktemp("parity")
    write(data, members=1500, seed=3, days=57)
    tables = {path.stem: pq.read_table(path) for path in data.glob("*.parquet")}
    order = np.random.default_rng(1).permutation
    shuffled = {name: table.take(order(len(table))) for name, table in tables.items()}
    settings = {"netwake_export_dir": "export", "netwake_segment_by": ["country"]}
    cluster = spark_env | {"NETWAKE_SPARK_MASTER": "local-cluster[2,1,2048]"}
    runs = dbt.run(data, vars=settings), dbt.build(shuffled, vars=settings, env=cluster, args=SPARK)
    return [run.folder / "export" for run in runs]


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_output_is_the_same_on_both_engines(exports, output):
    assert_same_rows(*(read(folder / f"{output}.parquet") for folder in exports))


def test_untidy_files_are_read_alike(dbt, spark_env, tmp_path):
    data = write_inputs(tmp_path / untidy.FOLDER, untidy.FILES)
    names = ["sessions", "notifications", "events", "member_attributes", "outcomes", "connections"]
    names += ["member_snapshots"]
    tables = ["netwake__input_issues", *(f"stg_netwake__{name}" for name in names)]
    options = {"select": " ".join(f"+{table}" for table in tables), "vars": untidy.VARS}
    expected, found = dbt.run(data, **options), dbt.run(data, env=spark_env, args=SPARK, **options)
    for table in tables:
        files = found.folder / f"spark-warehouse/*/{table}__versions/*/*.parquet"
        assert_same_rows(expected.table(table), read(files))


def test_wrong_input_stops_spark_too(dbt, spark_env):
    inputs = {"candidates": pd.DataFrame({"member_id": [1], "candidate_id": 2, "p_connect": 1.5})}
    run = dbt.run(inputs, select="+stg_netwake__candidates", env=spark_env, args=SPARK, check=False)
    assert "column p_connect: 1 row(s) cannot be read, such as '1.5'" in run.output
    assert run.statuses["stg_netwake__candidates"] == "skipped"
