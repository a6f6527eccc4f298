"""Every attribution table against the brute-force rules, on random worlds and on CollegeMsg."""

import shutil
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd
import pytest
from attribution.brute_force import attribute, response_delays
from attribution.worlds import KEY, START, college_messages, random_worlds
from harness import Run


@dataclass
class Case:
    run: Run
    inputs: dict
    window: pd.Timedelta
    start_at: pd.Timestamp
    as_of: pd.Timestamp

    def __post_init__(self):
        sessions = self.inputs["sessions"].query("started_at <= @self.as_of")
        sessions, pairs = attribute(sessions, self.inputs["notifications"], self.window)
        self.sessions = sessions.query("started_at >= @self.start_at")
        self.session_pairs = pairs.query("started_at >= @self.start_at")
        self.pairs = pairs.query("sent_at >= @self.start_at")
        self.notifications = self.inputs["notifications"].query(
            "@self.start_at <= sent_at <= @self.as_of"
        )

    @property
    def actor_credits(self):
        pairs = self.pairs.dropna(subset="actor_id")
        events = pairs.merge(self.inputs["events"], on="session_id")
        events["metric"] = "downstream_" + events.event_name.replace("sessions", "sessions_event")
        return pd.concat(
            [
                pairs.assign(
                    metric="downstream_sessions", value=pairs.fraction, count=pairs.fraction
                ),
                events.assign(value=events.value * events.fraction, count=events.fraction),
            ]
        )


@pytest.fixture(scope="module", params=["defaults", "bounded"])
def case(request, dbt):
    """`bounded` has integer ids, a window over two days, a start date and an as-of time."""
    inputs = random_worlds(seed=len(request.param))
    settings = {"netwake_segment_by": ["Country"]}
    hours, start_at = 24, START - pd.Timedelta(days=1)
    as_of = max(inputs["sessions"].started_at.max(), inputs["notifications"].sent_at.max())
    if request.param == "bounded":
        hours, start_at, as_of = 51, pd.Timestamp("2026-02-28"), pd.Timestamp("2026-03-03 15:00")
        settings |= {
            "netwake_id_type": "bigint",
            "netwake_badge_window_hours": hours,
            "netwake_start_date": str(start_at),
            "netwake_as_of": str(as_of),
        }
    run = dbt.build(inputs, select="+tag:attribution", vars=settings)
    return Case(run, inputs, pd.Timedelta(hours=hours), start_at, as_of)


def assert_same(actual, expected, keys, values):
    def tidy(frame):
        frame = frame[keys + values].copy()
        for name in frame:
            if name.endswith("_id"):
                frame[name] = pd.to_numeric(frame[name]).astype("Int64")
        frame[keys] = frame[keys].astype(object).where(frame[keys].notna(), None).map(repr)
        return frame.sort_values(keys, ignore_index=True)

    assert len(expected) > 0
    pd.testing.assert_frame_equal(
        tidy(actual), tidy(expected), check_dtype=False, rtol=1e-11, atol=1e-10
    )


def total(frame, keys, value):
    return frame.groupby(keys, dropna=False, as_index=False)[value].sum()


def assert_notification_credits(run, notifications, pairs):
    expected = notifications.merge(total(pairs, KEY, "fraction"), how="left")
    expected["downstream_sessions"] = expected.fraction.fillna(0)
    expected["actor_id"] = expected.actor_id.where(expected.actor_id != expected.recipient_id)
    actual = run.table("netwake__notification_credits")
    assert_same(actual, expected, [*KEY, "actor_id", "product"], ["downstream_sessions"])


def test_the_worlds_hold_every_kind_of_session_and_ties_at_both_ends(case):
    assert case.sessions.attribution.nunique() == 5
    split = case.pairs.merge(case.sessions.query("attribution == 'badge'").session_id)
    ages = split.started_at - split.sent_at
    assert (ages == pd.Timedelta(0)).sum() > 20
    assert (ages == case.window).sum() > 20


def test_sessions(case):
    actual = case.run.table("netwake__sessions")
    assert_same(actual, case.sessions, ["session_id", "attribution"], ["notification_count"])


def test_session_credits(case):
    actual = case.run.table("netwake__session_credits")
    assert_same(actual, case.session_pairs, ["session_id", *KEY, "actor_id"], ["fraction"])


def test_notification_credits(case):
    assert_notification_credits(case.run, case.notifications, case.pairs)


def test_action_credits(case):
    sent = case.notifications.dropna(subset=["action_id", "actor_id"])
    actions = sent[sent.actor_id != sent.recipient_id].groupby("action_id")
    zeros = actions.size().reset_index().assign(metric="downstream_sessions", value=0.0)
    credits = pd.concat([case.actor_credits.dropna(subset="action_id"), zeros])
    expected = total(credits, ["action_id", "metric"], "value")
    sole_actor = actions.actor_id.first().where(actions.actor_id.nunique() == 1)
    expected["actor_id"] = expected.action_id.map(sole_actor)
    expected["is_complete"] = expected.action_id.map(
        actions.sent_at.max() + case.window <= case.as_of
    )
    actual = case.run.table("netwake__action_credits")
    assert_same(actual, expected, ["action_id", "metric", "actor_id"], ["value", "is_complete"])


def test_actor_daily(case):
    credits = case.actor_credits.assign(action_date=lambda rows: rows.sent_at.dt.floor("D"))
    keys = ["actor_id", "action_date", "product", "metric"]
    expected = total(credits, keys, "value")
    closes_at = expected.action_date + pd.Timedelta(days=1) + case.window
    expected["is_complete"] = closes_at <= case.as_of
    assert_same(case.run.table("netwake__actor_daily"), expected, keys, ["value", "is_complete"])


def test_ecosystem(case):
    unattributed = case.sessions.query("notification_count == 0")[["member_id", "started_at"]]
    credited = case.session_pairs.rename(columns={"recipient_id": "member_id"})
    rows = pd.concat([credited, unattributed.assign(fraction=1.0)], ignore_index=True)
    rows = rows.assign(date=rows.started_at.dt.floor("D"), sessions=rows.fraction)
    country = rows.member_id.map(case.inputs["members"].set_index("member_id").country)
    segments = ["all", "country=" + country.fillna("unknown")]
    keys = ["date", "segment", "product", "action_type", "channel"]
    expected = total(pd.concat([rows.assign(segment=s) for s in segments]), keys, "sessions")
    expected["share"] = expected.sessions / expected.groupby(keys[:2]).sessions.transform("sum")
    assert_same(case.run.table("netwake__session_ecosystem"), expected, keys, ["sessions", "share"])


def test_response_times(case):
    delays = response_delays(case.sessions, case.inputs["notifications"], case.session_pairs)
    window_hours = case.window / pd.Timedelta(hours=1)
    columns = {f"p{p}_hours": lambda hours, p=p: np.percentile(hours, p) for p in (50, 90, 95, 99)}
    columns |= {"sessions": len, "share_in_window": lambda hours: (hours <= window_hours).mean()}
    columns |= {"window_hours": lambda _: window_hours}
    keys = ["channel", "product"]
    expected = delays.groupby(keys, dropna=False).hours.agg(**columns).reset_index()
    assert_same(case.run.table("netwake__response_times"), expected, keys, list(columns))


@pytest.mark.parametrize(
    ("test", "fault"),
    [
        (
            "netwake_session_fractions_sum_to_one",
            "update int_netwake__session_shares set notification_count = notification_count + 1",
        ),
        (
            "netwake_members_sessions_are_credited",
            "update int_netwake__credits set event_count = 1 where event_name = 'like'",
        ),
        (
            "netwake_ecosystem_holds_all_sessions",
            "delete from netwake__session_ecosystem where segment = 'country=unknown'",
        ),
        ("netwake_credit_totals_agree", "delete from netwake__actor_daily where product is null"),
        ("netwake_credit_totals_agree", "delete from netwake__action_credits where value < 0"),
        (
            "netwake_no_credit_outside_the_window",
            "update netwake__notification_credits set sent_at = sent_at - interval 1 second",
        ),
    ],
)
def test_an_invariant_catches_its_fault(case, tmp_path, test, fault):
    sql = next(case.run.folder.glob(f"target/compiled/**/{test}.sql")).read_text()
    with duckdb.connect(shutil.copy(case.run.database, tmp_path)) as connection:
        connection.execute("set search_path = 'main,main_netwake_staging'")
        assert not connection.sql(sql).fetchall()
        connection.execute(fault)
        assert connection.sql(sql).fetchall()


def test_college_messages(dbt, reference_data):
    inputs = college_messages(reference_data)
    run = dbt.run(inputs, select="+netwake__notification_credits")
    _, pairs = attribute(inputs["sessions"], inputs["notifications"], pd.Timedelta(hours=24))
    assert len(inputs["notifications"]) == 59_835
    assert_notification_credits(run, inputs["notifications"], pairs)
