"""A Spark relation's rows as serialized Arrow tables, so that a shuffle moves few rows."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from netwake.groups import Groups

BLOCK = [pa.field("_position", pa.int32()), pa.field("_rows", pa.binary())]
# Enough that a block of one group in thousands still holds many rows.
BYTES_AT_ONCE = 32_000_000


def pack(tables: Iterable[pa.Table], position: int, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Blocks of one group each. `schema` has the columns that make a group, and then BLOCK."""
    by = schema.names[: -len(BLOCK)]
    for table in _gathered(tables):
        groups = Groups(table, by)
        keys = [dict(zip(by, values, strict=True)) for values in groups.keys]
        rows = [key | {"_position": position, "_rows": _bytes(groups.rows(key))} for key in keys]
        yield pa.RecordBatch.from_pylist(rows, schema)


def unpack(blocks: pa.Table, schemas: Sequence[pa.Schema]) -> list[pa.Table]:
    """The table at each position."""
    parts: list[list[pa.Table]] = [[] for _ in schemas]
    for position, rows in zip(blocks["_position"].to_pylist(), blocks["_rows"], strict=True):
        parts[position].append(pa.ipc.open_stream(rows.as_buffer()).read_all())
    return [
        pa.concat_tables(tables or [schema.empty_table()])
        for tables, schema in zip(parts, schemas, strict=True)
    ]


def _gathered(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    held, size = [], 0
    for table in filter(len, tables):
        held.append(table)
        size += table.nbytes
        if size >= BYTES_AT_ONCE:
            yield pa.concat_tables(held)
            held, size = [], 0
    if held:
        yield pa.concat_tables(held)


def _bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    # Compressed, so that unpacking also gives aligned buffers of their own.
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())
