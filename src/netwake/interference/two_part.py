"""The test of Saveski et al. (2017): without interference, both ways of randomizing agree."""

import math

import numpy as np

from netwake.core import intervals
from netwake.experiments.arms import Arm, Totals
from netwake.experiments.compare import Comparison, compare, member_residuals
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
    own = [_own_variance(arm) for arm in whole]
    member_variances = _variances(by_member, [_own_variance(arm) for arm in single])
    row["cluster_effect_se"] = math.sqrt(sum(_variances(by_cluster, own)))
    row["member_effect_se"] = math.sqrt(sum(member_variances))
    # A cluster arm that drew none of a skewed metric's heavy clusters looks too precise. Under the
    # null its members vary as much as the same variant's in the other part, which drew more.
    own = [v * _spread_ratio(*arms) for v, *arms in zip(own, whole, single, strict=True)]
    cluster_variances = _variances(by_cluster, own)
    # Clusters were drawn for the member part too, which its own variance does not know. An effect
    # that differs by cluster shows as a difference between the spreads of the cluster arms.
    spreads = [variance * arm.size for variance, arm in zip(own, whole, strict=True)]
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


def _spread_ratio(arm: Arm, other: Arm) -> float:
    """The variance among the other arm's members over that among this arm's, and at least 1."""
    own, others = (
        Totals(*member_residuals(each, [each], 0.0), each.zeros).sum_of_squares()
        * (each.size / each.sums["denominator"] / each.sums["denominator"])
        for each in (arm, other)
    )
    return others / own if 0 < own < others else 1.0


def _variances(comparison: Comparison, own: list[float]) -> list[float]:
    """Pooling guards against skew, but presumes no effect, and this null allows a direct one."""
    return max(own, [comparison.control_variance, comparison.treatment_variance], key=sum)
