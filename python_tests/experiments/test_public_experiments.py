"""Cookie Cats (Tactile Entertainment) and NSW (LaLonde; Dehejia and Wahba), from files."""

import pandas as pd
import pytest
from pytest import approx
from scipy import stats


@pytest.fixture(scope="module")
def cats(reference_data):
    return pd.read_parquet(reference_data / "cookie_cats/users.parquet")


@pytest.fixture(scope="module")
def nsw(reference_data):
    return pd.read_parquet(reference_data / "nsw_lalonde/users.parquet")


@pytest.fixture(scope="module")
def run(dbt, cats, nsw):
    players = cats.rename(columns={"userid": "member_id", "version": "variant"})
    workers = pd.DataFrame(
        {
            "member_id": range(len(nsw)),
            "variant": nsw.treat.map({0: "Control", 1: "training"}),
            "earnings": nsw.re78,
            "pre_earnings": nsw.re75,
        }
    )
    everyone = pd.concat(
        [players.assign(experiment_id="gate"), workers.assign(experiment_id="nsw")]
    )
    inputs = {
        "assignments": everyone[["experiment_id", "member_id", "variant"]],
        "outcomes": everyone.drop(columns="variant").to_csv(index=False),
        "experiments": "experiment_id,control_variant\ngate,gate_30\n",
    }
    # Ready outcomes need no history, so a start date takes nothing from them.
    settings = {"netwake_id_type": "bigint", "netwake_start_date": "2026-01-01"}
    return dbt.run(inputs, select="+tag:experiments", vars=settings)


@pytest.fixture(scope="module")
def results(run):
    return run.table("netwake__experiment_results").set_index(["metric", "estimator"])


def test_cookie_cats_gives_the_published_figures(results):
    row = results.loc["sum_gamerounds", "raw"]
    assert (row.control_n, row.treatment_n) == (44_700, 45_489)
    assert (row.control_mean, row.treatment_mean) == approx((52.456264, 51.298776), abs=1e-6)
    assert row.effect_se == approx((256.716423**2 / 44_700 + 103.294416**2 / 45_489) ** 0.5)


@pytest.mark.parametrize("metric", ["sum_gamerounds", "retention_1", "retention_7"])
def test_cookie_cats_p_values_equal_scipys(results, cats, metric):
    values = cats[metric].astype(float)
    cap, is_treated = values.quantile(0.999), cats.version == "gate_40"
    for estimator, kept in {
        "raw": values,
        "winsorized": values.clip(upper=cap),
        "trimmed": values[values <= cap],
    }.items():
        test = stats.ttest_ind(kept[is_treated], kept[~is_treated], equal_var=False)
        assert results.loc[metric, estimator].p_value == approx(test.pvalue, rel=1e-9)


def test_the_player_of_49854_rounds_is_an_outlier(run, results):
    outliers = run.table("netwake__experiment_outliers").query("metric == 'sum_gamerounds'")
    assert outliers.value.tolist() == [49_854]
    assert results.loc["sum_gamerounds", "raw"].is_outlier_sensitive
    assert not results.loc["sum_gamerounds", "winsorized"].is_outlier_sensitive


def test_nsw_gives_the_published_effect(results, nsw):
    row = results.loc["earnings", "raw"]
    assert (row.effect, row.effect_se) == approx((1794.342, 670.9965), abs=1e-3)
    test = stats.ttest_ind(nsw.re78[nsw.treat == 1], nsw.re78[nsw.treat == 0], equal_var=False)
    assert row.p_value == approx(test.pvalue, rel=1e-6)
    assert results.loc["earnings", "cuped"].effect_se < row.effect_se


def test_each_experiment_has_only_its_own_columns(results):
    metrics = results.reset_index().groupby("experiment_id").metric.agg(set)
    assert metrics["nsw"] == {"earnings"}
    assert metrics["gate"] == {"sum_gamerounds", "retention_1", "retention_7"}


def test_a_start_date_does_not_touch_an_experiment_of_ready_outcomes(run):
    assert "history_not_read" not in set(run.table("netwake__experiment_health").status)
