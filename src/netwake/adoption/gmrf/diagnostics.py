"""Rank-normalised split R-hat and bulk effective sample size (Vehtari et al., 2021)."""

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata


def _scores(draws: np.ndarray) -> np.ndarray:
    return ndtri((rankdata(draws).reshape(draws.shape) - 3 / 8) / (draws.size + 1 / 4))


def _variances(draws: np.ndarray) -> tuple[float, float]:
    """The variance within chains, and the estimate that adds the variance between them."""
    within, length = max(draws.var(axis=1, ddof=1).mean(), 1e-12), draws.shape[1]
    return within, within * (length - 1) / length + draws.mean(axis=1).var(ddof=1)


def _effective_size(draws: np.ndarray) -> float:
    length = draws.shape[1]
    power = np.abs(np.fft.rfft(draws - draws.mean(axis=1, keepdims=True), 2 * length)) ** 2
    covariance = np.fft.irfft(power.mean(axis=0))[:length] / length
    within, total = _variances(draws)
    correlation = 1 - (within - covariance) / total
    correlation[0] = 1
    # Geyer's initial monotone sequence.
    pairs = correlation[: length // 2 * 2].reshape(-1, 2).sum(axis=1)
    time = 2 * np.minimum.accumulate(pairs).clip(0).sum() - 1
    return draws.size / max(time, 1 / np.log10(draws.size))


def diagnose(draws: np.ndarray) -> tuple[float, float]:
    """The effective sample size and R-hat of one parameter's chains × iterations."""
    half = draws.shape[1] // 2
    halves = np.vstack([draws[:, :half], draws[:, -half:]])
    bulk, tails = _scores(halves), _scores(np.abs(halves - np.median(halves)))
    r_hat = max(np.sqrt(total / within) for within, total in map(_variances, (bulk, tails)))
    return float(_effective_size(bulk)), float(r_hat)
