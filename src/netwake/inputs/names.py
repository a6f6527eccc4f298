"""A file's column names, and which of them its input declares."""

import re
from collections import Counter
from collections.abc import Iterable

from netwake.inputs import InputError


class Declared:
    """`Member ID`, `memberId` and `member_id` are one name. The dbt package gives the filler."""

    def __init__(self, names: list[str], filler: str) -> None:
        self._filler = re.compile(filler)
        self._names = {self._filler.sub("", name): name for name in names}

    def find(self, header: str) -> str | None:
        return self._names.get(self._filler.sub("", header.lower()))


def refuse_repeats(headers: Iterable[str]) -> None:
    """DuckDB would rename the second, and so read the first unasked."""
    for name, count in Counter(map(str.lower, headers)).items():
        if count > 1:
            raise InputError(f"it has two columns named {name}. Remove one.")
