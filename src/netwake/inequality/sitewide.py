"""How the whole site's index would change if a variant were given to all of its experiment."""

import math
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from netwake.core.intervals import interval
from netwake.experiments.arms import Arm, Design
from netwake.experiments.compare import why_untestable
from netwake.experiments.experiment import LARGEST_VALUE, Experiment, Metric, Row, Settings
from netwake.experiments.readout import to_table
from netwake.inequality.atkinson import why_undefined
from netwake.inequality.impacts import (
    Group,
    interval_df,
    mean_variance,
    nonzero,
    rescaled,
    typical_value,
    why_no_index,
)

SCHEMA = pa.schema(
    dict.fromkeys(["experiment_id", "variant", "metric", "estimator", "status"], pa.string())
    | dict.fromkeys(["epsilon", "impact", "ci_lower", "ci_upper", "site_share"], pa.float64())
)


def sitewide_impact(control: Arm, treatment: Arm, others: Arm, share: float, epsilon: float) -> Row:
    """`others` are outside the experiment, which holds `share` of the site."""
    if not (control.size and treatment.size):
        return {"status": "empty_arm"}
    for arm in (control, treatment):
        values = np.concatenate([arm.value, others.value])
        if status := why_undefined(values, arm.size + others.size, epsilon):
            return {"status": status}
    groups = [Group.of(arm, epsilon) for arm in (control, treatment)]
    outside = Group.of(others, epsilon) if others.size else groups[0]
    before, after = (group.atkinson.mixed(outside.atkinson, share) for group in groups)
    row: Row = {"impact": after.index - before.index}
    if status := why_untestable(control, treatment):
        return row | {"status": status}
    variances = [
        share**2 * mean_variance(group.arm, group.influence(site))
        for group, site in zip(groups, (before, after), strict=True)
    ]
    if not sum(variances):
        return row | {"status": "no_variance"}
    df = interval_df((control, treatment), variances)
    if others.size:
        # They are in both worlds, so only the difference in their influence is uncertain.
        difference = outside.influence(after) - outside.influence(before)
        variances.append((1 - share) ** 2 * mean_variance(others, difference))
    lower, upper = interval(row["impact"], math.sqrt(sum(variances)), df)
    return row | {"ci_lower": lower, "ci_upper": upper, "status": "ok"}


def sitewide_impacts(
    arms: pa.Table,
    members: pa.Table,
    series: pa.Table,
    own_outcomes: pa.Table,
    shared_outcomes: pa.Table,
    activity: pa.Table,
    late_joiners: pa.Table,
    *,
    settings: Settings,
) -> pa.Table:
    """`members` have no window of their own, so all count from the experiment's start."""
    experiment = Experiment(arms, members, series, own_outcomes, shared_outcomes, activity)
    site = _Site(experiment, late_joiners["member_id"])
    with np.errstate(all="ignore"):
        rows = [
            row | {"experiment_id": experiment.id, "metric": metric.name}
            for metric in experiment.metrics()
            for row in _metric_rows(site, metric, settings)
        ]
    return to_table(rows, SCHEMA)


def _metric_rows(site: _Site, metric: Metric, settings: Settings) -> Iterator[Row]:
    experiment = site.experiment
    members, others = site.arms(metric), site.others(metric)
    status = why_no_index(experiment, metric)
    definition = metric.definition
    if others.size and definition["outcome"] is not None and not definition["is_shared"]:
        status = status or "others_not_measured"
    if np.abs(others.value).max(initial=0) > LARGEST_VALUE:
        status = status or "too_large"
    inside = sum(arm.size for arm in members)
    share = inside / max(inside + others.size, 1)

    # The cap is taken as for the impact; but here a uniform lift does matter, so scale returns.
    groups = [*map(nonzero, members), nonzero(others)]
    scales = [typical_value(arm) for arm in groups]
    for estimator, scaled in rescaled(groups, settings.winsorize_at).items():
        *arms, outside = (
            arm.with_terms(value=arm.value * scale)
            for arm, scale in zip(scaled, scales, strict=True)
        )
        for number in experiment.treatments:
            for epsilon in settings.epsilons:
                row: Row = {"status": status}
                if status is None and experiment.control is not None:
                    control, treatment = arms[experiment.control], arms[number]
                    row = sitewide_impact(control, treatment, outside, share, epsilon)
                    row["site_share"] = share
                variant = experiment.variants[number]
                yield row | {"variant": variant, "estimator": estimator, "epsilon": epsilon}


class _Site:
    """An experiment and everyone outside it. Those who joined after it have no dated metrics."""

    def __init__(self, experiment: Experiment, late_ids: pa.ChunkedArray) -> None:
        self.experiment, self._late_ids = experiment, late_ids
        late = experiment.positions.of(late_ids)
        self._late, self._late_outside = late[late >= 0], int((late < 0).sum())

    def arms(self, metric: Metric) -> list[Arm]:
        if metric.definition["outcome"] is not None or not len(self._late):
            return metric.arms
        late = self.experiment.design.headcount(np.setdiff1d(self._late, metric.unmeasured))
        return [
            arm.within(~np.isin(arm.member, self._late), arm.headcount - late)
            for arm in metric.arms
        ]

    def others(self, metric: Metric) -> Arm:
        """The measured members outside the experiment."""
        experiment, series = self.experiment, metric.definition
        size = experiment.arms[0]["site_members"] - experiment.members.num_rows
        table, members = experiment.joined(series)
        is_outside, key = members < 0, series["series"]
        if series["outcome"] is None:
            is_outside &= table.members(self._late_ids) < 0
            size, key = size - self._late_outside, series["stream"]
        values = np.empty(0)
        if size and (series["outcome"] is None or series["is_shared"]):
            period = experiment.windows.started_at, experiment.windows.ended_at
            rows = table.rows(key, np.arange(len(members)), *period)
            values = np.bincount(rows.member, rows.value, len(members))[is_outside].astype(float)
        is_measured = ~np.isnan(values)
        member = np.arange(is_measured.sum())
        design = Design.of(np.zeros_like(member), arms=1)
        headcount = np.array([size - (~is_measured).sum()])
        return Arm(design, headcount, member, {"value": values[is_measured]})
