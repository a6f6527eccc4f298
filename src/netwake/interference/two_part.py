"""The test of Saveski et al. (2017): without interference, both ways of randomizing agree."""

from __future__ import annotations

import math

import numpy as np

from netwake.core import intervals
from netwake.experiments.arms import Arm
from netwake.experiments.compare import Comparison, compare
from netwake.experiments.experiment import Row


def two_part_row(control: Arm, treatment: Arm, has_cluster: np.ndarray) -> Row:
    """The effect among the members with a cluster, against that among those without."""
    whole, single = (
        [_part(arm, is_in) for arm in (control, treatment)] for is_in in (has_cluster, ~has_cluster)
    )
    by_cluster, by_member = compare(*whole), compare(*single)
    row: Row = {
        "clusters": sum(arm.units for arm in whole),
        "cluster_members": sum(arm.size for arm in whole),
        "members": sum(arm.size for arm in single),
        "cluster_effect": by_cluster.effect,
        "cluster_effect_se": by_cluster.se,
        "member_effect": by_member.effect,
        "member_effect_se": by_member.se,
    }
    if by_cluster.effect is not None and by_member.effect is not None:
        row["effect"] = by_cluster.effect - by_member.effect
    if by_cluster.se is None:
        return row | {"status": by_cluster.status}
    if by_member.se is None:
        return row | {"status": by_member.status.replace("too_few_clusters", "too_few_members")}
    variances = [
        by_cluster.se**2 + _effect_spread(by_cluster, *whole) / row["members"],
        by_member.se**2,
    ]
    se = math.sqrt(sum(variances))
    df = intervals.satterthwaite_df(variances, [by_cluster.df, by_member.df])
    lower, upper = intervals.interval(row["effect"], se, df)
    return row | {
        "effect_se": se,
        "effect_ci_lower": lower,
        "effect_ci_upper": upper,
        "p_value": intervals.two_sided_p(row["effect"] / se, df),
        "status": "ok",
    }


def _part(arm: Arm, is_in: np.ndarray) -> Arm:
    is_cell_in = arm.design.headcount(is_in) > 0
    return arm.within(is_in[arm.member], arm.headcount * is_cell_in)


def _effect_spread(comparison: Comparison, control: Arm, treatment: Arm) -> float:
    """How much the effect itself varies between clusters, as a variance per member.

    Clusters were drawn for the member part too, which its own variance does not know. An effect
    that differs by cluster shows as a difference between the arms' spreads.
    """
    return abs(
        comparison.treatment_variance * treatment.size - comparison.control_variance * control.size
    )
