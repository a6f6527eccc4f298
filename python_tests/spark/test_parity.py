"""Spark, with two executor processes, gives every output that DuckDB gives.

It reads the rows in another order and runs in another time zone, which must not matter either.
"""

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from exports import assert_same_rows, read
from harness import OUTPUTS, write_inputs
from inputs import untidy

from netwake.simulate import write

SPARK = ["--target", "spark"]


@pytest.fixture(scope="module")
def folders(dbt, spark_env, tmp_path_factory):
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
def test_an_output_is_the_same_on_both_engines(folders, output):
    assert_same_rows(*(read(folder / f"{output}.parquet") for folder in folders))


@pytest.mark.slow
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


@pytest.mark.slow
def test_wrong_input_stops_spark_too(dbt, spark_env):
    inputs = {"candidates": pd.DataFrame({"member_id": [1], "candidate_id": 2, "p_connect": 1.5})}
    run = dbt.run(inputs, select="+stg_netwake__candidates", env=spark_env, args=SPARK, check=False)
    assert "column p_connect: 1 row(s) cannot be read, such as '1.5'" in run.output
    assert run.statuses["stg_netwake__candidates"] == "skipped"
