"""Tabulates L(x) = log det(I − xW) for a symmetric W whose eigenvalues lie in [−1, 1].

Stochastic Lanczos quadrature (Ubaru, Chen and Saad, 2017), with tr W and tr W² as control
variates. A table holds L(x) + x² tr W² / 2, which is flatter than L, at even steps of −log(1 − x).
"""

import numpy as np
from numba import njit
from scipy.interpolate import CubicSpline
from scipy.linalg import eigh_tridiagonal
from scipy.sparse import csr_array

MAX_RHO = 0.9999
TABLE_END = -np.log(1 - MAX_RHO)
TABLE_SIZE = 4096
LANES = 32  # probes that share one pass over the edges
STEPS = 48
EXACT_UP_TO = 128  # members; their unit vectors are then the probes


@njit(nogil=True, cache=True, fastmath=True)
def _lanczos(
    starts: np.ndarray, others: np.ndarray, weight: np.ndarray, current: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The tridiagonal matrix of each unit column of `current`."""
    diagonal, beside = np.zeros((STEPS, LANES)), np.zeros((STEPS + 1, LANES))
    following = np.zeros_like(current)
    row, factor = np.empty(LANES, np.float32), np.empty(LANES)
    lanes = current.shape[1]
    for step in range(STEPS):
        for i in range(len(current)):
            for lane in range(lanes):
                row[lane] = -beside[step, lane] * following[i, lane]
            for edge in range(starts[i], starts[i + 1]):
                other, strength = others[edge], weight[edge]
                for lane in range(lanes):
                    row[lane] += strength * current[other, lane]
            for lane in range(lanes):
                following[i, lane] = row[lane]
                diagonal[step, lane] += row[lane] * current[i, lane]
        for i in range(len(current)):
            for lane in range(lanes):
                following[i, lane] -= diagonal[step, lane] * current[i, lane]
                beside[step + 1, lane] += following[i, lane] * following[i, lane]
        for lane in range(lanes):
            # A probe that has run out of directions stays at zero.
            norm = np.sqrt(beside[step + 1, lane]) if beside[step + 1, lane] > 1e-10 else 0.0
            beside[step + 1, lane] = norm
            factor[lane] = 1 / norm if norm else 0.0
        for i in range(len(current)):
            for lane in range(lanes):
                following[i, lane] *= factor[lane]
        current, following = following, current
    return diagonal, beside


def _quadratures(matrix: csr_array, probes: np.ndarray, x: np.ndarray) -> np.ndarray:
    """A row for each probe v: v'Wv, v'W²v, then v' log(I − xW) v for each x."""
    squares = np.einsum("ij,ij->j", probes, probes, dtype=float)
    diagonals, besides = _lanczos(
        matrix.indptr.astype(np.uint32),
        matrix.indices.astype(np.uint32),
        matrix.data.astype(np.float32),
        probes / np.sqrt(np.maximum(squares, 1e-12), dtype=np.float32),
    )
    rows = []
    for square, diagonal, beside in zip(squares, diagonals.T, besides.T, strict=True):
        nodes, vectors = eigh_tridiagonal(diagonal, beside[1:-1], lapack_driver="stev")
        nodes = nodes.clip(-1, 1)
        values = np.vstack([nodes, nodes**2, np.log1p(-np.outer(x, nodes))])
        rows.append(values @ (square * vectors[0] ** 2))
    return np.array(rows)


def tabulate(matrix: csr_array, probes: int, seed: int, unit_vectors: csr_array) -> np.ndarray:
    """The table of one matrix. `unit_vectors` has known eigenvectors of eigenvalue 1 as rows."""
    is_tied = np.diff(matrix.indptr) > 0
    matrix = matrix[is_tied][:, is_tied]
    size = matrix.shape[0]
    if not size:
        return np.zeros(TABLE_SIZE)
    known = unit_vectors[:, is_tied].astype(np.float32)
    grid = np.linspace(0, TABLE_END, 256)
    x = -np.expm1(-grid)
    square_trace = np.square(matrix.data, dtype=float).sum()

    rng, is_exact = np.random.default_rng(seed), size <= EXACT_UP_TO
    blocks = []
    for first in range(0, size if is_exact else probes, LANES):
        if is_exact:
            block = np.eye(size, LANES, -first, np.float32)
        else:
            block = (2 * rng.integers(2, size=(size, LANES), dtype=np.int8) - 1).astype(np.float32)
        blocks.append(_quadratures(matrix, block - known.T @ (known @ block), x))
    sampled = np.vstack(blocks)

    count = known.shape[0]
    if is_exact:
        total = sampled[:, 2:].sum(axis=0)
    else:
        mean = sampled.mean(axis=0)
        centred = sampled - mean
        # The ridge drops a control that varies by rounding alone.
        gram = centred[:, :2].T @ centred[:, :2] + 1e-6 * size * np.eye(2)
        slopes = np.linalg.solve(gram, centred[:, :2].T @ centred[:, 2:])
        total = mean[2:] - (mean[:2] - [-count, square_trace - count]) @ slopes
    rest = total - count * grid + x**2 * square_trace / 2
    return CubicSpline(grid, rest)(np.linspace(0, TABLE_END, TABLE_SIZE))
