"""Runs dbt as a user does, on inputs that a test writes, and reads the tables back."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import duckdb
import jinja2
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from forked_dbt import ForkedDbt

PROJECT = Path(__file__).resolve().parents[1]
DBT = str(Path(sys.executable).with_name("dbt"))
PARSE = "target/partial_parse.msgpack"
OUTPUTS = sorted({path.stem for path in PROJECT.glob("models/**/netwake__*.*")})


def declaration():
    """Every input, as the project's macro declares it."""
    found = {}
    source = (PROJECT / "macros/inputs/netwake_inputs.sql").read_text()
    jinja2.Template(source + "{{ netwake_inputs() }}").render({"return": found.update})
    return found


def write_inputs(folder, inputs):
    """A frame or Arrow table becomes Parquet; text or bytes become CSV, or the file named."""
    for name, content in inputs.items():
        is_text = isinstance(content, str | bytes)
        path = folder / (name if "." in name else name + (".csv" if is_text else ".parquet"))
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_text:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif isinstance(content, pd.DataFrame):
            pq.write_table(pa.Table.from_pandas(content, preserve_index=False), path)
        else:
            pq.write_table(content, path)
    return folder


def invocation(folder, words, settings, env):
    """The words and environment that run dbt on this project, with all it writes in `folder`."""
    words = [*map(str, words), "--project-dir", str(PROJECT), "--no-use-colors"]
    words += ["--vars", json.dumps(settings)] if settings else []
    paths = {
        "DBT_PROFILES_DIR": str(PROJECT),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
        "NETWAKE_DB": "netwake.duckdb",
    }
    return words, os.environ | paths | {name: str(value) for name, value in (env or {}).items()}


def start_dbt(folder, words, settings=None, env=None, is_forked=False):
    words, env = invocation(folder, words, settings, env)
    with NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
        if is_forked:
            process = ForkedDbt(words, folder, env, Path(log.name))
        else:
            process = subprocess.Popen([DBT, *words], cwd=folder, env=env, stdout=log, stderr=log)
    process.folder, process.log = folder, Path(log.name)
    return process


@dataclass
class Run:
    folder: Path
    is_ok: bool
    output: str

    @property
    def database(self):
        return self.folder / "netwake.duckdb"

    @property
    def data_dir(self):
        demo = next(self.folder.glob("target/netwake_inputs/*/demo"), None)
        return demo or self.folder / "data"

    @property
    def statuses(self):
        """Each node's status, by name."""
        results = json.loads((self.folder / "target/run_results.json").read_text())["results"]
        return {result["unique_id"].split(".")[2]: result["status"] for result in results}

    def query(self, sql):
        """Working tables are found by their bare names, like outputs."""
        with duckdb.connect(self.database, read_only=True) as connection:
            connection.execute("set search_path = 'main,main_netwake_staging'")
            return connection.sql(sql).df()

    def table(self, name):
        return self.query(f"select * from {name} order by all")


class Dbt:
    def __init__(self, tmp_path_factory):
        self._tmp_path_factory = tmp_path_factory
        # Parsing takes most of a small run. dbt checks a saved parse itself before it uses one.
        self._parses = {}

    def build(self, inputs=None, **options):
        return self.invoke("build", inputs, **options)

    def run(self, inputs=None, **options):
        return self.invoke("run", inputs, **options)

    def invoke(self, command, inputs=None, check=True, **options):
        """Takes the options of `start`. `check` asserts success."""
        # Some of the environment, such as the time zone, is read only as a process starts.
        process = self.start(command, inputs, is_forked="env" not in options, **options)
        is_ok = process.wait() == 0
        if (process.folder / PARSE).exists():
            self._parses[process.setup] = (process.folder / PARSE).read_bytes()
        run = Run(process.folder, is_ok, process.log.read_text())
        assert run.is_ok or not check, run.output[-6000:]
        return run

    def start(
        self, command, inputs=None, select="", vars=None, env=None, after=None, args=(), **how
    ):
        """`inputs` is a dict for `write_inputs`, or a folder; without it the demo runs.

        `after` is an earlier run whose database this one uses.
        """
        folder = after.folder if after else self._tmp_path_factory.mktemp("dbt")
        settings = dict(vars or {})
        if isinstance(inputs, dict):
            inputs = write_inputs(folder / "data", inputs).name
        if inputs is not None:
            settings["netwake_data_dir"] = str(inputs)
        words = [*command.split(), *args, *(["--select", select] if select else [])]
        setup = repr((settings, args, env))
        if setup in self._parses:
            write_inputs(folder, {PARSE: self._parses[setup]})
        process = start_dbt(folder, words, settings, env, **how)
        process.setup = setup
        return process
