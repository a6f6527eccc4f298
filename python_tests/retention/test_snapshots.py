import numpy as np
import pandas as pd
from retention import by_pandas
from retention.worlds import MONDAYS, SETTINGS, STRANGER, awkward_world

TIMES = {
    "sessions": "started_at",
    "notifications": "sent_at",
    "events": "occurred_at",
    "connections": "connected_at",
}


def test_every_feature_is_what_pandas_computes(awkward):
    inputs = awkward_world()
    inputs["members"] = inputs["members"].rename(columns={"connections": "connections (attribute)"})
    expected = by_pandas.snapshots(inputs, MONDAYS)
    found = awkward.query(f"from int_netwake__snapshots where member_id != '{STRANGER}'")
    by_pandas.assert_same_features(found, awkward.table("int_netwake__features"), expected)


def rewritten_from(inputs, date):
    """Another future: other members do all of it, some at the very stroke of `date`."""
    rng = np.random.default_rng(1)
    for name, time in TIMES.items():
        rows = inputs[name]
        is_later = rows[time] >= date
        member = "recipient_id" if name == "notifications" else "member_id"
        # Someone new, who must not turn up in an earlier snapshot.
        ids = [*inputs["members"].member_id, 88_888]
        rows.loc[is_later, member] = rng.choice(ids, is_later.sum())
        rows.loc[is_later & (rng.random(len(rows)) < 0.3), time] = date
        inputs[name] = rows[~is_later | (rng.random(len(rows)) < 0.8)]
    edges = inputs["connections"]
    edges.loc[(edges.index % 4 == 0) & ~(edges.disconnected_at < date), "disconnected_at"] = date
    inputs["events"] = inputs["events"].astype({"event_name": str})
    inputs["events"].loc[inputs["events"].occurred_at >= date, "event_name"] = "a new event"
    states = inputs["member_snapshots"]
    states.loc[states.snapshot_date > date, ["has_app", "is_premium"]] = True
    newcomer = inputs["members"].head(1).assign(member_id=77_777, joined_at=date)
    inputs["members"] = pd.concat([inputs["members"], newcomer])
    return inputs


def named_snapshots(run):
    features = run.table("int_netwake__features").dropna(subset="column_name")
    rows = run.table("int_netwake__snapshots").astype({"member_id": int})
    rows = rows.set_index(["snapshot_date", "member_id"]).sort_index()
    return rows[features.column_name].set_axis(features.feature, axis=1)


def test_nothing_on_or_after_a_date_reaches_its_features(dbt, awkward):
    date = MONDAYS[4]
    changed = dbt.run(
        rewritten_from(awkward_world(), date),
        select="+int_netwake__snapshots",
        vars=SETTINGS | {"netwake_id_type": "bigint"},
    )
    before, after = named_snapshots(awkward), named_snapshots(changed)
    pd.testing.assert_frame_equal(before[:date], after[before.columns][:date], check_dtype=False)
    assert (after[:date]["events_a new event_per_week"] == 0).all()
    for name in ("sessions_7d", "notifications_7d", "connections", "has_app"):
        assert not before.loc[MONDAYS[5], name].equals(after.loc[MONDAYS[5], name][:1500])


def test_models_are_judged_on_later_dates(awkward):
    dates = awkward.table("int_netwake__snapshot_dates")
    assert list(dates.snapshot_date) == list(MONDAYS)
    assert list(dates.split) == ["train"] * 5 + ["test"] * 2 + ["current"]


def test_weekly_active_members_by_cohort(awkward):
    inputs = awkward_world()
    visits = inputs["sessions"].merge(inputs["members"])
    visits["week"] = visits.started_at.dt.to_period("W").dt.start_time
    found = awkward.table("netwake__weekly_active").set_index(["cohort", "week"]).sort_index()
    for cohort, rows in {"all": visits, "country=DE": visits[visits.country == "DE"]}.items():
        assert list(found.active_members[cohort]) == list(rows.groupby("week").member_id.nunique())
    assert list(found.is_complete["all"]) == [True] * 8 + [False]

    ages = found.active_members[found.index.get_level_values(0).str.startswith("age=")]
    assert len(ages.index.unique("cohort")) == 21
    assert list(ages.groupby("week").sum()) == list(found.active_members["all"])
