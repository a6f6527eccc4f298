"""Reads what the report shows, from a DuckDB database or an export folder."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

Row = dict[str, Any]

# None of these is about single members. The dbt exposure lists the same tables.
TABLES = (
    "alpha_frontier",
    "activeness_evaluations",
    "adoption_evaluations",
    "adoption_homophily",
    "attribution_validations",
    "diversity_trends",
    "engagement_by_diversity",
    "experiment_daily",
    "experiment_health",
    "experiment_problems",
    "experiment_results",
    "inequality_impacts",
    "input_issues",
    "interference_health",
    "interference_tests",
    "invitation_rates",
    "lever_effects",
    "lorenz_points",
    "notable_experiments",
    "response_times",
    "session_ecosystem",
    "spillover_effects",
    "tie_regressions",
    "weekly_active",
)
# An example of an untidy row can be a member's id.
PRIVATE_COLUMNS = ("example",)
SHOWN_SEGMENTS = ["all", "social_capital"]
STAMP = re.compile(r"Built by run ([\w-]+), started at ([\d: -]+) UTC")


@dataclass
class Outputs:
    tables: dict[str, pa.Table] = field(default_factory=dict)
    runs: dict[str, tuple[str, str]] = field(default_factory=dict)  # table: its run's start and id

    def rows(self, name: str, *order: str) -> list[Row]:
        """A table that was not built has no rows."""
        table = self.tables.get(name)
        if table is None:
            return []
        keys = [(column, "ascending") for column in order]
        return (table.sort_by(keys) if keys else table).to_pylist()


def group(rows: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    """Keys are one column's values, or tuples of several, in the order first seen."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[columns[0]] if len(columns) == 1 else tuple(row[c] for c in columns)].append(row)
    return dict(groups)


def read(source: Path, schema: str | None = None) -> Outputs:
    if not source.exists():
        raise FileNotFoundError(
            f"{source} does not exist. Run `dbt build` first, or name a database or export folder."
        )
    outputs = Outputs()
    for name, table, comment in _export(source) if source.is_dir() else _database(source, schema):
        if "segment_name" in table.column_names and name != "notable_experiments":
            table = table.filter(pc.field("segment_name").isin(SHOWN_SEGMENTS))
        outputs.tables[name] = table.drop_columns(
            [column for column in PRIVATE_COLUMNS if column in table.column_names]
        )
        if stamp := STAMP.search(comment):
            outputs.runs[name] = stamp[2], stamp[1]
    if not outputs.tables:
        raise ValueError(
            f"{source} holds none of the netwake__ tables that the report shows. Name the database "
            "that `dbt build` wrote, or the folder in netwake_export_dir."
        )
    return outputs


def _export(folder: Path) -> Iterator[tuple[str, pa.Table, str]]:
    for name in TABLES:
        path = folder / f"netwake__{name}.parquet"
        if not path.is_file():
            continue
        try:
            with path.open("rb") as handle, pq.ParquetFile(handle) as file:
                notes = b" ".join((file.metadata.metadata or {}).values())
                yield name, file.read(), notes.decode(errors="replace")
        except pa.ArrowException as error:
            raise ValueError(f"{path} cannot be read as Parquet: {error}") from error


def _database(path: Path, schema: str | None) -> Iterator[tuple[str, pa.Table, str]]:
    with _connect(path) as connection:
        found = connection.execute(
            "select schema_name, table_name, coalesce(comment, '') from duckdb_tables() "
            "where list_contains(?, table_name) order by all",
            [[f"netwake__{name}" for name in TABLES]],
        ).fetchall()
        schemas = sorted({row[0] for row in found})
        if schemas and (schema not in schemas if schema else len(schemas) > 1):
            raise ValueError(
                f"{path} has outputs in these schemas: {', '.join(schemas)}. "
                "Choose one with --schema."
            )
        for home, name, comment in found:
            if schema in (None, home):
                quoted = home.replace('"', '""')
                table = connection.sql(f'from "{_catalog(connection)}"."{quoted}".{name}')
                yield name.removeprefix("netwake__"), table.to_arrow_table(), comment


def _catalog(connection: duckdb.DuckDBPyConnection) -> str:
    """Named in full, since a schema may share its name with the file."""
    return connection.sql("select current_database()").fetchall()[0][0].replace('"', '""')


def _connect(path: Path) -> duckdb.DuckDBPyConnection:
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            raise ValueError(f"{path} is not a DuckDB database or an export folder.")
    try:
        config: dict[str, Any] = {"autoinstall_known_extensions": False}
        return duckdb.connect(path.resolve(), read_only=True, config=config)
    except duckdb.Error as error:
        if "lock" in str(error).lower():
            raise OSError(
                f"{path} is in use, perhaps by dbt. Wait for it, or read an export folder."
            ) from error
        raise ValueError(f"{path} cannot be opened: {error}") from error
