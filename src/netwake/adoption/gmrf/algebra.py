"""Small kernels that the sampler's steps share. Vectors over members are single precision."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from netwake.adoption.gmrf.determinant import TABLE_END, TABLE_SIZE
from netwake.adoption.gmrf.model import TILT, H

# Only compiled code calls these, and wrappers for Python would double the time to compile.
kernel = njit(  # type: ignore[call-overload]
    nogil=True,
    cache=True,
    fastmath={"reassoc", "contract", "nsz"},
    error_model="numpy",
    no_cpython_wrapper=True,
    no_cfunc_wrapper=True,
)


class State(NamedTuple):
    """One chain."""

    theta: np.ndarray
    beta: np.ndarray
    mean: np.ndarray  # Xβ
    z: np.ndarray
    u: np.ndarray
    weight: np.ndarray  # W on each edge
    strides: np.ndarray  # of the Metropolis moves
    work: np.ndarray  # spare vectors over members


@njit(inline="always")
def normal_above(bound: float, rng: np.random.Generator) -> float:
    """A standard normal, given that it exceeds `bound`."""
    if bound < 0.6:
        while True:
            draw = rng.standard_normal()
            draw = abs(draw) if bound > 0 else draw
            if draw >= bound:
                break
    else:
        # Robert's (1995) exponential proposal for a tail.
        rate = (bound + math.sqrt(bound * bound + 4)) / 2
        while True:
            draw = bound + rng.standard_exponential() / rate
            if 2 * rng.standard_exponential() >= (draw - rate) * (draw - rate):
                break
    return draw


@kernel
def multiply(
    starts: np.ndarray, others: np.ndarray, weight: np.ndarray, vector: np.ndarray, out: np.ndarray
) -> None:
    """out = W · vector."""
    for i in range(len(out)):
        total = np.float32(0)
        for edge in range(starts[i], starts[i + 1]):
            total += weight[edge] * vector[others[edge]]
        out[i] = total


@kernel
def dot(left: np.ndarray, right: np.ndarray) -> float:
    total = 0.0
    for i in range(len(left)):
        total += np.float64(left[i]) * right[i]
    return total


@kernel
def combine(rows: np.ndarray, factors: np.ndarray, out: np.ndarray) -> None:
    """out = Σ factors[k] · rows[k]."""
    for i in range(len(out)):
        out[i] = 0
    for k in range(len(factors)):
        factor = factors[k]
        for i in range(len(out)):
            out[i] += factor * rows[k, i]


@kernel
def add_scaled(total: np.ndarray, factor: float, matrix: np.ndarray) -> None:
    for p in range(len(total)):
        for q in range(len(total)):
            total[p, q] += factor * matrix[p, q]


@kernel
def solve(matrix: np.ndarray, vector: np.ndarray, noise: np.ndarray) -> float:
    """With matrix = LL', overwrites vector by L'⁻¹(L⁻¹ vector + noise). Returns log det matrix."""
    size, log_det = len(vector), 0.0
    for i in range(size):
        for j in range(i + 1):
            rest = matrix[i, j]
            for k in range(j):
                rest -= matrix[i, k] * matrix[j, k]
            matrix[i, j] = rest / matrix[j, j] if j < i else math.sqrt(max(rest, 1e-12))
        for k in range(i):
            vector[i] -= matrix[i, k] * vector[k]
        vector[i] /= matrix[i, i]
        log_det += 2 * math.log(matrix[i, i])
    for i in range(size - 1, -1, -1):
        vector[i] += noise[i]
        for k in range(i + 1, size):
            vector[i] -= matrix[k, i] * vector[k]
        vector[i] /= matrix[i, i]
    return log_det


@kernel
def loadings(theta: np.ndarray, spread: float) -> tuple[float, float, float]:
    """c, √h and √(1 − h) in the group with this spread."""
    h = 1 / (1 + (1 / theta[H] - 1) * (1 + theta[TILT] * spread))
    return math.sqrt((1 - h) / (1 - theta[H])), math.sqrt(h), math.sqrt(1 - h)


@kernel
def between_knots(table: np.ndarray, lean: float, column: int) -> float:
    position = lean * (len(table) - 1)
    low = int(position)
    high = min(low + 1, len(table) - 1)
    return table[low, column] + (position - low) * (table[high, column] - table[low, column])


@kernel
def log_det(
    tables: np.ndarray, mixes: np.ndarray, traces: np.ndarray, x: float, lean: float
) -> float:
    """log det(I − xW)."""
    position = -math.log1p(-x) / TABLE_END * (TABLE_SIZE - 1)
    low = min(int(position), TABLE_SIZE - 2)
    rest = between_knots(tables, lean, low)
    rest += (position - low) * (between_knots(tables, lean, low + 1) - rest)
    a, b = between_knots(mixes, lean, np.int64(0)), between_knots(mixes, lean, np.int64(1))
    return rest - x * x * (a * a * traces[0] + 2 * a * b * traces[1] + b * b * traces[2]) / 2
