"""Whether the split between arms is the one that was planned."""

import numpy as np
import scipy

from netwake.experiments.experiment import MOST_VARIANTS, Experiment, Row

MISMATCH_P_VALUE = 0.001


def health_row(experiment: Experiment, is_too_big: bool) -> Row:
    design, arms = experiment.design, experiment.arms
    units = np.bincount(design.cell_arm, minlength=len(arms))
    if not design.is_clustered:
        units = design.everyone
    shares = np.array([arm["expected_share"] or 0.0 for arm in arms])
    is_assumed = not shares.any()
    p_value = None
    if not design.has_split_cluster:
        p_value = split_p_value(units, np.ones(len(arms)) if is_assumed else shares)
    problems = {
        "no_members": not units.any(),
        "too_many_variants": len(arms) > MOST_VARIANTS,
        "too_many_results": is_too_big,
        "control_unknown": experiment.control is None,
        "single_variant": len(arms) < 2,
        "empty_arm": bool(((units == 0) & (is_assumed | (shares > 0))).any()),
        "split_cluster": design.has_split_cluster,
        "too_few_clusters": design.is_clustered and bool((units == 1).any()),
        "split_mismatch": p_value is not None and p_value < MISMATCH_P_VALUE,
    }
    return {
        "members": experiment.members.num_rows,
        "members_in_several_variants": experiment.members_in_several_variants,
        "units": int(units.sum()),
        "is_clustered": design.is_clustered,
        "srm_p_value": p_value,
        "is_split_assumed": is_assumed,
        "status": next((name for name, applies in problems.items() if applies), "ok"),
    }


def split_p_value(units: np.ndarray, shares: np.ndarray) -> float | None:
    """Pearson's chi-squared test of the units in each arm against their planned shares."""
    is_planned = shares > 0
    if units[~is_planned].any():
        return 0.0
    if is_planned.sum() < 2 or not units.any():
        return None
    weights = shares[is_planned] / shares.max()
    expected = units.sum() * weights / weights.sum()
    statistic = ((units[is_planned] - expected) ** 2 / expected).sum()
    return float(scipy.special.chdtrc(len(expected) - 1, statistic))
