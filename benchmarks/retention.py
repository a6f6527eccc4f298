"""Retention's speed and memory, on the demo repeated up to a million members.

    uv run --group bench python benchmarks/retention.py [PART...] [--members N]

snapshots  the SQL models, as dbt compiles them
pandas     the same features in pandas, checked against them
fit        encoding and training pWA, beside XGBoost alone on the finished matrix
scoring    dbt's run of the scores and the frontier, by the demo's models, for 20 candidates each

pandas starts from frames in memory and leaves its result
there; netwake reads and writes a database file.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import xgboost
from dbt_runs import PROJECT, run_dbt
from retention_replay import SAMPLE, SETTINGS, SNAPSHOTS, Replay
from threadpoolctl import threadpool_limits

from netwake.retention import activeness, trees
from netwake.retention.panel import Panel
from netwake.simulate import DEMO

sys.path.append(str(PROJECT / "python_tests/retention"))
import by_pandas

IDS = {
    "main.netwake__activeness_predictions": ["member_id"],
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
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def tile(connection, members):
    copies = members // DEMO.members
    for table, ids in IDS.items():
        shifted = ", ".join(f"{name} + copy * {DEMO.members} as {name}" for name in ids)
        connection.execute(f"""create or replace table {table} as
            select given.* replace ({shifted})
            from {table} as given, range({copies}) as _ (copy)""")
    connection.execute(f"""create or replace table stg_netwake__candidates as
        select i // 20 as member_id,
            (member_id + 1 + (i % 20 * 997 + hash(member_id) % 997)::bigint) % {members}
                as candidate_id,
            hash(i) % 1000 / 2500 as p_connect
        from range({members * 20}) as _ (i)""")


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


def time_snapshots(replay, connection):
    start = time.perf_counter()
    steps = {name: timed(replay.build, connection, name)[0] for name in SNAPSHOTS}
    elapsed, cpu = time.perf_counter() - start, sum(steps.values())
    profile = ", ".join(f"{name} {took:.1f}" for name, took in steps.items() if took > 0.1)
    print(f"snapshots: {elapsed:.1f} s elapsed on every core, {cpu:.1f} CPU s ({profile})")


def time_pandas(connection):
    connection.execute("set memory_limit = '2GB'")
    mondays = connection.sql("from int_netwake__snapshot_dates order by 1").df().snapshot_date
    peer, theirs = timed(by_pandas.snapshots, pandas_inputs(connection), mondays)
    by_pandas.assert_same_features(
        connection.sql("from int_netwake__snapshots where member_id % 101 = 0").df(),
        connection.table("int_netwake__features").df(),
        theirs[theirs.member_id % 101 == 0],
    )
    print(f"pandas: {peer:.1f} CPU s for the same {len(theirs):,} rows", flush=True)


def compare_fits(replay, connection):
    replay.build(connection, *SAMPLE)
    snapshots, features, cohorts = (
        connection.table(f"int_netwake__{name}").to_arrow_table()
        for name in ("sampled_snapshots", "features", "sampled_cohorts")
    )

    def fit():
        panel = Panel(snapshots, features)
        labels, is_train = panel.values("was_active"), panel.is_split("train")
        return *activeness.train(panel, labels, is_train), labels, is_train

    ours, (booster, encoding, matrix, labels, is_train) = timed(fit)
    matrix, rounds = np.ascontiguousarray(matrix[is_train]), booster.num_boosted_rounds()
    # The peer is told how many trees to grow; netwake has to find out.
    bare = xgboost.XGBClassifier(
        n_estimators=rounds,
        feature_types=encoding.types,
        enable_categorical=True,
        n_jobs=1,
        **trees.COMMON | trees.CAREFUL,
    )
    peer, _ = timed(bare.fit, matrix, labels[is_train])
    whole, _ = timed(activeness.fit_and_judge, snapshots, features, cohorts, 1)
    print(
        f"fit: netwake {ours:.1f} s, XGBoost {peer:.1f} s for {rounds} trees on {matrix.shape}: "
        f"{ours / peer:.2f}×; with baselines and importances {whole:.1f} s"
    )


def check_scoring(folder):
    """Left alone, DuckDB keeps most of the machine's memory as its cache."""
    output = {"type": "duckdb", "path": "netwake.duckdb", "threads": 1}
    output["config_options"] = {"memory_limit": "2GB", "autoinstall_known_extensions": False}
    profile = {"netwake": {"target": "limited", "outputs": {"limited": output}}}
    (folder / "profiles.yml").write_text(json.dumps(profile))
    words = ["run", "--select", "int_netwake__candidate_pairs+"]
    cost = run_dbt(folder, *words, settings=SETTINGS, env={"DBT_PROFILES_DIR": folder})
    for name, (seconds, gigabytes) in cost.nodes.items():
        print(f"scoring: {seconds:4.0f} s elapsed, {gigabytes:.1f} GB, {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["snapshots", "pandas", "fit", "scoring"])
    parser.add_argument("--members", type=int, default=1_000_000)
    parser.add_argument("--folder", type=Path, help="keep the data here, for the next run")
    options = parser.parse_args()
    threadpool_limits(1)
    folder = (options.folder or Path(tempfile.mkdtemp())).resolve()
    replay = Replay.of_demo(folder)
    with replay.connect(folder / "netwake.duckdb") as connection:
        is_new = len(connection.table("int_netwake__members")) == DEMO.members
        if is_new:
            tile(connection, options.members)
        if is_new or "snapshots" in options.parts:
            time_snapshots(replay, connection)
        if "pandas" in options.parts:
            time_pandas(connection)
        if "fit" in options.parts:
            compare_fits(replay, connection)
    if "scoring" in options.parts:
        check_scoring(folder)
    if not options.folder:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
