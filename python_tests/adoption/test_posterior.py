"""The sampler against rejection sampling, dense algebra and planted truths."""

import numpy as np
import pytest
from adoption import studies, worlds
from numba import njit
from scipy.signal import lfilter

from netwake.adoption.gmrf.algebra import CACHED_MEMBERS, multiply
from netwake.adoption.gmrf.determinant import TABLE_END, TABLE_SIZE
from netwake.adoption.gmrf.diagnostics import diagnose
from netwake.adoption.gmrf.model import prepare
from netwake.adoption.gmrf.sampler import Budget, sample
from netwake.adoption.network import normalized
from netwake.core.graph import adjacency

# Two triangles joined by a weak tie, and a tail without a label.
TINY = adjacency(
    7,
    np.array([0, 0, 1, 2, 3, 3, 4, 2]),
    np.array([1, 2, 2, 3, 4, 5, 5, 6]),
    np.array([9.0, 20, 5, 1, 12, 3, 30, 7]),
)
# Components whose labels agree, or are missing, have a step of their own.
ISLANDS = adjacency(7, np.array([0, 1, 3, 5]), np.array([1, 2, 4, 6]), np.array([9.0, 2, 5, 1]))
SIGNS = np.array([1, 1, 1, -1, -1, -1, 0])
X = np.column_stack([np.ones(7), [0.3, -0.2, 0.1, 0.2, -0.3, 0.0, 0.4]])


def prior_draws(model, graph, rng, count=20_000, repeats=100):
    """Parameters from the prior, and labels from the model as it is published."""
    theta = rng.uniform(*model.field.limits.T, (count, 4))
    draws = model.named(theta)
    h = draws["h"]
    if model.name == "gmrf_normalized":
        closeness = np.log1p(graph.toarray())
        w = closeness / np.sqrt(np.outer(closeness.sum(0), closeness.sum(0)))
        precision = (np.eye(7) - draws["rho"][:, None, None] * w) * (1 / h - 1)[:, None, None]
    else:
        kappa0, r0 = draws.get("kappa0", draws.get("kappa")), draws.get("r0", draws.get("r"))
        slopes = {key: draws[key] for key in ("kappa1", "r1") if key in draws}
        precision = worlds.published_precision(graph, kappa0, r0=r0, **slopes)
    factor = np.linalg.cholesky(np.linalg.inv(precision) + np.eye(7))
    beta = rng.normal(0, 2.5, (count, 2, repeats))
    utility = X @ beta / np.sqrt(1 - h)[:, None, None]
    utility += factor @ rng.standard_normal((count, 7, repeats))
    draws = {key: np.repeat(values, repeats) for key, values in draws.items()}
    draws |= {"intercept": beta[:, 0].ravel(), "x": beta[:, 1].ravel()}
    return draws, np.swapaxes(utility > 0, 0, 1).reshape(7, -1)


@pytest.mark.parametrize(
    ("name", "graph", "signs"),
    [
        *((name, TINY, SIGNS) for name in worlds.GMRFS),
        ("gmrf_normalized", ISLANDS, np.array([1, 1, 0, -1, -1, 0, 0])),
    ],
)
def test_a_tiny_posterior_matches_rejection_sampling(name, graph, signs):
    model = prepare(name, graph, X, seed=1)
    found = sample(model, signs, ["intercept", "x"], Budget(8000, 50_000), seed=1)
    prior, labels = prior_draws(model, graph, np.random.default_rng(0))
    agrees = (labels == (signs > 0)[:, None]) | (signs == 0)[:, None]
    assert found.is_converged

    levels = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    for key, draws in found.draws.items():
        exact = prior[key][agrees.all(axis=0)]
        values, repeats = np.unique(exact, return_counts=True)
        for level, cut in zip(levels, np.quantile(exact, levels), strict=True):
            # Neither side's draws are independent: one θ from the prior serves many sets of labels.
            variance = np.sum((repeats * ((values < cut) - level)) ** 2) / len(exact) ** 2
            variance += level * (1 - level) / diagnose(1.0 * (draws < cut))[0]
            assert abs(np.mean(draws < cut) - level) < 4 * np.sqrt(variance), (key, level)
    given_others = [labels[i, np.delete(agrees, i, 0).all(axis=0)].mean() for i in range(7)]
    assert found.probability == pytest.approx(given_others, abs=0.04)


@pytest.mark.parametrize("name", ["gmrf_normalized", "gmrf_a2"])
def test_the_table_of_determinants_matches_dense_algebra(name):
    _, _, people = worlds.small_world(800, np.random.default_rng(2), ties=1.5)
    field = prepare(name, people.graph, people.covariates, seed=1).field
    x = -np.expm1(-np.linspace(0, TABLE_END, TABLE_SIZE))[::117]
    rows = np.repeat(np.arange(800), np.diff(field.starts))
    for mix, table in zip(field.mixes[::4], field.tables[::4], strict=True):
        w = np.zeros((800, 800))
        w[rows, field.others] = mix[0] * field.base + mix[1] * field.extra
        eigenvalues = np.linalg.eigvalsh(w)
        assert eigenvalues[-1] == pytest.approx(1, abs=1e-4)
        exact = np.log1p(-np.outer(x, eigenvalues)).sum(axis=1)
        # The error of 32 probes is a sixth of the noise that the tastes themselves bring.
        noise = np.sqrt(2 * (np.log1p(-np.outer(x, eigenvalues)) ** 2).sum(axis=1))
        assert (abs(table[::117] - x**2 * (w**2).sum() / 2 - exact) <= 0.25 * noise + 1e-6).all()


def test_a_product_with_a_large_graph_matches_scipy_in_every_chain():
    """Only a graph this large has its vectors fetched ahead."""
    size, rng = CACHED_MEMBERS + 1, np.random.default_rng(0)
    graph = adjacency(size, *worlds.calls(2000, rng))
    model = prepare("gmrf_normalized", graph, np.ones((size, 1)), seed=1)
    vector, found = rng.standard_normal((2, size, 4), np.float32)
    mix = rng.random((2, 4))
    njit(lambda a, b, c, d: multiply(a, b, c, d))(model.field, mix, vector, found)
    expected = mix[0] * (normalized(graph)[model.order][:, model.order] @ vector)
    assert np.allclose(found, expected, atol=1e-5)


@pytest.mark.slow
def test_a_large_graph_without_a_network_effect_mixes():
    """Only hρ is then pinned down, so h and ρ must travel far however many members there are."""
    size, rng = 90_000, np.random.default_rng(0)
    graph = adjacency(size, *worlds.calls(size, rng, ties=6))
    model = prepare("gmrf_normalized", graph, np.ones((size, 1)), seed=1)
    signs = rng.choice([-1, 1], size)
    found = sample(model, signs, ["intercept"], Budget(400, 300), seed=1)
    assert found.diagnostics["h"][0] > 100

    # Near zero, two neighbours' signs correlate by 2/π · hρ · W, so the likelihood is normal in hρ.
    slopes, centred = 2 / np.pi * normalized(graph), signs - signs.mean()
    score, information = centred @ slopes @ centred / 2, np.sum(slopes.data**2) / 2
    prior = np.outer(*[np.linspace(0, 1, 1000)] * 2)
    expected = np.average(prior, weights=np.exp(score * prior - information * prior**2 / 2))
    assert found.draws["h_rho"].mean() == pytest.approx(expected, abs=0.3 / np.sqrt(information))


def test_intervals_cover_the_truth():
    covered = studies.coverage(fits=100, size=300)
    assert 0.8 < covered.mean(axis=None) < 0.98
    assert covered.mean().min() >= 0.8


@pytest.mark.parametrize("name", ["gmrf_a1", "gmrf_a2"])
def test_the_published_models_are_recovered(name):
    found = studies.recovery(name, size=3000, seed=0).set_index("parameter")
    assert (abs(found["mean"] - found.truth) < 3 * found.sd).all(), found
    correlation = found.iloc[-1]
    assert correlation["mean"] > 2.5 * correlation.sd, found


def test_diagnostics_match_an_autoregression():
    noise = np.random.default_rng(0).standard_normal((4, 20_000))
    draws = lfilter([1], [1, -0.8], noise)
    ess, r_hat = diagnose(draws)
    assert ess == pytest.approx(draws.size * (1 - 0.8) / (1 + 0.8), rel=0.1)
    assert r_hat < 1.002
    assert diagnose(draws + np.array([[0], [0], [0], [2]]))[1] > 1.1
    assert diagnose(draws * np.array([[1], [1], [1], [4]]))[1] > 1.1


@pytest.mark.parametrize("null", studies.NULLS)
def test_homophily_is_not_found_where_there_is_none(null):
    p_values = studies.null_p_values(null, trials=40, size=300)
    assert np.mean(p_values <= 0.05) <= 0.15
    assert 0.35 < p_values.mean() < 0.7
