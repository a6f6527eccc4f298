"""Reads a CSV file as text cells, finding its header by the names that its input declares."""

import csv
import glob
import gzip
import json
import re
import unicodedata
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple, TextIO

import duckdb

from netwake.inputs import InputError
from netwake.inputs.names import Declared, refuse_repeats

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


def read_csv(
    connection: duckdb.DuckDBPyConnection, path: Path, declared: Declared, scratch: Path
) -> tuple[duckdb.DuckDBPyRelation, str]:
    """The rows that are not empty, and the separator. The rows are read from `scratch`.

    Nothing is left to DuckDB's guesses, which turn 007 into 7 and drop time zone offsets.
    """
    header = _find_header(path, declared)
    last, na_spellings = _copy_rows(path, scratch, header)
    # A metric may well be named total, but no member is.
    if declared.find("member_id") and TOTALS.match(last):
        raise InputError(f"its last row holds totals ({last.strip()[:60]}). Remove that row.")
    names = [unicodedata.normalize("NFC", n).strip().replace("\n", " ") for n in header.cells]
    named = {f"c{n}": name for n, name in enumerate(names) if name}
    refuse_repeats(named.values())
    quotes_text = header.is_quoted or '"NA"' in na_spellings
    cells = connection.read_csv(
        glob.escape(str(scratch)),
        auto_detect=False,
        header=False,
        sep=header.separator,
        na_values=[*NULLS, "NA"] if quotes_text else NULLS,
        allow_quoted_nulls=False,
        quotechar='"',
        escapechar='"',
        columns={f"c{n}": "varchar" for n in range(len(header.cells))},
        hive_partitioning=False,
    )
    filled = cells.filter(f"trim(concat({', '.join(named) or 'null'})) <> ''")
    values = {cell: cell for cell in named}
    if na_spellings and not quotes_text:
        values |= _without_na(filled, [cell for cell, name in named.items() if declared.find(name)])
    columns = [duckdb.SQLExpression(values[cell]).alias(name) for cell, name in named.items()]
    return filled.select(*columns or [duckdb.StarExpression()]), header.separator


def _without_na(rows: duckdb.DuckDBPyRelation, cells: list[str]) -> dict[str, str]:
    """NA is R's NULL, unless the column holds other codes in capitals, such as DE or EMEA."""
    if not cells:
        return {}
    tests = (f"bool_or({cell} similar to '[A-Z]{{2,5}}' and {cell} <> 'NA')" for cell in cells)
    has_codes = dict(zip(cells, rows.aggregate(", ".join(tests)).fetchall()[0], strict=True))
    return {cell: f"nullif({cell}, 'NA')" for cell in cells if not has_codes[cell]}


def _open(path: Path) -> TextIO:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        # UTF-8, or UTF-16 or UTF-32 where the first bytes say so.
        encoding = json.detect_encoding(file.read(4))
    return opener(path, "rt", encoding=encoding)


def _copy_rows(path: Path, copy: Path, header: _Header) -> tuple[str, set[str]]:
    """Returns the last row, and how NA is spelled, if at all: bare, in quotes or both.

    DuckDB's strict reader refuses mixed line ends and lines of spaces. Files that were joined end
    to end repeat their header. Such lines are left blank, so that messages count lines rightly.
    """
    repeats = {header.text, "\ufeff" + header.text}
    last, na_spellings = "", set()
    with _open(path) as lines, copy.open("w", encoding="utf-8") as out:
        out.writelines("\n" for _ in islice(lines, header.last_line))
        for line in lines:
            if line.isspace() or line in repeats:
                out.write("\n")
            else:
                out.write(line)
                if line.lstrip(SEPARATORS + ' "\n'):
                    last = line
                if "NA" in line:
                    na_spellings |= {"NA", '"NA"'} & set(line.rstrip("\n").split(header.separator))
    return last, na_spellings


def _find_header(path: Path, declared: Declared) -> _Header:
    """The first row, and the separator, that name most of the declared columns."""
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
        raise InputError(f"it is empty, or its first {TITLE_LINES} lines are.")
    return max(candidates, key=lambda header: len(set(map(declared.find, header.cells)) - {None}))
