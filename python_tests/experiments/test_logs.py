"""Logs that cover different days: sessions run from day 0 to day 30, purchases from 16 to 22."""

import duckdb
import numpy as np
import pandas as pd
import pytest

START, DAY = pd.Timestamp("2026-01-01"), pd.Timedelta(days=1)
PERIODS = {"begins_early": (14, 20), "covered": (16, 22), "runs_on": (18, 28)}


@pytest.fixture(scope="module")
def run(dbt):
    rng = np.random.default_rng(0)

    def log(time, first, last):
        times = START + pd.to_timedelta(rng.uniform(first, last, 2_000), "D")
        return pd.DataFrame({"member_id": rng.integers(100, size=2_000), time: times.floor("s")})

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
        "experiments": experiments,
        "assignments": assignments,
    }
    return dbt.run(
        inputs,
        select="+netwake__experiment_problems +netwake__experiment_results "
        "+netwake__experiment_daily +netwake__inequality_baselines",
    )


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
    weeks = run.table("netwake__inequality_baselines").groupby("metric").is_complete.any()
    assert weeks.to_dict() == {"buy": False, "sessions": True}


def test_too_many_metrics_are_refused_before_any_activity_is_read(run, tmp_path):
    (compiled,) = run.folder.glob("target/compiled/**/int_netwake__metric_terms.sql")
    copy = tmp_path / run.database.name
    copy.write_bytes(run.database.read_bytes())
    with duckdb.connect(copy) as connection:
        connection.execute("""insert into main_netwake_staging.int_netwake__default_metrics
            select 'e' || i, 'events', 'e' || i, 'sum', 0 from range(100000) as names (i)""")
        with pytest.raises(duckdb.Error, match="found 100003 metrics, and its limit is 5,000"):
            connection.execute(compiled.read_text()).fetchall()
