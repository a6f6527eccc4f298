"""Logs with quiet days, an export that stops early, and sessions that lost a recent week."""

import numpy as np
import pandas as pd
import pytest

START, DAY, WEEKS, MEMBERS = pd.Timestamp("2025-01-06"), pd.Timedelta(days=1), 18, 4000
TODAY = START + 7 * WEEKS * DAY
LOST = (TODAY - 18 * DAY, TODAY - 10 * DAY)
RATES = np.random.default_rng(0).gamma(0.5, 6, MEMBERS)  # sessions a week
SELECT = "+netwake__activeness_predictions +netwake__lever_effects"


@pytest.fixture(scope="module")
def sessions():
    rng = np.random.default_rng(1)
    member = np.repeat(np.arange(MEMBERS), rng.poisson(RATES * (WEEKS + 0.05)))
    times = START + pd.to_timedelta(rng.uniform(0, 7 * (WEEKS + 0.05), len(member)), "D")
    rows = pd.DataFrame({"member_id": member, "started_at": times.floor("s")})
    return rows.reset_index(names="session_id")


@pytest.fixture(scope="module")
def run(dbt, sessions):
    def to_ten(days, member, time):
        return pd.DataFrame({member: range(10)}).merge(pd.DataFrame({time: days}), "cross")

    sent = to_ten(pd.bdate_range(START, TODAY - DAY), "recipient_id", "sent_at")
    votes = to_ten(pd.date_range(START + DAY, TODAY, freq="14D"), "member_id", "occurred_at")
    # A hundred members install the app each week, and the export lacks its last six weeks.
    states = pd.DataFrame({"member_id": range(MEMBERS)}).merge(
        pd.DataFrame({"week": range(WEEKS - 5)}), "cross"
    )
    states["has_app"] = (states.member_id < 100 * states.week) * 1
    states["snapshot_date"] = START + 7 * DAY * states.pop("week")
    made = to_ten(pd.date_range(START, TODAY - 15 * DAY), "member_id", "connected_at")
    made["member_id"] = range(len(made))
    inputs = {
        "members": pd.DataFrame({"member_id": range(MEMBERS)}),
        "sessions": sessions[~sessions.started_at.between(*LOST)],
        "notifications": sent.assign(channel="email").reset_index(names="notification_id"),
        "events": votes.assign(event_name="vote"),
        "member_snapshots": states,
        "connections": made.assign(other_member_id=MEMBERS - 1),
        "features": "feature,is_actionable\nhas_app,true\n",
    }
    return dbt.run(inputs, select=SELECT)


def test_quiet_days_that_are_a_logs_habit_are_no_gap(run):
    totals = run.query("""select sum(notifications_7d) as sent, sum(event_1) as votes
        from int_netwake__snapshots group by snapshot_date""")
    assert totals.to_numpy().tolist() == [[50, 5]] * 12


def test_weeks_after_an_export_stops_are_not_weeks_without_a_rise(run):
    levers = run.table("netwake__lever_effects").query("feature == 'has_app'")
    assert set(levers.treated_per_week) == {100}


def test_a_week_after_the_last_connection_is_not_a_week_of_none(run):
    counts = run.query("""select sum(new_connections_7d) as ends from int_netwake__snapshots
        group by snapshot_date order by snapshot_date""")
    assert list(counts.ends.fillna(-1)) == [140] * 11 + [-1]


def test_a_recent_gap_is_flagged_and_does_not_bias_the_predictions(run):
    current = run.table("netwake__activeness_predictions").query("split == 'current'")
    assert set(current.status) == {"partial_logs"}
    assert current.p_active.sum() == pytest.approx(np.sum(1 - np.exp(-RATES)), rel=0.03)


def test_a_session_in_a_week_that_a_gap_cuts_into_is_still_the_last_one(run, sessions):
    kept = sessions[~sessions.started_at.between(*LOST) & (sessions.started_at < TODAY)]
    days = (TODAY - kept.groupby("member_id").started_at.max().dt.normalize()).dt.days
    found = run.query("""select days_since_session from int_netwake__snapshots
        where split = 'current' order by member_id::int""")
    assert list(found.days_since_session) == list(
        days.reindex(range(MEMBERS)).fillna(29).clip(0, 29)
    )
