"""Copies a file that is not plain Parquet into one, so that both engines read the same cells."""

import csv
import glob
import json
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from netwake.inputs import InputError
from netwake.inputs.csv_file import read_csv, squash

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


def land(files: pa.Table, reads_nanoseconds: bool = True) -> pa.Table:
    """Each file with the Parquet path to read it from. Files with one layout share a `part`."""
    rows = []
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        for file in files.to_pylist():
            try:
                landed = _land(connection, file, reads_nanoseconds) if file["input"] else {}
                rows.append(file | landed)
            except (duckdb.Error, UnicodeError, csv.Error, OSError, EOFError) as error:
                # DuckDB goes on to suggest options of its own, which a user cannot set.
                cause = " ".join(str(error).partition("Possible")[0].split())
                raise InputError(
                    f"netwake input {file['input']} ({file['origin']}) cannot be read: {cause} "
                    "Save it as Parquet, or as CSV in UTF-8 with as many values in each row as "
                    "in the header."
                ) from None
    return pa.Table.from_pylist(rows, SCHEMA)


def _land(
    connection: duckdb.DuckDBPyConnection, file: dict[str, Any], reads_nanoseconds: bool
) -> dict[str, Any]:
    path = file["path"]
    is_csv = not path.lower().endswith(".parquet")
    scratch = Path(file["copy_path"]).with_suffix(".csv")
    if is_csv:
        rows, separator = read_csv(connection, Path(path), file["column_names"].split(), scratch)
    else:
        rows, separator = _read(connection, path), None
    folder_columns = _folder_columns(file, rows.columns)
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
    column_types = json.dumps(list(zip(rows.columns, map(str, rows.types), strict=True)))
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


def _folder_columns(file: dict[str, Any], columns: list[str]) -> list[duckdb.Expression]:
    """Columns that the input needs and only folder names hold, as in channel=badge/."""
    declared = set(map(squash, file["column_names"].split()))
    present = set(map(squash, columns))
    pairs = (name.split("=", 1) for name in PurePosixPath(file["origin"]).parts[:-1] if "=" in name)
    return [
        duckdb.ConstantExpression(
            "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        ).alias(name)
        for name, value in pairs
        if squash(name) not in present and (file["has_others"] or squash(name) in declared)
    ]
