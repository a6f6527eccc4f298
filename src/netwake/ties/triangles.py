"""Finds one triangle for each edge, without listing them all."""

import numpy as np
from numba import njit


@njit(nogil=True, cache=True)
def has_common_neighbor(
    starts: np.ndarray,
    neighbors: np.ndarray,
    larger: np.ndarray,
    smaller: np.ndarray,
    order: np.ndarray,
) -> np.ndarray:
    """`order` groups the edges by their end of larger degree, whose neighbours are marked once.

    Only the smaller end's are searched, and only to the first hit: stars and cliques are linear.
    """
    found = np.zeros(len(order), np.bool_)
    marked_by = np.full(len(starts), -1, np.int32)
    current = -1
    for edge in order:
        if larger[edge] != current:
            current = larger[edge]
            for position in range(starts[current], starts[current + 1]):
                marked_by[neighbors[position]] = current
        for position in range(starts[smaller[edge]], starts[smaller[edge] + 1]):
            if marked_by[neighbors[position]] == current:
                found[edge] = True
                break
    return found
