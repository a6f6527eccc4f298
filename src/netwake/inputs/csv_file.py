"""Reads a CSV file as text cells, finding its header by the names that its input declares."""

import csv
import glob
import gzip
import re
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple, TextIO

import duckdb

SEPARATORS = ",;\t|"
TITLE_LINES = 50
TOTALS = re.compile(r'"?((grand )?totals?|sum):?"?[,;\t|]', re.IGNORECASE)
# What databases, pandas and spreadsheets write for nothing. In quotes, these are text.
NULLS = ["", "NULL", "null", "\\N", "NaN", "nan", "<NA>", "#N/A"]


class _Header(NamedTuple):
    cells: list[str]
    separator: str
    text: str
    last_line: int

    @property
    def is_quoted(self) -> bool:
        """R quotes every name and text, so that its bare NA is no country."""
        return self.text.strip() == self.separator.join(f'"{cell}"' for cell in self.cells)


def squash(name: str) -> str:
    """`Member ID`, `memberId` and `member_id` are one name."""
    return re.sub(r"[\s_-]", "", name.lower())


def read_csv(
    connection: duckdb.DuckDBPyConnection, path: Path, column_names: list[str], scratch: Path
) -> tuple[duckdb.DuckDBPyRelation, str]:
    """The rows that are not empty, and the separator. The rows are read from `scratch`.

    Nothing is left to DuckDB's guesses, which turn 007 into 7 and drop time zone offsets.
    """
    header = _find_header(path, column_names)
    last = _copy_rows(path, scratch, header)
    # A metric may well be named total, but no member is.
    if "member_id" in column_names and TOTALS.match(last):
        raise csv.Error(f"its last row holds totals ({last.strip()[:60]}). Remove that row.")
    names = [name.strip().replace("\n", " ") for name in header.cells]
    named = {f"c{n}": name for n, name in enumerate(names) if name}
    names = [name.lower() for name in named.values()]
    for name in names:
        if names.count(name) > 1:
            raise csv.Error(f"it has two columns named {name}.")
    cells = connection.read_csv(
        glob.escape(str(scratch)),
        auto_detect=False,
        header=False,
        sep=header.separator,
        na_values=[*NULLS, "NA"] if header.is_quoted else NULLS,
        allow_quoted_nulls=False,
        quotechar='"',
        escapechar='"',
        columns={f"c{n}": "varchar" for n in range(len(header.cells))},
        hive_partitioning=False,
    )
    filled = cells.filter(f"trim(concat({', '.join(named) or 'null'})) <> ''")
    columns = [duckdb.ColumnExpression(cell).alias(name) for cell, name in named.items()]
    return filled.select(*columns or [duckdb.StarExpression()]), header.separator


def _open(path: Path) -> TextIO:
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "rt", encoding="utf-8-sig")
    return path.open(encoding="utf-8-sig")


def _copy_rows(path: Path, copy: Path, header: _Header) -> str:
    """Returns the last row. Every other line is left blank, so that messages count lines rightly.

    DuckDB's strict reader refuses mixed line ends and lines of spaces. Files that were joined end
    to end repeat their header.
    """
    repeats = {header.text, "\ufeff" + header.text}
    last = ""
    with _open(path) as lines, copy.open("w", encoding="utf-8") as out:
        out.writelines("\n" for _ in islice(lines, header.last_line))
        for line in lines:
            if line.isspace() or line in repeats:
                out.write("\n")
            else:
                out.write(line)
                if line.lstrip(SEPARATORS + ' "\n'):
                    last = line
    return last


def _find_header(path: Path, column_names: list[str]) -> _Header:
    """The first row, and the separator, that name most of the declared columns."""
    declared = set(map(squash, column_names))
    with _open(path) as file:
        lines = list(islice(file, TITLE_LINES))
    candidates = []
    for start, separator in product(range(len(lines)), SEPARATORS):
        if lines[start].strip():
            # A wrapped cell spans several lines.
            reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
            cells = next(reader)
            end = start + reader.line_num
            candidates.append(_Header(cells, separator, "".join(lines[start:end]), end))
    if not candidates:
        raise csv.Error(f"it is empty, or its first {TITLE_LINES} lines are.")
    return max(candidates, key=lambda header: len(declared & set(map(squash, header.cells))))
