"""Turning member ids into row numbers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

lazy from netwake.experiments.hashing import TextTable

# Integer ids are looked up in a plain array while it has at most this many slots a member.
SLOTS_PER_MEMBER = 32
# For fewer ids than this, loading a compiled kernel costs more than it saves.
FEWEST_TO_HASH = 200_000


def positions_of(keys: pa.ChunkedArray, among: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """Where each key stands in `among`, or -1."""
    return pc.index_in(keys, among).fill_null(-1).to_numpy()


class Positions:
    """Finds the row of an id, or -1. An id that stands in several rows always gets the same one."""

    def __init__(self, ids: pa.ChunkedArray) -> None:
        self.ids = ids
        self._slots = self._table = None
        if len(ids) and pa.types.is_integer(ids.type):
            numbers = ids.to_numpy()
            low, high = int(numbers.min()), int(numbers.max())
            if high - low < SLOTS_PER_MEMBER * len(numbers) and low > -(2**62):
                # An empty slot at each end takes the ids beyond it.
                self._offset = low - 1
                self._slots = np.full(high - low + 3, -1, dtype=np.int32)
                self._slots[numbers - self._offset] = np.arange(len(numbers), dtype=np.int32)
        if self._slots is None and len(ids) >= FEWEST_TO_HASH:
            self._table = TextTable(ids)

    def of(self, ids: pa.Array | pa.ChunkedArray) -> np.ndarray:
        if self._slots is not None:
            return self._slots.take(ids.to_numpy() - self._offset, mode="clip")
        if self._table is not None:
            return self._table.rows(pa.chunked_array(ids))
        return positions_of(ids, self.ids)

    def repeated(self) -> np.ndarray:
        """One row of each id that has several."""
        rows = self._table.first_rows if self._table else self.of(self.ids)
        return np.unique(rows[rows != np.arange(len(rows), dtype=rows.dtype)])


def encoded(ids: pa.ChunkedArray) -> tuple[pa.ChunkedArray, np.ndarray]:
    """A list that holds every id once, and each id's place in it."""
    if not len(ids):
        return ids, np.empty(0, dtype=np.int32)
    if pa.types.is_integer(ids.type):
        low, high = (bound.as_py() for bound in pc.min_max(ids).values())
        if high - low < len(ids):
            places = pc.subtract(ids, low).cast(pa.int32()).to_numpy()
            return pa.chunked_array([low + np.arange(high - low + 1)]), places
    chunks = pc.dictionary_encode(ids).chunks
    places = np.concatenate([chunk.indices for chunk in chunks])
    return pa.chunked_array([chunks[-1].dictionary]), places
