"""Finding rows by member and by series."""

from __future__ import annotations

import threading
import weakref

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

    def of(self, ids: pa.ChunkedArray) -> np.ndarray:
        if self._slots is None:
            return positions_of(ids, self._ids)
        return self._slots.take(ids.to_numpy() - self._offset, mode="clip")


class SeriesTable:
    """A long table, cut by its `series` column."""

    _lock = threading.Lock()
    _cut: dict[int, SeriesTable] = {}  # noqa: RUF012

    def __init__(self, table: pa.Table) -> None:
        series = table["series"].to_numpy()
        # A stable sort of 16-bit keys is a radix sort.
        keys = series.astype(np.min_scalar_type(series.max(initial=0)))
        self._table = table.drop_columns("series").combine_chunks()
        if (keys[1:] < keys[:-1]).any():
            order = np.argsort(keys, kind="stable")
            self._table, keys = self._table.take(order), keys[order]
        numbers = np.arange(int(keys.max(initial=0)) + 1, dtype=keys.dtype)
        self._starts = np.append(np.searchsorted(keys, numbers), len(keys))

    @classmethod
    def shared(cls, table: pa.Table) -> SeriesTable:
        """Cuts a table once, however many experiments are handed the same one."""
        with cls._lock:
            if id(table) not in cls._cut:
                cls._cut[id(table)] = cls(table)
                weakref.finalize(table, cls._cut.pop, id(table))
            return cls._cut[id(table)]

    def rows(self, series: int) -> pa.Table:
        start, end = self._starts.take([series, series + 1], mode="clip")
        return self._table.slice(start, end - start)
