"""Whole builds of one world, where only what must not matter differs."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from exports import assert_same_rows
from harness import OUTPUTS, declaration, write_inputs

from netwake.cli import main
from netwake.simulate import write

pytestmark = pytest.mark.slow

# In lower case, like a channel or a header once it is read.
MARK = "a'\"{{ x }};/\\%s_%${y}`<b>,日本я "
OWN_WORDS = ["badge", "query", "response"]
# Splits and permutations are drawn from a hash of the ids and names, so these get other draws.
DRAWN = re.compile(
    "activeness|adoption_(eval|param|pred)|alpha|candidate|delta|lever|interference_health|spillover"
)
NAMES = ["member_id", "candidate_id", "experiment_id", "product", "cohort", "feature", "parameter"]
UNSETTLED = {
    "env": {"TZ": "Pacific/Chatham", "NETWAKE_CORES": "4", "OMP_NUM_THREADS": "4"},
    "args": ["--threads", "3"],
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    write(folder, members=700, seed=4, days=57)
    return {path.stem: pq.read_table(path) for path in folder.glob("*.parquet")}


@pytest.fixture(scope="module")
def plain(dbt, world):
    options = {"env": {"TZ": "UTC", "NETWAKE_CORES": "1"}, "args": ["--threads", "1"]}
    return dbt.run(world, vars={"netwake_segment_by": ["country"]}, **options)


def shuffled(inputs):
    order = np.random.default_rng(1).permutation
    return {name: table.take(order(len(table))) for name, table in inputs.items()}


@pytest.fixture(scope="module")
def unsettled(dbt, world):
    return dbt.run(shuffled(world), vars={"netwake_segment_by": ["country"]}, **UNSETTLED)


@pytest.mark.parametrize("output", OUTPUTS)
def test_row_order_threads_and_time_zone_change_nothing(plain, unsettled, output):
    assert_same_rows(plain.table(output), unsettled.table(output))


def mark(name, table):
    """Puts the mark before every id, name and header that is the user's to choose."""
    declared = declaration()[name]
    kinds = declared["required"] | declared.get("optional", {})
    columns = {}
    for header, values in zip(table.column_names, table.columns, strict=True):
        is_text = kinds.get(header) in ("id", "label") or pa.types.is_string(values.type)
        if is_text and header not in declared.get("one_of", {}) and header != "family":
            values = values.cast(pa.string())
            marked = pc.binary_join_element_wise(MARK, values, "")
            values = pc.if_else(pc.is_in(values, pa.array(OWN_WORDS)), values, marked)
        columns[header if header in kinds else MARK + header] = values
    return pa.table(columns)


@pytest.fixture(scope="module")
def awkward(dbt, world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward") / MARK.strip()
    write_inputs(folder / "data", shuffled({name: mark(name, world[name]) for name in world}))
    # dbt renders a var as a template, unless it is told not to.
    settings = {
        f"netwake_{name}_dir": f"{{% raw %}}{folder / name}{{% endraw %}}"
        for name in ("data", "work", "export")
    }
    run = dbt.build(vars=settings | {"netwake_segment_by": [MARK + "country"]}, **UNSETTLED)
    run.export = folder / "export"
    return run


@pytest.mark.parametrize("output", OUTPUTS)
def test_any_text_stays_text(plain, awkward, output):
    expected, found = plain.table(output), awkward.table(output)
    for name in found.select_dtypes("str"):
        found[name] = found[name].str.replace(MARK, "", regex=False)
    if not DRAWN.search(output):
        assert_same_rows(expected, found)
        return
    assert list(expected.notna().any()) == list(found.notna().any())
    for name in expected.columns.intersection(NAMES):
        assert set(expected[name].dropna()) == set(found[name].dropna())


@pytest.mark.parametrize("source", ["database", "export"])
def test_any_text_stays_text_in_the_report(awkward, source):
    page = awkward.folder / "report.html"
    main(["report", str(getattr(awkward, source)), "--output", str(page)])
    text = page.read_text()
    assert "{{ x }};/\\%s_%${y}`&lt;b&gt;,日本я composer" in text
    assert "`<b>" not in text
