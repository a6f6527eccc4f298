"""A hash table of texts that is built once. Arrow's is built again for every look-up."""

import numpy as np
import pyarrow as pa
from numba import njit

BLOCK = 256


class TextTable:
    def __init__(self, texts: pa.ChunkedArray) -> None:
        self._texts = _buffers(texts.cast(pa.large_string()).combine_chunks())
        self._slots = np.full(1 << (2 * len(texts)).bit_length(), -1, dtype=np.int64)
        self.first_rows = _find(self._slots, *self._texts, *self._texts, True)

    def rows(self, texts: pa.ChunkedArray) -> np.ndarray:
        """The first row of each text, or -1."""
        chunks = (_buffers(chunk.cast(pa.large_string())) for chunk in texts.chunks)
        found = [_find(self._slots, *self._texts, *chunk, False) for chunk in chunks]
        return np.concatenate([np.empty(0, dtype=np.int32), *found])


def _buffers(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    _, offsets, data = texts.buffers()
    arrays = np.frombuffer(offsets, np.uint64), np.frombuffer(data or b"", np.uint8)
    for array in arrays:
        array.flags.writeable = False  # so that one compiled kernel serves all
    return arrays[0][texts.offset : texts.offset + len(texts) + 1], arrays[1]


@njit(nogil=True, cache=True)
def _find(
    slots: np.ndarray,
    known_ends: np.ndarray,
    known: np.ndarray,
    ends: np.ndarray,
    data: np.ndarray,
    is_adding: bool,
) -> np.ndarray:
    """Linear probing. A slot holds 31 bits of its text's hash, above the text's row."""
    rows = np.empty(len(ends) - 1, dtype=np.int32)
    hashes, seen = np.empty(BLOCK, dtype=np.int64), np.empty(BLOCK, dtype=np.int64)
    mask = len(slots) - 1
    for first in range(0, len(rows), BLOCK):
        block = range(first, min(first + BLOCK, len(rows)))
        for i in block:
            code = 0
            for at in range(ends[i], ends[i + 1]):
                code = code * 0x100000001B3 + data[at]
            code = (code ^ (code >> 32)) * 0x2545F4914F6CDD1D
            hashes[i - first] = code ^ (code >> 29)
        # With no branch between them, a block's cache misses overlap.
        for i in block:
            seen[i - first] = slots[hashes[i - first] & mask]
        for i in block:
            slot, tag = hashes[i - first] & mask, hashes[i - first] >> 32 & 0x7FFFFFFF
            entry, size = slots[slot] if is_adding else seen[i - first], ends[i + 1] - ends[i]
            while entry >= 0:
                row = entry & 0xFFFFFFFF
                if entry >> 32 == tag and known_ends[row + 1] - known_ends[row] == size:
                    differences = 0
                    for at in range(size):
                        differences |= known[known_ends[row] + at] ^ data[ends[i] + at]
                    if not differences:
                        break
                slot = (slot + 1) & mask
                entry = slots[slot]
            if entry < 0 and is_adding:
                entry = slots[slot] = tag << 32 | i
            rows[i] = entry & 0xFFFFFFFF if entry >= 0 else -1
    return rows
