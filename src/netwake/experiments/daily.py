"""The primary effect as it stood at the end of each day."""

from collections.abc import Iterator

import numpy as np

from netwake.experiments.arms import Arm
from netwake.experiments.caps import prepare
from netwake.experiments.compare import compare
from netwake.experiments.experiment import Experiment, Metric, Row, Settings
from netwake.experiments.results import effect_columns
from netwake.experiments.series import DAY, moment

MOST_DAYS = 1_000


def days_of(experiment: Experiment) -> np.ndarray:
    """The days since 1970 that have rows."""
    first, last = experiment.arms[0]["started_at"], experiment.arms[0]["last_date"]
    if first is None or last is None:
        return np.arange(0)
    first, last = moment(first, 0) // DAY, moment(last, 0) // DAY
    return np.arange(max(first, last - MOST_DAYS + 1), last + 1)


def daily_rows(experiment: Experiment, metric: Metric, settings: Settings) -> Iterator[Row]:
    """A day uses nothing from later days, so its interval is the one that was on show then."""
    if experiment.control is None or metric.status != "ok":
        return
    if any(rows.time is None for term, rows in metric.series.items() if "pre_" not in term):
        return
    estimator, days = metric.definition["primary_estimator"], days_of(experiment)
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
    # A wait that ends at midnight is over by the end of the day before.
    wait = max(metric.definition["wait_days"] * DAY - 1, 0)
    entry = np.clip((experiment.windows.starts + wait) // DAY - days[0], 0, len(days))
    entry = entry.astype(np.int16)
    entry[metric.unmeasured] = len(days)
    entrants = _by_day(entry, len(days))
    is_cuped = metric.definition["primary_estimator"] == "cuped"
    arms = [arm if is_cuped else arm.without_earlier() for arm in metric.arms]

    orders = [np.argsort(entry[arm.member], kind="stable") for arm in arms]
    member = np.concatenate([arm.member[order] for arm, order in zip(arms, orders, strict=True)])
    starts = np.cumsum([0, *(len(arm.member) for arm in arms)])
    listed_by = [np.bincount(entry[arm.member], minlength=len(days)).cumsum() for arm in arms]
    # The last slot takes the rows of members who are not measured.
    slot = np.full(len(entry), len(member))
    slot[member] = np.arange(len(member))

    totals, increments = {}, {}
    for term in arms[0].terms:
        rows = metric.series[term]
        if rows.time is None or term.startswith("pre_"):
            totals[term] = np.concatenate(
                [arm.terms[term][order] for arm, order in zip(arms, orders, strict=True)]
            )
            continue
        totals[term] = np.zeros(len(member) + 1)
        ends = np.searchsorted(rows.time, (days + 1) * DAY)
        increments[term] = np.split(slot.take(rows.member), ends), np.split(rows.value, ends)

    headcount = np.zeros_like(design.everyone)
    for day in range(len(days)):
        headcount += design.headcount(entrants[day])
        for term, (slots, values) in increments.items():
            np.add.at(totals[term], slots[day], values[day])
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


def _by_day(day: np.ndarray, days: int) -> list[np.ndarray]:
    ends = np.bincount(day, minlength=days).cumsum()
    return np.split(np.argsort(day, kind="stable"), ends[:days])
