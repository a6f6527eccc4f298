"""Logs that cover different days: sessions run from day 0 to day 30, purchases from 16 to 22."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from netwake.report.experiments import read_experiments
from netwake.report.source import read

START, DAY = pd.Timestamp("2026-01-01"), pd.Timedelta(days=1)
PERIODS = {"begins_early": (14, 20), "covered": (16, 22), "runs_on": (18, 28)}
LATE_JOINERS = [0, 1, 3, 118, 119]


@pytest.fixture(scope="module")
def run(dbt):
    rng = np.random.default_rng(0)

    def log(time, first, last):
        times = START + pd.to_timedelta(rng.uniform(first, last, 2_000), "D")
        return pd.DataFrame({"member_id": rng.integers(120, size=2_000), time: times.floor("s")})

    experiments = pd.DataFrame(
        [
            (name, START + DAY * first, START + DAY * last)
            for name, (first, last) in PERIODS.items()
        ],
        columns=["experiment_id", "started_at", "ended_at"],
    )
    members = pd.DataFrame({"member_id": range(100), "variant": ["control", "b"] * 50})
    assignments = experiments[["experiment_id"]].merge(members, "cross")
    is_late = (assignments.experiment_id == "runs_on") & (assignments.member_id < 10)
    assignments.loc[is_late, "assigned_at"] = START + 25 * DAY
    inputs = {
        "sessions": log("started_at", 0, 30).reset_index(names="session_id"),
        "events": log("occurred_at", 16, 22).assign(event_name="buy"),
        "members": pd.DataFrame({"member_id": LATE_JOINERS, "joined_at": START + 22 * DAY}),
        "experiments": experiments,
        "assignments": assignments,
    }
    return dbt.run(inputs, select="+tag:experiments +tag:inequality")


@pytest.fixture(scope="module")
def results(run):
    rows = run.table("netwake__experiment_results").query("segment_name == 'all'")
    return rows.set_index(["metric", "estimator", "experiment_id"]).sort_index()


def test_a_log_that_misses_days_of_an_experiment_is_flagged(run, results):
    expected = {"begins_early": "partial_logs", "covered": "ok", "runs_on": "partial_logs"}
    assert results.loc["buy", "raw"].status.to_dict() == expected
    assert results.loc["buy", "raw"].health_status.to_dict() == expected
    assert set(results.loc["sessions"].status) == {"ok"}
    assert "experiment runs_on has status partial_logs. Give sessions" in run.output


def test_a_short_look_back_is_flagged(results):
    assert results.loc["buy", "cuped", "covered"].status == "short_look_back"


def test_a_member_assigned_after_a_log_ends_is_not_measured_in_it(results):
    missing = results.members_not_measured
    assert (missing["buy", "raw", "runs_on"], missing["sessions", "raw", "runs_on"]) == (10, 0)


def test_a_period_is_complete_only_where_its_own_log_covers_it(run):
    daily = run.table("netwake__experiment_daily").query("experiment_id == 'runs_on'")
    last_days = daily[daily.is_complete].groupby("metric").date.max()
    assert (last_days["buy"], last_days["sessions"]) == (START + 21 * DAY, START + 27 * DAY)
    assert set(daily.query("metric == 'buy'").status) == {"partial_logs"}
    weeks = run.table("netwake__inequality_baselines").groupby("metric").is_complete.any()
    assert weeks.to_dict() == {"buy": False, "sessions": True}


def test_members_who_joined_after_the_end_are_no_part_of_the_site(run):
    site = pd.Index(range(120)).drop(LATE_JOINERS)
    purchases = run.table("stg_netwake__events").member_id.astype(int).value_counts()
    values, is_inside = purchases.reindex(site, fill_value=0), site < 100

    def index(arm):
        is_in_arm = is_inside & (site % 2 == arm)
        weights = is_in_arm * is_inside.sum() / is_in_arm.sum() + ~is_inside
        return 1 - stats.pmean(values, 0.5, weights=weights) / np.average(values, weights=weights)

    rows = run.table("netwake__inequality_impacts").query("epsilon == 0.5 and metric == 'buy'")
    row = rows.set_index(["experiment_id", "estimator"]).loc["covered", "raw"]
    assert (row.site_share, row.sitewide_impact) == pytest.approx((97 / 115, index(1) - index(0)))


@pytest.mark.parametrize(
    ("model", "source", "row", "message"),
    [
        ("metric_terms", "default_metrics", "'e' || i, 'events', 'e' || i, 'sum', 0", "metrics"),
        ("experiments", "experiment_starts", "'e' || i, null", "experiments"),
    ],
)
def test_too_many_names_are_refused(run, tmp_path, model, source, row, message):
    (compiled,) = run.folder.glob(f"target/compiled/**/int_netwake__{model}.sql")
    copy = tmp_path / run.database.name
    copy.write_bytes(run.database.read_bytes())
    with duckdb.connect(copy) as connection:
        connection.execute(f"""insert into main_netwake_staging.int_netwake__{source}
            select {row} from range(100000) as names (i)""")
        with pytest.raises(duckdb.Error, match=f"found 100003 {message}, and its limit is"):
            connection.execute(compiled.read_text()).fetchall()


@pytest.fixture(scope="module")
def day_behind(dbt):
    """Dense logs, of which the events lack the last day. Twenty members join on each day."""
    minutes = pd.date_range(START, START + 8 * DAY, freq="min", inclusive="left")
    log = pd.DataFrame({"member_id": np.arange(len(minutes)) % 160, "at": minutes})
    members = pd.DataFrame({"member_id": range(160), "variant": ["control", "b"] * 80})
    members["assigned_at"] = START + DAY * (members.member_id // 20)
    experiments = pd.DataFrame({"experiment_id": ["ended", "running"]})
    sent = log.set_axis(["recipient_id", "sent_at"], axis=1).assign(channel="push", product="p")
    bought = log[minutes < START + 7 * DAY].rename(columns={"at": "occurred_at"})
    inputs = {
        "sessions": log.rename(columns={"at": "started_at"}).reset_index(names="session_id"),
        "notifications": sent.reset_index(names="notification_id"),
        "events": bought.assign(event_name="buy"),
        "experiments": experiments.assign(ended_at=[START + 8 * DAY, None]),
        "assignments": experiments.merge(members, "cross"),
        "validations": "validation,design,product,recipient_experiment_id\n"
        "v,product_filter,p,ended",
    }
    return dbt.run(inputs, select="+tag:experiments")


def test_a_dense_log_that_lacks_only_its_last_day(day_behind):
    rows = day_behind.table("netwake__experiment_results").query(
        "segment_name == 'all' and estimator == 'raw'"
    )
    found = rows.set_index("metric")[["status", "members_not_measured"]]
    assert found.loc["buy"].to_numpy().tolist() == [["partial_logs", 20]] * 2
    assert found.loc["sessions"].to_numpy().tolist() == [["ok", 0]] * 2


def test_a_validation_is_not_flagged_for_a_log_that_it_does_not_read(day_behind):
    (row,) = day_behind.table("netwake__attribution_validations").itertuples()
    assert row.status == "no_credit_lost"


@pytest.fixture(scope="module")
def dated(dbt):
    """Members are assigned at noon on day 1, and buy once a day in a log of dates alone."""
    members = pd.DataFrame({"member_id": range(40), "variant": ["control", "b"] * 20})
    days = pd.DataFrame({"occurred_at": pd.date_range(START, periods=4).date})
    experiments = pd.DataFrame({"experiment_id": ["ended", "running"]})
    assigned = experiments.merge(members, "cross").assign(assigned_at=START + 1.5 * DAY)
    inputs = {
        "events": members[["member_id"]].merge(days, "cross").assign(event_name="buy"),
        "outcomes": members[["member_id"]].assign(score=range(40)),
        "experiments": experiments.assign(ended_at=[START + 3 * DAY, START + 40_000 * DAY]),
        "assignments": assigned,
    }
    return dbt.run(inputs, select="+tag:experiments")


def test_a_date_without_a_time_counts_on_the_day_of_assignment(dated):
    rows = dated.table("netwake__experiment_results").query(
        "metric == 'buy' and segment_name == 'all' and estimator == 'raw'"
    )
    assert rows.set_index("experiment_id").control_mean.to_dict() == {"ended": 2, "running": 3}


def test_ready_outcomes_are_final_only_once_the_experiment_has_ended(dated):
    outputs = read(dated.database)
    del outputs.tables["experiment_daily"]
    assert {e.name: e.is_open for e in read_experiments(outputs)} == {
        "ended": False,
        "running": True,
    }
