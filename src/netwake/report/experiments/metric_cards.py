"""One metric of one variant: over time, between members, by social capital, through connections."""

import math

from netwake.report import charts, statuses
from netwake.report.experiments.experiment import Experiment
from netwake.report.experiments.verdicts import change
from netwake.report.parts import Block, Card, Table
from netwake.report.source import Row
from netwake.report.text import (
    bounds,
    interval,
    lift,
    listing,
    number,
    p_clause,
    p_value,
    paragraph,
    share,
    signed,
)

MAX_DAYS = 45
THIRDS = ("low", "middle", "high")
EFFECTS = {"direct": "Direct", "spillover": "Spillover", "total": "Total, at launch"}
NOT_JUDGED = "Not judged, since the experiment's health is in doubt."


def metric_cards(experiment: Experiment, result: Row) -> list[Block]:
    makers = (_over_time, _inequality, _social_capital, _spillover, _two_parts)
    return [card for make in makers if (card := make(experiment, result))]


def _rows(experiment: Experiment, table: str, result: Row) -> list[Row]:
    return experiment.rows(table, result["variant"], result["metric"])


def _claim(experiment: Experiment, row: Row, found: str, not_found: str) -> str:
    test = row["adjusted_p_value"]
    if test is None:
        return statuses.sentence(row["status"])
    if not experiment.is_trusted:
        return NOT_JUDGED
    return f"{found if experiment.finds(test) else not_found} (adjusted {p_clause(test)})."


def _caveats(rows: list[Row]) -> list[str]:
    """The statuses of rows that have a test all the same; `_claim` tells the others."""
    tested = {row["status"] for row in rows if row["adjusted_p_value"] is not None}
    return [statuses.sentence(status) for status in sorted(tested - {"ok"})]


def _over_time(experiment: Experiment, result: Row) -> Card:
    days = _rows(experiment, "experiment_daily", result)
    shown = days[:: -math.ceil(len(days) / MAX_DAYS) or 1][::-1]
    marks = []
    for row in shown:
        value, low, high = bounds(row, "effect", "sequential_")
        marks.append({"date": str(row["date"]), "value": value, "low": low, "high": high})
    chart = charts.over_time(marks, "Variant minus control")
    found = "A clear change" if experiment.is_clear(result) else "An early sign only"
    smallest = result["minimum_detectable_effect"]
    text = paragraph(
        ""
        if result["effect"] is None
        else f"{number(result['treatment_mean'], 4)} against the control's "
        f"{number(result['control_mean'], 4)}: {change(result)}.",
        _claim(experiment, result, found, "No clear change"),
        f"The test could be expected to find a difference of {number(smallest, 2)} or more."
        if smallest and not experiment.finds(result["adjusted_p_value"])
        else "",
    )
    notes = ["The band is a 95% interval that stays valid however often you look."] if chart else []
    return Card("Effect over time" if chart else "Effect", text, chart, notes=notes)


def _inequality(experiment: Experiment, result: Row) -> Card | None:
    impacts = _rows(experiment, "inequality_impacts", result)
    primary = [row for row in impacts if row["is_primary"]]
    if not primary:
        return None
    best = min(primary, key=lambda row: math.inf if row["p_value"] is None else row["p_value"])
    direction = "less" if (best["impact"] or 0) > 0 else "more"
    text = _claim(experiment, best, f"Members became {direction} equal", "No clear change")
    if best["impact"] is None:
        return Card("Inequality", text)
    text += (
        f" The Atkinson index at ε = {best['epsilon']:g} is {number(best['treatment_index'])}"
        f" against the control's {number(best['control_index'])}."
    )
    curves = [
        {"series": arm, "x": row["population_share"], "y": row["value_share"]}
        for arm in (result["control_variant"], result["variant"])
        for row in experiment.rows("lorenz_points", arm, result["metric"])
    ]
    header = ["ε", "Estimator", "Change in the index", "Top 1% hold", "Adjusted p"]
    lines = [
        [
            f"{row['epsilon']:g}",
            row["estimator"],
            interval(bounds(row, "impact"), lambda value: signed(value, 2)),
            " → ".join(share(row[f"{a}_top_1_percent_share"]) for a in ("control", "treatment")),
            p_value(row["adjusted_p_value"]),
        ]
        for row in impacts
    ]
    notes = statuses.notes((f"ε = {r['epsilon']:g}", r["status"]) for r in primary if r is not best)
    return Card(
        "Inequality",
        text,
        charts.lorenz(curves),
        Table(header, lines, "Show the numbers", text_columns=(0, 1)),
        [*notes, "Lorenz curves: the further below the diagonal, the less equal."],
    )


def _social_capital(experiment: Experiment, result: Row) -> Card | None:
    segments = {
        row["segment_value"]: row
        for row in _rows(experiment, "experiment_results", result)
        if row["is_primary"] and row["segment_name"] == "social_capital"
    }
    thirds = {third: segments[third] for third in THIRDS if third in segments}
    if not thirds:
        return None
    marks = [
        charts.estimate(
            third.capitalize(),
            bounds(row, "lift"),
            charts.tone(row["effect"], experiment.is_clear(row)),
            lift(row["lift"]),
        )
        for third, row in thirds.items()
    ]
    clear = [third for third, row in thirds.items() if experiment.is_clear(row)]
    test = next(iter(thirds.values()))["lift_heterogeneity_p_value"]
    text = paragraph(
        f"A clear change for members of {listing(clear)} social capital."
        if clear
        else "No group changed clearly.",
        "" if test is None else f"The test of one lift for all gives {p_clause(test)}, unadjusted.",
    )
    return Card(
        "By social capital",
        text if experiment.is_trusted else NOT_JUDGED,
        charts.intervals(marks, "Lift over the control", "+~%"),
        notes=[
            *statuses.notes((third.capitalize(), row["status"]) for third, row in thirds.items()),
            "Members in thirds, by how far their connections spanned circles at the start.",
        ],
    )


def _spillover(experiment: Experiment, result: Row) -> Card | None:
    effects = {row["effect_type"]: row for row in _rows(experiment, "spillover_effects", result)}
    if "spillover" not in effects or _rows(experiment, "interference_tests", result):
        return None
    marks = [
        charts.estimate(
            label,
            bounds(row, "effect"),
            charts.tone(row["effect"], experiment.finds(row["adjusted_p_value"])),
            signed(row["effect"]),
        )
        for kind, label in EFFECTS.items()
        if (row := effects.get(kind))
    ]
    spillover, total = effects["spillover"], effects.get("total")
    text = _claim(experiment, spillover, "The effect passes through connections", "None was found")
    if total and experiment.finds(spillover["adjusted_p_value"]):
        text += f" A launch to everyone is estimated at {interval(bounds(total, 'effect'))}."
    chart = charts.intervals(marks, "Change in the metric's unit")
    meaning = "Spillover is what a member gains when all their connections get the variant."
    return Card("Spillover", text, chart, notes=[*_caveats([spillover]), meaning] if chart else [])


def _two_parts(experiment: Experiment, result: Row) -> Card | None:
    tests = _rows(experiment, "interference_tests", result)
    if not tests:
        return None
    row = tests[0]
    tone = charts.tone(row["difference"], experiment.finds(row["adjusted_p_value"]))
    marks = [
        charts.estimate(label, (row[column], None, None), "unclear", signed(row[column]))
        for label, column in (("By member", "member_effect"), ("By cluster", "cluster_effect"))
    ]
    gap = charts.estimate("Difference", bounds(row, "difference"), tone, signed(row["difference"]))
    return Card(
        "Spillover",
        _claim(
            experiment, row, "The two designs disagree", "The two designs do not clearly differ"
        ),
        charts.intervals([*marks, gap], "Change in the metric's unit"),
        notes=["Part was randomized by cluster and part by member. The difference is spillover."],
    )
