"""Runs dbt for a benchmark, in a folder of its own, and reads back what each node cost."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from pathlib import Path

import psutil

PROJECT = Path(__file__).resolve().parents[1]
sys.path.append(str(PROJECT / "python_tests"))
start_dbt = import_module("harness").start_dbt


@dataclass
class Cost:
    seconds: float
    gigabytes: float
    nodes: dict[str, tuple[float, float]]  # name: seconds, and peak gigabytes while it ran


def run_dbt(folder, *words, settings=None, env=None):
    """Such as run_dbt(folder, "build", "--select", "+tag:ties", settings={"netwake_seed": 2})."""
    folder = Path(folder)
    samples, start = [], time.time()
    process = start_dbt(folder, words, settings, env)
    while process.poll() is None:
        samples.append((time.time(), _memory(process.pid)))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.SubprocessError(process.log.read_text()[-4000:])
    seconds = time.time() - start

    nodes = {}
    for result in json.loads((folder / "target/run_results.json").read_text())["results"]:
        times = [
            datetime.fromisoformat(step[end]).timestamp()
            for step in result["timing"]
            for end in ("started_at", "completed_at")
        ]
        peak = max((size for at, size in samples if min(times) <= at <= max(times)), default=0)
        nodes[result["unique_id"].split(".")[2]] = result["execution_time"], peak
    return Cost(seconds, max(size for _, size in samples), nodes)


def run_dbt_within(memory, folder, *words, settings):
    """One model at a time, with DuckDB held to a size such as "8GB"."""
    output = {"type": "duckdb", "path": "netwake.duckdb", "threads": 1}
    output["config_options"] = {"memory_limit": memory, "autoinstall_known_extensions": False}
    profile = {"netwake": {"target": "limited", "outputs": {"limited": output}}}
    (folder / "profiles.yml").write_text(json.dumps(profile))
    return run_dbt(folder, *words, settings=settings, env={"DBT_PROFILES_DIR": folder})


def _memory(pid):
    try:
        process = psutil.Process(pid)
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e9
    except psutil.NoSuchProcess:
        return 0
