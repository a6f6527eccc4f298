"""The snapshots as a pandas user would write them: a check on the SQL, and its peer for speed."""

import numpy as np
import pandas as pd

WEEK = pd.Timedelta(days=7)
KEY = ["member_id", "snapshot_date"]


def monday_after(times):
    """Flooring from a Monday is several times quicker than `to_period`."""
    monday = pd.Timestamp("1970-01-05")
    return (monday + WEEK + (times - monday).dt.floor("7D")).rename("snapshot_date")


def weekly_counts(member, times, kind):
    groups = [member.rename("member_id"), monday_after(times), kind]
    return member.groupby(groups, observed=True, sort=False).size().unstack(fill_value=0)


def snapshots(inputs, mondays):
    """`mondays` are the ends of the log's weeks, all complete. Every member joined before them."""
    members = inputs["members"].sort_values("member_id")
    grid = pd.MultiIndex.from_product([members.member_id, mondays], names=KEY)
    known_weeks = np.tile(np.minimum(np.arange(len(mondays)) + 1, 4), len(members))

    def shifted(frame, weeks):
        return frame.groupby(level="member_id").shift(weeks)

    sessions = inputs["sessions"]
    days = sessions[["member_id"]].assign(day=sessions.started_at.dt.normalize())
    days = days.groupby(["member_id", "day"], sort=False).size().reset_index(name="sessions")
    weeks = days.groupby(["member_id", monday_after(days.day)], sort=False).agg(
        sessions=("sessions", "sum"), days=("day", "size"), last_day=("day", "max")
    )
    weeks = weeks.reindex(grid)
    out = weeks[["sessions", "days"]].fillna(0).set_axis(["sessions_7d", "active_days_7d"], axis=1)
    earlier = [f"sessions_{ago}_weeks_ago" for ago in (2, 3, 4)]
    for ago, name in enumerate(earlier, 1):
        out[name] = shifted(out.sessions_7d, ago)
    out["active_week_share"] = (out[["sessions_7d", *earlier]] > 0).sum(axis=1) / known_weeks
    last_day = weeks.last_day.groupby(level="member_id").ffill(limit=3)
    out["days_since_session"] = (grid.get_level_values(1) - last_day).dt.days.fillna(29)
    out["was_active"] = np.sign(shifted(out.sessions_7d, -1))

    sent = inputs["notifications"]
    counts = weekly_counts(sent.recipient_id, sent.sent_at, sent["product"])
    counts = counts.reindex(grid, fill_value=0)
    out["notifications_7d"] = counts.sum(axis=1)
    out[[f"notifications_{name}_7d" for name in counts]] = counts

    events = inputs["events"]
    counts = weekly_counts(events.member_id, events.occurred_at, events.event_name)
    totals = counts.reindex(grid, fill_value=0).groupby(level="member_id").cumsum()
    means = (totals - shifted(totals, 4).fillna(0)).div(known_weeks, axis=0)
    out[[f"events_{name}_per_week" for name in means]] = means

    network = network_counts(inputs["connections"], weeks.sessions.dropna(), mondays)
    out[list(network)] = network.reindex(grid).fillna(0)
    out.loc[known_weeks < 2, "new_active_connections_7d"] = np.nan

    out = out.reset_index().merge(members, on="member_id")
    out["tenure_days"] = (out.snapshot_date - out.pop("joined_at").dt.normalize()).dt.days
    return pd.merge_asof(
        out.sort_values("snapshot_date", kind="stable"),
        inputs["member_snapshots"].sort_values("snapshot_date", kind="stable"),
        on="snapshot_date",
        by="member_id",
    )


def network_counts(connections, active_weeks, mondays):
    swap = {"member_id": "other_member_id", "other_member_id": "member_id"}
    ends = pd.concat([connections, connections.rename(columns=swap)], ignore_index=True)
    active = {date: rows.member_id for date, rows in active_weeks.reset_index().groupby(KEY[1])}
    counts = {}
    for date in mondays:
        edges = ends[~(ends.connected_at >= date) & ~(ends.disconnected_at < date)]
        new = ends[ends.connected_at.between(date - WEEK, date, inclusive="left")]
        parts = [
            rows.other_member_id.isin(active.get(week, []))
            .groupby(rows.member_id)
            .agg(["size", "sum"])
            for rows, week in ((edges, date), (new, date - WEEK))
        ]
        counts[date] = pd.concat(parts, axis=1)
    names = ["connections", "active_connections", "new_connections_7d", "new_active_connections_7d"]
    return pd.concat(counts).swaplevel().set_axis(names, axis=1)


def read_inputs(read):
    """`read(name)` gives a frame of an input."""
    names = ["members", "member_snapshots", "sessions", "notifications", "events", "connections"]
    inputs = {name: read(name) for name in names}
    if "disconnected_at" not in inputs["connections"]:
        inputs["connections"]["disconnected_at"] = pd.NaT
    for frame in inputs.values():
        for name in frame:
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
