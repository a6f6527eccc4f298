"""Means, ratios, CUPED and clusters, against scipy and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import tea_tasting as tt
from pytest import approx
from readouts import readout, result, two_arms
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.oneway import anova_oneway
from statsmodels.stats.power import TTestIndPower

from netwake.core import intervals


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    cluster = np.repeat(np.arange(60), rng.integers(5, 60, 60))
    rate = rng.gamma(1, 2, len(cluster)) * rng.lognormal(0, 0.3, 60)[cluster]
    is_treated = cluster % 2
    frame = pd.DataFrame({"cluster": cluster, "treated": is_treated})
    frame["variant"] = np.where(is_treated, "b", "a")
    for prefix, lift in (("", 0.1), ("pre_", 0)):
        frame[prefix + "denominator"] = orders = rng.poisson(rate)
        frame[prefix + "value"] = orders * rng.lognormal(lift * is_treated, 0.3)
    return frame


def by_arm(frame, column):
    return frame[column][frame.treated == 1], frame[column][frame.treated == 0]


def test_welch_equals_scipy(data):
    row = result(readout(data.variant, value=data.value))
    test = stats.ttest_ind(*by_arm(data, "value"), equal_var=False)
    assert (row.p_value, row.degrees_of_freedom) == approx((test.pvalue, test.df))
    assert (row.effect_ci_lower, row.effect_ci_upper) == approx(test.confidence_interval())


def test_each_end_of_the_lift_interval_is_just_rejected(data):
    row = result(readout(data.variant, value=data.value))
    treatment, control = by_arm(data, "value")
    for bound in (row.lift_ci_lower, row.lift_ci_upper):
        t = stats.ttest_ind(treatment, (1 + bound) * control, equal_var=False).statistic
        assert abs(t) == approx(stats.t.isf(0.025, row.degrees_of_freedom))


def test_the_minimum_detectable_effect_has_80_percent_power():
    values = np.random.default_rng(0).normal(10, 2, 400)
    row = result(two_arms(values, values + 1))
    size = row.minimum_detectable_effect / values.std(ddof=1)
    assert TTestIndPower().power(size, 400, 0.05) == approx(0.8, abs=1e-3)


def test_a_ratio_equals_a_robust_weighted_regression(data):
    row = result(readout(data.variant, value=data.value, denominator=data.denominator))
    buyers = data[data.denominator > 0]
    fit = sm.WLS(
        buyers.value / buyers.denominator, sm.add_constant(buyers.treated), buyers.denominator
    ).fit(cov_type="HC0")
    assert row.effect == approx(fit.params.treated)
    assert row.effect_se == approx(fit.bse.treated, rel=1e-3)


def test_cuped_is_welch_on_the_residuals_of_a_regression(data):
    row = result(readout(data.variant, value=data.value, pre_value=data.pre_value), "cuped")
    data["residual"] = sm.OLS(data.value, sm.add_constant(data.pre_value)).fit().resid
    treatment, control = by_arm(data, "residual")
    assert row.effect == approx(treatment.mean() - control.mean())
    assert row.p_value == approx(stats.ttest_ind(treatment, control, equal_var=False).pvalue)


def test_a_missing_earlier_value_is_the_mean_of_the_others(data):
    holed = data.pre_value.mask(data.index % 5 == 0)
    rows = [
        result(readout(data.variant, value=data.value, pre_value=earlier), "cuped")
        for earlier in (holed, holed.fillna(holed.mean()))
    ]
    assert rows[0].control_n + rows[0].treatment_n == len(data)
    assert rows[0].p_value == approx(rows[1].p_value)


@pytest.mark.parametrize("is_ratio", [False, True])
@pytest.mark.parametrize("estimator", ["raw", "cuped"])
def test_results_equal_tea_tastings(data, is_ratio, estimator):
    terms = ["value", "denominator" * is_ratio, "pre_value", "pre_denominator" * is_ratio]
    row = result(readout(data.variant, **{t: data[t] for t in terms if t}), estimator)
    metric = tt.RatioOfMeans(*(t or None for t in terms[: 4 if estimator == "cuped" else 2]))
    peer = tt.Experiment(y=metric).analyze(data, "a")["y"]
    assert (row.control_mean, row.effect, row.effect_ci_lower, row.p_value) == approx(
        (peer.control, peer.effect_size, peer.effect_size_ci_lower, peer.pvalue)
    )


def test_a_skewed_small_arm_gets_the_pooled_variance():
    values = np.random.default_rng(0).lognormal(0, 2, 2_000)
    row = result(two_arms(values[100:], values[:100]))
    assert row.status == "skewed"
    assert row.p_value == approx(stats.ttest_ind(values[:100], values[100:]).pvalue)


@pytest.mark.parametrize("small", range(100, 1_000, 60))
def test_the_skew_rule_switches_at_its_limit(small):
    values = np.random.default_rng(0).lognormal(0, 1, 2_000)
    measure = stats.skew(values) * (2_000 - 2 * small) / np.sqrt(small * (2_000 - small) * 2_000)
    assert (result(two_arms(values[small:], values[:small])).status == "skewed") == (measure > 0.2)


def robust_se(frame, column, weights=1.0):
    """statsmodels' cluster-robust error of a difference in means, arm by arm."""
    frame = frame.assign(weight=weights)
    fits = [
        sm.WLS(arm[column], np.ones(len(arm)), arm.weight).fit(
            cov_type="cluster", cov_kwds={"groups": arm.cluster}
        )
        for _, arm in frame.groupby("treated")
    ]
    return np.hypot(*(fit.bse.iloc[0] for fit in fits))


def test_cluster_errors_equal_statsmodels(data):
    frame = readout(data.variant, cluster=data.cluster, value=data.value, pre_value=data.pre_value)
    assert result(frame).effect_se == approx(robust_se(data, "value"))
    assert result(frame).control_units == 30
    joint = sm.OLS(data.value, sm.add_constant(data.treated))
    fit = joint.fit(cov_type="cluster", cov_kwds={"groups": data.cluster})
    assert result(frame).effect_se == approx(fit.bse.treated, rel=0.01)
    data["residual"] = sm.OLS(data.value, sm.add_constant(data.pre_value)).fit().resid
    assert result(frame, "cuped").effect_se == approx(robust_se(data, "residual"))


def test_a_clustered_ratio_equals_statsmodels(data):
    terms = {"value": data.value, "denominator": data.denominator}
    row = result(readout(data.variant, cluster=data.cluster, **terms))
    buyers = data[data.denominator > 0].eval("each = value / denominator")
    assert row.effect_se == approx(robust_se(buyers, "each", buyers.denominator))


def test_members_without_a_cluster_are_their_own_units(data):
    is_alone = data.cluster >= 50
    clusters = [None if alone else c for alone, c in zip(is_alone, data.cluster, strict=True)]
    data["cluster"] = np.where(is_alone, 100 + data.index, data.cluster)
    data["value"] = np.random.default_rng(0).normal(5, 1, len(data))
    frame = readout(data.variant, cluster=clusters, value=data.value)
    assert frame.units.iloc[0] == 50 + is_alone.sum()
    assert result(frame).effect_se == approx(robust_se(data, "value"))


def test_the_split_is_tested_on_units(data):
    shares = {"a": 0.4, "b": 0.6}
    counts = data.variant.value_counts().sort_index()
    for cluster, units in ((None, counts), (data.cluster, [30, 30])):
        health = readout(data.variant, cluster=cluster, shares=shares, value=data.value).iloc[0]
        expected = stats.chisquare(units, np.array([0.4, 0.6]) * sum(units)).pvalue
        assert health.srm_p_value == approx(expected)
        assert health.status == ("split_mismatch" if cluster is None else "ok")


def traits(texts=None, numbers=None):
    frame = pd.DataFrame({"text_value": texts, "number_value": numbers})
    frame = frame.astype({"text_value": "string", "number_value": float})
    return frame.assign(member_id=frame.index, segment_name="s", is_zero_if_absent=False)


def test_a_segment_is_the_readout_of_its_members_under_the_common_cap(data):
    data["country"] = np.where(data.index % 3, "de", None)
    data.loc[::7, "value"] = np.nan
    frame = readout(data.variant, value=data.value, traits=traits(data.country))
    cap = data.value.quantile(0.999)
    for label, part in data.dropna(subset="value").fillna("(unknown)").groupby("country"):
        row = result(frame, "trimmed", segment_name="s", segment_value=label)
        treatment, control = by_arm(part[part.value <= cap], "value")
        assert (row.treatment_n, row.control_n) == (len(treatment), len(control))
        assert row.p_value == approx(stats.ttest_ind(treatment, control, equal_var=False).pvalue)


def test_heterogeneity_is_welchs_anova_where_the_control_is_constant():
    rng = np.random.default_rng(0)
    groups = [rng.normal(5 + shift, sd, 20) for shift, sd in ((0, 1), (0.5, 2), (1, 1))]
    labels = np.tile(np.repeat(["x", "y", "z"], 20), 2)
    frame = two_arms(np.ones(60), np.concatenate(groups), traits=traits(labels))
    row = result(frame, segment_name="s", segment_value="x")
    assert row.heterogeneity_p_value == approx(anova_oneway(groups, use_var="unequal").pvalue)


def test_a_uniform_lift_differs_in_effect_but_not_in_lift():
    levels = np.repeat([1.0, 5.0, 25.0], 300)
    values = levels * np.random.default_rng(0).gamma(9, 1 / 9, 900)
    frame = two_arms(values, 1.3 * values, traits=traits(numbers=np.tile(np.arange(900), 2) % 900))
    row = result(frame, segment_name="s", segment_value="low")
    assert row.control_n == 300
    assert row.heterogeneity_p_value < 1e-6
    assert row.lift_heterogeneity_p_value == approx(1)


def test_rare_categories_are_folded_together():
    frame = two_arms(np.arange(200), np.arange(200), traits=traits([f"c{i}" for i in range(400)]))
    rows = frame.query("estimator == 'raw' and segment_name == 's'")
    assert len(rows) == 51
    assert (rows.control_n + rows.treatment_n).sum() == 400


def test_benjamini_hochberg_equals_statsmodels():
    p_values = np.random.default_rng(0).beta(0.3, 1, 40).round(2)
    expected = multipletests(p_values, method="fdr_bh")[1]
    assert intervals.benjamini_hochberg(p_values) == approx(expected)


def test_the_sequential_interval_is_the_normal_mixture_boundary():
    n, sd, rho2 = 3_000, 2.0, (-2 * np.log(0.05) + np.log(-2 * np.log(0.05) + 1)) / 10_000
    width = sd * np.sqrt(2 * (n * rho2 + 1) / (n * n * rho2) * np.log(np.sqrt(n * rho2 + 1) / 0.05))
    assert intervals.sequential_interval(1, sd / n**0.5, n, 10_000) == approx(
        (1 - width, 1 + width)
    )
