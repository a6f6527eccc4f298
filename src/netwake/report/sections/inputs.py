"""Untidy rows, and metrics that could not be made."""

from netwake.report import statuses
from netwake.report.parts import Block, Card, Section, Table
from netwake.report.source import Outputs
from netwake.report.text import count


def section(outputs: Outputs) -> Section:
    issues = [
        [
            row["input"],
            row["column_name"] or "",
            statuses.words(row["issue"]),
            count(row["row_count"]),
        ]
        for row in outputs.rows("input_issues", "input", "issue", "column_name")
    ]
    problems = [
        [row["name"], row["remedy"]]
        for row in outputs.rows("experiment_problems", "name")
        if row["kind"] != "experiment"
    ]
    tables = {
        "Untidy rows": Table(["Input", "Column", "Why", "Rows"], issues, text_columns=(0, 1, 2)),
        "Definitions to fix": Table(["Name", "What to do"], problems, text_columns=(0, 1)),
    }
    blocks: list[Block] = [
        Card(title, table=table, is_wide=True) for title, table in tables.items() if table.rows
    ]
    return Section(
        "Inputs",
        "What was left out",
        "The figures above hold only the rows marked as kept.",
        blocks,
    )
