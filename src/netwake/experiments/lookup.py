"""Finding rows by member and by series."""

from __future__ import annotations

import threading
import weakref
from typing import ClassVar, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Integer ids are looked up in a plain array while it has at most this many slots a member.
SLOTS_PER_MEMBER = 32


def positions_of(keys: pa.ChunkedArray, among: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """Where each key stands in `among`, or -1."""
    return pc.index_in(keys, among).fill_null(-1).to_numpy()


class Positions:
    """Turns member ids into row numbers, or -1."""

    def __init__(self, ids: pa.ChunkedArray) -> None:
        self._ids = ids
        self._slots: np.ndarray | None = None
        if len(ids) and pa.types.is_integer(ids.type):
            numbers = ids.to_numpy()
            low, high = int(numbers.min()), int(numbers.max())
            if high - low < SLOTS_PER_MEMBER * len(numbers) and low > -(2**62):
                # An empty slot at each end takes the ids beyond it.
                self._offset = low - 1
                self._slots = np.full(high - low + 3, -1, dtype=np.int32)
                self._slots[numbers - self._offset] = np.arange(len(numbers), dtype=np.int32)

    def of(self, ids: pa.Array | pa.ChunkedArray) -> np.ndarray:
        if self._slots is None:
            return positions_of(ids, self._ids)
        return self._slots.take(ids.to_numpy() - self._offset, mode="clip")


class SeriesRows(NamedTuple):
    member: np.ndarray  # -1 outside the experiment
    value: np.ndarray  # NaN where not measured
    day: np.ndarray  # since 1970; empty for a table without dates


class SeriesTable:
    """A long table, ordered by its `series` column. Row r is of the member ids[codes[r]]."""

    _lock = threading.Lock()
    _shared: ClassVar[dict[int, SeriesTable]] = {}

    def __init__(self, table: pa.Table, *, is_shared: bool = False) -> None:
        series = table["series"].to_numpy()
        # A stable sort of 8-bit or 16-bit keys is a radix sort.
        keys = series.astype(np.min_scalar_type(series.max(initial=0)))
        order = np.argsort(keys, kind="stable")
        numbers = np.arange(int(keys.max(initial=0)) + 1, dtype=keys.dtype)
        self._starts = np.append(np.searchsorted(keys, numbers, sorter=order), len(keys))
        self._value = table["value"].to_numpy()[order]
        self._day = day_numbers(table["date"])[order] if "date" in table.column_names else order[:0]
        self.ids, self._codes = table["member_id"], order
        if is_shared and len(table):
            # Every experiment then looks each id up once, and not once for each series.
            self.ids, codes = _encoded(self.ids.combine_chunks())
            self._codes = codes[order]

    @classmethod
    def shared(cls, table: pa.Table) -> SeriesTable:
        """Prepares a table once, however many experiments are handed the same one."""
        with cls._lock:
            if id(table) not in cls._shared:
                cls._shared[id(table)] = cls(table, is_shared=True)
                weakref.finalize(table, cls._shared.pop, id(table))
            return cls._shared[id(table)]

    def rows(self, series: int, members: np.ndarray) -> SeriesRows:
        """`members` are an experiment's positions of `ids`."""
        span = slice(*self._starts.take([series, series + 1], mode="clip"))
        return SeriesRows(members.take(self._codes[span]), self._value[span], self._day[span])


def _encoded(ids: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """A list that holds every id once, and each id's place in it."""
    if pa.types.is_integer(ids.type):
        numbers = ids.to_numpy()
        low, high = int(numbers.min()), int(numbers.max())
        if high - low < len(numbers):
            return pa.array(low + np.arange(high - low + 1)), numbers - low
    encoded = pc.dictionary_encode(ids)
    return encoded.dictionary, encoded.indices.to_numpy()


def day_numbers(times: pa.ChunkedArray) -> np.ndarray:
    """Days since 1970. A missing time lies before all others."""
    return times.cast(pa.date32()).cast(pa.int32()).fill_null(-(2**30)).to_numpy()
