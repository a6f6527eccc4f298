"""The graphs among the candidates of recommendation sets."""

import numpy as np
import pyarrow as pa
lazy from scipy.sparse.csgraph import connected_components

from netwake.core.graph import adjacency, encode, side_by_side
from netwake.core.triangles import count_by_edge


def schema(id_type: pa.DataType) -> pa.Schema:
    counts = dict.fromkeys(["edges", "forest_edges", "triangles"], pa.int64())
    return pa.schema({"set_id": id_type, **counts})


def shapes(edges: pa.Table) -> pa.Table:
    """Each set's edges, triangles and edges in a spanning forest: its size less its components."""
    set_ids, (edge_set,) = encode(edges["set_id"])
    node_set, first, second = side_by_side(
        edge_set, edges["candidate_id"], edges["other_candidate_id"]
    )
    size = len(node_set)
    count, component = connected_components(adjacency(size, first, second), directed=False)
    component_set = np.empty(count, np.int64)
    component_set[component] = node_set
    return pa.table(
        {
            "set_id": set_ids,
            "edges": np.bincount(edge_set),
            "forest_edges": np.bincount(node_set) - np.bincount(component_set),
            "triangles": np.bincount(edge_set, count_by_edge(size, first, second)) // 3,
        }
    )
