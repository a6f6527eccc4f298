"""Weekly active members, what predicts and moves them, and the price of re-ranking."""

from netwake.report import charts, statuses
from netwake.report.parts import Block, Card, Section, Table
from netwake.report.source import Outputs, Row, group
from netwake.report.text import bounds, count, day, interval, number, points

MOST_LEVERS = 20


def section(outputs: Outputs) -> Section:
    def overall(table: str, order: str) -> list[Row]:
        return [row for row in outputs.rows(table, order) if row["cohort"] == "all"]

    cards = [
        _weeks(overall("weekly_active", "week")),
        _models(overall("activeness_evaluations", "model")),
        _levers(overall("lever_effects", "rank")),
        _frontier(outputs.rows("alpha_frontier", "alpha")),
    ]
    blocks: list[Block] = [card for card in cards if card]
    intro = "A member is active in a week with at least one session."
    return Section("Retention", "What keeps members active", intro, blocks)


def _weeks(rows: list[Row]) -> Card | None:
    weeks = [row for row in rows if row["is_complete"]]
    if not weeks:
        return None
    marks = [{"date": str(row["week"]), "value": row["active_members"]} for row in weeks]
    text = f"{count(weeks[-1]['active_members'])} in the week from {day(weeks[-1]['week'])}."
    chart = charts.over_time(marks, "Members")
    return Card("Weekly active members", text, chart, notes=["Unfinished weeks are left out."])


def _models(rows: list[Row]) -> Card | None:
    if not rows:
        return None
    scores = ("auc", "log_loss", "calibration_error")
    lines = [[row["model"].replace("_", " "), *(number(row[s]) for s in scores)] for row in rows]
    return Card(
        "How well activity is predicted",
        "Judged on later weeks than the models learnt from. An AUC of 0.5 is chance and 1 is "
        "perfect; for the other two, lower is better.",
        table=Table(["Model", "AUC", "Log loss", "Calibration error"], lines),
        notes=statuses.notes((row["model"], row["status"]) for row in rows),
    )


def _levers(rows: list[Row]) -> Card | None:
    levers = [row for row in rows if row["estimator"] == "doubly_robust"][:MOST_LEVERS]
    if not levers:
        return None
    marks = [
        charts.estimate(
            row["feature"],
            bounds(row, "effect"),
            charts.tone(row["effect"], row["rank"] is not None),
            "" if row["rank"] is None else f"{count(row['wau_effect'])} a week",
        )
        for row in levers
    ]
    estimates = group(rows, "feature", "estimator")
    lines = [
        [
            row["feature"],
            *(
                "".join(
                    interval(bounds(own, "effect"), points)
                    for own in estimates.get((row["feature"], estimator), [])
                )
                for estimator in ("doubly_robust", "did", "placebo")
            ),
        ]
        for row in levers
    ]
    return Card(
        "Levers",
        "The change in a member's chance of being active once a feature rises. ▲ marks a lever "
        "that passed its checks, with the active members that it adds. Confirm it by experiment.",
        charts.intervals(marks, "Change in the chance of being active", "+~%"),
        Table(["Feature", "Adjusted", "Plain", "Placebo"], lines, "Show the percentage points"),
        statuses.notes((row["feature"], row["status"]) for row in levers),
    )


def _frontier(rows: list[Row]) -> Card | None:
    marks = [
        {
            "series": "",
            "x": row["connections_given_up"],
            "y": row["active_members_gained"],
            "text": f"α = {row['alpha']:g}" if row["is_chosen"] else "",
        }
        for row in rows
    ]
    chart = charts.curves(marks, "Connections given up", "Active members gained", ",.0f")
    if not chart:
        return None
    text = "".join(
        f"At the chosen α of {row['alpha']:g}, the model expects "
        f"{count(row['active_members_gained'])} more active members for "
        f"{count(row['connections_given_up'])} fewer connections."
        for row in rows
        if row["is_chosen"]
    )
    note = "Each point ranks recommendations with more weight, α, on keeping members active."
    return Card("Re-ranking recommendations", text, chart, notes=[note])
