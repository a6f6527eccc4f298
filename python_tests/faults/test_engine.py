"""What the engine holds in memory, how many threads it takes, and when it gives up."""

import subprocess
import sys
import threading
import weakref

import duckdb
import numpy as np
import pyarrow as pa
import pytest

from netwake import __version__
from netwake.engine import DuckDBEngine, connect

SCHEMA = pa.schema({"i": pa.int64()})


def numbers(count):
    return duckdb.connect().sql(f"select range as i from range({count})")


def test_the_first_failure_ends_the_work():
    calls = []

    def fail(table):
        calls.append(table)
        raise ValueError("no fit")

    with pytest.raises(ValueError, match="no fit"):
        DuckDBEngine().apply(fail, SCHEMA, numbers(1000), by=["i"])
    assert len(calls) <= pa.cpu_count()


@pytest.mark.parametrize("method", ["apply", "map_batches"])
def test_a_result_does_not_hold_the_memory_that_it_was_cut_from(method):
    sources = []

    def first_row(table):
        values = np.arange(1000)
        sources.append(weakref.ref(values))
        return pa.table({"i": values}).slice(0, 1)

    result = getattr(DuckDBEngine(), method)(first_row, SCHEMA, numbers(10))
    assert result.to_pylist() == [{"i": 0}]
    assert [source() is None for source in sources] == [True]


def test_a_wide_relation_comes_in_shorter_batches(monkeypatch):
    monkeypatch.setattr("netwake.engine.BATCH_CELLS", 30_000)
    wide = numbers(25_000).select("i, i as j, i as k")
    sizes = DuckDBEngine().map_batches(lambda table: pa.table({"i": [len(table)]}), SCHEMA, wide)
    assert sizes["i"].to_pylist() == [10_000, 10_000, 5_000]


def test_groups_take_no_more_threads_than_duckdb_is_given():
    threads, cores = set(), pa.cpu_count()

    def note(table):
        threads.add(threading.get_ident())
        return table

    try:
        engine = connect(duckdb.connect(config={"threads": 1}), __version__)
        assert engine.apply(note, SCHEMA, numbers(200), by=["i"]).num_rows == 200
    finally:
        pa.set_cpu_count(cores)
    assert len(threads) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs CPU affinity")
def test_affinity_bounds_the_threads():
    script = f"""
import os
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
import duckdb, pyarrow, netwake.engine
netwake.engine.connect(duckdb.connect(), {__version__!r})
print(pyarrow.cpu_count())"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"1"
