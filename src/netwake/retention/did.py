"""Differences-in-differences: the mean effect on the treated, from each row's change in outcome."""

from typing import NamedTuple

import numpy as np

from netwake.retention.evaluation import clustered_se

MAX_IMBALANCE = 0.1  # in standard deviations of a term
MAX_STEPS = 100


class Estimate(NamedTuple):
    effect: float
    se: float


def difference_in_differences(
    change: np.ndarray, is_treated: np.ndarray, date: np.ndarray, member: np.ndarray
) -> Estimate:
    """Each date's treated are compared with its controls. Every date must have a control."""
    treated, controls = np.bincount(date, is_treated), np.bincount(date, ~is_treated)
    controls = np.maximum(controls, 1)
    residual = change - (np.bincount(date, change * ~is_treated) / controls)[date]
    weight = (treated / controls)[date[~is_treated]]
    return _contrast(residual, is_treated, weight / weight.sum(), member)


def doubly_robust(
    change: np.ndarray, is_treated: np.ndarray, terms: np.ndarray, member: np.ndarray
) -> Estimate | None:
    """The improved estimator of Sant'Anna and Zhao (2020), on terms of about unit spread.

    Controls are weighted by inverse probability tilting, and their change is modelled by least
    squares with those weights. It is right if either model is, and fitting them adds nothing to
    its variance. None where no weighting makes the controls resemble the treated.
    """
    treated = terms[is_treated].astype(float)
    target = treated.mean(axis=0)
    treated -= target
    controls = terms[~is_treated] - target
    # A standard normal prior on each coefficient keeps repeated and rare terms harmless.
    weight = tilt(controls, ridge=1 / len(treated))
    imbalance = weight @ controls
    effective, parameters = 1 / (weight @ weight), terms.shape[1] + 1
    if effective < 2 * parameters or np.abs(imbalance).max(initial=0) > MAX_IMBALANCE:
        return None

    mean = weight @ change[~is_treated]
    moments = (weight * (change[~is_treated] - mean)) @ controls
    slopes = np.linalg.solve(_covariance(controls, weight, ridge=1 / effective), moments)
    residual = change - mean + imbalance @ slopes
    residual[is_treated] -= treated @ slopes
    residual[~is_treated] -= controls @ slopes
    return _contrast(residual, is_treated, weight, member, effective / (effective - parameters))


def tilt(controls: np.ndarray, ridge: float) -> np.ndarray:
    """Weights ∝ exp(x·γ) that bring the mean of x to zero (Graham, Pinto and Egel, 2012).

    Newton's method on log Σ exp(x·γ) + ridge·|γ|²/2. The Hessian is the dear part, so it is kept
    for as long as it serves.
    """

    def at(index: np.ndarray, gamma: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(index - index.max())
        return np.log(odds.sum()) + index.max() + ridge * gamma @ gamma / 2, odds / odds.sum()

    gamma, index = np.zeros(controls.shape[1]), np.zeros(len(controls))
    loss, weight = at(index, gamma)
    last_size = 0.0
    for _ in range(MAX_STEPS):
        gradient = weight @ controls + ridge * gamma
        size = np.abs(gradient).max(initial=0)
        if size < 1e-6:
            break
        if size > last_size / 4:
            hessian = _covariance(controls, weight, ridge)
        step = -np.linalg.solve(hessian, gradient)
        shift = controls @ step
        while (tried := at(index + shift, gamma + step))[0] > loss + 1e-12:
            step, shift = step / 2, shift / 2
        gamma, index, (loss, weight), last_size = gamma + step, index + shift, tried, size
    return weight


def _covariance(rows: np.ndarray, weight: np.ndarray, ridge: float) -> np.ndarray:
    mean = weight @ rows
    total = ridge * np.eye(len(mean)) - np.outer(mean, mean)
    # In blocks that stay in the processor's cache.
    for start in range(0, len(rows), 2048):
        block = rows[start : start + 2048] * np.sqrt(weight[start : start + 2048, None])
        total += block.T @ block
    return total


def _contrast(
    residual: np.ndarray,
    is_treated: np.ndarray,
    weight: np.ndarray,
    member: np.ndarray,
    inflation: float = 1.0,
) -> Estimate:
    """`residual` has a weighted mean of zero over the controls, whose weights sum to one."""
    effect = residual[is_treated].mean()
    influence = (residual - effect) / is_treated.sum()
    influence[~is_treated] = -weight * residual[~is_treated] * np.sqrt(inflation)
    return Estimate(float(effect), clustered_se(influence, member) or 0.0)
