"""Intervals for the points of a curve, and tests of its trend, from sums that SQL has made.

The member is the unit throughout: one member's sets, and one set's candidates, are not independent.
"""

import numpy as np
import pyarrow as pa
import scipy

from netwake.core.intervals import ALPHA, benjamini_hochberg, interval, two_sided_p

MIN_EFFECTIVE_MEMBERS = 5
# A curve with fewer members than this at a point says little there.
FEW_MEMBERS = 30

TEXT, COUNT, NUMBER = pa.string(), pa.int64(), pa.float64()
_POINT = {"measure": TEXT, "measure_value": NUMBER}
_INTERVAL = {"ci_lower": NUMBER, "ci_upper": NUMBER}
INVITATION_SCHEMA = pa.schema(
    {"source": TEXT, "population": TEXT, "set_size": COUNT, **_POINT}
    | {"sets": COUNT, "members": COUNT, "invitation_rate": NUMBER}
    | {f"invitation_rate_{name}": NUMBER for name in _INTERVAL}
    | {"status": TEXT}
)
ENGAGEMENT_SCHEMA = pa.schema(
    {"degree": COUNT, **_POINT, "min_degree": COUNT, "max_degree": COUNT}
    | {"members": COUNT, "engaged_rate": NUMBER}
    | {f"engaged_rate_{name}": NUMBER for name in _INTERVAL}
    | {"relative_engagement": NUMBER, "status": TEXT}
)
TREND_SCHEMA = pa.schema(
    {"outcome": TEXT, "source": TEXT, "population": TEXT, "size": COUNT, "measure": TEXT}
    | {"members": COUNT}
    | dict.fromkeys(["slope", "slope_se", "slope_ci_lower", "slope_ci_upper"], NUMBER)
    | {"p_value": NUMBER, "adjusted_p_value": NUMBER, "status": TEXT}
)


def wilson_interval(rate: np.ndarray, trials: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    weight = scipy.special.ndtri(ALPHA / 2) ** 2 / trials
    centre, spread = rate + weight / 2, np.sqrt(weight * (rate * (1 - rate) + weight / 4))
    lower, upper = (centre - spread) / (1 + weight), (centre + spread) / (1 + weight)
    return lower.clip(0, rate), upper.clip(rate, 1)


def invitation_rates(points: pa.Table) -> pa.Table:
    """Wilson's interval at the effective sample size of Korn and Graubard (1998)."""
    rate, sets, size, squared_errors, squared_counts = (
        points[name].to_numpy().astype(float)
        for name in ("rate", "observations", "size", "squared_errors", "squared_counts")
    )
    # Kish's effective count of members. It is also the fewest trials that the sets can be worth.
    members = sets**2 / squared_counts
    df = np.maximum(members - 1, 1)
    variance = squared_errors / sets**2 * members / df
    shrinkage = (scipy.special.ndtri(ALPHA / 2) / scipy.special.stdtrit(df, ALPHA / 2)) ** 2
    trials = shrinkage * rate * (1 - rate) / np.maximum(variance, 1e-30)
    trials = np.where(members >= MIN_EFFECTIVE_MEMBERS, trials.clip(members, sets * size), members)
    names = {"size": "set_size", "observations": "sets", "rate": "invitation_rate"}
    return _with_interval(points, trials, "invitation_rate").rename_columns(names)


def engagement(obstacle: pa.Table, points: pa.Table) -> pa.Table:
    """Without a point, the only row holds the obstacle's status."""
    if not points.num_rows:
        return pa.Table.from_pylist(obstacle.to_pylist(), ENGAGEMENT_SCHEMA)
    names = {
        "size": "degree",
        "min_size": "min_degree",
        "max_size": "max_degree",
        "rate": "engaged_rate",
        "relative_rate": "relative_engagement",
    }
    trials = points["members"].to_numpy()
    return _with_interval(points, trials, "engaged_rate").rename_columns(names)


def _with_interval(points: pa.Table, trials: np.ndarray, name: str) -> pa.Table:
    bounds = wilson_interval(points["rate"].to_numpy(), trials)
    for suffix, bound in zip(_INTERVAL, bounds, strict=True):
        points = points.append_column(f"{name}_{suffix}", [bound])
    status = np.select(
        [points["relative_rate"].is_null().to_numpy(), points["members"].to_numpy() < FEW_MEMBERS],
        ["all_zero", "few_members"],
        "ok",
    )
    return points.append_column("status", [status])


def trends(sums: pa.Table) -> pa.Table:
    """One outcome's trend tests, adjusted together: the pooled ones, and those by size."""
    rows = [row | _trend(row) for row in sums.to_pylist()]
    for is_pooled in (True, False):
        family = [row for row in rows if "p_value" in row and (row["size"] is None) == is_pooled]
        adjusted = benjamini_hochberg([row["p_value"] for row in family])
        for row, p_value in zip(family, adjusted, strict=True):
            row["adjusted_p_value"] = p_value
    return pa.Table.from_pylist(rows, TREND_SCHEMA)


def _trend(sums: dict) -> dict:
    """The least-squares slope of y on x within strata; x and y are centred on their stratum.

    Its variance is the larger of two. The sandwich allows for a member's several sets, but is far
    too small where a rare x has met no success; the permutation variance of Mantel's (1963) test
    is right there, and too small where such an x has met one.
    """
    xx = sums["xx"]
    if not xx:
        return {"status": "constant_measure"}
    slope = sums["xy"] / xx
    if not sums["permutation_variance"]:
        return {"slope": 0.0, "status": "constant_outcome"}
    effective_members = xx * xx / sums["xx_xx"]
    if effective_members < MIN_EFFECTIVE_MEMBERS - 1e-9:
        return {"slope": slope, "status": "few_members"}
    sandwich = sums["xy_xy"] - 2 * slope * sums["xy_xx"] + slope * slope * sums["xx_xx"]
    sandwich *= effective_members / (effective_members - 1)
    se = max(sandwich, sums["permutation_variance"]) ** 0.5 / xx
    lower, upper = interval(slope, se, effective_members - 1)
    return {
        "slope": slope,
        "slope_se": se,
        "slope_ci_lower": lower,
        "slope_ci_upper": upper,
        "p_value": two_sided_p(slope / se, effective_members - 1),
        "status": "ok",
    }
