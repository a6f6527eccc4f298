"""Starts the one SparkSession that a dbt run shares."""

import os
import shutil
import sys
import threading
import warnings
from pathlib import Path

import pyarrow
from dbt_common.exceptions import DbtRuntimeError
from filelock import FileLock, Timeout
from pyspark.sql import SparkSession

# netwake's SQL relies on these, so they win over a user's settings.
REQUIRED = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.variable.substitute": "false",
    # Without it, a sliding frame is quadratic in the rows of a hub.
    "spark.sql.window.segmentTree.enabled": "true",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
}

_starting = threading.Lock()
_sessions: list[tuple[SparkSession, FileLock | None]] = []


def start(master: str, warehouse: str, settings: dict[str, str]) -> SparkSession:
    with _starting:
        if not _sessions:
            _sessions.append(_start(master, Path(warehouse).resolve(), settings))
    return current()


def current() -> SparkSession:
    return _sessions[0][0]


def _start(
    master: str, warehouse: Path, settings: dict[str, str]
) -> tuple[SparkSession, FileLock | None]:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=str(Path(home, "bin")) if home else None):
        raise DbtRuntimeError(
            "Spark needs Java 17 or later, and none was found. Install it (on Debian: "
            "apt-get install default-jre-headless), or set JAVA_HOME to it."
        )
    # netwake hands Spark Arrow tables only, never pandas frames.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    lock = None
    if master.startswith("local"):
        lock = _lock(warehouse)
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        settings = _embedded(warehouse) | settings
    builder = SparkSession.builder.appName("netwake").master(master).enableHiveSupport()
    session = builder.config(map={**settings, **REQUIRED}).getOrCreate()
    # dbt reports each failure itself; Spark's log would bury that under stack traces.
    session.sparkContext.setLogLevel("OFF")
    return session, lock


def _lock(warehouse: Path) -> FileLock:
    lock = FileLock(warehouse / "netwake.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise DbtRuntimeError(f"Another run is using {warehouse}. Wait until it ends.") from None
    return lock


def _embedded(warehouse: Path) -> dict[str, str]:
    """A Spark that only this machine can reach, and whose tables outlive the run."""
    metastore = f"jdbc:derby:;databaseName={warehouse / 'metastore'};create=true"
    return {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.shuffle.partitions": str(2 * pyarrow.cpu_count()),
        "spark.sql.warehouse.dir": str(warehouse),
        "spark.hadoop.javax.jdo.option.ConnectionURL": metastore,
        "spark.driver.defaultJavaOptions": f'"-Dderby.stream.error.file={warehouse}/derby.log"',
    }
