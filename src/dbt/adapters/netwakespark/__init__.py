"""dbt-spark on a SparkSession in dbt's own process, with Python models and safe rebuilds."""

from importlib.util import find_spec
from pathlib import Path

from dbt.adapters.base import AdapterPlugin
from dbt_common.exceptions import DbtRuntimeError

if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
    raise DbtRuntimeError(
        "The spark target needs netwake's spark extra: uv run --extra spark dbt ..., "
        'or pip install ".[spark]" in a clone of netwake.'
    )

from dbt.adapters.netwakespark.adapter import NetwakeSparkAdapter
from dbt.adapters.netwakespark.connections import NetwakeSparkCredentials

Plugin = AdapterPlugin(
    adapter=NetwakeSparkAdapter,  # type: ignore[arg-type]
    credentials=NetwakeSparkCredentials,
    include_path=str(Path(__file__).parent / "include"),
    dependencies=["spark"],
    project_name="dbt_netwakespark",
)
