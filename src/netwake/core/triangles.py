"""Degrees and triangles at many dates, from one listing of the triangles."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import numpy as np


def count_by_date(
    offsets: np.ndarray,
    dates: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    since: np.ndarray,
    until: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Node v's degree and triangles at each of its sorted `dates[offsets[v] : offsets[v + 1]]`.

    An edge exists at the dates in [since, until). A pair may have several, which do not overlap.
    """
    size = len(offsets) - 1
    degree = np.bincount(first, minlength=size) + np.bincount(second, minlength=size)
    # Each edge is listed at its end of lower degree, so that a hub's list is short.
    rank = degree * size + np.arange(size)
    source = np.where(rank[first] < rank[second], first, second)
    start = np.concatenate([[0], np.cumsum(np.bincount(source, minlength=size))])
    order = np.argsort(source)
    target, since, until = (
        values[order].astype(np.int32) for values in (first ^ second ^ source, since, until)
    )
    steps = np.zeros((2, len(dates) + 1), np.int64)
    # Under three edges there is no triangle, and nothing worth compiling for.
    (_list_triangles if len(first) < 3 else _compiled())(
        start, target, since, until, offsets, dates.astype(np.int32), steps, np.full(size, -1)
    )
    degrees, triangles = np.cumsum(steps[:, :-1], axis=1)
    return degrees, triangles


@cache
def _compiled() -> Callable[..., None]:
    from numba import njit

    return njit(nogil=True, cache=True)(_list_triangles)


def _list_triangles(
    start: np.ndarray,
    target: np.ndarray,
    since: np.ndarray,
    until: np.ndarray,
    offsets: np.ndarray,
    dates: np.ndarray,
    steps: np.ndarray,
    edge_to: np.ndarray,
) -> None:
    def add(count: int, node: int | np.int64, low: int, high: int) -> None:
        """Adds 1, once `steps` is summed up, at those of the node's dates that lie in the span."""
        for bound, step in ((low, 1), (high, -1)):
            left, right = offsets[node], offsets[node + 1]
            while left < right:
                middle = (left + right) >> 1
                if dates[middle] < bound:
                    left = middle + 1
                else:
                    right = middle
            steps[count, left] += step

    parallel_edge = np.empty(len(target), np.int64)
    for u in range(len(start) - 1):
        for uw in range(start[u], start[u + 1]):
            parallel_edge[uw - start[u]] = edge_to[target[uw]]
            edge_to[target[uw]] = uw
        for uv in range(start[u], start[u + 1]):
            v = np.int64(target[uv])
            for node in (u, v):
                add(0, node, since[uv], until[uv])
            for vw in range(start[v], start[v + 1]):
                uw = edge_to[target[vw]]
                while uw >= 0:
                    low = max(since[uv], since[vw], since[uw])
                    high = min(until[uv], until[vw], until[uw])
                    if low < high:
                        for node in (u, v, np.int64(target[vw])):
                            add(1, node, low, high)
                    uw = parallel_edge[uw - start[u]]
        for uw in range(start[u], start[u + 1]):
            edge_to[target[uw]] = -1
