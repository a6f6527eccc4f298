"""The primary effect as it stood at the end of each day."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

import numpy as np
import pyarrow.compute as pc

from netwake.experiments.arms import Arm
from netwake.experiments.caps import prepare
from netwake.experiments.compare import compare
from netwake.experiments.experiment import Experiment, Metric, Row, Settings
from netwake.experiments.lookup import day_numbers
from netwake.experiments.results import effect_columns

MOST_DAYS = 1_000


def daily_rows(experiment: Experiment, metric: Metric, settings: Settings) -> Iterator[Row]:
    """A day uses nothing from later days, so its interval is the one that was on show then."""
    dates = experiment.arms[0]["first_date"], experiment.arms[0]["last_date"]
    if experiment.control is None or metric.status != "ok" or None in dates:
        return
    if not metric.definition["is_dated"]:
        return
    first, last = (np.datetime64(date, "D").astype(int) for date in dates)
    estimator = metric.definition["primary_estimator"]
    days = np.arange(max(first, last - MOST_DAYS + 1), last + 1)
    for day, arms in zip(days, _arms_by_day(experiment, metric, days), strict=False):
        if not any(arm.size for arm in arms):
            continue
        arms, _ = prepare(arms, metric.base_estimator, settings.winsorize_at)
        control = arms[experiment.control]
        for number in experiment.treatments:
            comparison = compare(control, arms[number], cuped=estimator == "cuped")
            yield effect_columns(control, arms[number], comparison, settings) | {
                "variant": experiment.variants[number],
                "estimator": estimator,
                "date": np.datetime64(int(day), "D").item(),
            }


def _arms_by_day(experiment: Experiment, metric: Metric, days: np.ndarray) -> Iterator[list[Arm]]:
    """Running totals. Listed members are ordered by entry, so that each day takes a prefix."""
    if not len(days):
        return
    design = experiment.design
    entered_at = experiment.members["window_start"]
    if wait_days := metric.definition["wait_days"]:
        # A wait that ends at midnight is over by the end of the day before.
        entered_at = pc.add(entered_at, timedelta(days=wait_days, microseconds=-1))
    entry = _places(day_numbers(entered_at), days)
    entry[metric.unmeasured] = len(days)
    entrants = _by_day(entry, len(days))
    is_cuped = metric.definition["primary_estimator"] == "cuped"
    arms = [arm if is_cuped else arm.without_earlier() for arm in metric.arms]

    orders = [np.argsort(entry[arm.member], kind="stable") for arm in arms]
    member = np.concatenate([arm.member[order] for arm, order in zip(arms, orders, strict=True)])
    starts = np.cumsum([0, *(len(arm.member) for arm in arms)])
    listed_by = [np.bincount(entry[arm.member], minlength=len(days)).cumsum() for arm in arms]
    # The last slot takes the rows of members who are not measured, or not in the experiment.
    slot = np.full(len(entry) + 1, len(member))
    slot[member] = np.arange(len(member))

    totals, increments = {}, {}
    for term in arms[0].terms:
        if term.startswith("pre_"):
            totals[term] = np.concatenate(
                [arm.terms[term][order] for arm, order in zip(arms, orders, strict=True)]
            )
            continue
        rows = experiment.rows(metric.series[term])
        totals[term] = np.zeros(len(member) + 1)
        increments[term] = (
            slot[rows.member],
            rows.value,
            _by_day(_places(rows.day, days), len(days)),
        )

    headcount = np.zeros_like(design.everyone)
    for day in range(len(days)):
        headcount += design.headcount(entrants[day])
        for term, (slots, values, by_day) in increments.items():
            np.add.at(totals[term], slots[by_day[day]], values[by_day[day]])
        spans = [slice(s, s + listed[day]) for s, listed in zip(starts, listed_by, strict=False)]
        yield [
            Arm(
                design,
                headcount * (design.cell_arm == number),
                member[span],
                {term: column[span] for term, column in totals.items()},
            )
            for number, span in enumerate(spans)
        ]


def _places(day: np.ndarray, days: np.ndarray) -> np.ndarray:
    """Places in `days`: 0 for an earlier day, and len(days) for a later one."""
    return np.clip(day - days[0], 0, len(days)).astype(np.int16)


def _by_day(day: np.ndarray, days: int) -> list[np.ndarray]:
    ends = np.bincount(day, minlength=days).cumsum()
    return np.split(np.argsort(day, kind="stable"), ends[:days])
