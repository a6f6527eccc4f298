"""Ids as dense integers, and edges as a sparse matrix, whatever the order of the rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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


def adjacency(
    size: int, first: np.ndarray, second: np.ndarray, weight: np.ndarray | None = None
) -> csr_array:
    """The symmetric matrix of edges that are given once each, with sorted rows."""
    from scipy.sparse import csr_array

    weight = np.ones(len(first)) if weight is None else weight
    ends = np.concatenate([first, second]), np.concatenate([second, first])
    return csr_array((np.concatenate([weight, weight]), ends), shape=(size, size))
