"""Clusters of bounded size that keep connected members together."""

import math
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy import networkit

from netwake.core.graph import encode, renumbered
from netwake.interference.permutations import generator

# A cluster test holds its level from about a hundred clusters on.
DEFAULT_CLUSTERS, MIN_DEFAULT_SIZE = 100, 10

# NetworKit has one seed for the whole process.
_NETWORKIT = threading.Lock()


def schema(id_type: pa.DataType) -> pa.Schema:
    counts = [("connections", pa.int64()), ("connections_inside", pa.int64())]
    return pa.schema([("member_id", id_type), ("cluster_id", pa.string()), *counts])


def check_max_size(max_size: object) -> None:
    if not (isinstance(max_size, int) and max_size >= 0):
        raise ValueError(
            f"netwake_max_cluster_size is {max_size!r}. Give a whole number of members, or 0 for "
            "a hundredth of those with a connection."
        )


def default_max_size(degree: np.ndarray) -> int:
    return max(math.ceil(np.count_nonzero(degree) / DEFAULT_CLUSTERS), MIN_DEFAULT_SIZE)


def graph_clusters(edges: pa.Table, members: pa.Table, *, max_size: int, seed: int) -> pa.Table:
    """Every member's cluster. A member without a connection is a cluster alone."""
    # Node numbers differ by engine, and the order of the ids does not.
    ids, (rank,) = encode(members["member_id"])
    first, second = renumbered(edges, members["node"], rank)
    ends = np.stack([first, second])
    degree = np.bincount(ends.ravel(), minlength=len(ids))
    cluster = find_clusters(len(ids), first, second, max_size or default_max_size(degree), seed)
    inside = ends[:, cluster[first] == cluster[second]]
    return pa.table(
        {
            "member_id": ids,
            "cluster_id": pc.cast(cluster + 1, pa.string()),
            "connections": degree,
            "connections_inside": np.bincount(inside.ravel(), minlength=len(ids)),
        }
    )


def find_clusters(
    size: int, first: np.ndarray, second: np.ndarray, max_size: int, seed: int
) -> np.ndarray:
    """Leiden communities, those too large cut up and their pieces rejoined as far as they fit.

    Clusters are numbered from 0, in the order of their first members.
    """
    if not len(first):
        return np.arange(size)
    keys = np.minimum(first, second).astype(np.int64) * size + np.maximum(first, second)
    edges = np.stack(np.divmod(np.sort(keys), size)).astype(np.int32)
    leiden_seed = int(generator(seed, "clusters").integers(2**32))
    # OpenMP's thread count belongs to the calling thread, so no other model sees this one's.
    with _NETWORKIT, ThreadPoolExecutor(1) as thread:
        community, piece = thread.submit(_cut, size, edges, max_size, leiden_seed).result()
    cluster = _rejoin(piece, edges[:, community[edges[0]] == community[edges[1]]], max_size)
    _, first_member, number = np.unique(cluster, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_member))[number]


def _leiden(size: int, edges: np.ndarray, resolution: float, seed: int) -> np.ndarray:
    """Traag, Waltman and van Eck (2019). On more threads than one, no two runs would agree."""
    networkit.setNumberOfThreads(1)
    networkit.setSeed(seed, False)
    graph = networkit.GraphFromCoo(tuple(np.ascontiguousarray(edges, np.uintp)), n=size)
    found = networkit.community.ParallelLeiden(graph, gamma=resolution).run().getPartition()
    return np.unique(found.getVector(), return_inverse=True)[1]


def _cut(size: int, edges: np.ndarray, max_size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each member's community, and their piece of it, which is named after its first member."""
    community = _leiden(size, edges, 1.0, seed)
    piece = np.arange(size)
    pending = [(np.arange(size), edges, community)]
    while pending:
        members, among, label = pending.pop()
        piece[members] = members[np.unique(label, return_index=True)[1]][label]
        for part, inside in _oversized(among, label, max_size):
            # A clique or a star is one community until the resolution is raised.
            resolution = 1.0
            while not (split := _leiden(len(part), inside, resolution, seed)).any():
                resolution *= 2
            pending.append((members[part], inside, split))
    return community, piece


def _oversized(
    edges: np.ndarray, label: np.ndarray, max_size: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each group of over `max_size` members, with its edges numbered within it."""
    sizes = np.bincount(label)
    order = np.argsort(label, kind="stable")
    starts = np.cumsum(sizes) - sizes
    place = np.empty(len(label), dtype=np.int32)
    place[order] = np.arange(len(label)) - starts[label[order]]
    group = label[edges[0]]
    kept = np.flatnonzero((group == label[edges[1]]) & (sizes[group] > max_size))
    kept = kept[np.argsort(group[kept], kind="stable")]
    bounds = np.searchsorted(group[kept], np.arange(len(sizes) + 1))
    for g in np.flatnonzero(sizes > max_size):
        inside = place[edges[:, kept[bounds[g] : bounds[g + 1]]]]
        yield order[starts[g] : starts[g] + sizes[g]], inside


def _rejoin(piece: np.ndarray, edges: np.ndarray, max_size: int) -> np.ndarray:
    """Joins pieces while they fit, the most densely connected pairs first."""
    ends = np.sort(piece[edges], axis=0)
    ends = ends[:, ends[0] != ends[1]]
    pairs, count = np.unique(ends[0] * len(piece) + ends[1], return_counts=True)
    one, other = np.divmod(pairs, len(piece))
    sizes = np.bincount(piece, minlength=len(piece))
    order = np.argsort(-count / (sizes[one] * sizes[other]), kind="stable")
    order = order[(sizes[one] + sizes[other])[order] <= max_size]
    parent, members = list(range(len(piece))), sizes.tolist()

    def root(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for a, b in zip(one[order].tolist(), other[order].tolist(), strict=True):
        a, b = root(a), root(b)
        if a != b and members[a] + members[b] <= max_size:
            parent[b] = a
            members[a] += members[b]
    return np.array([root(node) for node in piece.tolist()])
