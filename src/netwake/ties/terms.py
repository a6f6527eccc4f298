"""The four kinds of term X(i, j) over ordered pairs of members, none stored as a matrix.

Values are held divided by `unit`, a power of two, so that no sum of squares overflows.
"""

import numpy as np


def _scaled(values: np.ndarray) -> tuple[np.ndarray, float]:
    values = np.asarray(values, np.float64)
    unit = float(np.ldexp(0.5, np.frexp(np.abs(values).max(initial=0))[1]))
    return values / unit, unit


class Sparse:
    """X(first, second) = value, and 0 elsewhere. A pair is listed once, and is never (i, i)."""

    def __init__(
        self, first: np.ndarray, second: np.ndarray, value: np.ndarray | None = None
    ) -> None:
        keys = first.astype(np.uint64) << np.uint64(32) | second.astype(np.uint64)
        order = np.argsort(keys)
        self.keys = keys[order]
        self.first, self.second = first[order].astype(np.uint32), second[order].astype(np.uint32)
        self.value, self.unit = _scaled(np.ones(len(keys)) if value is None else value[order])


class _Attribute:
    """A member's value is `levels[codes[member]]`, and `order` sorts the members by it."""

    unit = 1.0

    def __init__(self, values: np.ndarray) -> None:
        self.values = np.asarray(values, np.float64)
        self.levels, codes = np.unique(self.values, return_inverse=True)
        self.codes = codes.astype(np.uint32)
        self.order = np.argsort(codes, kind="stable").astype(np.uint32)


class Same(_Attribute):
    """X(i, j) = 1 where the two are in one category."""


class Gap(_Attribute):
    """X(i, j) = |x_i − x_j|."""

    def __init__(self, values: np.ndarray) -> None:
        values, unit = _scaled(values)
        # Centred, or a large offset (a year, a time) would cancel in the running sums.
        super().__init__(values - np.median(values))
        self.unit = unit


class Product:
    """X(i, j) = sender_i · receiver_j."""

    def __init__(self, sender: np.ndarray, receiver: np.ndarray) -> None:
        self.sender, sender_unit = _scaled(sender)
        self.receiver, receiver_unit = _scaled(receiver)
        self.unit = sender_unit * receiver_unit


Term = Sparse | Same | Gap | Product
