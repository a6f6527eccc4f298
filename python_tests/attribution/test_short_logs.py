"""Logs that cover different days. Every hour a badge is sent, and a visit soon follows."""

import pandas as pd
import pytest

from netwake.report.sections.attribution import section
from netwake.report.source import read

START, DAY = pd.Timestamp("2026-01-05"), pd.Timedelta(days=1)


def build(dbt, notified, visited, liked):
    """Each argument is the days that a log covers."""

    def hourly(days, time, delay):
        hours = pd.date_range(START + days[0] * DAY, START + days[1] * DAY, freq="h")[:-1]
        ids = (hours - START) // pd.Timedelta(hours=1)
        return pd.DataFrame({"id": ids, time: hours + pd.Timedelta(minutes=delay)})

    sent = hourly(notified, "sent_at", 0).eval("""notification_id = id
        recipient_id = id
        action_id = id""")
    visit = "session_id = id\nmember_id = id"
    inputs = {
        "notifications": sent.assign(channel="badge", actor_id=-1),
        "sessions": hourly(visited, "started_at", 10).eval(visit).assign(entry_channel="badge"),
        "events": hourly(liked, "occurred_at", 11).eval(visit).assign(event_name="like"),
    }
    return dbt.build(inputs, select="+tag:attribution")


def test_credit_is_complete_only_where_the_logs_could_show_it(dbt):
    run = build(dbt, notified=(0, 14), visited=(2, 10), liked=(2, 6))
    days = run.query("""select metric, min(action_date), max(action_date)
        from netwake__actor_daily where is_complete group by metric order by metric""")
    assert days.to_numpy().tolist() == [
        ["downstream_like", START + 2 * DAY, START + 4 * DAY],
        ["downstream_sessions", START + 2 * DAY, START + 8 * DAY],
    ]
    # The sessions may have begun ten of their average gaps before the first one.
    actions = run.table("netwake__action_credits").query("metric == 'downstream_sessions'")
    assert set(actions[actions.is_complete].action_id.astype(int)) == set(range(39, 9 * 24 + 1))


def test_sessions_after_the_notifications_stop_are_not_taken_as_unprompted(dbt):
    run = build(dbt, notified=(0, 4), visited=(0, 10), liked=(0, 10))
    days = run.table("netwake__session_ecosystem")
    assert list(days.is_covered) == list(days.date < START + 4 * DAY)
    assert "100.0% of the 96 sessions" in section(read(run.database)).blocks[0].text
    assert run.table("netwake__response_times").p99_hours[0] == pytest.approx(1 / 6)
