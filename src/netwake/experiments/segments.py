"""Segments, and the test of whether an effect differs between them."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from netwake.experiments.arms import Arm, Design
from netwake.experiments.compare import Comparison
from netwake.experiments.experiment import Experiment, Metric
from netwake.experiments.lookup import positions_of
from netwake.experiments.series import LOOK_BACK, NEVER

MOST_CATEGORIES = 50
MOST_NUMBERS_AS_CATEGORIES = 10
TERCILES = ["low", "middle", "high"]
SESSIONS = 0  # the stream
UNKNOWN, OTHER = "(unknown)", "(other)"


class Family(NamedTuple):
    """The segments of one segment_name that have members."""

    name: str
    values: list[str]
    level: np.ndarray  # by member, a place in `values`
    headcounts: np.ndarray  # by segment and cell

    @classmethod
    def of(cls, name: str, labels: list[str], level: np.ndarray, design: Design) -> Family:
        is_used = np.bincount(level, minlength=len(labels)) > 0
        values = list(compress(labels, is_used))
        level = (is_used.cumsum() - 1).astype(np.int8)[level]
        return cls(name, values, level, design.headcounts(slice(None), level, len(values)))

    def cut(self, metric: Metric) -> list[list[Arm]]:
        """Each segment's arms."""
        design, count = metric.arms[0].design, len(self.values)
        headcounts = self.headcounts - design.headcounts(metric.unmeasured, self.level, count)
        parts = [arm.grouped(self.level.take(arm.member), headcounts) for arm in metric.arms]
        return [list(arms) for arms in zip(*parts, strict=True)]


def find_segments(experiment: Experiment, traits: pa.Table) -> list[Family]:
    """Engagement, and each segment_name in `traits`."""
    size, levels = experiment.members.num_rows, {}
    start = experiment.windows.started_at
    if start > -NEVER:
        activity, members = experiment.joined({"outcome": None})
        member = activity.rows(SESSIONS, members, start - LOOK_BACK, start).member
        if (sessions := np.bincount(member + 1, minlength=size + 1)[1:]).any():
            levels["engagement"] = TERCILES, terciles(sessions)
    for name in pc.unique(traits["segment_name"]).to_pylist():
        rows = traits.filter(pc.field("segment_name") == name)
        member = experiment.positions.of(rows["member_id"])
        rows, member = rows.filter(member >= 0), member[member >= 0]
        distinct = len(pc.unique(rows["number_value"]).drop_null())
        if rows["text_value"].null_count < len(rows) and distinct <= MOST_NUMBERS_AS_CATEGORIES:
            labels, codes = _categories(rows["text_value"])
            level = np.full(size, len(labels) - 1)
            level[member] = codes
            levels[name] = labels, level
        elif len(rows):
            numbers = np.full(size, 0.0 if pc.any(rows["is_zero_if_absent"]).as_py() else np.nan)
            numbers[member] = rows["number_value"].to_numpy()
            levels[name] = [*TERCILES, UNKNOWN], terciles(numbers)
    return [Family.of(name, *levels[name], experiment.design) for name in sorted(levels)]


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
