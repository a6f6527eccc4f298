"""After any failure each output is wholly old or wholly new, and the next run succeeds."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from faults.deployment import MEMBERS, Deployment, finish, paused, wait_for, wait_for_node

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def site(dbt, tmp_path_factory):
    """The database, the landing folder and the export each get a small disk, where permitted."""
    site = Deployment(dbt, tmp_path_factory.mktemp("faults"))
    disks = site.database.parent, site.landing, site.export
    # A shell's background job ignores Ctrl-C, and would pass that on to dbt.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for disk in disks if shutil.which("mount") else ():
            subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], check=False)
        site.succeed(MEMBERS)
        yield site
    finally:
        signal.signal(signal.SIGINT, handler)
        for disk in filter(os.path.ismount, disks):
            subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk, spare_bytes):
    if not os.path.ismount(disk):
        pytest.skip("Mounting a tmpfs is not permitted")
    # A file without a name takes space, and no listing shows it.
    ballast = os.open(disk, os.O_TMPFILE | os.O_WRONLY)
    try:
        os.posix_fallocate(ballast, 0, shutil.disk_usage(disk).free - spare_bytes)
        yield
    finally:
        os.close(ballast)


def written(site):
    """Changes whenever the database, its log or the export does."""
    folders = site.database.parent, site.export
    return {(p, p.stat().st_size, p.stat().st_mtime_ns) for f in folders for p in f.iterdir()}


def test_every_instant_of_a_run_is_safe_to_kill_it_in(site):
    before, states, seen = site.check(), [written(site)], set()
    process = site.start(MEMBERS)
    while process.poll() is None:
        with paused(process):
            if written(site) != states[-1]:
                states.append(written(site))
                found = site.check()
                assert found.keys() == before.keys()
                seen.add(len(set(found.values())))
        time.sleep(0.004)
    assert process.returncode == 0
    assert len(states) > 20
    assert max(seen) > 1, "no instant had both old and new tables"
    assert set(site.check().values()) == {site.number}


def test_a_kill_in_the_middle_of_an_export(site):
    old = site.check()
    process = site.start(rows=200_000)
    wait_for(process, (site.export / "tmp_netwake__sessions.parquet").exists)
    process.kill()
    finish(process)
    assert site.check() == old
    site.succeed()


@slow
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("node", ["int_netwake__input_files", *MEMBERS])
def test_ctrl_c_or_a_kill_during_a_model(site, sign, node):
    outputs = [node] if node in MEMBERS else ["netwake__sessions"]
    process = site.start(outputs)
    wait_for_node(process, node)
    time.sleep(0.01)
    process.send_signal(sign)
    status, output = finish(process)
    assert status != 0
    assert sign == signal.SIGKILL or "Exited because of keyboard interrupt" in output
    site.check()
    site.succeed(outputs)


@slow
def test_a_full_disk(site):
    for disk in (site.landing, site.export, site.database.parent):
        old = site.check()
        with filled(disk, 8192):
            output = site.fail(rows=40_000)
        assert "No space left on device" in output
        assert site.check() == old
    site.succeed()


@slow
@pytest.mark.parametrize("kilobytes", [300, 1500])
def test_a_disk_that_fills_later_in_the_run(site, kilobytes):
    with filled(site.database.parent, kilobytes * 1024):
        output = site.fail(outputs=MEMBERS, rows=200_000)
    assert "No space left on device" in output
    site.succeed(MEMBERS)


@slow
def test_too_little_memory_for_duckdb(site):
    output = site.fail(rows=40_000, env={"NETWAKE_MEMORY": "8MB"})
    assert "Out of Memory" in output
    site.succeed()


@slow
@pytest.mark.parametrize("node", ["int_netwake__input_files", "stg_netwake__sessions"])
def test_too_little_memory_for_the_process(site, node):
    process = site.start(rows=600_000)
    wait_for_node(process, node)
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[0])
    # With no room at all, dbt cannot even report the error, and waits for ever.
    limit = pages * resource.getpagesize() + 20_000_000
    resource.prlimit(process.pid, resource.RLIMIT_AS, (limit, limit))
    status, output = finish(process)
    assert status != 0, output
    site.check()
    site.succeed()


def test_a_second_run_on_the_database_stops_and_spoils_nothing(dbt, site):
    process = site.start()
    wait_for_node(process, "int_netwake__input_checks")
    with paused(process):
        options = {"vars": {"netwake_export_dir": str(site.export)}, "after": site, "check": False}
        second = dbt.run(site.folder / "data", env={"NETWAKE_DB": site.database}, **options)
    assert not second.is_ok
    assert "Could not set lock on file" in second.output
    assert finish(process)[0] == 0
    assert site.check()["database", "netwake__sessions"] == site.number


@slow
def test_two_databases_that_export_one_table_at_once(dbt, site, tmp_path):
    other = Deployment(dbt, tmp_path, site.export)
    other.runs, other.number = site.runs, 1000
    scratch = site.export / "tmp_netwake__sessions.parquet"
    process = site.start(rows=400_000)
    wait_for(process, lambda: scratch.exists() and scratch.stat().st_size)
    with paused(process):
        assert "Could not set lock on file" in other.fail()
    assert finish(process)[0] == 0
    assert site.check()["export", "netwake__sessions"] == site.number


@slow
def test_a_kill_while_duckdb_spills_to_disk(site):
    spill = site.database.with_suffix(".duckdb.tmp")
    tight = {"rows": 600_000, "env": {"NETWAKE_MEMORY": "80MB"}}
    left = set()
    try:
        for _ in range(2):
            process = site.start(**tight)
            wait_for(process, lambda old=left: set(spill.glob("*storage*")) - old)
            process.kill()
            finish(process)
            site.check()
            assert not left & set(spill.iterdir())
            left = set(spill.iterdir())
    finally:
        # DuckDB clears this folder only when it next spills.
        shutil.rmtree(spill, ignore_errors=True)
    site.succeed()


@slow
def test_the_database_stops_growing(site):
    sizes = []
    for _ in range(5):
        site.succeed(rows=100_000)
        sizes.append(site.database.stat().st_size)
    assert max(sizes[3:]) <= 1.25 * max(sizes[:3])


def test_the_pairs_of_a_hub_are_not_exported(dbt):
    ids, time = range(200), pd.Timestamp("2026-01-02")
    sessions = {"session_id": ids, "member_id": 1, "started_at": time, "entry_channel": "badge"}
    badges = {"notification_id": ids, "recipient_id": 1, "sent_at": time, "channel": "badge"}
    run = dbt.run(
        {"sessions": pd.DataFrame(sessions), "notifications": pd.DataFrame(badges)},
        select="+netwake__session_credits",
        vars={"netwake_export_dir": "export", "netwake_max_export_pairs": 39_999},
        check=False,
    )
    assert "has 40,000 pairs" in run.output
    assert not list((run.folder / "export").iterdir())
