"""One listing of a graph's triangles, counted by edge or by node and date."""

from collections.abc import Callable
from functools import cache

import numpy as np
lazy from numba import njit


def count_by_edge(size: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The triangles that each edge lies in. Edges are given once each."""
    since, until = np.zeros(len(first), np.int32), np.ones(len(first), np.int32)
    return _count(np.zeros(size + 1, np.int64), since[:0], first, second, since, until)[0]


def count_by_date(
    offsets: np.ndarray,
    dates: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    since: np.ndarray,
    until: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Node v's degree and triangles at each of its sorted `dates[offsets[v] : offsets[v + 1]]`.

    Dates are numbered from 0, and an edge exists at those in [since, until). A pair may have
    several edges, which do not overlap.
    """
    _, steps = _count(offsets, dates.astype(np.int32), first, second, since, until)
    degrees, sides = np.cumsum(steps[:, :-1], axis=1)
    return degrees, sides // 2


def _count(
    offsets: np.ndarray,
    dates: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    since: np.ndarray,
    until: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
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
    lasting, steps = np.zeros(len(first), np.int32), np.zeros((2, len(dates) + 1), np.int64)
    # Under three edges there is no triangle, and nothing worth compiling for.
    (_list_triangles if len(first) < 3 else _compiled())(
        start, target, since, until, offsets, dates, dates.max(initial=0), lasting, steps
    )
    by_edge = np.empty_like(lasting)
    by_edge[order] = lasting
    return by_edge, steps


@cache
def _compiled() -> Callable[..., None]:
    return njit(nogil=True, cache=True)(_list_triangles)


def _list_triangles(
    start: np.ndarray,
    target: np.ndarray,
    since: np.ndarray,
    until: np.ndarray,
    offsets: np.ndarray,
    dates: np.ndarray,
    last_date: int,
    lasting: np.ndarray,
    steps: np.ndarray,
) -> None:
    """`lasting` gets each edge's triangles that exist at all dates, which need no search.

    Summed up, `steps[0]` gives degrees and `steps[1]` the sides of triangles, two at each corner.
    """

    def add(count: int, node: int | np.int64, low: int, high: int, amount: int) -> None:
        for bound, step in ((low, amount), (high, -amount)):
            left, right = offsets[node], offsets[node + 1]
            while left < right:
                middle = (left + right) >> 1
                if dates[middle] < bound:
                    left = middle + 1
                else:
                    right = middle
            steps[count, left] += step

    edge_to, parallel_edge = np.full(len(start), -1), np.empty(len(target), np.int64)
    for u in range(len(start) - 1):
        for uw in range(start[u], start[u + 1]):
            parallel_edge[uw - start[u]] = edge_to[target[uw]]
            edge_to[target[uw]] = uw
        for uv in range(start[u], start[u + 1]):
            v = np.int64(target[uv])
            for vw in range(start[v], start[v + 1]):
                uw = edge_to[target[vw]]
                while uw >= 0:
                    low = max(since[uv], since[vw], since[uw])
                    high = min(until[uv], until[vw], until[uw])
                    if low == 0 and high > last_date:
                        for side in (uv, vw, uw):
                            lasting[side] += 1
                    elif low < high:
                        for node in (u, v, np.int64(target[vw])):
                            add(1, node, low, high, 2)
                    uw = parallel_edge[uw - start[u]]
        for uw in range(start[u], start[u + 1]):
            edge_to[target[uw]] = -1
    for u in range(len(start) - 1 if len(dates) else 0):
        for uv in range(start[u], start[u + 1]):
            for node in (u, np.int64(target[uv])):
                add(0, node, since[uv], until[uv], 1)
                steps[1, offsets[node]] += lasting[uv]
                steps[1, offsets[node + 1]] -= lasting[uv]
