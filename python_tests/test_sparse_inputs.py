"""The whole project builds, tests included, however little it is given."""

import json

import duckdb
import pyarrow.parquet as pq
import pytest
from harness import OUTPUTS, declaration
from warm_dbt import WarmDbt

HEAVY = {"numba", "xgboost", "sklearn", "networkit"}
# A bare `import scipy` takes a hundredth of a second, and loads its parts when they are used.
HEAVY |= {f"scipy.{part}" for part in ("linalg", "optimize", "sparse", "special", "stats")}


@pytest.fixture(scope="module")
def inputs(small_world):
    given = {path.stem: pq.read_table(path) for path in small_world.glob("*.parquet")}
    pairs = given["connections"].select(["member_id", "other_member_id"])
    return {
        "interactions": pairs,
        "outcomes": given["members"].select(["member_id", "age"]),
    } | given


@pytest.fixture(scope="module", params=["duckdb", pytest.param("spark", marks=pytest.mark.slow)])
def warm(request, tmp_path_factory, inputs):
    """A dbt that has built every input with no rows."""
    env = request.getfixturevalue("spark_env") if request.param == "spark" else {}
    with WarmDbt(tmp_path_factory.mktemp("sparse"), request.param, env) as dbt:
        dbt.empty = dbt.build({name: table.slice(0, 0) for name, table in inputs.items()})
        dbt.types = {output: exported_types(dbt.folder, output) for output in OUTPUTS}
        dbt.imported = dbt.modules()
        yield dbt


def exported_types(folder, output):
    table = duckdb.read_parquet(str(folder / f"export/{output}.parquet"))
    return dict(zip(table.columns, table.types, strict=True))


def test_no_rows_give_every_output_with_its_documented_types(warm):
    assert {warm.empty[output] for output in OUTPUTS} == {"success"}
    nodes = json.loads((warm.folder / "target/manifest.json").read_text())["nodes"]
    for output in OUTPUTS:
        columns = nodes[f"model.netwake.{output}"]["columns"].values()
        documented = {column["name"]: duckdb.sqltype(column["data_type"]) for column in columns}
        assert warm.types[output] == documented, output


def test_no_rows_import_nothing_heavy(warm):
    assert "netwake.engine" in warm.imported
    assert sorted(HEAVY & warm.imported) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", declaration())
def test_each_input_alone(warm, inputs, name):
    statuses = warm.build({name: inputs[name]})
    assert statuses[f"stg_netwake__{name}"] == "success"


def test_every_input_with_one_row(warm, inputs):
    statuses = warm.build({name: table.slice(0, 1) for name, table in inputs.items()})
    assert {statuses[output] for output in OUTPUTS} == {"success"}
