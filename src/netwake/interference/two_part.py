"""The test of Saveski et al. (2017): without interference, both ways of randomizing agree."""

from __future__ import annotations

import math

import numpy as np

from netwake.core import intervals
from netwake.experiments.arms import Arm
from netwake.experiments.compare import Comparison, compare
from netwake.experiments.experiment import Row

MIN_CLUSTERS = 10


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
        "member_effect": by_member.effect,
    }
    if by_cluster.effect is not None and by_member.effect is not None:
        row["effect"] = by_cluster.effect - by_member.effect
    if by_cluster.se is None:
        return row | {"status": by_cluster.status}
    if by_member.se is None:
        return row | {"status": by_member.status.replace("too_few_clusters", "too_few_members")}
    cluster_variances, member_variances = (
        _variances(by_cluster, whole),
        _variances(by_member, single),
    )
    row["cluster_effect_se"] = math.sqrt(sum(cluster_variances))
    row["member_effect_se"] = math.sqrt(sum(member_variances))
    # Clusters were drawn for the member part too, which its own variance does not know. An effect
    # that differs by cluster shows as a difference between the spreads of the cluster arms.
    spreads = [_own_variance(arm) * arm.size for arm in whole]
    cluster_variances[int(spreads[1] > spreads[0])] += abs(spreads[1] - spreads[0]) / row["members"]
    variances = cluster_variances + member_variances
    se = math.sqrt(sum(variances))
    df = intervals.satterthwaite_df(variances, [arm.df for arm in whole + single])
    lower, upper = intervals.interval(row["effect"], se, df)
    return row | {
        "effect_se": se,
        "effect_ci_lower": lower,
        "effect_ci_upper": upper,
        "p_value": intervals.two_sided_p(row["effect"] / se, df),
        "status": "ok" if min(arm.df for arm in whole) + 1 >= MIN_CLUSTERS else "few_clusters",
    }


def _part(arm: Arm, is_in: np.ndarray) -> Arm:
    is_cell_in = arm.design.headcount(is_in) > 0
    return arm.within(is_in[arm.member], arm.headcount * is_cell_in)


def _own_variance(arm: Arm) -> float:
    """The variance of an arm's mean, from that arm alone."""
    return compare(arm, arm).control_variance


def _variances(comparison: Comparison, arms: list[Arm]) -> list[float]:
    """Pooling guards against skew, but presumes no effect, and this null allows a direct one."""
    own = [_own_variance(arm) for arm in arms]
    return max(own, [comparison.control_variance, comparison.treatment_variance], key=sum)
