"""The test of one arm against the control.

Every mean is a ratio of sums, whose plain case has the members as its denominator. Its variance is
the delta method's, from each unit's total residual. With members as units and no denominator, that
is Welch's test exactly.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from netwake.core.intervals import satterthwaite_df, two_sided_p
from netwake.experiments.arms import Arm, Totals

SKEW_LIMIT = 0.2
# A spread this small, relative to the values, is rounding error.
NO_SPREAD = 1e-12


@dataclass(frozen=True)
class Comparison:
    """Means, and the variances of those means. What `status` rules out is None."""

    status: str
    control_mean: float | None = None
    treatment_mean: float | None = None
    control_variance: float = 0.0
    treatment_variance: float = 0.0
    df: float = math.inf
    # These two differ from se and df where the variance is pooled.
    welch_se: float = 0.0
    welch_df: float = math.inf
    theta: float = 0.0  # CUPED's slope
    # Each cluster's share of the effect's error, for tests across segments that share clusters.
    cluster_errors: np.ndarray | None = None

    @property
    def effect(self) -> float | None:
        if self.control_mean is None or self.treatment_mean is None:
            return None
        return self.treatment_mean - self.control_mean

    @property
    def se(self) -> float | None:
        return math.sqrt(self.control_variance + self.treatment_variance) or None

    @property
    def p_value(self) -> float | None:
        if self.effect is None or self.se is None:
            return None
        return two_sided_p(self.effect / self.se, self.df)


def compare(
    control: Arm, treatment: Arm, *, cuped: bool = False, always_pool: bool = False
) -> Comparison:
    arms = (control, treatment)
    means = [mean_of([arm]) for arm in arms]
    if means[0] is None or means[1] is None:
        status = "zero_denominator" if control.size and treatment.size else "empty_arm"
        return Comparison(status, means[0], means[1])
    raw_means = (means[0], means[1])
    theta = _cuped_theta(arms) if cuped else 0.0
    control_mean, treatment_mean = (
        mean - (theta and theta * (_ratio([arm], "pre_") - _ratio(arms, "pre_")))
        for arm, mean in zip(arms, raw_means, strict=True)
    )
    if obstacle := why_untestable(control, treatment):
        return Comparison(obstacle, control_mean, treatment_mean)

    residuals = [arm.totals(*member_residuals(arm, [arm], theta)) for arm in arms]
    squares = [totals.sum_of_squares() for totals in residuals]
    if all(
        math.sqrt(square * arm.units) <= NO_SPREAD * abs(arm.sums["value"])
        for arm, square in zip(arms, squares, strict=True)
    ):
        return Comparison("no_variance", control_mean, treatment_mean)

    weights = [arm.sums["denominator"] for arm in arms]
    scales = [arm.units / weight / weight for arm, weight in zip(arms, weights, strict=True)]
    welch = [s * k / (arm.units - 1) for s, k, arm in zip(squares, scales, arms, strict=True)]
    pooled = [sum(squares) * k / (control.units + treatment.units - 2) for k in scales]
    if not (sum(welch) and sum(pooled)):
        return Comparison("no_variance", control_mean, treatment_mean)
    is_pooled = always_pool or _is_skewed(arms, theta)
    variances = pooled if is_pooled else welch
    dfs = [arm.df for arm in arms]
    welch_df = satterthwaite_df(variances, dfs)
    errors = None
    if control.design.is_clustered:
        errors = residuals[1].listed / weights[1] - residuals[0].listed / weights[0]
    return Comparison(
        "skewed" if is_pooled else "ok",
        control_mean,
        treatment_mean,
        variances[0],
        variances[1],
        sum(dfs) if is_pooled else welch_df,
        math.sqrt(sum(welch)),
        welch_df,
        theta,
        errors,
    )


def why_untestable(control: Arm, treatment: Arm) -> str | None:
    """The status of a design that leaves nothing to estimate a variance from."""
    if control.design.has_split_cluster:
        return "split_cluster"
    if min(control.units, treatment.units) < 2:
        return "too_few_clusters" if control.design.is_clustered else "too_few_members"
    return None


def mean_of(arms: Sequence[Arm]) -> float | None:
    return _ratio(arms) if _sum(arms, "denominator") else None


def _sum(arms: Sequence[Arm], term: str) -> float:
    return sum(arm.sums[term] for arm in arms)


def _ratio(arms: Sequence[Arm], prefix: str = "") -> float:
    return _sum(arms, prefix + "value") / (_sum(arms, prefix + "denominator") or math.inf)


def _deviations(arm: Arm, about: Sequence[Arm], prefix: str = "") -> tuple[np.ndarray, float]:
    """value − mean · denominator, for the listed members and for the rest."""
    ratio = _ratio(about, prefix)
    denominator = arm.terms.get(prefix + "denominator")
    if denominator is None:
        return arm.terms[prefix + "value"] - ratio, -ratio
    return arm.terms[prefix + "value"] - ratio * denominator, 0.0


def member_residuals(arm: Arm, about: Sequence[Arm], theta: float) -> tuple[np.ndarray, float]:
    """Deviations from the mean of `about`, less what the earlier value predicts of them."""
    listed, rest = _deviations(arm, about)
    if theta:
        pre_listed, pre_rest = _deviations(arm, about, "pre_")
        slope = theta * _sum(about, "denominator") / _sum(about, "pre_denominator")
        listed, rest = listed - slope * pre_listed, rest - slope * pre_rest
    return listed, rest


def _cuped_theta(arms: Sequence[Arm]) -> float:
    """Deng et al. (2013): cov(value, earlier value) / var(earlier value), over both arms.

    Members are its units even with clusters, since a slope fitted to a few clusters overfits.
    """
    if "pre_value" not in arms[0].terms or not all(arm.sums["pre_denominator"] for arm in arms):
        return 0.0
    covariance = variance = 0.0
    for arm in arms:
        (y, y_rest), (x, x_rest) = _deviations(arm, arms), _deviations(arm, arms, "pre_")
        covariance += float(np.einsum("i,i", x, y)) + arm.zeros * x_rest * y_rest
        variance += Totals(x, x_rest, arm.zeros).sum_of_squares()
    size, weight = sum(arm.size for arm in arms), _sum(arms, "denominator")
    if not weight or math.sqrt(variance * size) <= NO_SPREAD * abs(_sum(arms, "pre_value")):
        return 0.0
    return covariance / variance * _sum(arms, "pre_denominator") / weight


def _is_skewed(arms: Sequence[Arm], theta: float) -> bool:
    """Whether the difference in means is too skewed for Welch's test to hold its level."""
    n_c, n_t = (arm.units for arm in arms)
    n = n_c + n_t
    imbalance = abs(n_c - n_t) / math.sqrt(n_c * n_t * n)
    # No n numbers have a skewness over √n.
    if imbalance * math.sqrt(n) <= SKEW_LIMIT or not _sum(arms, "denominator"):
        return False
    residuals = [arm.totals(*member_residuals(arm, arms, theta)) for arm in arms]
    variance = sum(totals.sum_of_squares() for totals in residuals) / n
    third_moment = sum(totals.sum_of_cubes() for totals in residuals) / n
    return abs(third_moment) * imbalance > SKEW_LIMIT * variance * math.sqrt(variance)
