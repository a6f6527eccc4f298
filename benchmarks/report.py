"""The report's size and opening time with 200 experiments and 20 metrics, made from the demo's.

uv run dbt build && uv run python benchmarks/report.py
"""

import os
import shutil
import tempfile
import time
from pathlib import Path

import duckdb
from playwright.sync_api import sync_playwright

from netwake.report import write
from netwake.report.source import TABLES

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def export(folder):
    """Copies one experiment and one metric, with noise so that the copies do not compress."""
    database = os.environ.get("NETWAKE_DB", "netwake.duckdb")
    with duckdb.connect(database, read_only=True) as connection:
        for table in TABLES:
            rows = connection.table(f"netwake__{table}")
            if "experiment_id" in rows.columns:
                kinds = zip(rows.columns, map(str, rows.types), strict=True)
                new = [
                    f"{c} * (1 + random() / 50) as {c}"
                    for c, t in kinds
                    if t == "DOUBLE" and c != "epsilon"
                ]
                new += ["'experiment_' || e as experiment_id"]
                source = f"netwake__{table}, range(200) as es (e)"
                where = "experiment_id = 'composer'"
                if "metric" in rows.columns and table != "interference_health":
                    new += ["'metric_' || m as metric"]
                    source += ", range(20) as ms (m)"
                    where += " and metric = 'downstream_sessions'"
                rows = connection.sql(
                    f"select * replace ({', '.join(new)}) from {source} where {where}"
                )
            rows.write_parquet(str(folder / f"netwake__{table}.parquet"))


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, output = Path(name), Path(name) / "report.html"
        export(folder)
        start = time.perf_counter()
        write(folder, output)
        print(
            f"written in {time.perf_counter() - start:.1f} s, {output.stat().st_size / 1e6:.1f} MB"
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(output.as_uri())
        print(f"opened in {time.perf_counter() - start:.1f} s")
        page.locator(".experiment summary").first.click()
        page.wait_for_selector(".panel .drawn")
        print(f"first chart at {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
