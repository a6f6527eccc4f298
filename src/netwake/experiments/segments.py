"""Segments, and the test of whether an effect differs between them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from netwake.experiments.arms import Arm
from netwake.experiments.compare import Comparison
from netwake.experiments.experiment import Experiment, Metric
from netwake.experiments.lookup import positions_of

MOST_CATEGORIES = 50
MOST_NUMBERS_AS_CATEGORIES = 10
TERCILES = ["low", "middle", "high"]
UNKNOWN, OTHER = "(unknown)", "(other)"


class Segment(NamedTuple):
    name: str
    value: str
    has_member: np.ndarray
    headcount: np.ndarray

    def cut(self, arm: Arm, metric: Metric, whole: Arm) -> Arm:
        """This segment's part of `arm`, which is `whole` after any trimming."""
        absent = metric.unmeasured
        if len(arm.member) < len(whole.member):
            absent = np.concatenate([absent, np.setdiff1d(whole.member, arm.member, True)])
        headcount = self.headcount - arm.design.headcount(absent[self.has_member[absent]])
        return arm.within(self.has_member[arm.member], headcount)


def find_segments(experiment: Experiment, traits: pa.Table) -> list[list[Segment]]:
    """For each segment_name in `traits`, its segments that have members."""
    families = []
    for name in sorted(pc.unique(traits["segment_name"]).to_pylist()):
        rows = traits.filter(pc.field("segment_name") == name)
        member = experiment.positions.of(rows["member_id"])
        rows, member = rows.filter(member >= 0), member[member >= 0]
        size = experiment.members.num_rows
        distinct = len(pc.unique(rows["number_value"]).drop_null())
        if rows["text_value"].null_count < len(rows) and distinct <= MOST_NUMBERS_AS_CATEGORIES:
            labels, codes = _categories(rows["text_value"])
            level = np.full(size, len(labels) - 1)
            level[member] = codes
        else:
            numbers = np.full(size, 0.0 if pc.any(rows["is_zero_if_absent"]).as_py() else np.nan)
            numbers[member] = rows["number_value"].to_numpy()
            labels, level = [*TERCILES, UNKNOWN], terciles(numbers)
        masks = [(label, level == labels.index(label)) for label in dict.fromkeys(labels)]
        families.append(
            [
                Segment(name, label, mask, experiment.design.headcount(mask))
                for label, mask in masks
                if mask.any()
            ]
        )
    return families


def terciles(numbers: np.ndarray) -> np.ndarray:
    """0, 1 or 2, and 3 for NaN. Equal values stay together, where their middle rank falls.

    The least value is always low and the greatest high, however many members share it.
    """
    is_known = ~np.isnan(numbers)
    level = np.full(len(numbers), 3)
    _, inverse, counts = np.unique(numbers[is_known], return_inverse=True, return_counts=True)
    twice_middle_rank = 2 * counts.cumsum() - counts
    by_value = 3 * twice_middle_rank // max(2 * len(inverse), 1)
    by_value[-1:], by_value[:1] = 2, 0
    level[is_known] = by_value[inverse]
    return level


def _categories(texts: pa.ChunkedArray) -> tuple[list[str], np.ndarray]:
    """The commonest values, then OTHER and UNKNOWN; and each row's place among them."""
    counts = pa.Table.from_struct_array(pc.value_counts(texts.drop_null()))
    ranked = counts.sort_by([("counts", "descending"), ("values", "ascending")])["values"]
    kept = [v for v in ranked[:MOST_CATEGORIES].to_pylist() if v not in (OTHER, UNKNOWN)]
    labels = [*kept, OTHER, UNKNOWN]
    codes = positions_of(texts.fill_null(UNKNOWN), pa.array(labels))
    return labels, np.where(codes < 0, len(kept), codes)


class Heterogeneity(NamedTuple):
    statistic: float | None = None
    p_value: float | None = None


def heterogeneity(comparisons: Sequence[Comparison], *, relative: bool) -> Heterogeneity:
    """Tests that the effect, or the log of the ratio of means, is the same in every segment.

    It is Welch's (1951) analysis of variance, or Hotelling's T² where segments share clusters.
    """
    tested = [
        c
        for c in comparisons
        if c.se and (not relative or min(c.control_mean or 0, c.treatment_mean or 0) > 0)
    ]
    k = len(tested)
    if k < 2:
        return Heterogeneity()
    means = np.array([[c.control_mean, c.treatment_mean] for c in tested])
    variances = np.array([[c.control_variance, c.treatment_variance] for c in tested])
    if relative:
        means, variances = np.log(means), variances / means / means
    estimates, se = means[:, 1] - means[:, 0], np.sqrt(variances.sum(axis=1))
    dfs = np.array([c.welch_df for c in tested])

    is_clustered = tested[0].cluster_errors is not None
    correlation = np.corrcoef([c.cluster_errors for c in tested]) if is_clustered else np.eye(k)
    if not (np.isfinite([estimates / se, 1 / se]).all() and np.isfinite(correlation).all()):
        return Heterogeneity()
    precision, unit = np.linalg.pinv(correlation, hermitian=True), se.min() / se
    common = (unit @ precision @ (estimates / se)) / (unit @ precision @ unit)
    deviations = estimates / se - common * unit
    f = float(deviations @ precision @ deviations) / (k - 1)
    if is_clustered:
        df = dfs.min() - k + 2
        f *= df / dfs.min()
    else:
        spread = ((1 - unit**2 / (unit**2).sum()) ** 2 / dfs).sum() / (k * k - 1)
        f, df = f / (1 + 2 * (k - 2) * spread), 1 / (3 * spread)
    if df < 1:
        return Heterogeneity()
    return Heterogeneity(f, float(scipy.special.fdtrc(k - 1, df, max(f, 0.0))))
