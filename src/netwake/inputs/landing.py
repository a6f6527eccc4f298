"""Copies a file that is not plain Parquet into one, so that both engines read the same cells."""

import csv
import errno
import glob
import json
import os
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from netwake.inputs import InputError
from netwake.inputs.csv_file import read_csv
from netwake.inputs.names import Declared, refuse_repeats

SCHEMA = pa.schema(
    {
        "input": pa.string(),
        "part": pa.string(),
        "origin": pa.string(),
        "path": pa.string(),
        "column_types": pa.string(),
        "is_semicolon": pa.bool_(),
        "run_id": pa.string(),
    }
)
# Several batches land side by side.
CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "threads": 2,
    "memory_limit": "2GB",
}


def land(files: pa.Table, reads_nanoseconds: bool = True) -> pa.Table:
    """Each file with the Parquet path to read it from. Files with one layout share a `part`."""
    rows = []
    with duckdb.connect(config=CONFIG) as connection:
        for file in files.to_pylist():
            try:
                landed = _land(connection, file, reads_nanoseconds) if file["input"] else {}
                rows.append(file | landed)
            except (InputError, duckdb.Error, UnicodeError, csv.Error, OSError, EOFError) as error:
                message = f"netwake input {file['input']} ({file['origin']}) {_explain(error)}"
                raise InputError(message) from None
    return pa.Table.from_pylist(rows, SCHEMA)


def _explain(error: Exception) -> str:
    # DuckDB goes on to suggest options of its own, which a user cannot set.
    cause = " ".join(str(error).partition("Possible")[0].split())
    if isinstance(error, UnicodeError):
        return "is not text in UTF-8 or UTF-16. In a spreadsheet, save it as CSV UTF-8."
    if isinstance(error, InputError):
        return f"cannot be read: {cause}"
    if isinstance(error, duckdb.OutOfMemoryException):
        return f"cannot be copied: {cause} Free some memory, or save it as Parquet."
    if any(os.strerror(code) in cause for code in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)):
        return f"cannot be copied: {cause}. Make room, or set netwake_work_dir to another disk."
    return (
        f"cannot be read: {cause} Save it as Parquet, or as CSV with as many values in each row "
        "as in the header."
    )


def _land(
    connection: duckdb.DuckDBPyConnection, file: dict[str, Any], reads_nanoseconds: bool
) -> dict[str, Any]:
    path = file["path"]
    is_csv = not path.lower().endswith(".parquet")
    scratch = Path(file["copy_path"]).with_suffix(".csv")
    declared = Declared(file["column_names"].split(), file["name_filler"])
    if is_csv:
        rows, separator = read_csv(connection, Path(path), declared, scratch)
    else:
        rows, separator = _read(connection, path), None
        refuse_repeats(pq.read_schema(path).names)
    folders = _folder_values(file["origin"], rows.columns, declared)
    unused = [name for name in folders if not (file["has_others"] or declared.find(name))]
    folder_columns = [
        duckdb.ConstantExpression(value).alias(name)
        for name, value in folders.items()
        if name not in unused
    ]
    too_fine = [] if is_csv or reads_nanoseconds else _nanosecond_columns(path)
    if is_csv or folder_columns or too_fine:
        path = file["copy_path"]
        if too_fine:
            connection.execute("set timezone = 'UTC'")
            casts = (f"cast({name} as timestamp) as {name}" for name in map(_quote, too_fine))
            rows = rows.select(f"* replace ({', '.join(casts)})")
        rows.select(duckdb.StarExpression(), *folder_columns).write_parquet(path)
        rows = _read(connection, path)
        scratch.unlink(missing_ok=True)
    types = dict(zip(rows.columns, map(str, rows.types), strict=True)) | dict.fromkeys(unused)
    column_types = json.dumps(list(types.items()))
    return {
        "path": path,
        "part": f"{separator}{column_types}",
        "column_types": column_types,
        "is_semicolon": separator == ";",
    }


def _read(connection: duckdb.DuckDBPyConnection, path: str) -> duckdb.DuckDBPyRelation:
    return connection.read_parquet(glob.escape(path), hive_partitioning=False)


def _nanosecond_columns(path: str) -> list[str]:
    columns = pq.read_metadata(path).schema
    return [c.name for c in columns if c.name == c.path and "nanoseconds" in str(c.logical_type)]


def _quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _folder_values(origin: str, columns: list[str], declared: Declared) -> dict[str, str]:
    """Columns that only folder names hold, as in channel=badge/."""
    present = {declared.find(name) or name.lower() for name in columns}
    pairs = (name.split("=", 1) for name in PurePosixPath(origin).parts[:-1] if "=" in name)
    return {
        name: "" if value in ("__HIVE_DEFAULT_PARTITION__", "NULL") else unquote(value)
        for name, value in pairs
        if name and (declared.find(name) or name.lower()) not in present
    }
