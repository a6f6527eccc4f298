"""Cross products of all sparse terms with each other, in one pass over their pairs.

The terms mostly lie on the same unordered pairs, and a permuted pair seldom lands on another. So
each pair is looked up once, and only a hit costs more.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit

from netwake.ties.kernels import Array, kernel
from netwake.ties.terms import Sparse

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
_HALF = np.uint64(32)
_SLOTS_PER_KEY = 2
_BITS = np.uint64(32)  # in a slot's filter, so about one miss in 64 gets past it


class Overlay:
    """Row 2p lists the terms and values of pair p from its lower member, and row 2p + 1 back."""

    def __init__(self, walked: Sequence[Sparse], others: Sequence[Sparse]) -> None:
        terms = list(dict.fromkeys([*walked, *others]))
        self.positions = {term: position for position, term in enumerate(terms)}
        first = np.concatenate([term.first for term in terms])
        second = np.concatenate([term.second for term in terms])
        owner = np.repeat(np.arange(len(terms)), [len(term.first) for term in terms])
        keys = np.minimum(first, second).astype(np.uint64) << _HALF | np.maximum(first, second)
        keys, pair = np.unique(keys, return_inverse=True)
        row = 2 * pair + (first > second)
        order = np.argsort(row, kind="stable")
        starts = np.concatenate([[0], np.cumsum(np.bincount(row, minlength=2 * len(keys)))])
        values = np.concatenate([term.value for term in terms])
        self._table = keys, *_hash_table(keys), starts, owner[order], values[order]
        pairs = np.flatnonzero(np.bincount(pair[owner < len(set(walked))]))
        self._walk = pairs, (keys[pairs] >> _HALF).astype(np.uint32), keys[pairs].astype(np.uint32)

    def products(self, moves: Array) -> Array:
        """Σ a(i, j) · b(πi, πj) as permutations × a × b. Right only where a is a walked term."""
        out = np.zeros((len(moves), len(self.positions), len(self.positions)))
        _add_products(*self._walk, *self._table, moves, out)
        return out


@njit(inline="always")
def _key(i: int, j: int) -> np.uint64:
    return np.uint64(min(i, j)) << _HALF | np.uint64(max(i, j))


@njit(inline="always")
def _place(key: np.uint64, slots: Array) -> tuple[np.uint64, np.uint64]:
    """A key's first slot, and its bit in that slot's filter."""
    scaled = (key * _GOLDEN >> _HALF) * np.uint64(len(slots))
    return scaled >> _HALF, (scaled >> np.uint64(27)) % _BITS


@kernel
def _hash_table(keys: Array) -> tuple[Array, Array]:
    """Open addressing: positions in `keys`, with −1 for an empty slot, and the slots' filters."""
    slots = np.full(_SLOTS_PER_KEY * len(keys) + 1, -1, np.int32)
    filters = np.zeros(len(slots), np.uint32)
    for position in range(len(keys)):
        start, bit = _place(keys[position], slots)
        filters[start] |= np.uint64(1) << bit
        slot = np.int64(start)
        while slots[slot] >= 0:
            slot -= 1  # a negative index wraps around
        slots[slot] = position
    return slots, filters


@kernel
def _add_products(
    pairs: Array,
    low: Array,
    high: Array,
    keys: Array,
    slots: Array,
    filters: Array,
    starts: Array,
    term: Array,
    value: Array,
    moves: Array,
    out: Array,
) -> None:
    candidates = np.empty(len(pairs), np.uint32)
    for lane in range(len(moves)):
        move, count = moves[lane], np.uint64(0)
        # Pairs that pass the filter are listed first, which needs no unpredictable branch.
        for k in range(len(pairs)):
            start, bit = _place(_key(move[low[k]], move[high[k]]), slots)
            candidates[count] = k
            count += filters[start] >> bit & np.uint64(1)
        for k in candidates[:count]:
            i, j = move[low[k]], move[high[k]]
            key = _key(i, j)
            slot = np.int64(_place(key, slots)[0])
            while slots[slot] >= 0 and keys[slots[slot]] != key:
                slot -= 1
            if slots[slot] < 0:
                continue
            for direction in range(2):
                row, landed = 2 * pairs[k] + direction, 2 * slots[slot] + (direction ^ (i > j))
                for a in range(starts[row], starts[row + 1]):
                    for b in range(starts[landed], starts[landed + 1]):
                        out[lane, term[a], term[b]] += value[a] * value[b]
