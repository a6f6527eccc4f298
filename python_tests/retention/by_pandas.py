"""The snapshots as a pandas user would write them: a check on the SQL, and its peer for speed.

It works a week at a time, so that a million members fit in memory.
"""

from functools import reduce

import numpy as np
import pandas as pd

WEEK = pd.Timedelta(days=7)
KEY = ["member_id", "snapshot_date"]


def in_week(rows, time, end):
    return rows[rows[time].between(end - WEEK, end, inclusive="left")]


def counts(rows, member, kind, index):
    table = rows.groupby([member, kind], observed=True, sort=False).size().unstack(fill_value=0)
    return table.reindex(index=index, columns=rows[kind].cat.categories, fill_value=0)


def snapshots(inputs, mondays):
    """`mondays` are the ends of the log's weeks, all complete. Every member joined before them."""
    members = inputs["members"].set_index("member_id").sort_index()
    joined, index = members.pop("joined_at").dt.normalize(), members.index
    swap = {"member_id": "other_member_id", "other_member_id": "member_id"}
    ends = pd.concat(
        [inputs["connections"], inputs["connections"].rename(columns=swap)], ignore_index=True
    )
    visits, events, frames = [], [], []  # the first two hold the latest four weeks, newest first
    for date in mondays:
        sessions = in_week(inputs["sessions"], "started_at", date)
        days = sessions.assign(day=sessions.started_at.dt.normalize())
        days = days.groupby(["member_id", "day"], sort=False).size().reset_index(name="sessions")
        week = days.groupby("member_id", sort=False).agg(
            sessions=("sessions", "sum"), days=("day", "size"), last_day=("day", "max")
        )
        visits = [week.reindex(index).fillna({"sessions": 0, "days": 0}), *visits[:3]]
        done = in_week(inputs["events"], "occurred_at", date)
        events = [counts(done, "member_id", "event_name", index), *events[:3]]
        sent = in_week(inputs["notifications"], "sent_at", date)
        sent = counts(sent, "recipient_id", "product", index)
        if frames:
            frames[-1]["was_active"] = np.sign(visits[0].sessions)
        parts = [
            members.assign(snapshot_date=date, tenure_days=(date - joined).dt.days),
            activity(visits, date),
            (sum(events) / len(events)).rename(columns="events_{}_per_week".format),
            sent.rename(columns="notifications_{}_7d".format),
            sent.sum(axis=1).rename("notifications_7d"),
            network(ends, visits, date),
        ]
        frames.append(pd.concat(parts, axis=1))
    states = inputs["member_snapshots"].sort_values("snapshot_date", kind="stable")
    return pd.merge_asof(
        pd.concat(frames).reset_index(), states, on="snapshot_date", by="member_id"
    )


def activity(visits, date):
    names = ["sessions_7d", *(f"sessions_{ago}_weeks_ago" for ago in (2, 3, 4))]
    out = pd.DataFrame({name: week.sessions for name, week in zip(names, visits, strict=False)})
    last_day = reduce(pd.Series.fillna, (week.last_day for week in visits))
    return out.assign(
        active_week_share=(out > 0).sum(axis=1) / len(visits),
        active_days_7d=visits[0].days,
        days_since_session=(date - last_day).dt.days.fillna(29),
    )


def network(ends, visits, date):
    def count(rows, week, *names):
        is_active = rows.other_member_id.isin(week.index[week.sessions > 0])
        found = is_active.groupby(rows.member_id, sort=False).agg(["size", "sum"])
        return found.reindex(week.index, fill_value=0).set_axis(names, axis=1)

    edges = ends[~(ends.connected_at >= date) & ~(ends.disconnected_at < date)]
    made, earlier = in_week(ends, "connected_at", date), visits[:2][-1]
    new = count(made, earlier, "new_connections_7d", "new_active_connections_7d")
    if len(visits) < 2:
        new["new_active_connections_7d"] = np.nan
    return count(edges, visits[0], "connections", "active_connections").join(new)


def read_inputs(read):
    """`read(name)` gives a frame of an input."""
    names = ["members", "member_snapshots", "sessions", "notifications", "events", "connections"]
    inputs = {name: read(name) for name in names}
    if "disconnected_at" not in inputs["connections"]:
        inputs["connections"]["disconnected_at"] = pd.NaT
    for frame in inputs.values():
        for name in frame:
            if name in ("product", "event_name"):
                frame[name] = frame[name].astype("category")
            if name.endswith(("_at", "_date")):
                frame[name] = pd.to_datetime(frame[name], utc=True).dt.tz_localize(None)
                frame[name] = frame[name].dt.as_unit("us")
    return inputs


def assert_same_features(ours, features, theirs):
    """`ours` are rows of int_netwake__snapshots, and `features` those of int_netwake__features."""
    ours = ours.rename(columns=dict(zip(features.column_name, features.feature, strict=True)))
    ours, theirs = (
        frame.astype({"member_id": int}).sort_values(KEY, ignore_index=True)
        for frame in (ours, theirs)
    )
    assert len(ours) == len(theirs) > 0
    assert set(ours) - {"split"} == set(theirs)
    categories = set(features.feature[features.is_category])
    for name in set(theirs) - set(KEY):
        kind = "string" if name in categories else "Float64"
        pd.testing.assert_series_equal(ours[name].astype(kind), theirs[name].astype(kind))
