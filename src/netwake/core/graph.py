"""Ids as dense integers, and edges as a sparse matrix, whatever the order of the rows."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from scipy.sparse import csr_array


def encode(*columns: pa.ChunkedArray) -> tuple[pa.Array, list[np.ndarray]]:
    """The sorted distinct ids of columns without NULLs, and each column as positions in them."""
    stacked = pa.chunked_array([c for column in columns for c in column.chunks], columns[0].type)
    encoded = stacked.dictionary_encode().combine_chunks()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    rank = np.empty(len(order), np.int32)
    rank[order] = np.arange(len(order), dtype=np.int32)
    codes = rank[encoded.indices.to_numpy()]
    return encoded.dictionary.take(order), np.split(codes, np.cumsum([*map(len, columns)])[:-1])


def part_columns(columns: list[str]) -> list[str]:
    """What to group by, given the columns of int_netwake__ego_edges: nothing if it is whole."""
    return ["part"] if "part" in columns else []


def number_nodes(*columns: pa.ChunkedArray) -> tuple[int, list[np.ndarray]]:
    """A graph's size, and columns of int_netwake__nodes' numbers as positions below it.

    The numbers stay as they are unless they are sparse, as in a small part of a large graph.
    """
    size = max(pc.max(column).as_py() or 0 for column in columns) + 1
    if size <= sum(map(len, columns)):
        return size, [column.to_numpy() for column in columns]
    nodes, positions = encode(*columns)
    return len(nodes), positions


def renumbered(edges: pa.Table, nodes: pa.ChunkedArray, numbers: np.ndarray) -> list[np.ndarray]:
    """Both ends of rows of int_netwake__edges, with `numbers` in place of all the `nodes`."""
    by_node = np.empty((pc.max(nodes).as_py() or 0) + 1, np.int32)
    by_node[nodes.to_numpy()] = numbers
    return [by_node.take(edges[end].to_numpy()) for end in ("node", "other_node")]


def side_by_side(
    graph: np.ndarray, ids: pa.ChunkedArray, other_ids: pa.ChunkedArray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Many graphs as one, with a node for each id in each. `graph` numbers each edge's own.

    Returns each node's graph, and both ends of each edge.
    """
    keys = np.concatenate([graph.astype(np.int64) << 32 | end for end in encode(ids, other_ids)[1]])
    nodes, positions = np.unique(keys, return_inverse=True)
    first, second = np.split(positions, 2)
    return nodes >> 32, first, second


def adjacency(
    size: int, first: np.ndarray, second: np.ndarray, weight: np.ndarray | None = None
) -> csr_array:
    """The symmetric matrix of edges that are given once each, with sorted rows."""
    if weight is not None:
        ends = np.concatenate([first, second]), np.concatenate([second, first])
        return csr_array((np.concatenate([weight, weight]), ends), shape=(size, size))
    # With no weights to carry along, one sort of whole numbers is much the faster way.
    keys = np.concatenate([first, second], dtype=np.int64)
    keys <<= 32
    keys |= np.concatenate([second, first])
    keys.sort()
    starts = np.searchsorted(keys, np.arange(size + 1) << 32)
    index_type = np.int32 if len(keys) < 2**31 else np.int64
    columns = keys.astype(np.int32)
    del keys
    return csr_array((np.ones(len(columns)), columns, starts.astype(index_type)), (size, size))
