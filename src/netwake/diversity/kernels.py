"""Components, k-cores and k-braces of ego networks.

An ego network is a list of edges, `first[:count]` to `second[:count]`, between nodes numbered
from 0. Each `_keep_*` function moves the edges that survive to the front and returns their count.
Nodes are unsigned, which spares every index a check for a negative value.
"""

import numpy as np
from numba import njit
from numpy import ndarray, uint32, uint64

from netwake.diversity.intrinsics import popcount, prefetch

# A matrix of bits serves where its rows are this short, or no longer than the mean list.
SHORT_ROW_WORDS = 16
MAX_SWEEPS = 12

kernel = njit(nogil=True, cache=True, error_model="numpy")
# Only kernels call these, and Python wrappers would only add compile time.
helper = njit(error_model="numpy", no_cpython_wrapper=True)  # type: ignore[call-overload]


@kernel
def fill_neighbors(
    first: ndarray, second: ndarray, degree: ndarray, free: ndarray, neighbors: ndarray
) -> None:
    """Fills each node's row: neighbours of higher degree from `free[node, 0]` up, the others from
    `free[node, 1]` down. So every edge is at the front of one row, and a hub's front is short."""
    for edge in range(len(first)):
        a, b = first[edge], second[edge]
        low = a if degree[a] <= degree[b] else b
        high = uint32(a ^ b ^ low)
        neighbors[free[low, 0]] = high
        free[low, 0] += uint64(1)
        free[high, 1] -= uint64(1)
        neighbors[free[high, 1]] = low


@kernel
def measure_egos(
    bounds: ndarray, neighbors: ndarray, egos: ndarray, ks: ndarray, found: ndarray
) -> None:
    """Writes into `found`, which holds zeros, a row for each ego: edges, components, and the
    components of each k-core, then of each k-brace. `ks` rises from 1, 2.

    `bounds[node]` is where the node's row of `neighbors` starts, and where its front ends.
    """
    is_near = np.zeros(len(bounds) // 64 + 1, uint64)
    place = np.empty(len(bounds), uint32)
    # Room for any ego network. Pages that are never written take no memory.
    first = np.empty(len(neighbors) // 2 + 1, uint32)
    second = np.empty(len(neighbors) // 2 + 1, uint32)
    parent, marks = np.empty(len(bounds), uint32), np.empty(len(bounds), uint32)
    for row in range(len(egos)):
        start = bounds[egos[row], 0]
        size = np.int64(bounds[egos[row] + 1, 0] - start)
        for i in range(size):
            node = neighbors[start + uint64(i)]
            prefetch(neighbors, np.int64(bounds[node, 0]))
            prefetch(neighbors, np.int64(bounds[node, 1]) - 1)
            is_near[uint64(node >> 6)] |= _bit(node)
            place[node] = i
        end = uint64(0)
        for i in range(size):
            node = neighbors[start + uint64(i)]
            for j in range(bounds[node, 0], bounds[node, 1]):
                # Always written and sometimes kept: a branch here could not be predicted.
                other = neighbors[j]
                first[end], second[end] = i, other
                end += is_near[uint64(other >> 6)] >> uint64(other & 63) & uint64(1)
        for i in range(size):
            is_near[uint64(neighbors[start + uint64(i)] >> 6)] = 0
        count = np.int64(end)
        for edge in range(count):
            second[edge] = place[second[edge]]

        # A component holds one component of the 2-core if it has a cycle, and else none.
        components, with_edge, with_cycle = _components(size, first, second, count, parent, marks)
        found[row, 0], found[row, 1] = count, components
        found[row, 2], found[row, 3] = with_edge, with_cycle
        if not with_cycle:
            continue
        edges = count
        for i in range(2, len(ks)):
            count = _keep_core(size, first, second, count, ks[i])
            found[row, 2 + i] = _components(size, first, second, count, parent, marks)[1]
        count, components = edges, with_edge
        for i in range(len(ks)):
            edges, count = count, _keep_brace(size, first, second, count, ks[i])
            if not count:
                break
            if count < edges:
                components = _components(size, first, second, count, parent, marks)[1]
            found[row, 2 + len(ks) + i] = components


@helper
def _bit(node: int) -> uint64:
    return uint64(1) << uint64(node & 63)


@helper
def _components(
    size: int, first: ndarray, second: ndarray, count: int, parent: ndarray, marks: ndarray
) -> tuple[int, int, int]:
    """By union-find: all components, those with an edge, and those with a cycle."""
    for node in range(size):
        parent[node], marks[node] = node, 0
    for edge in range(count):
        a, b = first[edge], second[edge]
        # Two steps unasked: most paths are no longer, and then the loop is predictable.
        a, b = parent[parent[a]], parent[parent[b]]
        while (parent[a] != a) | (parent[b] != b):
            parent[a], parent[b] = parent[parent[a]], parent[parent[b]]
            a, b = parent[a], parent[b]
        root = min(a, b)
        parent[a] = parent[b] = parent[first[edge]] = parent[second[edge]] = root
        marks[root] = marks[a] | marks[b] | 1 | 2 * (a == b)
    components = with_edge = with_cycle = 0
    for node in range(size):
        is_root = parent[node] == node
        components += is_root
        with_edge += is_root & marks[node]
        with_cycle += is_root & marks[node] >> 1
    return components, with_edge, with_cycle


@helper
def _keep_core(size: int, first: ndarray, second: ndarray, count: int, k: int) -> int:
    start, others, edges = _sorted_lists(size, first, second, count)
    degree, doomed = np.empty(size, uint32), np.empty(size, uint32)
    is_kept = np.empty(count, uint32)
    waiting = 0
    for node in range(size):
        degree[node], doomed[waiting] = start[node + 1] - start[node], node
        waiting += degree[node] < k
    for edge in range(count):
        is_kept[edge] = 1
    while waiting:
        waiting -= 1
        gone = doomed[waiting]
        for j in range(start[gone], start[gone + 1]):
            is_kept[edges[j]] = 0
            degree[others[j]] -= 1
            if degree[others[j]] == k - 1:
                doomed[waiting] = others[j]
                waiting += 1
    return _move_to_front(first, second, count, is_kept)


@helper
def _keep_brace(size: int, first: ndarray, second: ndarray, count: int, k: int) -> int:
    """Sweeps over a matrix of bits settle almost every ego network; the rest are peeled."""
    if 2 * count < (k + 1) * (k + 2):
        return 0
    words = (size + 63) // 64
    if words <= SHORT_ROW_WORDS or words * size <= 2 * count:
        bits = np.zeros(size * words, uint64)
        for edge in range(count):
            a, b = first[edge], second[edge]
            bits[uint64(a * words + (b >> 6))] |= _bit(b)
            bits[uint64(b * words + (a >> 6))] |= _bit(a)
        for _ in range(MAX_SWEEPS):
            kept = lost_triangles = 0
            for edge in range(count):
                a, b = first[edge], second[edge]
                common = 0
                for word in range(words):
                    common += popcount(
                        bits[uint64(a * words + word)] & bits[uint64(b * words + word)]
                    )
                    if (word + 1 == words) | (common >= k):
                        break
                is_weak = common < k
                bits[uint64(a * words + (b >> 6))] ^= _bit(b) * uint64(is_weak)
                bits[uint64(b * words + (a >> 6))] ^= _bit(a) * uint64(is_weak)
                first[uint64(kept)], second[uint64(kept)] = a, b
                kept += 1 - is_weak
                lost_triangles += common * is_weak
            count = kept
            if not lost_triangles:
                return count
    return _peel_brace(size, first, second, count, k)


@helper
def _peel_brace(size: int, first: ndarray, second: ndarray, count: int, k: int) -> int:
    """Cohen's truss algorithm: count each edge's triangles, and lower the counts as edges go."""
    start, others, edges = _sorted_lists(size, first, second, count)
    triangles, doomed = np.empty(count, uint32), np.empty(count, uint32)
    is_kept, near = np.empty(count, uint32), np.zeros(size, uint64)
    waiting = 0
    for node in range(size):
        for j in range(start[node], start[node + 1]):
            near[others[j]] = node + 1
        for j in range(start[node], start[node + 1]):
            other, edge = others[j], edges[j]
            if other == _end_with_shorter_list(start, first[edge], second[edge]):
                common = 0
                for i in range(start[other], start[other + 1]):
                    common += near[others[i]] == uint64(node + 1)
                triangles[edge], is_kept[edge], doomed[waiting] = common, 1, edge
                waiting += common < k
    while waiting:
        waiting -= 1
        edge = doomed[waiting]
        is_kept[edge] = 0
        a = _end_with_shorter_list(start, first[edge], second[edge])
        b = first[edge] ^ second[edge] ^ a
        for i in range(start[a], start[a + 1]):
            if not triangles[edge]:
                break
            if not is_kept[edges[i]] or not triangles[edges[i]]:
                continue
            j, span = start[b], start[b + 1] - start[b]
            while span > 1:
                half = span >> uint64(1)
                j, span = j + half * uint64(others[j + half] <= others[i]), span - half
            if others[j] == others[i] and is_kept[edges[j]]:
                triangles[edge] -= 1
                for side in (edges[i], edges[j]):
                    triangles[side] -= 1
                    if triangles[side] == k - 1:
                        doomed[waiting] = side
                        waiting += 1
    return _move_to_front(first, second, count, is_kept)


@helper
def _end_with_shorter_list(start: ndarray, a: int, b: int) -> int:
    return a if start[a + 1] - start[a] <= start[b + 1] - start[b] else b


@helper
def _sorted_lists(
    size: int, first: ndarray, second: ndarray, count: int
) -> tuple[ndarray, ndarray, ndarray]:
    """Where each node's list starts, its neighbours in rising order, and the edges to them."""
    start, free = np.zeros(size + 1, uint64), np.zeros(size, uint64)
    for edge in range(count):
        free[first[edge]] += uint64(1)
        free[second[edge]] += uint64(1)
    for node in range(size):
        start[node + 1] = free[node] = start[node] + free[node]
    unsorted = np.empty(2 * count, uint32)
    for edge in range(count):
        for end in (first[edge], second[edge]):
            free[end] -= uint64(1)
            unsorted[free[end]] = edge
    others, edges = np.empty(2 * count, uint32), np.empty(2 * count, uint32)
    for node in range(size):
        for j in range(start[node], start[node + 1]):
            other = uint32(first[unsorted[j]] ^ second[unsorted[j]] ^ node)
            others[free[other]], edges[free[other]] = node, unsorted[j]
            free[other] += uint64(1)
    return start, others, edges


@helper
def _move_to_front(first: ndarray, second: ndarray, count: int, is_kept: ndarray) -> int:
    """Swaps, so that the other edges stay in the list behind those that are kept."""
    kept = 0
    for edge in range(count):
        if is_kept[edge]:
            first[kept], first[edge] = first[edge], first[kept]
            second[kept], second[edge] = second[edge], second[kept]
            kept += 1
    return kept
