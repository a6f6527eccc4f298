"""Every module through `dbt build` on simulated members: time and peak memory of each node.

uv run --group bench python benchmarks/pipeline.py --members 10000 100000 [--select +tag:ties]
uv run --group bench --extra spark python benchmarks/pipeline.py --target spark
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
from dbt_runs import run_dbt

from netwake.simulate import write


def spark_settings(folder):
    """Spark's event log holds each task's CPU time and shuffle volume."""
    (folder / "events").mkdir()
    (folder / "spark-defaults.conf").write_text(
        f"spark.eventLog.enabled true\nspark.eventLog.dir {folder / 'events'}\n"
        "spark.eventLog.compress false\n"
    )
    return {"SPARK_CONF_DIR": folder, "NETWAKE_SPARK_MEMORY": "8g"}


def report_tasks(folder, notifications):
    totals = Counter()
    for path in folder.glob("events/*/events_*"):
        for line in path.open():
            if '"SparkListenerTaskEnd"' in line and (task := json.loads(line).get("Task Metrics")):
                totals["CPU microseconds in the JVM"] += task["Executor CPU Time"] / 1000
                totals["shuffled bytes"] += task["Shuffle Write Metrics"]["Shuffle Bytes Written"]
                totals["written bytes"] += task["Output Metrics"]["Bytes Written"]
    for name, total in totals.items():
        print(f"  {total / notifications:8.1f} {name} per notification")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--days", type=int, default=57, help="retention needs eight weeks")
    parser.add_argument("--select", nargs="+", default=["netwake"])
    parser.add_argument("--target", default="duckdb")
    parser.add_argument("--id-type", default="string")
    parser.add_argument("--top", type=int, default=12, help="how many of the slowest nodes to list")
    options = parser.parse_args()

    for members in options.members:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(folder / "data", members, seed=7, days=options.days)
            notifications = pq.read_metadata(folder / "data/notifications.parquet").num_rows
            cost = run_dbt(
                folder,
                *("build", "--target", options.target, "--select", *options.select),
                settings={"netwake_data_dir": "data", "netwake_id_type": options.id_type},
                env=spark_settings(folder),
            )
            print(
                f"{members:,} members, {notifications:,} notifications: "
                f"{cost.seconds:.0f} s, {cost.gigabytes:.1f} GB"
            )
            report_tasks(folder, notifications)
            slowest = sorted(cost.nodes.items(), key=lambda node: node[1], reverse=True)
            for node, (seconds, gigabytes) in slowest[: options.top]:
                print(f"  {seconds:8.1f} s {gigabytes:5.1f} GB  {node}", flush=True)


if __name__ == "__main__":
    main()
