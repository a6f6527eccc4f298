"""dbt's command line in a fork of a process that has imported it, which saves seconds a run."""

import multiprocessing
import os
import sys


class ForkedDbt:
    def __init__(self, words, folder, env, log):
        context = multiprocessing.get_context("forkserver")
        # Not the adapter: DuckDB starts threads as it is imported, and a fork would hang on them.
        context.set_forkserver_preload(["dbt.cli.main", "dbt.task.build"])
        self._process = context.Process(target=_main, args=(words, folder, env, log))
        self._process.start()

    def wait(self):
        self._process.join()
        return self._process.exitcode


def enter(folder, env):
    os.chdir(folder)
    os.environ.update(env)


def _main(words, folder, env, log):
    from dbt.cli.main import cli

    enter(folder, env)
    with log.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["dbt", *words]
    cli()
