"""How a variant changes the Atkinson index of its own members."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netwake.core.intervals import interval, satterthwaite_df, two_sided_p
from netwake.experiments.arms import Arm
from netwake.experiments.caps import find_cap
from netwake.experiments.compare import NO_SPREAD, compare, why_untestable
from netwake.experiments.experiment import Experiment, Metric, Row, Settings
from netwake.inequality.atkinson import Atkinson, lorenz, power, top_share, why_undefined

FEWEST_NONZERO = 2
LORENZ_POINTS = np.array([*(np.arange(0, 20) / 20), 0.99, 0.999, 1])


class Group(NamedTuple):
    """An arm at one ε."""

    arm: Arm
    powers: np.ndarray
    atkinson: Atkinson

    @classmethod
    def of(cls, arm: Arm, epsilon: float) -> Group:
        powers = power(arm.value, epsilon)
        means = arm.sums["value"] / arm.size, powers.sum() / arm.size
        return cls(arm, powers, Atkinson(epsilon, *means))

    def influence(self, on: Atkinson) -> np.ndarray:
        return on.influence(self.arm.value, self.powers)


def nonzero(arm: Arm) -> Arm:
    """The arm's values alone, with no zero listed."""
    arm = replace(arm, terms={"value": arm.value})
    return arm if arm.value.all() else arm.within(arm.value != 0, arm.headcount)


def typical_value(arm: Arm) -> float:
    """The geometric mean of the positive values."""
    positive = arm.value if arm.value.min(initial=1) > 0 else arm.value[arm.value > 0]
    return float(np.exp(np.log(positive).mean())) if len(positive) else 1.0


def rescaled(arms: Sequence[Arm], quantile: float) -> dict[str, list[Arm]]:
    """By estimator, each arm in units of its typical value: a uniform lift then changes nothing."""
    raw = [arm.with_terms(value=arm.value / typical_value(arm)) for arm in arms]
    everyone = np.concatenate([arm.value for arm in raw])
    cap = find_cap(everyone, sum(arm.size for arm in raw), quantile) or math.inf
    return {"raw": raw, "winsorized": [a.with_terms(value=np.minimum(a.value, cap)) for a in raw]}


def mean_variance(arm: Arm, influence: np.ndarray) -> float:
    """The variance of the arm's mean influence: var_pop(f) / n, or its cluster-robust form."""
    mean = influence.sum() / arm.size
    variance = arm.totals(influence - mean, -mean).sum_of_squares() / arm.size**2
    return variance * arm.units / (arm.units - 1) if arm.design.is_clustered else variance


def impact(control: Arm, treatment: Arm, epsilon: float) -> Row:
    """Indices are in the columns of means, and the impact in those of the effect."""
    arms = (control, treatment)
    if not (control.size and treatment.size):
        return {"status": "empty_arm"}
    for arm in arms:
        if status := why_undefined(arm.value, arm.size, epsilon):
            return {"status": status}
    groups = [Group.of(arm, epsilon) for arm in arms]
    before, after = (group.atkinson.index for group in groups)
    row: Row = {"control_mean": before, "treatment_mean": after, "effect": after - before}
    if status := why_untestable(*arms):
        return row | {"status": status}
    if all(np.ptp(arm.value) <= NO_SPREAD * arm.value[0] for arm in arms):
        return row | {"status": "binary_metric" if any(a.zeros for a in arms) else "no_variance"}
    # Judged by the expected number, since a rule on the observed one would keep the lucky draws.
    nonzero_share = sum(len(arm.value) for arm in arms) / sum(arm.size for arm in arms)
    if nonzero_share * min(arm.size for arm in arms) < FEWEST_NONZERO:
        return row | {"status": "too_rare"}

    variances = [mean_variance(group.arm, group.influence(group.atkinson)) for group in groups]
    p_value = _score_test(*groups)
    if p_value is None or not sum(variances):
        return row | {"status": "no_variance"}
    se = math.sqrt(sum(variances))
    lower, upper = interval(after - before, se, interval_df(arms, variances))
    bounds = {"effect_ci_lower": lower, "effect_ci_upper": upper}
    return row | bounds | {"effect_se": se, "p_value": p_value, "status": "ok"}


def interval_df(arms: Sequence[Arm], variances: Sequence[float]) -> float:
    if not arms[0].design.is_clustered:
        return math.inf
    return satterthwaite_df(variances, [arm.df for arm in arms])


def _score_test(control: Group, treatment: Group) -> float | None:
    """Compares the arms' mean influence on the index of both together."""
    groups = (control, treatment)
    n_c, n_t = control.arm.size, treatment.arm.size
    pooled = control.atkinson.mixed(treatment.atkinson, n_c / (n_c + n_t))
    scores = [group.arm.with_terms(value=group.influence(pooled)) for group in groups]
    if control.arm.design.is_clustered:
        return compare(scores[0], scores[1], always_pool=True).p_value
    sum_c, sum_t = (arm.sums["value"] for arm in scores)
    mean = (sum_c + sum_t) / (n_c + n_t)
    squares = sum(arm.totals(arm.value - mean, -mean).sum_of_squares() for arm in scores)
    se = math.sqrt(squares / (n_c * n_t))
    return two_sided_p((sum_t / n_t - sum_c / n_c) / se) if se else None


def why_no_index(experiment: Experiment, metric: Metric) -> str | None:
    if experiment.control is None:
        return "control_unknown"
    if metric.status != "ok":
        return metric.status
    return "ratio_metric" if metric.is_ratio else None


def impact_rows(
    experiment: Experiment,
    metric: Metric,
    settings: Settings,
    estimators: Sequence[str] = ("raw", "winsorized"),
) -> Iterator[Row]:
    status = why_no_index(experiment, metric)
    control = experiment.control or 0
    by_estimator = rescaled([nonzero(arm) for arm in metric.arms], settings.winsorize_at)
    for estimator in estimators:
        arms = by_estimator[estimator]
        tops = [
            top_share(arm.value, arm.size) if not status and _has_shares(arm) else None
            for arm in arms
        ]
        for number in experiment.treatments:
            for epsilon in settings.epsilons:
                row = {"status": status} if status else impact(arms[control], arms[number], epsilon)
                yield row | {
                    "variant": experiment.variants[number],
                    "estimator": estimator,
                    "epsilon": epsilon,
                    "is_primary": estimator == "winsorized",
                    "control_top_share": tops[control],
                    "treatment_top_share": tops[number],
                }


def lorenz_rows(experiment: Experiment, metric: Metric) -> Iterator[Row]:
    for variant, arm in zip(experiment.variants, map(nonzero, metric.arms), strict=True):
        if not metric.is_ratio and _has_shares(arm):
            shares = lorenz(arm.value, arm.size, LORENZ_POINTS)
            for point, share in zip(LORENZ_POINTS, shares, strict=True):
                yield {"variant": variant, "population_share": point, "value": share}


def _has_shares(arm: Arm) -> bool:
    return not why_undefined(arm.value, arm.size, epsilon=0)
