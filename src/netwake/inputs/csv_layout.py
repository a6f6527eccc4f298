"""Finds a CSV file's header and separator by the column names that its input declares."""

import csv
import gzip
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

SEPARATORS = ",;\t|"
TITLE_LINES = 50


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int
    header: list[str]


def squash(name: str) -> str:
    """`Member ID`, `memberId` and `member_id` are one name."""
    return re.sub(r"[\s_-]", "", name.lower())


def find_layout(path: Path, column_names: list[str]) -> Layout | None:
    """The first line that names most of the declared columns; None for a file with no text."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        lines = list(islice(file, TITLE_LINES))
    declared = set(map(squash, column_names))
    layouts = [
        Layout(separator, number, next(csv.reader([line], delimiter=separator)))
        for number, line in enumerate(lines, start=1)
        if line.strip()
        for separator in SEPARATORS
    ]
    return max(layouts, key=lambda it: len(declared & set(map(squash, it.header))), default=None)
