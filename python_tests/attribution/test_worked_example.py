"""The example of docs/attribution.md, from the seeds; then the same with rows that come late."""

import pytest
from harness import PROJECT

INPUTS = ("sessions", "notifications", "events")
MORE_ROWS = {
    # A late badge inside the window of s6, and one 23.5 hours before s7, over a clock change.
    "notifications": "late,noor,badge,2026-03-06 14:00:00,cy,feed,like,a5\n"
    "n6,omar,badge,2024-03-09 11:30:00-05:00,ana,feed,post,a6\n",
    "sessions": "s7,omar,2024-03-10 12:00:00-04:00,badge,\n",
    "events": "mia,revenue,,100,s1\n",
}


def credits(run):
    rows = run.table("netwake__notification_credits")
    return rows.set_index(["notification_id", "recipient_id", "channel"]).downstream_sessions


def earned(run):
    rows = run.table("netwake__actor_daily")
    return rows.groupby(["actor_id", "metric"]).value.sum().to_dict()


@pytest.fixture(scope="module")
def runs(dbt):
    """The first run's tables, read before the second replaces them, and the second run."""
    seeds = {f"netwake_{name}": f"{{{{ ref('netwake_example_{name}') }}}}" for name in INPUTS}
    first = dbt.build(select="+tag:attribution", vars=seeds)
    tables = first.table("netwake__sessions"), credits(first), earned(first)
    files = {
        name: (PROJECT / f"seeds/netwake_example_{name}.csv").read_text() + MORE_ROWS[name]
        for name in INPUTS
    }
    scores = "".join(f"m{i},{i % 1000}\n" for i in range(2000))
    files["members"] = f"member_id,score\nmia,0.5\nnoor,7\n{scores}"
    settings, env = {"netwake_segment_by": ["score"]}, {"TZ": "America/New_York"}
    second = dbt.run(files, select="+tag:attribution", vars=settings, after=first, env=env)
    return tables, second


def test_the_example_gives_the_figures_in_the_docs(runs):
    (sessions, by_notification, by_actor), _ = runs
    assert sessions[["attribution", "notification_count"]].values.tolist() == [
        ["click", 1],
        ["badge", 2],
        ["badge", 2],
        ["no_recent_badge", 0],
        ["organic", 0],
        ["badge", 1],
    ]
    assert by_notification.to_dict() == {
        ("n1", "mia", "badge"): 0.5,
        ("n1", "noor", "badge"): 0,
        ("n2", "mia", "badge"): 1,
        ("n2", "mia", "push"): 1,
        ("n3", "mia", "badge"): 0.5,
        ("n4", "noor", "email"): 0,
        ("n5", "noor", "badge"): 1,
    }
    assert by_actor == {
        ("ana", "downstream_sessions"): 0.5,
        ("ana", "downstream_revenue"): 5,
        ("ben", "downstream_sessions"): 3,
        ("ben", "downstream_revenue"): 9,
    }


def test_a_late_badge_takes_its_half(runs):
    after = credits(runs[1])
    assert (after["n5", "noor", "badge"], after["late", "noor", "badge"]) == (0.5, 0.5)


def test_the_window_counts_real_hours_over_a_clock_change(runs):
    assert credits(runs[1])["n6", "omar", "badge"] == 1


def test_an_event_without_a_time_is_counted_and_earns_nothing(runs):
    assert earned(runs[1])["ben", "downstream_revenue"] == 9
    issues = runs[1].table("netwake__input_issues")
    assert issues[["input", "row_count"]].values.tolist() == [["events", 1]]


def test_the_rarest_values_of_a_score_share_a_segment(runs):
    rows = runs[1].table("netwake__session_ecosystem").query("segment_name == 'score'")
    sessions = rows.groupby("segment_value").sessions.sum().to_dict()
    assert sessions == {"(other)": 3, "7": 3, "unknown": 1}
