"""Many builds in one dbt process, which starts Spark and imports each library only once."""

import multiprocessing
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor

from forked_dbt import enter
from harness import invocation, write_inputs

VARS = {"netwake_data_dir": "data", "netwake_export_dir": "export"}


class WarmDbt(ProcessPoolExecutor):
    def __init__(self, folder, target, env):
        self.words, env = invocation(folder, ["build", "--target", target, "--quiet"], VARS, env)
        super().__init__(1, multiprocessing.get_context("spawn"), enter, (folder, env))
        self.folder = folder

    def build(self, inputs):
        """Asserts success, and returns each node's status."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        write_inputs(self.folder / "data", inputs)
        return self.submit(_invoke, self.words).result()

    def modules(self):
        return self.submit(_modules).result()


def _invoke(words):
    from dbt.cli.main import dbtRunner

    outcome = dbtRunner().invoke(words)
    results = outcome.result or []
    faults = [(r.node.name, r.message) for r in results if r.status in ("error", "fail")]
    assert outcome.success, outcome.exception or faults
    return {result.node.name: str(result.status) for result in results}


def _modules():
    return set(sys.modules)
