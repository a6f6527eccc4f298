"""Runs Python models in the live session, and swaps a table only once its new files are whole."""

import shutil
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from dbt.adapters.base import PythonJobHelper, available
from dbt.adapters.netwakespark import session
from dbt.adapters.netwakespark.connections import NetwakeSparkConnectionManager
from dbt.adapters.spark import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql.types import StructField, StructType, TimestampType

LONGEST_HIVE_COMMENT = 256


class _InSession(PythonJobHelper):
    def __init__(self, parsed_model: dict, credential: Any) -> None:
        self._name = parsed_model["name"]

    def submit(self, compiled_code: str) -> None:
        try:
            exec(compile(compiled_code, self._name, "exec"), {"spark": session.current()})
        except Exception as error:
            raise DbtRuntimeError(f"Python model failed: {error}") from error


class NetwakeSparkAdapter(SparkAdapter):
    ConnectionManager = NetwakeSparkConnectionManager  # type: ignore[misc]

    @property
    def default_python_submission_method(self) -> str:
        return "session"

    @property
    def python_submission_helpers(self) -> dict[str, type[PythonJobHelper]]:
        return {"session": _InSession}

    @available
    def version_location(self, relation: Any, run_id: str) -> str:
        """Where one run writes a table's files."""
        self.connections.get_thread_connection().handle  # noqa: B018 (opens the session)
        schema = session.current().catalog.getDatabase(relation.schema)
        return f"{unquote(schema.locationUri)}/{relation.identifier}__versions/{run_id}"

    @available
    def publish(self, relation: Any, location: str, comments: dict[str, str]) -> None:
        """Points a table at finished files. With unchanged columns that is one atomic step."""
        spark, name = session.current(), relation.render()
        columns = StructType(
            [
                StructField(field.name, field.dataType, metadata=_comment(comments, field.name))
                for field in spark.read.parquet(location).schema
            ]
        )
        old = self.get_relation(relation.database, relation.schema, relation.identifier)
        if old and old.is_table and spark.table(name).schema.toDDL() == columns.toDDL():
            spark.sql(f"alter table {name} set location ?", args=[location])
        else:
            fresh = f"{name}__fresh" if old else name
            if old:
                spark.sql(f"drop table if exists {fresh}")
            # Spark would get there by itself, but only after 20 seconds of Hive's retries.
            is_long = any(len(text) > LONGEST_HIVE_COMMENT for text in comments.values())
            options = {"skipHiveMetadata": "true"} if is_long else {}
            spark.catalog.createTable(fresh, location, "parquet", columns, None, **options)
            if old:
                spark.sql(f"drop {old.type} {name}")
                spark.sql(f"alter table {fresh} rename to {name}")
        self.cache_added(relation)
        _prune(location, getattr(old, "information", None) or "")

    @available
    def export(self, relation: Any, path: str, comment: str) -> None:
        """Writes a table as one Parquet file, then moves it into place."""
        table = session.current().table(relation.render())
        times = [field.name for field in table.schema if field.dataType == TimestampType()]
        table = table.withColumns({name: table[name].cast("timestamp_ntz") for name in times})
        # Spark writes no file metadata of a caller's own, but it keeps a column's.
        table = table.withMetadata(table.columns[0], {"netwake.comment": comment})
        target = Path(path).expanduser().resolve()
        scratch = target.with_name(f".{target.name}.tmp")
        try:
            table.coalesce(1).write.parquet(f"file:{scratch}", mode="overwrite")
            next(scratch.glob("part-*.parquet")).replace(target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _comment(comments: dict[str, str], column: str) -> dict[str, str]:
    return {"comment": comments[column]} if comments.get(column) else {}


def _prune(location: str, old_table: str) -> None:
    """Keeps the version that queries may still be reading, and the latest of the others.

    They differ after a failed rebuild. `old_table` is the catalog's account of the table.
    """
    spark: Any = session.current()
    current = spark._jvm.org.apache.hadoop.fs.Path(location)
    files = current.getFileSystem(spark._jsc.hadoopConfiguration())
    others = [
        status
        for status in files.listStatus(current.getParent())
        if status.getPath().getName() != current.getName()
    ]
    for status in sorted(others, key=lambda status: status.getModificationTime())[:-1]:
        if status.getPath().getName() not in old_table:
            files.delete(status.getPath(), True)
