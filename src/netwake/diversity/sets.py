"""The graphs among the candidates of recommendation sets."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from netwake.core.graph import adjacency, encode
from netwake.core.triangles import count_by_date


def schema(id_type: pa.DataType) -> pa.Schema:
    counts = dict.fromkeys(["edges", "forest_edges", "triangles"], pa.int64())
    return pa.schema({"set_id": id_type, **counts})


def shapes(edges: pa.Table) -> pa.Table:
    """Each set's edges, triangles and edges in a spanning forest: its size less its components."""
    from scipy.sparse.csgraph import connected_components

    # All sets as one graph, with a node for each candidate in each set.
    set_ids, (edge_set,) = encode(edges["set_id"])
    _, ends = encode(edges["candidate_id"], edges["other_candidate_id"])
    keys = np.concatenate([edge_set.astype(np.int64) << 32 | end for end in ends])
    nodes, positions = np.unique(keys, return_inverse=True)
    first, second = np.split(positions, 2)
    size, node_set = len(nodes), nodes >> 32

    count, component = connected_components(adjacency(size, first, second), directed=False)
    component_set = np.empty(count, np.int64)
    component_set[component] = node_set
    always = np.zeros(len(first), int), np.ones(len(first), int)
    _, triangles = count_by_date(np.arange(size + 1), np.zeros(size, int), first, second, *always)
    return pa.table(
        {
            "set_id": set_ids,
            "edges": np.bincount(edge_set),
            "forest_edges": np.bincount(node_set) - np.bincount(component_set),
            "triangles": np.bincount(node_set, triangles) // 3,
        }
    )
