"""A database and an export that are rebuilt again and again, each time from other rows.

Every member's id starts with the number of the run that read it, so a table shows its own origin.
"""

import os
import re
import shutil
import signal
import time
from contextlib import contextmanager
from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from harness import write_inputs

ROWS = 4000
# A table, a view and a Python model, each with its column of members.
MEMBERS = {
    "netwake__sessions": "member_id",
    "netwake__session_credits": "recipient_id",
    "netwake__member_networks": "member_id",
}
RUN_ID = r"[0-9a-f]{8}-[0-9a-f-]{27}"


def inputs(number, rows):
    """Each member has one session and one badge, so every output has `rows` rows."""
    ids = np.random.default_rng(number).permutation(rows)
    members = [f"{number}-{value:09}" for value in ids]
    sessions = {"session_id": ids, "member_id": members, "entry_channel": "badge"}
    badges = {"notification_id": ids, "recipient_id": members, "channel": "badge"}
    return {
        "sessions": pd.DataFrame(sessions | {"started_at": "2026-01-02"}).to_csv(index=False),
        "notifications": pd.DataFrame(badges | {"sent_at": pd.Timestamp("2026-01-02")}),
    }


class Deployment:
    def __init__(self, dbt, folder, export=None):
        self._dbt, self.folder = dbt, folder
        self.database = folder / "database/netwake.duckdb"
        self.landing = folder / "target/netwake_inputs"
        self.export = export or folder / "export"
        for place in (self.database.parent, self.landing, self.export):
            place.mkdir(parents=True, exist_ok=True)
        self.number = 0
        self.runs = {}

    def start(self, outputs=("netwake__sessions",), rows=ROWS, env=None, vars=None):
        """Returns once dbt has named the run."""
        self.number += 1
        data = write_inputs(self.folder / "data", inputs(self.number, rows))
        self._inputs = self._read_inputs()
        log = self.folder / "logs/dbt.log"
        log.unlink(missing_ok=True)
        process = self._dbt.start(
            "run",
            data,
            select=" ".join(f"+{output}" for output in outputs),
            vars={"netwake_export_dir": str(self.export)} | (vars or {}),
            env={"NETWAKE_DB": self.database} | (env or {}),
            after=SimpleNamespace(folder=self.folder),
        )
        wait_for(process, lambda: log.exists() and re.search(RUN_ID, log.read_text()))
        self.runs[re.search(RUN_ID, log.read_text())[0]] = (self.number, rows)
        return process

    def fail(self, **options):
        """A run that must fail and harm nothing. Returns what it printed."""
        status, output = finish(self.start(**options))
        assert status != 0, output
        self.check()
        return output

    def succeed(self, outputs=("netwake__sessions",), **options):
        """A run that must replace its outputs and leave nothing of an earlier failure."""
        status, output = finish(self.start(outputs, **options))
        assert status == 0, output
        found = self.check()
        assert {found[key] for key in found if key[1] in outputs} == {self.number}, found
        files = {*self.export.iterdir(), *self.database.parent.iterdir()}
        assert files == {self.database, *(self.export / f"{n}.parquet" for _, n in found)}, files
        landed = list(self.landing.glob("*/*"))
        assert len(landed) == 1, landed
        with duckdb.connect(self.database, read_only=True) as connection:
            names = connection.sql("select table_name from information_schema.tables").fetchall()
        assert not [name for (name,) in names if "__dbt_" in name], names

    def check(self):
        """Asserts that each output is whole and names its run. Returns the runs' numbers."""
        assert self._read_inputs() == self._inputs
        found = {}
        for place, name, members, comment in [*self._tables(), *self._exports()]:
            number, rows = self.runs[re.search(RUN_ID, comment)[0]]
            expected = [f"{number}-{value:09}" for value in range(rows)]
            is_whole = members.sort().to_pylist() == expected
            assert is_whole, f"{place} {name} of run {number}: {len(members)}, {members[:1]}"
            found[place, name] = number
        return found

    def _read_inputs(self):
        return {path: path.read_bytes() for path in (self.folder / "data").iterdir()}

    def _tables(self):
        """Reads a copy, since dbt may hold the lock, and since the next run must do the repair."""
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.database.parent, copy)
        with duckdb.connect(copy / self.database.name, read_only=True) as connection:
            comments = connection.sql(
                "select table_name, table_comment from information_schema.tables"
            ).fetchall()
            for name, comment in comments:
                if name in MEMBERS:
                    members = connection.table(name).select(MEMBERS[name]).to_arrow_table()[0]
                    yield "database", name, members, comment

    def _exports(self):
        for path in self.export.glob("netwake__*"):
            with pq.ParquetFile(path) as file:
                comment = file.metadata.metadata[b"comment"].decode()
                yield "export", path.stem, file.read([MEMBERS[path.stem]])[0], comment


def wait_for(process, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None or condition(), process.log.read_text()
        assert time.monotonic() < deadline
        time.sleep(0.001)


def wait_for_node(process, name):
    wait_for(process, lambda: re.search(rf"START .*\.{name} ", process.log.read_text()))


def finish(process):
    try:
        return process.wait(120), process.log.read_text()
    finally:
        process.kill()


@contextmanager
def paused(process):
    """While a process is stopped, its files are what killing it there would leave."""
    process.send_signal(signal.SIGSTOP)
    try:
        if process.returncode is None:
            os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        yield
    finally:
        process.send_signal(signal.SIGCONT)
