"""A reader of the export sees whole tables, while dbt writes it and after dbt is killed."""

import time

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

SELECT = "+netwake__sessions"


def sessions(count):
    ids = np.arange(count)
    frame = {"session_id": ids, "member_id": ids % 999, "started_at": pd.Timestamp("2026-01-01")}
    return {"sessions": pd.DataFrame(frame)}


def test_a_reader_sees_the_old_table_or_the_new_one(dbt):
    options = {"select": SELECT, "vars": {"netwake_export_dir": "bi"}}
    first = dbt.run(sessions(10), **options)
    export = first.folder / "bi/netwake__sessions.parquet"
    scratch = export.with_name(f"tmp_{export.name}")

    process = dbt.start("run", sessions(1_000_000), after=first, **options)
    while not scratch.exists() and process.poll() is None:
        time.sleep(0.001)
    process.kill()
    process.communicate()
    assert process.returncode != 0
    assert pq.read_table(export).num_rows == 10

    seen = set()
    process = dbt.start("run", first.data_dir, after=first, **options)
    while process.poll() is None:
        with export.open("rb") as file:
            seen.add(pq.read_table(file, columns=["attribution"]).num_rows)
        time.sleep(0.01)
    assert process.returncode == 0
    assert seen == {10, 1_000_000}
