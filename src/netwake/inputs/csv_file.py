"""Reads a CSV file as text cells, finding its header by the names that its input declares."""

import csv
import glob
import gzip
import re
from itertools import islice
from pathlib import Path

import duckdb

SEPARATORS = ",;\t|"
TITLE_LINES = 50
TOTALS = re.compile(r'"?((grand )?totals?|sum):?"?[,;\t|]', re.IGNORECASE)


def squash(name: str) -> str:
    """`Member ID`, `memberId` and `member_id` are one name."""
    return re.sub(r"[\s_-]", "", name.lower())


def read_csv(
    connection: duckdb.DuckDBPyConnection, path: Path, column_names: list[str], scratch: Path
) -> tuple[duckdb.DuckDBPyRelation, str]:
    """The rows that are not empty, and the separator. The rows are read from `scratch`.

    Nothing is left to DuckDB's guesses, which turn 007 into 7 and drop time zone offsets.
    """
    last = _copy_lines(path, scratch)
    # A metric may well be named total, but no member is.
    if "member_id" in column_names and TOTALS.match(last):
        raise csv.Error(f"its last row holds totals ({last.strip()[:60]}). Remove that row.")
    header_line, separator, header = _find_header(scratch, column_names)
    named = {f"c{n}": name.strip() for n, name in enumerate(header) if name.strip()}
    names = [name.lower() for name in named.values()]
    for name in names:
        if names.count(name) > 1:
            raise csv.Error(f"it has two columns named {name}.")
    cells = connection.read_csv(
        glob.escape(str(scratch)),
        auto_detect=False,
        header=False,
        skiprows=header_line,
        sep=separator,
        quotechar='"',
        escapechar='"',
        columns={f"c{n}": "varchar" for n in range(len(header))},
        hive_partitioning=False,
    )
    filled = cells.filter(f"trim(concat({', '.join(named) or 'null'})) <> ''")
    columns = [duckdb.ColumnExpression(cell).alias(name) for cell, name in named.items()]
    return filled.select(*columns or [duckdb.StarExpression()]), separator


def _copy_lines(path: Path, copy: Path) -> str:
    """Returns the last line. DuckDB's strict reader refuses mixed line ends and lines of spaces."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    last = ""
    with opener(path, "rt", encoding="utf-8-sig") as lines, copy.open("w", encoding="utf-8") as out:
        for line in lines:
            out.write("\n" if line.isspace() else (last := line))
    if not last:
        raise csv.Error("it is empty.")
    return last


def _find_header(path: Path, column_names: list[str]) -> tuple[int, str, list[str]]:
    """The first line, and the separator, that name most of the declared columns."""
    declared = set(map(squash, column_names))
    with path.open(encoding="utf-8") as lines:
        candidates = [
            (number, separator, next(csv.reader([line], delimiter=separator)))
            for number, line in enumerate(islice(lines, TITLE_LINES), start=1)
            if line.strip()
            for separator in SEPARATORS
        ]
    if not candidates:
        raise csv.Error(f"its first {TITLE_LINES} lines hold no header.")
    return max(candidates, key=lambda candidate: len(declared & set(map(squash, candidate[2]))))
