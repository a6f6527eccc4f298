"""Which mutual pairs lie in a triangle of mutual pairs."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from netwake.core.graph import adjacency, encode


def simmelian_pairs(mutual: pa.Table) -> pa.Table:
    """The Simmelian rows among one period and context's mutual pairs, each given once."""
    if len(mutual) < 3:
        return mutual.slice(0, 0)
    from netwake.ties.triangles import has_common_neighbor

    ids, (first, second) = encode(mutual["member_id"], mutual["other_member_id"])
    graph = adjacency(len(ids), first, second)
    degree = np.diff(graph.indptr)
    is_first_larger = degree[first] >= degree[second]
    larger = np.where(is_first_larger, first, second)
    smaller = np.where(is_first_larger, second, first)
    starts, neighbors = graph.indptr.astype(np.int64), graph.indices.astype(np.int32)
    return mutual.filter(has_common_neighbor(starts, neighbors, larger, smaller, larger.argsort()))
