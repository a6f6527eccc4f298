import os
import pickle
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock
from harness import Dbt

from netwake.simulate import write


@pytest.fixture(scope="session")
def dbt(tmp_path_factory):
    return Dbt(tmp_path_factory)


@pytest.fixture(scope="session")
def demo(dbt, tmp_path_factory, worker_id):
    """The README's command: every module on the demo. Its files are in `demo.data_dir`."""
    if worker_id == "master":
        return dbt.build()
    shared = tmp_path_factory.getbasetemp().parent / "demo.pickle"
    with FileLock(shared.with_suffix(".lock")):
        if not shared.exists():
            shared.write_bytes(pickle.dumps(dbt.build()))
    return pickle.loads(shared.read_bytes())


@pytest.fixture(scope="session")
def small_world(tmp_path_factory):
    """A folder of every simulated input, for tests that only need the project to run."""
    folder = tmp_path_factory.mktemp("world")
    write(folder, members=300, seed=2, days=15)
    return folder


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("NETWAKE_REFERENCE_DATA")
    if not folder:
        pytest.skip("NETWAKE_REFERENCE_DATA does not name the folder of public data sets")
    return Path(folder)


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
