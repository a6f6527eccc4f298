"""The matrix-free regression equals the dense one."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from ties import dense

from netwake.ties import qap
from netwake.ties.cross_products import CrossProducts, member_products
from netwake.ties.qap import Model, draw_permutations, regress
from netwake.ties.terms import Gap, Product, Same, Sparse

KINDS = ["sparse", "same", "gap", "product"]


def random_model(size, seed):
    rng = np.random.default_rng(seed)
    terms, matrices = zip(*(dense.random_term(kind, size, rng) for kind in 2 * KINDS), strict=True)
    outcome, y = dense.random_term("sparse", size, rng)
    return Model({f"x{k}": term for k, term in enumerate(terms)}, outcome), matrices, y


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(size=st.integers(2, 40), seed=st.integers(0, 2**32))
def test_cross_products_of_every_two_kinds(size, seed):
    model, matrices, _ = random_model(size, seed)
    pairs = list(product(zip(model.terms.values(), matrices, strict=True), repeat=2))
    permutations = draw_permutations(size, seed, range(3))
    found = CrossProducts([(a, b) for (a, _), (b, _) in pairs])(permutations)
    for ((a, left), (b, right)), sums in zip(pairs, found, strict=True):
        unit = a.unit * b.unit
        expected = [dense.off_diagonal(left[np.ix_(p, p)] * right).sum() for p in permutations]
        np.testing.assert_allclose(sums * unit, expected, rtol=1e-10, atol=1e-8)
        both = left * right * (1 - np.eye(size))
        by_member = member_products(a, b, size) * unit
        np.testing.assert_allclose(by_member, both.sum(0) + both.sum(1), rtol=1e-10, atol=1e-8)


@pytest.mark.parametrize(("size", "seed"), [(9, 1), (16, 2), (25, 3)])
def test_every_statistic_equals_statsmodels(size, seed):
    model, matrices, y = random_model(size, seed)
    [result] = regress([model], size, 70, seed)
    fit = sm.OLS(dense.off_diagonal(y), dense.design(matrices)).fit()
    assert result.r_squared == pytest.approx(fit.rsquared)
    permutations = draw_permutations(size, seed, range(70))
    for k, estimate in enumerate(result.estimates.values()):
        assert estimate.coefficient == pytest.approx(fit.params[k])
        assert estimate.t_value == pytest.approx(fit.tvalues[k])
        error = max(dense.jackknife_error(matrices, y, k), fit.bse[k])
        assert estimate.coefficient_se == pytest.approx(error)
        if k:
            assert estimate.p_value == dense.semi_partial_p_value(matrices, y, k, permutations)


def test_permutations_that_tie_with_the_data_count_as_extreme():
    groups, y = np.array([0, 0, 0, 1, 1]), np.zeros((5, 5))
    y[0, 1] = y[1, 2] = y[3, 4] = 1
    [result] = regress([Model({"same": Same(groups)}, Sparse(*y.nonzero()))], 5, 200, 1)
    matrices, permutations = (
        [1.0 * (groups[:, None] == groups)],
        draw_permutations(5, 1, range(200)),
    )
    expected = dense.semi_partial_p_value(matrices, y, 1, permutations)
    assert result.estimates["same"].p_value == expected > 0.05


def test_a_constant_or_collinear_term_leaves_the_others_alone():
    model, _, _ = random_model(20, 4)
    nobody = np.zeros(0, int)
    extra = {
        "empty": Sparse(nobody, nobody),
        "all_alike": Same(np.zeros(20)),
        "all_unlike": Same(np.arange(20)),
        "no_gap": Gap(np.full(20, 0.1)),
        "multiple": Gap(model.terms["x2"].values * 3),
    }
    plain, padded = regress([model, Model(model.terms | extra, model.outcome)], 20, 30, 1)
    statuses = [padded.estimates.pop(name).status for name in extra]
    assert statuses == ["constant"] * 4 + ["collinear"]
    assert padded == plain


def test_an_outcome_that_is_constant_or_explained_whole_has_no_test():
    first, second = np.nonzero(1 - np.eye(4))
    terms = {"tie": Sparse(first[:5], second[:5])}
    outcomes = Sparse(first, second), Sparse(first[:5], second[:5], np.full(5, 3.0))
    constant, perfect = regress([Model(terms, outcome) for outcome in outcomes], 4, 10, 1)
    assert constant.estimates["tie"] == qap.Estimate("constant_outcome")
    assert perfect.estimates["tie"] == qap.Estimate("perfect_fit", pytest.approx(3))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_change_only_the_coefficient(unit):
    model, _, _ = random_model(15, 5)
    values = np.arange(15.0) ** 2
    models = [Model({"gap": Gap(values * factor)}, model.outcome) for factor in (1, unit)]
    plain, scaled = (result.estimates["gap"] for result in regress(models, 15, 50, 1))
    assert scaled.coefficient * unit == pytest.approx(plain.coefficient)
    assert (scaled.t_value, scaled.p_value) == pytest.approx((plain.t_value, plain.p_value))


def test_the_seed_decides_and_the_batches_do_not(monkeypatch):
    model, _, _ = random_model(20, 6)
    expected = regress([model], 20, 100, 1)
    monkeypatch.setattr(qap, "LANES", 7)
    assert regress([model], 20, 100, 1) == expected != regress([model], 20, 100, 2)


def test_ten_billion_pairs_need_no_matrix():
    size, rng = 100_000, np.random.default_rng(1)
    leaves, hub = np.arange(1, size), np.zeros(size - 1, int)
    terms = {"star": Sparse(leaves, hub), "gap": Gap(rng.random(size))}
    terms["activity"] = Product(*rng.random((2, size)))
    tracemalloc.start()
    [result] = regress([Model(terms, Sparse(leaves[::3], hub[::3]))], size, 4, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300e6
    assert result.estimates["star"].coefficient == pytest.approx(1 / 3, rel=1e-4)
    assert result.estimates["star"].coefficient_se is None  # the hub alone carries the term
