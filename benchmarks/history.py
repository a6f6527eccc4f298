"""With netwake_start_date, the last 14 days of a year of daily files beside those days alone.

uv run --group bench python benchmarks/history.py
"""

import shutil
import tempfile
from datetime import timedelta
from pathlib import Path

import duckdb
from dbt_runs import run_dbt

from netwake.simulate import write

TIMES = {"sessions": "started_at", "notifications": "sent_at", "events": "occurred_at"}


def main():
    with tempfile.TemporaryDirectory() as name, duckdb.connect() as connection:
        folder = Path(name)
        write(folder / "whole", members=40_000, seed=7, days=365)
        connection.execute("set timezone = 'UTC'")
        sessions = folder / "whole/sessions.parquet"
        last = connection.sql(f"select max(started_at)::date from '{sessions}'").fetchall()[0][0]
        start = str(last - timedelta(days=13))
        (folder / "year").mkdir()
        for table, time in TIMES.items():
            connection.execute(
                f"copy (select *, {time}::date as day from '{folder}/whole/{table}.parquet') "
                f"to '{folder}/year/{table}' (format parquet, partition_by day)"
            )
            for day in (folder / "year" / table).iterdir():
                if day.name >= f"day={start}":
                    shutil.copytree(day, folder / "alone" / table / day.name)
        for data in ("alone", "year"):
            (folder / f"run_{data}").mkdir()
            settings = {"netwake_data_dir": str(folder / data), "netwake_start_date": start}
            words = "build", "--select", "+tag:attribution"
            cost = run_dbt(folder / f"run_{data}", *words, settings=settings)
            print(f"{data}: {cost.seconds:.1f} s")


if __name__ == "__main__":
    main()
