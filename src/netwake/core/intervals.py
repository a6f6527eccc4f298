"""Intervals, tests and multiple-testing control that several modules share."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

ALPHA = 0.05
POWER = 0.8


def critical_value(df: float = math.inf) -> float:
    """Half the width of a 95% interval, in standard errors: Student's t, or the normal."""
    return float(-scipy.special.stdtrit(df, ALPHA / 2))


def two_sided_p(statistic: float, df: float = math.inf) -> float:
    return float(2 * scipy.special.stdtr(df, -abs(statistic)))


def interval(estimate: float, se: float, df: float = math.inf) -> tuple[float, float]:
    half_width = critical_value(df) * se
    return estimate - half_width, estimate + half_width


def satterthwaite_df(variances: Sequence[float], dfs: Sequence[float]) -> float:
    """Degrees of freedom of a sum of independent variance estimates, not all zero."""
    total = sum(variances)
    return 1 / sum((v / total) ** 2 / df for v, df in zip(variances, dfs, strict=True))


def fieller_interval(
    numerator: float,
    denominator: float,
    numerator_variance: float,
    denominator_variance: float,
    covariance: float = 0.0,
    df: float = math.inf,
) -> tuple[float, float] | None:
    """Fieller's (1954) interval for a ratio; None where the denominator might be zero."""
    q = critical_value(df)
    if q * math.sqrt(denominator_variance) >= abs(denominator):
        return None
    ratio = numerator / denominator
    a, b, c = (
        q * q * (moment / denominator / denominator)
        for moment in (numerator_variance, denominator_variance, covariance)
    )
    centre = ratio - c
    root = math.sqrt(max(a - 2 * ratio * c + b * ratio * ratio - (a * b - c * c), 0.0))
    return (centre - root) / (1 - b), (centre + root) / (1 - b)


def minimum_detectable_effect(se: float, df: float = math.inf) -> float:
    """The true effect that a two-sided test at 5% finds four times in five."""
    return (critical_value(df) + float(scipy.special.stdtrit(df, POWER))) * se


def sequential_interval(
    estimate: float, se: float, n: int, tuned_n: int, df: float = math.inf
) -> tuple[float, float]:
    """The asymptotic confidence sequence of Waudby-Smith et al. (arXiv 2103.06476).

    It may be read after every observation, and is narrowest near `tuned_n` of them. Its normal
    tail is carried over to Student's t, which widens it while the variance is poorly known.
    """
    log_term = -2 * math.log(ALPHA)
    n_rho2 = n * (log_term + math.log(log_term + 1)) / tuned_n
    z = math.sqrt((1 + 1 / n_rho2) * (math.log1p(n_rho2) + log_term))
    # Past 30 standard errors the tail underflows, and t no longer adds anything that matters.
    multiplier = max(z, float(-scipy.special.stdtrit(df, scipy.special.ndtr(-min(z, 30)))))
    return estimate - multiplier * se, estimate + multiplier * se


def benjamini_hochberg(p_values: Sequence[float] | np.ndarray) -> np.ndarray:
    """Adjusted p-values: calling those under q significant holds the false discovery rate at q."""
    p = np.asarray(p_values, dtype=float)
    descending = np.argsort(-p)
    adjusted = np.empty_like(p)
    adjusted[descending] = np.minimum.accumulate(p[descending] * len(p) / np.arange(len(p), 0, -1))
    return adjusted
