"""Retention's speed and memory, on the demo repeated up to a million members.

    uv run --group bench python benchmarks/retention.py [--members N] [--scoring]

It times the snapshots, as dbt compiles them, beside the same features in pandas, and encoding and
training pWA beside XGBoost alone on the finished matrix. pandas starts from frames in memory and
leaves its result there; netwake reads and writes a database file.

--scoring gives instead the cost of dbt's run of the scores and the frontier, by the demo's models,
for 20 candidates a member.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import xgboost
from dbt_runs import PROJECT, run_dbt_within
from ratio import Ratio
from retention_replay import SAMPLE, SETTINGS, SNAPSHOTS, Replay
from threadpoolctl import threadpool_limits

from netwake.retention import activeness, trees
from netwake.retention.panel import Panel
from netwake.simulate import DEMO

sys.path.append(str(PROJECT / "python_tests/retention"))
import by_pandas

RATIO_MEMBERS = 800_000  # about as many as three minutes allow
IDS = {
    "int_netwake__members": ["member_id"],
    "stg_netwake__members": ["member_id"],
    "stg_netwake__member_attributes": ["member_id"],
    "stg_netwake__member_snapshots": ["member_id"],
    "stg_netwake__sessions": ["member_id"],
    "stg_netwake__notifications": ["recipient_id"],
    "stg_netwake__events": ["member_id"],
    "stg_netwake__connections": ["member_id", "other_member_id"],
}
ATTRIBUTES = dict.fromkeys(["country", "industry"], "text") | dict.fromkeys(
    ["age", "profile_completeness", "is_job_seeker", "is_job_poster"], "number"
)


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start, result


def tile(connection, members, tables):
    for table, ids in tables.items():
        shifted = ", ".join(f"{name} + copy * {DEMO.members} as {name}" for name in ids)
        connection.execute(f"""create or replace table {table} as
            select given.* replace ({shifted})
            from {table} as given, range({members // DEMO.members}) as _ (copy)""")
    connection.execute("checkpoint")


def pandas_inputs(connection):
    """Only the columns that the features need, with text as categories."""

    def pivot(columns):
        return ", ".join(
            f"any_value({kind}_value) filter (name = '{name}') as {name}"
            for name, kind in columns.items()
        )

    assets = pivot({"has_app": "number", "is_premium": "number"})
    queries = {
        "members": f"""select member_id, joined_at, {pivot(ATTRIBUTES)} from stg_netwake__members
            join stg_netwake__member_attributes using (member_id) group by all""",
        "member_snapshots": f"""select member_id, snapshot_date, {assets}
            from stg_netwake__member_snapshots group by all order by snapshot_date""",
        "sessions": "select member_id, started_at from stg_netwake__sessions",
        "notifications": "select recipient_id, sent_at, product from stg_netwake__notifications",
        "events": "select member_id, occurred_at, event_name from stg_netwake__events",
        "connections": "select * exclude (weight) from stg_netwake__connections",
    }
    options = {"strings_to_categorical": True, "date_as_object": False}
    return by_pandas.read_inputs(
        lambda name: connection.sql(queries[name]).to_arrow_table().to_pandas(**options)
    )


def compare_snapshots(replay, connection, members):
    steps = {name: timed(replay.build, connection, name)[0] for name in SNAPSHOTS}
    profile = ", ".join(f"{name} {took:.1f}" for name, took in steps.items() if took > 0.1)
    print("snapshots:", profile, file=sys.stderr)
    connection.execute("set memory_limit = '2GB'")
    mondays = connection.sql("from int_netwake__snapshot_dates order by 1").df().snapshot_date
    peer, theirs = timed(by_pandas.snapshots, pandas_inputs(connection), mondays)
    by_pandas.assert_same_features(
        connection.sql("from int_netwake__snapshots where member_id % 101 = 0").df(),
        connection.table("int_netwake__features").df(),
        theirs[theirs.member_id % 101 == 0],
    )
    work = f"snapshots of {members:,} members on {len(mondays)} dates"
    return Ratio(work, "pandas, a week at a time", sum(steps.values()), peer, 2)


def compare_fits(replay, connection):
    replay.build(connection, *SAMPLE)
    snapshots, features = (
        connection.table(f"int_netwake__{name}").to_arrow_table()
        for name in ("sampled_snapshots", "features")
    )

    def learn():
        panel = Panel(snapshots, features)
        labels, is_train = panel.values("was_active"), panel.is_split("train")
        return *activeness.train(panel, labels, is_train), labels, is_train

    ours, (fit, matrix, labels, is_train) = timed(learn)
    booster, encoding, _ = fit.load()
    matrix = np.ascontiguousarray(matrix[is_train])
    # The peer is told how many trees to grow; netwake has to find out.
    bare = xgboost.XGBClassifier(
        n_estimators=booster.num_boosted_rounds(),
        feature_types=encoding.types,
        enable_categorical=True,
        n_jobs=1,
        **trees.COMMON | activeness.settings(len(matrix)),
    )
    peer, _ = timed(bare.fit, matrix, labels[is_train])
    return Ratio(f"pWA fit on {len(matrix):,} rows", "XGBoost alone", ours, peer, 1 / 1.3)


def ratios(members=RATIO_MEMBERS):
    with tempfile.TemporaryDirectory() as name, threadpool_limits(1):
        replay = Replay.of_demo(
            Path(name), "+int_netwake__sampled_snapshots +int_netwake__sampled_cohorts"
        )
        with replay.connect(Path(name) / "netwake.duckdb") as connection:
            tile(connection, members, IDS)
            yield compare_snapshots(replay, connection, members)
            yield compare_fits(replay, connection)


def check_scoring(folder, members):
    replay = Replay.of_demo(folder)
    with replay.connect(folder / "netwake.duckdb") as connection:
        tile(connection, members, IDS | {"main.netwake__activeness_predictions": ["member_id"]})
        replay.build(connection, *SNAPSHOTS)
        connection.execute(f"""create or replace table stg_netwake__candidates as
            select i // 20 as member_id,
                (member_id + 1 + (i % 20 * 997 + hash(member_id) % 997)::bigint) % {members}
                    as candidate_id,
                hash(i) % 1000 / 2500 as p_connect
            from range({members * 20}) as _ (i)""")
    words = ["run", "--select", "int_netwake__candidate_pairs+"]
    # Left alone, DuckDB fills its whole share of the machine with cache.
    cost = run_dbt_within("2GB", folder, *words, settings=SETTINGS)
    for name, (seconds, gigabytes) in cost.nodes.items():
        print(f"scoring: {seconds:4.0f} s elapsed, {gigabytes:.1f} GB, {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--members", type=int, default=1_000_000)
    parser.add_argument("--scoring", action="store_true")
    options = parser.parse_args()
    if options.scoring:
        with tempfile.TemporaryDirectory() as name:
            check_scoring(Path(name), options.members)
        return
    for ratio in ratios(options.members):
        print(ratio, flush=True)


if __name__ == "__main__":
    main()
