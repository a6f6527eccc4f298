"""Tests whether connected members adopt alike beyond what their covariates explain.

The statistic is Moran's I of a logistic regression's residuals, which is the score test of hρ = 0.
Its null distribution comes from labels drawn independently from that regression, since with rare
adopters or few edges it is far from normal.
"""

from typing import Any

import numpy as np

from netwake.adoption.network import normalized
from netwake.adoption.population import Population

DRAWS = 999
BATCH = 37


def _covariates(people: Population) -> np.ndarray:
    """Steps in degree are added, so that popularity alone is not taken for homophily."""
    bands = np.ceil(np.log2(1 + np.diff(people.graph.indptr)))
    values, counts = np.unique(bands, return_counts=True)
    return np.column_stack([people.covariates, bands[:, None] == values[counts >= 30]])


def assess_homophily(people: Population, is_adopter: np.ndarray, seed: int) -> dict[str, Any]:
    if not people.graph.nnz:
        return {"status": "no_edges"}
    if is_adopter.all() or not is_adopter.any():
        return {"status": "one_class"}

    from netwake.adoption.baselines import logistic

    x, matrix = _covariates(people), normalized(people.graph)
    chance = logistic(x, is_adopter).predict_proba(x)[:, 1]
    weighted = x * (chance * (1 - chance))[:, None]
    inverse = np.linalg.inv(weighted.T @ x + np.eye(x.shape[1]) / 16)
    is_tied = np.diff(matrix.indptr) > 0

    def moran(labels: np.ndarray) -> np.ndarray:
        # One Newton step stands in for fitting the regression again.
        residuals = labels - chance[:, None]
        residuals -= weighted @ (inverse @ (x.T @ residuals))
        squares = np.einsum("i,ij,ij->j", is_tied, residuals, residuals)
        alike = np.einsum("ij,ij->j", residuals, matrix @ residuals)
        return alike / np.maximum(squares, 1e-12) * is_tied.sum() / matrix.sum()

    rng = np.random.default_rng(seed)
    observed = moran(is_adopter[:, None])[0]
    batches = (rng.random((len(x), BATCH)) < chance[:, None] for _ in range(DRAWS // BATCH))
    null = np.concatenate([moran(labels) for labels in batches])
    return {
        "correlation": observed,
        "null_mean": null.mean(),
        "null_sd": null.std(),
        "p_value": (1 + np.sum(null >= observed - 1e-9)) / (1 + len(null)),
        "status": "ok",
    }
