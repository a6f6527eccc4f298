"""Degrees and triangles at many dates, from one listing of the triangles."""

from __future__ import annotations

import numpy as np
from numba import njit


@njit(nogil=True, cache=True)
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
    degree_steps = np.zeros(len(dates) + 1, np.int64)
    triangle_steps = np.zeros(len(dates) + 1, np.int64)
    for edge in range(len(first)):
        for node in (np.int64(first[edge]), np.int64(second[edge])):
            _add(degree_steps, offsets, dates, node, since[edge], until[edge])

    start, edges, target = _out_lists(size, first, second)
    since, until = since[edges], until[edges]
    edge_to = np.full(size, -1, np.int64)
    parallel_edge = np.empty(np.diff(start).max(), np.int64)
    for u in range(size):
        for uw in range(start[u], start[u + 1]):
            parallel_edge[uw - start[u]] = edge_to[target[uw]]
            edge_to[target[uw]] = uw
        for uv in range(start[u], start[u + 1]):
            v = target[uv]
            for vw in range(start[v], start[v + 1]):
                uw = edge_to[target[vw]]
                while uw >= 0:
                    low = max(since[uv], since[vw], since[uw])
                    high = min(until[uv], until[vw], until[uw])
                    if low < high:
                        for node in (np.int64(u), np.int64(v), np.int64(target[vw])):
                            _add(triangle_steps, offsets, dates, node, low, high)
                    uw = parallel_edge[uw - start[u]]
        for uw in range(start[u], start[u + 1]):
            edge_to[target[uw]] = -1
    return np.cumsum(degree_steps[:-1]), np.cumsum(triangle_steps[:-1])


@njit(nogil=True, cache=True, inline="always")
def _add(
    steps: np.ndarray, offsets: np.ndarray, dates: np.ndarray, node: int, since: int, until: int
) -> None:
    """Adds 1, once `steps` is summed up, at those of the node's dates that lie in the span."""
    for bound, step in ((since, 1), (until, -1)):
        low, high = offsets[node], offsets[node + 1]
        while low < high:
            middle = (low + high) // 2
            if dates[middle] < bound:
                low = middle + 1
            else:
                high = middle
        steps[low] += step


@njit(nogil=True, cache=True)
def _out_lists(
    size: int, first: np.ndarray, second: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each edge, listed at its end of lower degree, so that a hub's list is short."""
    degree = np.bincount(first, minlength=size) + np.bincount(second, minlength=size)
    source = np.empty_like(first)
    for edge in range(len(first)):
        a, b = first[edge], second[edge]
        source[edge] = a if (degree[a], a) < (degree[b], b) else b
    start = np.zeros(size + 1, np.int64)
    start[1:] = np.cumsum(np.bincount(source, minlength=size))
    free = start[:-1].copy()
    edges, target = np.empty(len(first), np.int64), np.empty_like(first)
    for edge, node in enumerate(source):
        edges[free[node]], target[free[node]] = edge, first[edge] ^ second[edge] ^ node
        free[node] += 1
    return start, edges, target
