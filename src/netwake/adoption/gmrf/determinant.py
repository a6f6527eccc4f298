"""Tabulates L(x) = log det(I − xW) for a symmetric W whose eigenvalues lie in [−1, 1].

Stochastic Lanczos quadrature (Ubaru, Chen and Saad, 2017), with tr W and tr W² as control
variates. A table holds L(x) + x² tr W² / 2, which is flatter than L, at even steps of −log(1 − x).
"""

import numpy as np
from numba import njit
from scipy.interpolate import CubicSpline
from scipy.linalg import eigh_tridiagonal
from scipy.sparse import csr_array

from netwake.adoption.gmrf.lanes import CHAINS, broadcast, load, prefetch, store

MAX_RHO = 0.9999
TABLE_END = -np.log(1 - MAX_RHO)
TABLE_SIZE = 4096
LANES = 4 * CHAINS  # probes that share one pass over the edges; a member's fill a cache line
STEPS = 48
AHEAD = 48  # edges
EXACT_UP_TO = 128  # members; their unit vectors are then the probes

Edges = tuple[np.ndarray, np.ndarray, np.ndarray]  # starts, others, weight


@njit(nogil=True, cache=True, fastmath=True)
def _lanczos(
    starts: np.ndarray, others: np.ndarray, weight: np.ndarray, vectors: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The tridiagonal matrix of each unit column of vectors[0]. vectors[1] starts at 0."""
    diagonal, beside = np.zeros((STEPS, LANES)), np.zeros((STEPS + 1, LANES))
    current, following, factor = vectors[0], vectors[1], np.zeros(LANES)
    for step in range(STEPS):
        # Each row of LANES numbers is handled in four parts.
        alpha, beta, squares = diagonal[step], beside[step], beside[step + 1]
        for i in range(len(current)):
            a = b = c = d = broadcast(np.float32(0))
            for edge in range(starts[i], starts[i + 1]):
                prefetch(current, 4 * others[min(edge + AHEAD, len(others) - 1)])
                at, strength = 4 * others[edge], weight[edge]
                a += strength * load(current, at)
                b += strength * load(current, at + 1)
                c += strength * load(current, at + 2)
                d += strength * load(current, at + 3)
            for part, product in (0, a), (1, b), (2, c), (3, d):
                rest = product - load(beta, part) * load(following, 4 * i + part)
                store(following, 4 * i + part, rest)
                store(alpha, part, load(alpha, part) + rest * load(current, 4 * i + part))
        for at in range(4 * len(current)):
            rest = load(following, at) - load(alpha, at % 4) * load(current, at)
            store(following, at, rest)
            store(squares, at % 4, load(squares, at % 4) + rest * rest)
        for lane in range(LANES):
            # A probe that has run out of directions stays at zero.
            norm = np.sqrt(squares[lane]) if squares[lane] > 1e-10 else 0.0
            beside[step + 1, lane], factor[lane] = norm, 1 / norm if norm else 0.0
        for at in range(4 * len(current)):
            store(following, at, load(factor, at % 4) * load(following, at))
        current, following = following, current
    return diagonal, beside


def _quadratures(edges: Edges, probes: np.ndarray, x: np.ndarray) -> np.ndarray:
    """A row for each probe v: v'Wv, v'W²v, then v' log(I − xW) v for each x."""
    squares = np.einsum("ij,ij->j", probes, probes, dtype=float)
    # Rows start on a cache line, or each would cost two.
    space = np.zeros(2 * probes.size + LANES, np.float32)
    pair = space[-space.ctypes.data % 64 // 4 :][: 2 * probes.size].reshape(2, *probes.shape)
    pair[0] = probes / np.sqrt(np.maximum(squares, 1e-12), dtype=np.float32)
    diagonals, besides = _lanczos(*edges, pair)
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
    size = int(is_tied.sum())
    if not size:
        return np.zeros(TABLE_SIZE)
    starts = np.append(0, matrix.indptr[1:][is_tied]).astype(np.uint32)
    others = (np.cumsum(is_tied) - 1).astype(np.uint32)[matrix.indices]
    edges = starts, others, matrix.data.astype(np.float32)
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
        blocks.append(_quadratures(edges, block - known.T @ (known @ block), x))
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
