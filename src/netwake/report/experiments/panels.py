"""An experiment's panel: its facts, the lifts of each variant, and a closer look at one metric."""

from dataclasses import dataclass

from netwake.report import charts, statuses
from netwake.report.experiments.experiment import Experiment
from netwake.report.experiments.metric_cards import metric_cards
from netwake.report.parts import Block, Card, Choice, Table
from netwake.report.source import Row, group
from netwake.report.text import (
    bounds,
    count,
    day,
    interval,
    lift,
    name,
    number,
    p_clause,
    p_value,
    paragraph,
    plural,
    say,
)

SIDE_BY_SIDE = ("raw", "winsorized")
KEY = (
    "The darker mark is the estimator to decide on, and ▲ or ▼ is a clear change. "
    "Winsorized values are capped, so that a few very large members do not decide the result."
)


@dataclass
class Panel:
    facts: dict[str, str]
    blocks: list[Block]


def panel(experiment: Experiment) -> Panel:
    facts = {
        "Design": _design(experiment.health),
        "Health": _health(experiment.health),
        "Spillover": _spillover(experiment.interference),
    }
    if not experiment.tables["inequality_impacts"]:
        facts["Inequality"] = "Not checked."
    variants = {
        variant: _variant(experiment, results)
        for variant, results in group(experiment.headlines, "variant").items()
    }
    if len(variants) > 1:
        return Panel(facts, [Choice("Variant", variants)])
    return Panel(facts, next(iter(variants.values()), []))


def _design(health: Row) -> str:
    start, end, control = health["started_at"], health["ended_at"], health["control_variant"]
    units = f" in {count(health['units'])} randomized units" if health["is_clustered"] else ""
    return say(
        "{}{}{}{}.{}",
        plural(health["members"], "member"),
        units,
        f", from {day(start)}" if start else "",
        f" until {day(end)}" if end else "",
        "" if control is None else say(" The control is {}.", name(control)),
    )


def _health(health: Row) -> str:
    split = "an equal split" if health["is_split_assumed"] else "the planned split"
    test, twice = health["srm_p_value"], health["members_in_several_variants"]
    return paragraph(
        statuses.sentence(health["status"]),
        "" if test is None else f"The arms' sizes against {split}: {p_clause(test)}.",
        f"Left out for being in several variants: {plural(twice, 'member')}." if twice else "",
    )


def _spillover(interference: Row | None) -> str:
    if interference is None:
        return "Not checked."
    if interference["status"] == "ok":
        return "None was found, which does not prove that there is none."
    return statuses.sentence(interference["status"])


def _variant(experiment: Experiment, results: list[Row]) -> list[Block]:
    direct = [row for row in results if not row["is_downstream"]]
    downstream = [row for row in results if row["is_downstream"]]
    kinds = [
        ("Direct lift", "What the variant's members did themselves.", direct),
        ("Downstream lift", "What their notifications led other members to do.", downstream),
    ]
    cards: list[Block] = [
        _lifts(experiment, title, text, rows, is_wide=not (direct and downstream))
        for title, text, rows in kinds
        if rows
    ]
    closer = {
        row["metric"]: metric_cards(experiment, row)
        for row in sorted(results, key=lambda row: _interest(experiment, row))
    }
    return [*cards, Choice("A closer look at", closer)]


def _interest(experiment: Experiment, row: Row) -> tuple[bool, float]:
    """The metric that the verdict is about comes first."""
    key = row["variant"], row["metric"]
    tests = [row, *experiment.rows("notable_experiments", *key)]
    cases = experiment.rows("interference_health", *key)
    return not cases, min(
        1 if t["adjusted_p_value"] is None else t["adjusted_p_value"] for t in tests
    )


def _lifts(
    experiment: Experiment, title: str, text: str, results: list[Row], is_wide: bool
) -> Card:
    marks, lines = [], []
    for result in results:
        metric = result["metric"]
        for row in experiment.rows("experiment_results", result["variant"], metric):
            if row["segment_name"] != "all":
                continue
            values, estimator = bounds(row, "lift"), row["estimator"]
            if row["is_primary"]:
                tone = charts.tone(row["effect"], experiment.is_clear(row))
                marks.append(charts.estimate(metric, values, tone, lift(row["lift"]), estimator))
            elif estimator in SIDE_BY_SIDE:
                marks.append(charts.estimate(metric, values, "aside", series=estimator))
            else:
                continue
            means = number(row["control_mean"], 4), number(row["treatment_mean"], 4)
            test = p_value(row["adjusted_p_value"])
            lines.append([metric, estimator, *means, interval(values, lift), test])
    header = ["Metric", "Estimator", "Control", "Variant", "Lift", "Adjusted p"]
    notes = statuses.notes((row["metric"], row["status"]) for row in results)
    chart = charts.intervals(marks, "Lift over the control", "+~%")
    is_last = is_wide or results[0]["is_downstream"]
    return Card(
        title,
        text,
        chart,
        Table(header, lines, "Show the numbers", text_columns=(0, 1)),
        [*notes, KEY] if chart and is_last else notes,
        is_wide,
    )
