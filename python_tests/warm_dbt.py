"""Many builds in one dbt process, which starts Spark and imports each library only once."""

import json
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor

from harness import PROJECT, write_inputs

VARS = {"netwake_data_dir": "data", "netwake_export_dir": "export"}


class WarmDbt(ProcessPoolExecutor):
    def __init__(self, folder, target, env):
        super().__init__(1, multiprocessing.get_context("spawn"), _enter, (folder, env))
        self.folder, self.target = folder, target

    def build(self, inputs):
        """Asserts success, and returns each node's status."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        write_inputs(self.folder / "data", inputs)
        words = ["build", "--target", self.target, "--vars", json.dumps(VARS), "--quiet"]
        return self.submit(_invoke, words).result()

    def modules(self):
        return self.submit(_modules).result()


def _enter(folder, env):
    os.chdir(folder)
    paths = {"DBT_PROJECT_DIR": PROJECT, "DBT_PROFILES_DIR": PROJECT}
    paths |= {"DBT_TARGET_PATH": folder / "target", "DBT_LOG_PATH": folder / "logs"}
    paths |= {"NETWAKE_DB": folder / "netwake.duckdb"}
    os.environ.update({name: str(value) for name, value in (paths | env).items()})


def _invoke(words):
    from dbt.cli.main import dbtRunner

    outcome = dbtRunner().invoke(words)
    results = outcome.result or []
    faults = [(r.node.name, r.message) for r in results if r.status in ("error", "fail")]
    assert outcome.success, outcome.exception or faults
    return {result.node.name: str(result.status) for result in results}


def _modules():
    return set(sys.modules)
