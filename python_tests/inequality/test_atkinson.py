import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from readouts import readout, result, tables, two_arms
from scipy import stats

from netwake.experiments.experiment import Settings
from netwake.inequality.atkinson import Atkinson, lorenz, power, top_share
from netwake.inequality.sitewide import sitewide_impacts

quick = settings(max_examples=100, deadline=None, derandomize=True, database=None)
incomes = st.lists(st.integers(1, 1000), min_size=2, max_size=30).map(lambda x: np.array(x, float))
epsilons = st.sampled_from([0.2, 0.5, 1.0, 2.0])


def index(values, epsilon):
    return Atkinson.of(values, len(values), epsilon).index


def scipy_index(values, epsilon, weights=None):
    return 1 - stats.pmean(values, 1 - epsilon, weights=weights) / np.average(values, None, weights)


def impact(frame, estimator="raw", epsilon=0.2):
    return result(frame, estimator, "impact", epsilon=epsilon)


@pytest.mark.parametrize(
    ("values", "expected", "variance"),
    [
        (np.arange(10.0), 0.0556419803, 7.733453644e-4),
        (np.arange(10.0, 20), 0.0039847847, 1.396297952e-6),
        (np.array([0.0] * 8 + [1] * 2), 0.3312596950, 0.0111803399),
    ],
)
def test_index_and_variance_equal_linkedins(values, expected, variance):
    """Figures from LinkedIn's spark-inequality-impact."""
    atkinson = Atkinson.of(values, 10, 0.2)
    assert atkinson.index == approx(expected, abs=1e-10)
    assert atkinson.influence(values, power(values, 0.2)).var() / 10 == approx(variance, rel=1e-8)


def test_impact_and_its_error_give_linkedins_z_test():
    row = impact(two_arms(range(10), range(10, 20)))
    assert 2 * stats.norm.sf(abs(row.effect / row.effect_se)) == approx(0.06346915442)


@quick
@given(incomes, epsilons)
def test_the_index_is_scipys_power_mean_and_zero_only_at_equality(values, epsilon):
    assert index(values, epsilon) == approx(scipy_index(values, epsilon), abs=1e-12)
    assert (index(values, epsilon) < 1e-12) == (np.ptp(values) == 0)


@quick
@given(incomes, epsilons, st.floats(1e-6, 1e6), st.integers(2, 5))
def test_scaling_and_replicating_change_nothing(values, epsilon, scale, copies):
    expected = approx(index(values, epsilon), abs=1e-12)
    assert index(values * scale, epsilon) == expected
    assert index(np.tile(values, copies), epsilon) == expected


@quick
@given(incomes, epsilons, st.floats(0.05, 0.5))
def test_a_transfer_from_rich_to_poor_lowers_it(values, epsilon, share):
    assume(values[0] != values[1])
    after = values.copy()
    after[:2] += share * (values[1] - values[0]) * np.array([1, -1])
    assert index(after, epsilon) < index(values, epsilon)


@quick
@given(incomes, st.integers(0, 400))
def test_lorenz_points_and_the_top_share_follow_the_whole_curve(values, zeros):
    everyone = np.sort(np.pad(values, (0, zeros)))
    size, points = len(everyone), np.array([0, 0.31, 0.5, 0.99, 1])
    curve = np.interp(points * size, range(size + 1), [0, *everyone.cumsum() / everyone.sum()])
    assert lorenz(values, size, points) == approx(curve, abs=1e-12)
    assert top_share(values, size) == approx(1 - curve[3])


@pytest.mark.parametrize("estimator", ["raw", "winsorized"])
def test_a_uniform_lift_is_no_impact(estimator):
    values = np.random.default_rng(0).pareto(1.5, 3_000)
    row = impact(two_arms(np.tile(values, 9), 1.5 * values), estimator)
    assert (row.effect, row.p_value) == approx((0, 1), abs=1e-8)


@pytest.mark.parametrize(
    ("control", "treatment", "epsilon", "status"),
    [
        ([0, 0, 1, 1], [0, 1, 1, 1], 0.5, "binary_metric"),
        ([2, 2], [3, 3], 0.5, "no_variance"),
        ([0, 0], [1, 2], 0.5, "all_zero"),
        ([-1, 2], [1, 2], 0.5, "negative_values"),
        ([0, 1, 2], [1, 2, 3], 1, "zeros_at_high_epsilon"),
        ([0] * 50 + [1, 2], [0] * 9 + [3], 0.5, "too_rare"),
        ([1], [1, 2], 0.5, "too_few_members"),
        ([1e200, 1], [1, 2], 0.5, "too_large"),
    ],
)
def test_trouble_gives_a_status_and_no_test(control, treatment, epsilon, status):
    row = impact(
        two_arms(control, treatment, settings=Settings(epsilons=[epsilon])), "raw", epsilon
    )
    assert row.status == status
    assert pd.isna(row.p_value)


def test_zeros_count():
    assert impact(two_arms([0, 0, 1, 1], [1, 2]), epsilon=0.5).control_mean == approx(0.5)


def influences(function, size):
    """Each member's influence, as a numerical derivative by their weight."""
    weights = np.ones(size)
    steps = np.array([function(step) for step in weights + 1e-5 * np.eye(size)])
    return (steps - function(weights)) * 1e5 * size


@pytest.mark.parametrize("epsilon", [0.5, 1])
def test_the_clustered_error_equals_statsmodels_on_numerical_influences(epsilon):
    rng = np.random.default_rng(0)
    cluster = np.sort(rng.integers(20, size=200))
    values = rng.lognormal(rng.normal(0, 0.5, 20)[cluster], 1)
    variance = 0
    for arm in (cluster < 10, cluster >= 10):
        x = values[arm]
        influence = influences(lambda weights, x=x: scipy_index(x, epsilon, weights), len(x))
        fit = sm.OLS(influence, np.ones(len(x)))
        variance += fit.fit(cov_type="cluster", cov_kwds={"groups": cluster[arm]}).bse[0] ** 2
    variant, options = np.where(cluster < 10, "a", "b"), Settings(epsilons=[epsilon])
    frame = readout(variant, cluster=cluster, value=values, settings=options)
    assert impact(frame, epsilon=epsilon).effect_se == approx(variance**0.5, rel=1e-3)


def test_the_sitewide_impact_mixes_each_arm_with_everyone_else():
    rng = np.random.default_rng(0)
    variant = np.repeat(["a", "b", "outside"], [60, 40, 150])
    values = rng.lognormal(0, np.where(variant == "b", 1.3, 1)) * (rng.random(250) < 0.7)
    arms, members, series, rows = tables(variant, is_shared=True, value=values)
    arms = arms[:2].append_column("site_members", [[250, 250]])
    table = sitewide_impacts(
        arms, members[:100], series, rows[:0], rows, None, rows[:0], settings=Settings()
    )
    row = table.to_pandas().query("estimator == 'raw' and epsilon == 0.5").iloc[0]

    def difference(weights):
        shares = weights / pd.Series(weights).groupby(variant).transform("sum").to_numpy()
        worlds = [0.4 * (variant == arm) + 0.6 * (variant == "outside") for arm in "ab"]
        return np.diff([scipy_index(values, 0.5, world * shares) for world in worlds])[0]

    se = np.sqrt(np.square(influences(difference, 250) / 250).sum())
    assert (row.site_share, row.impact) == approx((0.4, difference(np.ones(250))))
    assert row.ci_upper - row.impact == approx(stats.norm.isf(0.025) * se, rel=1e-3)
