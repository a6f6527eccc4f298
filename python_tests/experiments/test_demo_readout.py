"""The demo's readout, against the effects that the simulator planted."""

import duckdb
import pandas as pd
import pytest
from pytest import approx


@pytest.fixture(scope="module")
def results(demo):
    rows = demo.query("select * from netwake__experiment_results where segment_name = 'all'")
    return rows.set_index(["experiment_id", "variant", "metric", "estimator"]).sort_index()


@pytest.fixture(scope="module")
def truth(demo):
    effects = pd.read_parquet(demo.data_dir / "_truth/experiment_effects.parquet")
    return effects.set_index(["experiment_id", "variant", "metric", "effect_type"]).effect


def test_influencers_hide_the_downstream_effect_that_winsorizing_finds(demo, results, truth):
    key = ("composer", "treatment", "downstream_sessions")
    raw, winsorized = results.loc[*key, "raw"], results.loc[*key, "winsorized"]
    assert winsorized.effect_ci_lower < truth[*key, "direct"] < winsorized.effect_ci_upper
    assert winsorized.adjusted_p_value < 0.001 < 0.05 < raw.p_value
    assert raw.effect_se > 3 * winsorized.effect_se
    assert raw.is_outlier_sensitive and not winsorized.is_outlier_sensitive
    members = pd.read_parquet(demo.data_dir / "_truth/members.parquet")
    outliers = demo.table("netwake__experiment_outliers")
    listed = outliers.query("experiment_id == 'composer' and metric == 'downstream_sessions'")
    assert len(listed) > 0
    assert set(listed.member_id.astype(int)) <= set(members.member_id[members.is_influencer])


@pytest.mark.parametrize(
    "key",
    [
        ("job_search", "more_jobs", "job_views", "direct"),
        ("job_search", "easy_apply", "apply_rate", "direct"),
        ("share_button", "treatment", "shares", "direct"),
        ("invitation_holdout", "holdout", "sessions", "direct"),
        ("group_threads", "treatment", "comments", "between_clusters"),
    ],
)
def test_planted_effects_are_recovered(results, truth, key):
    for estimator in ("raw", "cuped"):
        row = results.loc[*key[:3], estimator]
        assert row.effect == approx(truth[key], abs=3 * row.effect_se)
        assert row.p_value < 0.001


def test_the_aa_test_finds_nothing(demo, results):
    assert results.loc["aa"].adjusted_p_value.min() > 0.05
    assert "aa" not in set(demo.table("netwake__notable_experiments").experiment_id)


def test_a_neutral_but_unequal_change_is_found(demo):
    notable = demo.table("netwake__notable_experiments").set_index(["experiment_id", "metric"])
    row = notable.loc["power_tools", "likes"]
    assert (row.direction, row.is_hidden_by_average) == ("less_equal", True)


def test_a_change_that_helps_members_of_low_social_capital_is_found(demo):
    notable = demo.table("netwake__notable_experiments").set_index(["experiment_id", "metric"])
    row = notable.loc["icebreakers", "comments"]
    assert (row.direction, row.segment_name) == ("more_equal", "social_capital")
    assert row.segment_value == "low"
    assert row.segment_lift > 2 * row.mean_lift


@pytest.mark.parametrize(
    ("invariant", "table", "damage"),
    [
        ("netwake_results_add_up", "experiment_results", "is_primary = true"),
        ("netwake_results_add_up", "experiment_results", "control_n = 1"),
        ("netwake_last_day_is_the_result", "experiment_daily", "effect = effect + 1"),
        ("netwake_impacts_are_in_range", "inequality_impacts", "p_value = 0.5"),
    ],
)
def test_an_invariant_fails_on_a_damaged_output(demo, invariant, table, damage):
    query = next(demo.folder.glob(f"target/compiled/**/{invariant}.sql")).read_text()
    with duckdb.connect() as connection:
        connection.execute(
            f"attach '{demo.database}' as built (read_only); attach ':memory:' as netwake"
        )
        for name in ("experiment_results", "experiment_daily", "inequality_impacts"):
            connection.execute(
                f"create table netwake.netwake__{name} as from built.netwake__{name}"
            )
        assert not connection.sql(query).fetchall()
        connection.execute(f"update netwake.netwake__{table} set {damage}")
        assert connection.sql(query).fetchall()
