"""Inputs for dbt, and sampled snapshots for the library."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
from retention import by_pandas

from netwake.retention.encoding import Feature
from netwake.simulate import simulate

MEMBERS, SAMPLED = 1500, 1200
SETTINGS = {"netwake_segment_by": ["country", "age"], "netwake_retention_sample": SAMPLED}
MONDAYS = pd.date_range("2025-01-13", periods=8, freq="7D", unit="us")
ODD_NAME = 'it\'s {{ odd }}, "x"'
STRANGER = 99_999


def awkward_world():
    """Eight weeks of the simulator, with what real data has and the simulator lacks."""
    world = simulate(MEMBERS, seed=5, days=57).inputs
    inputs = by_pandas.read_inputs(lambda name: world[name].to_pandas())
    rng = np.random.default_rng(0)

    inputs["members"] = inputs["members"].assign(constant=1.0, connections=2.0)
    states = inputs["member_snapshots"]
    states = states[rng.random(len(states)) < 0.9]
    inputs["member_snapshots"] = states.assign(
        always_null=np.nan,
        huge=rng.choice([0, 1e99], len(states)),
        plan=np.where(
            states.snapshot_date == MONDAYS[-1],
            "brand new",
            np.where(states.member_id % 2, "free", "paid"),
        ),
    )
    events = inputs["events"]
    events["event_name"] = events.event_name.cat.rename_categories({"like": ODD_NAME})

    edges = inputs["connections"]
    ended = MONDAYS[1] + pd.to_timedelta(rng.integers(40, size=len(edges)), "D")
    edges["disconnected_at"] = ended.where((edges.index % 9 == 0) & (ended > edges.connected_at))
    edges["connected_at"] = edges.connected_at.mask(edges.index % 50 == 1)

    unknown = {"member_id": [0, STRANGER], "candidate_id": [STRANGER, 0], "p_connect": [0.0, 1.0]}
    inputs["candidates"] = pd.concat([world["candidates"].to_pandas(), pd.DataFrame(unknown)])
    inputs["features"] = (
        "feature,family,is_actionable,min_change\n"
        "has_app,,true,\nplan,,true,\nalways_null,,true,\nconstant,,true,\nhuge,,true,0\n"
        "misspelt,,true,\nactive_connections,growth,false,\n"
    )
    return inputs


def tables(run, *names):
    with duckdb.connect(run.database, read_only=True) as connection:
        relations = (connection.table(f"main_netwake_staging.int_netwake__{n}") for n in names)
        return [relation.to_arrow_table() for relation in relations]


def panel(active, **columns):
    """Snapshots, features and no cohorts, from arrays of weeks × members.

    `active` has one week more than the columns, at its start. Column `lever` is actionable.
    """
    weeks, members = len(active) - 1, active.shape[1]
    padded = np.vstack([np.full((3, members), np.nan), active])
    built_in = {
        "sessions_7d": padded[3:-1],
        **{f"sessions_{ago}_weeks_ago": padded[4 - ago : -ago] for ago in (2, 3, 4)},
        "tenure_days": np.full((weeks, members), np.nan),
    }
    week, member = np.indices((weeks, members)).reshape(2, -1)
    snapshots = {
        "member_id": member,
        "member_number": member + 1,
        "stands_for": np.ones(len(member)),
        "snapshot_date": np.datetime64("2025-01-06") + 7 * week,
        "split": np.select([week == weeks - 1, week == weeks - 2], ["current", "test"], "train"),
        "was_active": pa.array(active[1:].ravel() > 0, mask=week == weeks - 1),
        **{
            name: pa.array(np.broadcast_to(values, (weeks, members)).ravel(), from_pandas=True)
            for name, values in (built_in | columns).items()
        },
    }
    features = [Feature(name, name, "built_in") for name in built_in]
    features += [
        Feature(name, name, is_category=values.dtype == object, is_actionable=name == "lever")
        for name, values in columns.items()
    ]
    cohorts = pa.schema({"member_number": pa.int32(), "cohort": pa.string()}).empty_table()
    return pa.table(snapshots), pa.Table.from_pylist([vars(f) for f in features]), cohorts
