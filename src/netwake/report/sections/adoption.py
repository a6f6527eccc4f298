"""How well each model finds a product's adopters."""

from netwake.report import charts, statuses
from netwake.report.parts import Block, Card, Choice, Section, Table
from netwake.report.source import Outputs, Row, group
from netwake.report.text import count, is_significant, number, p_clause, share


def section(outputs: Outputs) -> Section:
    rows = [row for row in outputs.rows("adoption_evaluations", "product") if row["is_main"]]
    tests = group(outputs.rows("adoption_homophily"), "product", "threshold")
    options: dict[str, list[Block]] = {
        product: [_precision(own, tests.get((product, own[0]["threshold"]), []))]
        for product, own in group(rows, "product").items()
    }
    blocks: list[Block] = [Choice("Product", options)] if options else []
    intro = "Each model is judged on members whose adoption it was not told."
    return Section("Adoption", "Who adopts next", intro, blocks)


def _precision(rows: list[Row], tests: list[Row]) -> Card:
    rows = sorted(rows, key=lambda row: (-(row["precision_at_top_k"] or 0), row["model"]))
    first = rows[0]
    marks = [
        {
            "label": row["model"],
            "series": "network model" if row["model"].startswith("gmrf") else "benchmark",
            "value": row["precision_at_top_k"],
            "text": share(row["precision_at_top_k"]),
        }
        for row in rows
    ]
    lines = [
        [row["model"], number(row["auc"]), share(row["accuracy"]), share(row["precision"])]
        for row in rows
    ]
    return Card(
        f"Adopters among the {count(first['top_k'])} likeliest members",
        " ".join(map(_homophily, tests)),
        charts.bars(marks, "Share who adopted", "~%"),
        Table(["Model", "AUC", "Accuracy", "Precision at 0.5"], lines, "Show the numbers"),
        [
            *statuses.notes((row["model"], row["status"]) for row in rows),
            f"{count(first['test_adopters'])} of the {count(first['test_members'])} test members "
            "adopted. Small gaps between models can be chance.",
        ],
        is_wide=True,
    )


def _homophily(test: Row) -> str:
    if test["p_value"] is None:
        return statuses.sentence(test["status"])
    verb = "are" if is_significant(test["p_value"]) else "are not clearly"
    return (
        f"Connected members {verb} more alike in adopting than their attributes explain "
        f"({p_clause(test['p_value'])})."
    )
