"""Copies a file that is not plain Parquet into one, so that both engines read the same cells."""

import csv
import glob
import json
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import duckdb
import pyarrow as pa

from netwake.inputs import InputError
from netwake.inputs.csv_layout import find_layout, squash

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


def land(files: pa.Table) -> pa.Table:
    """Each file with the Parquet path to read it from. Files with one layout share a `part`."""
    rows = []
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        for file in files.to_pylist():
            try:
                rows.append(file | _land(connection, file) if file["input"] else file)
            except (duckdb.Error, UnicodeError, csv.Error, OSError, EOFError) as error:
                # DuckDB goes on to suggest options of its own, which a user cannot set.
                cause = " ".join(str(error).partition("Possible")[0].split())
                raise InputError(
                    f"netwake input {file['input']} ({file['origin']}) cannot be read: {cause} "
                    "Save it as Parquet, or as CSV in UTF-8 with as many values in each row as "
                    "in the header."
                ) from None
    return pa.Table.from_pylist(rows, SCHEMA)


def _land(connection: duckdb.DuckDBPyConnection, file: dict[str, Any]) -> dict[str, Any]:
    path = file["path"]
    is_csv = not path.lower().endswith(".parquet")
    rows, separator = _read_csv(connection, file) if is_csv else (_read(connection, path), None)
    folder_columns = _folder_columns(file, rows.columns)
    if is_csv or folder_columns:
        path = file["copy_path"]
        rows.select(duckdb.StarExpression(), *folder_columns).write_parquet(path)
        rows = _read(connection, path)
    column_types = json.dumps(list(zip(rows.columns, map(str, rows.types), strict=True)))
    return {
        "path": path,
        "part": f"{separator}{column_types}",
        "column_types": column_types,
        "is_semicolon": separator == ";",
    }


def _read(connection: duckdb.DuckDBPyConnection, path: str) -> duckdb.DuckDBPyRelation:
    return connection.read_parquet(glob.escape(path), hive_partitioning=False)


def _read_csv(
    connection: duckdb.DuckDBPyConnection, file: dict[str, Any]
) -> tuple[duckdb.DuckDBPyRelation, str]:
    """Every cell as text. DuckDB's own guesses turn 007 into 7 and drop time zone offsets."""
    layout = find_layout(Path(file["path"]), file["column_names"].split())
    if layout is None:
        raise csv.Error("it is empty.")
    named = {f"c{n}": name.strip() for n, name in enumerate(layout.header) if name.strip()}
    names = [name.lower() for name in named.values()]
    for name in names:
        if names.count(name) > 1:
            raise csv.Error(f"it has two columns named {name}.")
    cells = connection.read_csv(
        glob.escape(file["path"]),
        auto_detect=False,
        header=False,
        skiprows=layout.header_line,
        sep=layout.separator,
        quotechar='"',
        escapechar='"',
        columns={f"c{n}": "varchar" for n in range(len(layout.header))},
        hive_partitioning=False,
    )
    filled = cells.filter(f"trim(concat({', '.join(named) or 'null'})) <> ''")
    columns = [duckdb.ColumnExpression(cell).alias(name) for cell, name in named.items()]
    return filled.select(*columns or ["c0"]), layout.separator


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
