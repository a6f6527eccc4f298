"""The degree-normalised matrix of a graph of tie strengths."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components


def _closeness(graph: csr_array) -> csr_array:
    """Strengths count by their logarithm, or one busy line would outweigh all other ties."""
    return csr_array((np.log1p(graph.data), graph.indices, graph.indptr), graph.shape)


def total_closeness(graph: csr_array) -> np.ndarray:
    """D, the row sums of S = log(1 + strength)."""
    return _closeness(graph).sum(axis=1)


def normalized(graph: csr_array) -> csr_array:
    """W = D^−½ S D^−½, with S = log(1 + strength) and D its row sums."""
    matrix = _closeness(graph)
    root = np.sqrt(matrix.sum(axis=1))
    matrix.data /= np.repeat(root, np.diff(graph.indptr)) * root[graph.indices]
    return matrix


def unit_eigenvectors(graph: csr_array) -> csr_array:
    """As rows, W's eigenvectors of eigenvalue 1: √D on each component that has an edge."""
    total = total_closeness(graph)
    tied = np.flatnonzero(total)
    # In a symmetric matrix the strong components are the same, and need no transpose.
    labels = connected_components(graph, connection="strong")[1]
    found, component = np.unique(labels[tied], return_inverse=True)
    values = np.sqrt(total[tied] / np.bincount(component, total[tied])[component])
    return csr_array((values, (component, tied)), shape=(len(found), len(total)))
