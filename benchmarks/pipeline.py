"""Every module through `dbt build`: time and peak memory of each module, model and test.

uv run --group bench python benchmarks/pipeline.py --members 10000 100000 [--select +tag:ties]
uv run --group bench --extra spark python benchmarks/pipeline.py --target spark
"""

import argparse
import csv
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

import data_sets
import pyarrow.parquet as pq
from dbt_runs import PROJECT, run_dbt

RECORDS = PROJECT / "target/benchmarks"


def spark_settings(folder):
    """Spark's event log holds each task's CPU time and shuffle volume."""
    (folder / "events").mkdir()
    (folder / "spark-defaults.conf").write_text(
        f"spark.eventLog.enabled true\nspark.eventLog.dir {folder / 'events'}\n"
        "spark.eventLog.compress false\n"
    )
    return {"SPARK_CONF_DIR": folder, "NETWAKE_SPARK_MEMORY": "8g"}


def report_tasks(folder):
    totals = Counter()
    for path in folder.glob("events/*/events_*"):
        for line in path.open():
            if '"SparkListenerTaskEnd"' in line and (task := json.loads(line).get("Task Metrics")):
                totals["CPU microseconds in the JVM"] += task["Executor CPU Time"] / 1000
                totals["shuffled bytes"] += task["Shuffle Write Metrics"]["Shuffle Bytes Written"]
                totals["written bytes"] += task["Output Metrics"]["Bytes Written"]
    for name, total in totals.items():
        notifications = pq.read_metadata(folder / "data/notifications.parquet").num_rows
        print(f"  {total / notifications:8.1f} {name} per notification")


def report_nodes(title, folder, cost, top):
    """Prints each module's total and the slowest nodes, and records every node."""
    nodes = json.loads((folder / "target/manifest.json").read_text())["nodes"].values()
    modules = {node["name"]: node["fqn"][1] for node in nodes if node["resource_type"] == "model"}
    rows = [(modules.get(name, "tests"), name, *took) for name, took in cost.nodes.items()]
    rows.sort(key=lambda row: -row[2])
    RECORDS.mkdir(parents=True, exist_ok=True)
    with (RECORDS / f"{title}.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("module", "node", "seconds", "peak_gigabytes"), *rows])

    totals = Counter()
    for module, _, seconds, _ in rows:
        totals[module] += seconds
    print(f"{title}: {cost.seconds:.0f} s, {cost.gigabytes:.1f} GB")
    print("  " + ", ".join(f"{module} {seconds:.1f} s" for module, seconds in totals.most_common()))
    for _, name, seconds, gigabytes in rows[:top]:
        print(f"  {seconds:8.1f} s {gigabytes:5.1f} GB  {name}", flush=True)


def build(title, write_data, options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_data(folder / "data")
        cost = run_dbt(
            folder,
            *("build", "--target", options.target, "--select", *options.select),
            settings={"netwake_data_dir": "data", "netwake_id_type": options.id_type},
            env=spark_settings(folder),
        )
        report_nodes(f"{title}_{options.target}", folder, cost, options.top)
        report_tasks(folder)
        return cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", choices=["simulated", "neighbourhoods", "travel_forum"], default="simulated"
    )
    parser.add_argument("--members", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--days", type=int, default=57, help="retention needs eight weeks")
    parser.add_argument("--select", nargs="+", default=["netwake"])
    parser.add_argument("--target", default="duckdb")
    parser.add_argument("--id-type", default="string")
    parser.add_argument("--top", type=int, default=12, help="how many of the slowest nodes to list")
    options = parser.parse_args()

    write = getattr(data_sets, options.data)
    if options.data == "travel_forum":
        source = Path(os.environ["NETWAKE_REFERENCE_DATA"])
        build(options.data, lambda folder: write(folder, source), options)
        return
    last = None
    for members in options.members:
        cost = build(
            f"{options.data}_{members}", lambda f, n=members: write(f, n, options.days), options
        )
        if last:
            time, memory = cost.seconds / last.seconds, cost.gigabytes / last.gigabytes
            print(f"  {time:.1f}× the time and {memory:.1f}× the memory of the size before")
        last = cost


if __name__ == "__main__":
    main()
