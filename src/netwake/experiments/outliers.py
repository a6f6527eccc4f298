"""Members whose removal changes an effect by a tenth (Hansen, Madow and Tepping, 1983)."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from netwake.experiments.arms import Arm
from netwake.experiments.compare import Comparison, compare, member_residuals
from netwake.experiments.experiment import Experiment, Metric, Row

RELATIVE_CHANGE = 0.1
MOST_LISTED = 5
# Any member moves an effect near zero by a tenth, so a flag also needs this many standard errors.
CHANGE_IN_SE = 0.25


def mean_changes(arm: Arm, theta: float = 0.0) -> tuple[np.ndarray, float]:
    """How the arm's mean moves without each listed member, and without one of the others."""
    if arm.size < 2:
        return np.zeros(len(arm.member)), 0.0
    listed, rest = member_residuals(arm, [arm], theta)
    remaining = arm.sums["denominator"] - arm.terms.get("denominator", 1)
    changes = listed / np.where(remaining == 0, np.inf, -remaining)
    return changes, -rest / (arm.size - 1) if arm.zeros else 0.0


def is_outlier_sensitive(control: Arm, treatment: Arm, comparison: Comparison) -> bool | None:
    if comparison.effect is None or comparison.se is None:
        return None
    largest = max(
        max(listed.max(initial=0), -listed.min(initial=0), abs(rest))
        for listed, rest in (mean_changes(arm, comparison.theta) for arm in (control, treatment))
    )
    return bool(
        largest >= max(RELATIVE_CHANGE * abs(comparison.effect), CHANGE_IN_SE * comparison.se)
    )


def outlier_rows(experiment: Experiment, metric: Metric) -> Iterator[Row]:
    """The few members who move each raw effect most."""
    if experiment.control is None or metric.status != "ok":
        return
    for treated in experiment.treatments:
        comparison = compare(metric.arms[experiment.control], metric.arms[treated])
        effect, se = comparison.effect, comparison.se
        if effect is None or comparison.status == "no_variance":
            continue
        least = max(RELATIVE_CHANGE * abs(effect), np.finfo(float).tiny)
        rows = [
            *_candidates(experiment, metric, experiment.control, -1, least),
            *_candidates(experiment, metric, treated, 1, least),
        ]
        # Rounded, so that rounding error does not decide between equal changes.
        rows.sort(key=lambda row: (-float(f"{abs(row['effect_change']):.9e}"), row["member_id"]))
        for row in rows[:MOST_LISTED]:
            change = row["effect_change"]
            yield row | {
                "variant": experiment.variants[treated],
                "effect": effect,
                "relative_change": change / abs(effect) if effect else None,
                "change_in_se": change / se if se else None,
            }


def _candidates(
    experiment: Experiment, metric: Metric, number: int, sign: int, least: float
) -> Iterator[Row]:
    arm = metric.arms[number]
    changes, rest_change = mean_changes(arm)
    rows = np.flatnonzero(np.abs(changes) >= least)
    if len(rows) >= MOST_LISTED:
        least = np.partition(np.abs(changes[rows]), -MOST_LISTED)[-MOST_LISTED]
        rows = rows[np.abs(changes[rows]) >= least]
    member, value, change = arm.member[rows], arm.value[rows], changes[rows]
    if abs(rest_change) >= least:
        is_zero = experiment.design.arm == number
        is_zero[arm.member] = is_zero[metric.unmeasured] = False
        member = np.concatenate([member, np.flatnonzero(is_zero)])
        value = np.pad(value, (0, arm.zeros))
        change = np.pad(change, (0, arm.zeros), constant_values=rest_change)
    ids = experiment.members["member_id"].take(member)
    by_id = pc.sort_indices(ids).to_numpy()
    for row in by_id[np.argsort(-np.abs(change[by_id]), kind="stable")[:MOST_LISTED]]:
        yield {
            "member_id": ids[row].as_py(),
            "member_variant": experiment.variants[number],
            "value": value[row],
            "effect_change": sign * change[row],
        }
