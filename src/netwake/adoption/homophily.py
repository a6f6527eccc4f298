"""Tests whether connected members adopt alike beyond what their covariates explain.

The statistic is Moran's I of a logistic regression's residuals, which is the score test of hρ = 0.
Its null distribution comes from labels drawn independently from that regression, since with rare
adopters or few edges it is far from normal.
"""

from typing import Any

import numpy as np
from scipy.sparse import triu

from netwake.adoption.baselines import RIDGE, logistic
from netwake.adoption.network import normalized
from netwake.adoption.population import Population

DRAWS = 999
BATCH = 37
MOST_KNOTS = 7  # of one number
MOST_BENDS = 60  # of all numbers
LABELS_PER_BEND = 25  # of the rarer class


def _covariates(people: Population, is_adopter: np.ndarray) -> np.ndarray:
    """Adds steps in degree and bends in numbers: a curved effect of either is no homophily."""
    bands = np.ceil(np.log2(1 + np.diff(people.graph.indptr)))
    values, counts = np.unique(bands, return_counts=True)
    numbers = [
        column
        for name, column in zip(people.names, people.covariates.T, strict=True)
        if name.startswith("slope:") and not np.isin(column, (column.min(), column.max())).all()
    ]
    bends = min(min(is_adopter.sum(), (~is_adopter).sum()) // LABELS_PER_BEND, MOST_BENDS)
    levels = np.linspace(0, 1, min(bends // max(len(numbers), 1), MOST_KNOTS) + 2)[1:-1]
    hinges = [(x[:, None] - np.unique(np.quantile(x, levels))).clip(0) for x in numbers]
    return np.column_stack([people.covariates, bands[:, None] == values[counts >= 30], *hinges])


def assess_homophily(people: Population, is_adopter: np.ndarray, seed: int) -> dict[str, Any]:
    if not people.graph.nnz:
        return {"status": "no_edges"}
    if is_adopter.all() or not is_adopter.any():
        return {"status": "one_class"}

    ties = triu(normalized(people.graph).astype(np.float32), format="csr")
    is_tied = np.diff(people.graph.indptr) > 0
    scale = is_tied.sum() / ties.data.sum(dtype=float)
    x = _covariates(people, is_adopter)
    chance = logistic(x, is_adopter).predict_proba(x)[:, 1:]
    inverse = np.linalg.inv((x * (chance * (1 - chance))).T @ x + RIDGE * np.eye(x.shape[1]))
    x, chance = x.astype(np.float32), chance.astype(np.float32)

    def moran(labels: np.ndarray) -> np.ndarray:
        # One Newton step stands in for fitting the regression again.
        residuals = labels - chance
        step = (inverse @ (x.T @ residuals)).astype(np.float32)
        residuals -= chance * (1 - chance) * (x @ step)
        residuals[~is_tied] = 0
        squares = np.einsum("ij,ij->j", residuals, residuals, dtype=float)
        alike = np.einsum("ij,ij->j", residuals, ties @ residuals, dtype=float)
        return scale * alike / np.maximum(squares, 1e-12)

    rng = np.random.default_rng(seed)
    observed = moran(is_adopter[:, None])[0]
    batches = (rng.random((len(x), BATCH), np.float32) < chance for _ in range(DRAWS // BATCH))
    null = np.concatenate([moran(labels) for labels in batches])
    return {
        "correlation": observed,
        "null_mean": null.mean(),
        "null_sd": null.std(),
        # A draw that differs by rounding alone is a tie.
        "p_value": (1 + np.sum(null >= observed - 1e-4 * null.std() - 1e-6)) / (1 + len(null)),
        "status": "ok",
    }
