"""Many small, broken experiments in one build, with no metrics input."""

import pandas as pd
import pytest
from pytest import approx

ODD = "it's {{ odd }} \\"
ASSIGNMENTS = f"""experiment_id,member_id,variant,assigned_at,cluster_id
two_variants,u1,control,,
two_variants,u1,b,,
two_variants,u2,control,,
two_variants,u3,b,,
repeated,u1,control,2026-01-06 09:00,
repeated,u1,control,2026-01-05 09:00,
repeated,u2,b,2026-01-05 09:00,
constant,c1,CONTROL,,
constant,c2,CONTROL,,
constant,c3,CONTROL,,
constant,t1,{ODD},,
constant,t2,{ODD},,
constant,t3,{ODD},,
constant,blank,{ODD},,
constant,absent,{ODD},,
unnamed,u1,Mens,,
unnamed,u2,None,,
unnamed,u3,Womens,,
rollout,u1,control,2026-01-05,
rollout,u2,b,2026-01-05,
rollout,u1,b,2026-01-08,
rollout,u3,late,2026-01-08,
partly_dated,u1,control,,
partly_dated,u2,b,2026-01-06,
past_the_logs,u1,control,2026-01-05,
past_the_logs,u2,b,2026-01-05,
past_the_logs,c1,control,2025-12-31,
past_the_logs,t1,b,2026-01-10,
past_the_logs,t2,b,2026-02-05,
alone,u1,control,,
misspelt,u1,old,,
misspelt,u2,new,,
split,u1,control,,x
split,u2,b,,x
one_cluster,c1,control,,x
one_cluster,c2,control,,x
one_cluster,t1,b,,y
one_cluster,t2,b,,y
"""
INPUTS = {
    "assignments": ASSIGNMENTS,
    "experiments": (
        "experiment_id,control_variant,ended_at\nrollout,,2026-01-08\nmisspelt,odl,\nplanned,,\n"
    ),
    "outcomes": (
        "member_id,experiment_id,score,own,sessions\nc1,,1,,\nc2,,1,,\nc3,,1,,\nt1,,1,,\nt2,,2,,\n"
        "t3,,3,,\nblank,,,,\nu2,,7,,\nu3,,8,,\nu3,two_variants,2,5,\n"
    ),
    "sessions": "session_id,member_id,started_at\n1,u1,2026-01-05 20:00\n2,u2,2026-01-13 10:00\n",
    "events": pd.DataFrame(
        [
            ("u1", "buy", "2026-01-05 20:00", 10),
            ("u1", "buy", None, 99),
            ("u2", "huge", "2026-01-06 10:00", 9e99),
            ("u2", "huge", "2026-01-06 11:00", 9e99),
            ("u2", "refund", "2026-01-06 10:00", -3),
            ("t1", "buy", "2026-01-30 10:00", 4),
        ],
        columns=["member_id", "event_name", "occurred_at", "value"],
    ),
}


@pytest.fixture(scope="module")
def run(dbt):
    return dbt.build(INPUTS, select="+tag:experiments +tag:inequality")


@pytest.fixture(scope="module")
def results(run):
    rows = run.table("netwake__experiment_results")
    rows = rows.query("estimator == 'raw' and segment_name == 'all'")
    return rows.set_index(["experiment_id", "metric", "variant"]).sort_index()


@pytest.fixture(scope="module")
def health(run):
    return run.table("netwake__experiment_health").set_index("experiment_id")


def test_every_experiment_has_a_status(health):
    assert health.status.to_dict() == {
        **dict.fromkeys(["repeated", "rollout", "partly_dated", "past_the_logs"], "ok"),
        **dict.fromkeys(["two_variants", "constant"], "start_unknown"),
        "unnamed": "control_unknown",
        "alone": "single_variant",
        "misspelt": "empty_arm",
        "planned": "no_members",
        "split": "split_cluster",
        "one_cluster": "too_few_clusters",
    }


def test_a_member_in_two_variants_is_left_out_and_counted(results, health):
    row = results.loc["two_variants", "buy", "b"]
    assert (row.control_n, row.treatment_n, row.control_mean) == (1, 1, 0)
    assert health.members_in_several_variants["two_variants"] == 1
    assert row.status == "too_few_members"
    assert pd.isna(row.p_value)


def test_the_first_assignment_opens_the_window(results):
    row = results.loc["repeated", "buy", "b"]
    assert (row.control_n, row.control_mean) == (1, 10)


def test_an_assignment_without_a_time_counts_from_the_first_one(results):
    assert results.loc["partly_dated", "buy", "b"].control_mean == 0


def test_a_member_assigned_after_the_logs_end_is_no_zero(results):
    row = results.loc["past_the_logs", "buy", "b"]
    assert (row.treatment_mean, row.members_not_measured) == (2, 1)
    assert results.loc["past_the_logs", "score", "b"].treatment_n == 3


def test_a_week_that_the_sessions_do_not_cover_is_left_out(results):
    row = results.loc["past_the_logs", "weekly_active", "b"]
    assert (row.control_n, row.treatment_n, row.control_mean) == (1, 1, 1)


def test_a_rollout_after_the_end_spoils_nothing(results, health):
    assert results.loc["rollout", "buy"].control_n.to_dict() == {"b": 1}
    assert health.loc["rollout", ["members", "assignments_after_end"]].tolist() == [2, 2]


def test_one_constant_arm_with_members_who_are_not_measured(results):
    row = results.loc["constant", "score", ODD]
    assert (row.control_variant, row.treatment_n, row.members_not_measured) == ("CONTROL", 3, 2)
    assert row.p_value == approx(0.22540, abs=1e-5)


def test_an_experiments_own_outcome_wins_over_the_shared_one(results):
    row = results.loc["two_variants", "score", "b"]
    assert (row.control_mean, row.treatment_mean) == (7, 2)


def test_metrics_with_one_name_are_both_kept(results):
    assert results.loc["repeated", "sessions", "b"].status == "empty_arm"
    assert results.loc["repeated", "sessions (sessions)", "b"].control_mean == 1


def test_an_unfinished_week_is_left_out(results):
    assert results.loc["repeated", "weekly_active", "b"].effect == -1
    assert results.loc["rollout", "weekly_active", "b"].members_not_measured == 2


def test_the_control_is_never_guessed(run, results):
    assert results.loc["unnamed", "buy"].status.to_dict() == dict.fromkeys(
        ["Mens", "None", "Womens"], "control_unknown"
    )
    assert run.statuses["netwake_experiments_are_sound__see_netwake__experiment_problems"] == "warn"
    problems = run.table("netwake__experiment_problems").set_index("name")
    assert "control_variant" in problems.remedy["unnamed"]
    assert problems.remedy.notna().all()


def test_huge_and_negative_values_stop_nothing(run, results):
    assert results.loc["repeated", "huge", "b"].status == "too_large"
    baselines = run.query("from netwake__inequality_baselines where week = '2026-01-05'")
    statuses = baselines.set_index("metric").status.to_dict()
    assert (statuses["huge"], statuses["refund"]) == ("too_large", "negative_values")


def test_a_week_is_not_complete_where_only_other_logs_reach_its_end(run):
    baselines = run.query("from netwake__inequality_baselines where week = '2026-01-12'")
    is_complete = baselines.groupby("metric").is_complete.all()
    assert is_complete["buy"] and not is_complete["sessions (sessions)"]


def test_every_mean_has_its_impact_rows(run, results):
    assert len(run.table("netwake__inequality_impacts")) == 4 * len(results)
