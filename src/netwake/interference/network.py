"""The graph as an experiment's members saw it when the experiment began."""

from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import adjacency


def as_of(connections: pa.Table, time: datetime | None) -> pa.Table:
    """The edges at a time, by the rule of the macro netwake_is_connected_at; None is now.

    A change at that day's midnight is a bare date, and may have come later, so it does not count.
    """
    began, ended = connections["connected_at"], connections["disconnected_at"]
    is_edge = pc.is_null(ended)
    if time is not None:
        midnight = time.replace(hour=0, minute=0, second=0, microsecond=0)
        has_begun = pc.and_(pc.less(began, time), pc.not_equal(began, midnight))
        lasts = pc.or_(pc.greater_equal(ended, time), pc.equal(ended, midnight))
        is_edge = pc.and_(has_begun.fill_null(True), lasts.fill_null(True))
    return connections.drop_columns(["connected_at", "disconnected_at"]).filter(is_edge)


class Network:
    """Edges among `size` enrolled members. An end of -1 is someone outside the experiment."""

    def __init__(self, size: int, first: np.ndarray, second: np.ndarray) -> None:
        ends = (np.bincount(end + 1, minlength=size + 1)[1:] for end in (first, second))
        self.degree = np.add(*ends)
        self.is_connected = self.degree > 0
        self.inverse_degree = self.is_connected / np.maximum(self.degree, 1)
        is_inside = (first >= 0) & (second >= 0)
        self._adjacency = adjacency(size, first[is_inside], second[is_inside])

    def neighbor_sum(self, values: np.ndarray) -> np.ndarray:
        return self._adjacency @ values

    def share(self, is_counted: np.ndarray) -> np.ndarray:
        """The share of all of each member's connections that are counted."""
        return self.neighbor_sum(is_counted.astype(float)) * self.inverse_degree
