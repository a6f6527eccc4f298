"""Logs that start late, stop early or have a hole, and members whom the members input lacks."""

import pandas as pd
import pytest
from retention.worlds import MONDAYS, awkward_world

DAY = pd.Timedelta(days=1)
NEWCOMER = 77_777


@pytest.fixture(scope="module")
def inputs():
    inputs = awkward_world()
    sessions, sent, events = (inputs[name] for name in ("sessions", "notifications", "events"))
    # From one Thursday to the next, so that both weeks have some sessions.
    is_lost = sessions.started_at.between(MONDAYS[5] + 3 * DAY, MONDAYS[6] + 3 * DAY)
    newcomer = inputs["members"].head(1).assign(member_id=NEWCOMER, joined_at=MONDAYS[-1])
    return inputs | {
        "sessions": sessions[~is_lost],
        "notifications": sent[sent.sent_at < MONDAYS[3] + 2 * DAY],
        "events": events[events.occurred_at >= MONDAYS[1]],
        "members": pd.concat([inputs["members"][100:], newcomer]),
    }


@pytest.fixture(scope="module")
def patchy(dbt, inputs):
    settings = {"netwake_segment_by": "country", "netwake_retention_weeks": 3}
    return dbt.build(inputs, select="+tag:retention", vars=settings)


def test_a_week_that_a_gap_cuts_into_is_not_complete(patchy):
    weeks = patchy.query("from netwake__weekly_active where cohort = 'all' order by week")
    assert list(weeks.is_complete) == [True] * 6 + [False] * 3


def test_cohorts_add_up_with_members_outside_the_members_input(patchy):
    totals = patchy.query("""select sum(active_members) as members from netwake__weekly_active
        group by cohort = 'all'""")
    assert totals.members[0] == totals.members[1]


def test_few_dates_leave_one_to_learn_from(patchy):
    dates = patchy.table("int_netwake__snapshot_dates")
    assert list(dates.snapshot_date) == [MONDAYS[3], MONDAYS[4], MONDAYS[-1]]
    assert list(dates.split) == ["train", "test", "current"]


def test_a_week_outside_a_log_is_not_a_week_of_zeros(patchy, inputs):
    features = patchy.table("int_netwake__features").set_index("feature")
    totals = patchy.query(f"""select sum(notifications_7d) as sent,
            sum({features.column_name["events_comment_per_week"]}) as comments
        from int_netwake__snapshots where member_id::int >= 100
        group by snapshot_date order by snapshot_date""")
    assert list(totals.sent > 0) == list(totals.sent.notna()) == [True, False, False]
    events = inputs["events"].query("event_name == 'comment' and member_id >= 100")
    assert totals.comments[0] == (events.occurred_at < MONDAYS[3]).sum() / 2


def test_nobody_is_scored_without_a_last_week(patchy):
    assert patchy.query("""select distinct split, status, p_active is null
        from netwake__activeness_predictions order by split""").to_numpy().tolist() == [
        ["current", "too_few_weeks", True],
        ["test", "partial_logs", False],
        ["train", "ok", False],
    ]
    assert len(patchy.table("netwake__delta_calibration")) == 5
    scores = patchy.table("netwake__candidate_scores")
    assert set(scores.status) == {"too_few_weeks"}
    assert scores.score.equals(scores.p_connect)


def test_someone_who_joined_this_week_has_no_tenure_yet(patchy):
    rows = patchy.query(f"from int_netwake__snapshots where member_id = '{NEWCOMER}'")
    assert list(rows.tenure_days) == [0]
