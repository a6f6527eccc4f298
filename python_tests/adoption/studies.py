"""Calibration studies. The tests run them small, and benchmarks/adoption.py at length."""

import numpy as np
import pandas as pd
from adoption import worlds
from scipy.sparse.linalg import matrix_power

from netwake.adoption.fits import prepare_gmrf
from netwake.adoption.gmrf.sampler import Budget, sample
from netwake.adoption.homophily import assess_homophily
from netwake.adoption.network import normalized
from netwake.adoption.population import gather

BLOCK = 200


def posterior(name, people, is_adopter, seed, ess=100):
    people, model = prepare_gmrf(name, people, seed)
    return sample(model, np.where(is_adopter, 1, -1), people.names, Budget(ess, 4000), seed)


def coverage(fits, size):
    """Whether each 90% interval holds its truth, with a new graph and a new truth for each fit."""
    rows = []
    for seed in range(fits):
        rng = np.random.default_rng([size, seed])
        edges, _, people = worlds.small_world(size, rng)
        beta, h, rho = rng.normal([-0.4, 0, 0], 0.3), rng.random(), rng.random()
        labels = worlds.normalized_labels(people, edges, beta, h, rho, rng)
        draws = posterior("gmrf_normalized", people, labels, seed).draws
        truth = dict(zip(people.names, beta, strict=True)) | {"h_rho": h * rho, "h": h, "rho": rho}
        rows.append({key: 0.05 < np.mean(draws[key] < truth[key]) < 0.95 for key in truth})
    return pd.DataFrame(rows)


def recovery(name, size, seed, ess=100):
    """Plants AI or AII from the published Q, and gives each parameter's truth and posterior."""
    rng = np.random.default_rng(seed)
    # Copies of one small graph, so that a dense factor of Q serves any size.
    edges, _, block = worlds.small_world(BLOCK, rng, ties=1.8, spread=0.3, community=10, inside=0.9)
    offsets = np.arange(0, size, BLOCK)[:, None]
    copies = (edges[0] + offsets).ravel(), (edges[1] + offsets).ravel()
    strength = np.tile(edges[2], len(offsets))
    people = gather(*worlds.tables(size, (*copies, strength), x=rng.standard_normal(size)), seed=1)

    shape = {"r0": 0.3, "r1": 1.0} if name == "gmrf_a2" else {"r0": 1.0}
    largest = 1 - np.linalg.eigvalsh(worlds.published_precision(block.graph, 1.0, **shape))[0]
    truth = {"kappa0": 0.9, "kappa1": -0.3} | {key: 0.97 * r / largest for key, r in shape.items()}
    covariance = np.linalg.inv(worlds.published_precision(block.graph, **truth))
    taste = rng.standard_normal((len(offsets), BLOCK)) @ np.linalg.cholesky(covariance).T
    labels = people.covariates @ [-0.6, 0, 2] + taste.ravel() + rng.standard_normal(size) > 0
    draws = posterior(name, people, labels, seed, ess).draws
    found = {key: draws.get(key, draws.get("r")) for key in truth}
    return pd.DataFrame(
        {"parameter": key, "truth": truth[key], "mean": d.mean(), "sd": d.std()}
        | {"is_covered": 0.05 < np.mean(d < truth[key]) < 0.95}
        for key, d in found.items()
    )


NULLS = {
    "common": lambda x, degree: 0.3 + 0.15 * np.tanh(x),
    "rare": lambda x, degree: np.full(len(x), 0.02),
    "attribute shared by a community": lambda x, degree: 1 / (1 + np.exp(0.5 - x)),
    "curved effect of an attribute shared by a community": lambda x, degree: (
        0.1 + 0.7 * np.exp(-x * x)
    ),
    "a step in degree": lambda x, degree: np.where(degree > 7, 0.7, 0.1),
}


def null_p_values(null, trials, size):
    """The test of homophily where members adopt independently, on a graph with a hub."""
    rng = np.random.default_rng(size)
    edges, _, people = worlds.small_world(size, rng, hub=size // 5)
    x = rng.standard_normal(size)
    if "community" in null:
        x = matrix_power(normalized(people.graph), 4) @ x
        x /= x.std()
    people = gather(*worlds.tables(size, edges, x=x), seed=1)
    chance = NULLS[null](x, np.diff(people.graph.indptr))
    tests = (assess_homophily(people, rng.random(size) < chance, seed) for seed in range(trials))
    return np.array([test.get("p_value", 1) for test in tests])
