"""What a page is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from netwake.report.source import Row


@dataclass
class Chart:
    """Many charts share one Vega-Lite spec, which the page holds once."""

    spec: str
    rows: list[Row]

    def __post_init__(self) -> None:
        self.rows = [{key: _short(value) for key, value in row.items()} for row in self.rows]


def _short(value: Any) -> Any:
    return float(f"{value:.5g}") if isinstance(value, float) else value


@dataclass
class Table:
    """The first column names the row. A table with a summary starts folded."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    summary: str = ""
    text_columns: Sequence[int] = (0,)


@dataclass
class Card:
    title: str
    text: str = ""
    chart: Chart | None = None
    table: Table | None = None
    notes: Sequence[str] = ()
    is_wide: bool = False


@dataclass
class Choice:
    """A menu that shows one option's blocks at a time."""

    label: str
    options: dict[str, list[Card | Choice]]


Block = Card | Choice


@dataclass
class Section:
    name: str
    title: str
    intro: str
    blocks: list[Block]
