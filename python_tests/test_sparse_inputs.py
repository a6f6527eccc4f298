"""The whole project builds, tests included, however little it is given."""

import pyarrow.parquet as pq
import pytest
from harness import OUTPUTS, declaration


@pytest.fixture(scope="module")
def inputs(small_world):
    return {path.stem: pq.read_table(path) for path in small_world.glob("*.parquet")}


@pytest.fixture(params=["duckdb", pytest.param("spark", marks=pytest.mark.slow)])
def engine(request):
    if request.param == "duckdb":
        return {}
    return {"args": ["--target", "spark"], "env": request.getfixturevalue("spark_env")}


@pytest.mark.parametrize("rows", [0, 1])
def test_every_input_with_no_row_or_one(dbt, inputs, engine, rows):
    run = dbt.build({name: table.slice(0, rows) for name, table in inputs.items()}, **engine)
    assert {run.statuses[output] for output in OUTPUTS} == {"success"}


@pytest.mark.slow
@pytest.mark.parametrize("name", declaration())
def test_each_input_alone(dbt, inputs, name):
    table = inputs.get(name, "member_id,other_member_id\n1,2\n2,1\n")
    run = dbt.build({name: table})
    assert {run.statuses[output] for output in OUTPUTS} == {"success"}
