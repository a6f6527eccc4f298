import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="session")
def spark_env(tmp_path_factory):
    """Settings for small data, where compiling code costs more than running it."""
    if not find_spec("pyspark"):
        pytest.skip("Spark is not installed: uv run --extra spark pytest")
    if not shutil.which("java"):
        pytest.skip("Spark needs Java 17 or later")
    folder = tmp_path_factory.mktemp("spark_conf")
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=400m"
    (folder / "spark-defaults.conf").write_text(
        f"spark.driver.extraJavaOptions {quick}\n"
        f"spark.executor.extraJavaOptions {quick}\n"
        "spark.executor.memory 2g\n"
        "spark.locality.wait 0\n"
        "spark.sql.codegen.wholeStage false\n"
    )
    return {"SPARK_CONF_DIR": folder, "TZ": "America/New_York"}
