"""The benchmark models. Each sees only the labels in `signs`: 1, −1, or 0 for none."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale
from sklearn.svm import LinearSVC

from netwake.adoption.population import Population

RIDGE = 1 / 16  # about as weak as the GMRF's prior; it keeps a separated fit finite
PSEUDO_NEIGHBORS = 4
SVM_MEMBERS = 50_000
CUBIC_COLUMNS = 6


def logistic(features: np.ndarray, is_adopter: np.ndarray) -> LogisticRegression:
    model = LogisticRegression(alpha=RIDGE, solver="newton-cholesky", tol=1e-8, fit_intercept=False)
    return model.fit(features, is_adopter)


def neighbor_share(people: Population, signs: np.ndarray, pseudo_neighbors: int) -> np.ndarray:
    """The share of labelled neighbours who adopted; without any, the overall share."""
    graph = people.graph
    ties = csr_array((np.ones(graph.nnz, np.int32), graph.indices, graph.indptr), graph.shape)
    adopters, labelled = ties @ (signs > 0), ties @ (signs != 0) + pseudo_neighbors
    overall = (signs > 0).sum() / np.count_nonzero(signs)
    return np.where(
        labelled > 0, (adopters + pseudo_neighbors * overall) / np.maximum(labelled, 1), overall
    )


def _svm(features: np.ndarray, signs: np.ndarray, lots: np.ndarray, is_cubic: bool) -> np.ndarray:
    """Solved in the primal, so that time is linear in members; Platt's sigmoid gives the chance."""
    rows = np.flatnonzero(signs)
    # The same share of each class, and never none of one.
    classes = (rows[signs[rows] == sign] for sign in (-1, 1))
    share = min(SVM_MEMBERS / len(rows), 1)
    rows = np.concatenate([c[np.argsort(lots[c])[: int(np.ceil(share * len(c)))]] for c in classes])
    is_adopter = signs[rows] > 0
    if is_cubic:
        strength = np.abs(logistic(features[rows], is_adopter).coef_[0, 1:]).round(6)
        strongest = 1 + np.argsort(-strength, kind="stable")[:CUBIC_COLUMNS]
        products = PolynomialFeatures((2, 3), include_bias=False)
        features = np.hstack([features, scale(products.fit_transform(features[:, strongest]))])
    machine = LinearSVC(dual=False, fit_intercept=False).fit(features[rows], is_adopter)
    margins = np.column_stack([features[:, 0], machine.decision_function(features)])
    return logistic(margins[rows], is_adopter).predict_proba(margins)[:, 1]


def predict(model: str, people: Population, signs: np.ndarray) -> np.ndarray:
    """Each member's chance of adopting. Both labels must occur."""
    is_labelled, features = signs != 0, people.covariates
    if model == "naive":
        return np.full(len(signs), np.mean(signs[is_labelled] > 0))
    if model == "bm1":
        features = features[:, [name != "log_degree" for name in people.names]]
    elif model != "bm2":
        share = neighbor_share(people, signs, PSEUDO_NEIGHBORS if model == "bm3_smoothed" else 0)
        spread = share.std()
        features = np.column_stack([features, (share - share.mean()) / max(spread, 1e-6)])
    if model in ("bm4", "bm5"):
        return _svm(features, signs, people.lots, is_cubic=model == "bm5")
    return logistic(features[is_labelled], signs[is_labelled] > 0).predict_proba(features)[:, 1]
