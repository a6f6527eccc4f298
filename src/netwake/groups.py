"""Cuts a DuckDB relation into the groups that the engine hands to a function."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, repeat
from typing import Any

import numpy as np
import pyarrow as pa
lazy from duckdb import ColumnExpression, ConstantExpression, StarExpression

Key = dict[str, Any]

# A relation of more rows is read a few groups at a time, in at most about MOST_SCANS scans.
ROWS_AT_ONCE = 1_000_000
MOST_SCANS = 32
CHUNK_ROWS = 50_000


class Groups:
    """A table's rows, found by the values of those `by` columns that it has."""

    def __init__(self, table: pa.Table, by: Sequence[str]) -> None:
        self._columns = [name for name in by if name in table.column_names]
        self.table = table.combine_chunks() if self._columns else table
        self.keys: dict[tuple, Any] = {(): None}
        if self._columns:
            numbered = self.table.select(self._columns).append_column(
                "_row", [np.arange(len(table))]
            )
            lists = numbered.group_by(self._columns, use_threads=False).aggregate(
                [("_row", "list")]
            )
            values = zip(*(lists[name].to_pylist() for name in self._columns), strict=True)
            self.keys = dict(zip(values, lists["_row_list"], strict=True))

    def rows(self, key: Key) -> pa.Table:
        values = tuple(key[name] for name in self._columns)
        if values not in self.keys:
            return self.table.slice(0, 0)
        return self.table if len(self.keys) == 1 else self.table.take(self.keys[values].values)


def read_groups(
    relation: Any, keys: Sequence[Key], collect: Callable[[Any], pa.Table]
) -> Iterator[pa.Table]:
    """The relation's rows for each key in turn."""
    by = [name for name in keys[0] if name in relation.columns]
    runs = [(v, list(run)) for v, run in groupby(keys, lambda key: tuple(key[n] for n in by))]
    # A group that is needed again later would have to be read again.
    can_stream = 1 < len(runs) == len(dict(runs))
    head = collect(relation.limit(ROWS_AT_ONCE + 1) if can_stream else relation)
    if not can_stream or head.num_rows <= ROWS_AT_ONCE:
        groups = Groups(head, by)
        del head
        yield from map(groups.rows, keys)
        return

    del head
    names = ", ".join(f'"{name}"' for name in by)
    sizes = {
        tuple(row[:-1]): row[-1] for row in relation.aggregate(f"{names}, count(*)").fetchall()
    }
    limit = max(ROWS_AT_ONCE, 2 * sum(sizes.values()) // MOST_SCANS)
    batches: list[list[list[Key]]] = []
    rows = limit + 1
    for values, run in runs:
        rows += sizes.get(values, 0)
        if rows > limit:
            batches.append([])
            rows = sizes.get(values, 0)
        batches[-1].append(run)
    for batch in batches:
        yield from _read_batch(relation, by, batch, collect)


def _read_batch(
    relation: Any, by: Sequence[str], runs: list[list[Key]], collect: Callable[[Any], pa.Table]
) -> Iterator[pa.Table]:
    for name in by:
        values = (ConstantExpression(value) for value in {run[0][name] for run in runs})
        relation = relation.filter(ColumnExpression(name).isin(*values))
    if len(runs) > 1 or len(by) == len(relation.columns):
        groups = Groups(collect(relation), by)
        return (groups.rows(key) for run in runs for key in run)
    # One group's key columns are constant, and cheaper to make than to read.
    schema = collect(relation.limit(0)).schema
    table = collect(relation.select(StarExpression(exclude=list(by))))
    for name in by:
        value = pa.scalar(runs[0][0][name], schema.field(name).type)
        chunks = [pa.repeat(value, CHUNK_ROWS)] * (table.num_rows // CHUNK_ROWS + 1)
        table = table.append_column(name, pa.chunked_array(chunks)[: table.num_rows])
    return repeat(table.select(schema.names), len(runs[0]))
