"""Runs a library function on dbt relations. The only code that knows DuckDB from Spark.

A function sees Arrow tables in no particular row order, with text as `string` and times as
`timestamp[us]` in UTC without a zone. Its result is cast to the schema that the model declares.
It may use `pyarrow.cpu_count()` threads.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import reduce
from typing import Any

import pyarrow as pa
from threadpoolctl import threadpool_limits
lazy import duckdb
lazy from pyspark.sql import functions
lazy from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from netwake import __version__
from netwake.blocks import BLOCK, pack, unpack
from netwake.groups import Groups, read_groups

Relation = Any
TableFunction = Callable[..., pa.Table]

BATCH_ROWS = 500_000
BATCH_CELLS = 35_000_000
COLLECT_LIMIT = 5_000_000


def connect(session: Any, package_version: str) -> DuckDBEngine | SparkEngine:
    """The engine behind a Python model's `session`."""
    if package_version != __version__:
        raise RuntimeError(
            f"The netwake dbt package is version {package_version} and the netwake library is "
            f"version {__version__}. Install the library from the package's own source: "
            "pip install ./dbt_packages/netwake (after `netwake init`: netwake init DIR --upgrade)."
        )
    # Models already run side by side. BLAS threads on top of that spin, and reorder sums.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for a library that is loaded later
    threadpool_limits(1, "blas")
    if hasattr(session, "createDataFrame"):
        return SparkEngine(session)
    # DuckDB knows a container's quota and the profile's setting; Arrow knows the CPU affinity.
    ((threads,),) = session.sql("select current_setting('threads')").fetchall()
    pa.set_cpu_count(min(threads, pa.cpu_count()))
    return DuckDBEngine()


class DuckDBEngine:
    """Runs functions in this process, groups side by side in threads."""

    reads_nanoseconds = True  # in a Parquet file

    def schema(self, relation: Relation) -> pa.Schema:
        """A relation's columns, for a result that keeps an input's id type."""
        return self.collect(relation.limit(0)).schema

    def is_empty(self, relation: Relation) -> bool:
        return not self.collect(relation.limit(1)).num_rows

    def collect(self, relation: Relation) -> pa.Table:
        """A whole relation, on the driver. For definitions and summaries only."""
        return _plain(relation.to_arrow_table())

    def result(self, table: pa.Table) -> Relation:
        """A small table, as a model returns it."""
        return table

    def relation(self, table: pa.Table) -> Relation:
        """A small table, as `apply` takes it."""
        return duckdb.connect(config={"autoinstall_known_extensions": False}).from_arrow(table)

    def apply(
        self,
        function: TableFunction,
        schema: pa.Schema,
        *relations: Relation,
        by: Sequence[str] = (),
    ) -> Relation:
        """Calls `function(*tables)` once for each value of `by` in the first relation.

        Every other relation is cut on those `by` columns that it has, so one that has none goes
        whole to each call. Without `by` there is one call; with an empty first relation, none.
        `by` columns hold no NULL.
        """
        first = Groups(self.collect(relations[0]), by)
        if not first.table.num_rows:
            return schema.empty_table()
        keys = [dict(zip(by, key, strict=True)) for key in sorted(first.keys)]
        others = [read_groups(relation, keys, self.collect) for relation in relations[1:]]
        workers = pa.cpu_count()

        def call(tables: list[pa.Table]) -> pa.Table:
            try:
                return _copy(_conform(function(*tables), schema))
            finally:
                tables.clear()

        results: list[Future] = []
        running: set[Future] = set()
        with ThreadPoolExecutor(workers) as pool:
            for key in keys:
                # Groups are read as threads come free, so that only a few are in memory.
                if len(running) == workers:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    if any(result.exception() for result in done):
                        break
                results.append(pool.submit(call, [first.rows(key), *map(next, others)]))
                running.add(results[-1])
            return pa.concat_tables(result.result() for result in results)

    def map_batches(
        self, function: TableFunction, schema: pa.Schema, relation: Relation
    ) -> Relation:
        """Calls `function(table)` on batches of rows, for work that treats each row alone."""
        rows = min(BATCH_ROWS, BATCH_CELLS // len(relation.columns))
        # Drained here: an open reader breaks the connection's next query.
        parts = [
            _copy(_conform(function(_plain(pa.table(batch))), schema))
            for batch in relation.to_arrow_reader(rows)
            if batch.num_rows
        ]
        return pa.concat_tables([schema.empty_table(), *parts])


class SparkEngine:
    """The same methods, with the functions run on the executors."""

    reads_nanoseconds = False

    def __init__(self, session: Any) -> None:
        self._session = session

    def schema(self, relation: Relation) -> pa.Schema:
        return _plain(to_arrow_schema(relation.schema, timezone="UTC").empty_table()).schema

    def is_empty(self, relation: Relation) -> bool:
        return bool(relation.isEmpty())

    def collect(self, relation: Relation) -> pa.Table:
        table = relation.limit(COLLECT_LIMIT + 1).toArrow()
        if table.num_rows > COLLECT_LIMIT:
            raise ValueError(f"A summary table has over {COLLECT_LIMIT:,} rows, netwake's limit.")
        return _plain(table)

    def result(self, table: pa.Table) -> Relation:
        table = table.cast(_zoned(table.schema))
        return self._session.createDataFrame(table, _spark_schema(table.schema))

    relation = result

    def apply(
        self,
        function: TableFunction,
        schema: pa.Schema,
        *relations: Relation,
        by: Sequence[str] = (),
    ) -> Relation:
        if self.is_empty(relations[0]):
            return self.result(schema.empty_table())
        keys = list(by) or ["_group"]
        first = relations[0].withColumn("_group", functions.lit(0))
        groups = functions.broadcast(first.select(*keys).distinct())
        schemas = [self.schema(relation) for relation in relations]

        # Spark groups two relations at most, and moves rows far slower than blocks of them.
        def packed(position: int, relation: Relation) -> Relation:
            shared = [key for key in keys if key in relation.columns]
            columns = _zoned(pa.schema([*map(schemas[position].field, shared), *BLOCK]))
            blocks = relation.mapInArrow(
                lambda batches: pack(map(_plain, map(pa.table, batches)), position, columns),
                _spark_schema(columns),
            )
            if shared == keys:
                return blocks
            return blocks.join(groups, shared) if shared else blocks.crossJoin(groups)

        def call(blocks: pa.Table) -> pa.Table:
            tables = unpack(blocks, schemas)
            result = function(*tables) if tables[0].num_rows else schema.empty_table()
            return _conform(result, _zoned(schema))

        stacked = reduce(
            lambda left, right: left.unionByName(right),
            (packed(position, relation) for position, relation in enumerate(relations)),
        )
        return stacked.groupBy(*keys).applyInArrow(call, _spark_schema(schema))

    def map_batches(
        self, function: TableFunction, schema: pa.Schema, relation: Relation
    ) -> Relation:
        def call(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            for batch in batches:
                yield from _conform(function(_plain(pa.table(batch))), _zoned(schema)).to_batches()

        return relation.mapInArrow(call, _spark_schema(schema))


def _retimed(schema: pa.Schema, zone: str | None) -> pa.Schema:
    time = pa.timestamp("us", zone)
    return pa.schema((f.name, time if pa.types.is_timestamp(f.type) else f.type) for f in schema)


def _plain(table: pa.Table) -> pa.Table:
    return table.cast(_retimed(table.schema, None))


def _zoned(schema: pa.Schema) -> pa.Schema:
    return _retimed(schema, "UTC")


def _conform(table: pa.Table, schema: pa.Schema) -> pa.Table:
    return table.select(schema.names).cast(schema)


def _copy(table: pa.Table) -> pa.Table:
    """The columns of a batch from DuckDB are freed together, so one that is kept holds them all."""
    if table.nbytes > 2 * table.get_total_buffer_size():
        return table  # Its columns share memory, which a copy would multiply.
    return pa.Table.from_batches([pa.concat_batches([b]) for b in table.to_batches()], table.schema)


def _spark_schema(schema: pa.Schema) -> Any:
    return from_arrow_schema(_zoned(schema))
