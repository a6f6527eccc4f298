"""Small kernels that the sampler's steps share."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from netwake.adoption.gmrf.determinant import TABLE_END, TABLE_SIZE
from netwake.adoption.gmrf.lanes import CHAINS, broadcast, load, prefetch, store
from netwake.adoption.gmrf.model import LEAN, RHO, TILT, Field, H

CACHED_MEMBERS = 200_000  # with more, a vector is fetched ahead
AHEAD = 128  # edges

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
    """The last axis of every array is the chain. Vectors over members are single precision."""

    theta: np.ndarray
    beta: np.ndarray
    mean: np.ndarray  # Xβ
    z: np.ndarray
    u: np.ndarray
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


@njit(inline="always")
def neighbor_sum(
    starts: np.ndarray, others: np.ndarray, weight: np.ndarray, vector: np.ndarray, i: int
) -> Any:
    """Row i of the matrix times the vector, in lanes."""
    total = broadcast(np.float32(0))
    is_fetched = len(vector) > CACHED_MEMBERS and starts[i + 1] + AHEAD <= len(others)
    for edge in range(starts[i], starts[i + 1]):
        if is_fetched:
            prefetch(vector, others[np.uint64(edge + AHEAD)])
        total += weight[edge] * load(vector, others[edge])
    return total


@kernel
def multiply(field: Field, mix: np.ndarray, vector: np.ndarray, out: np.ndarray) -> None:
    """out = (mix[0] · base + mix[1] · extra) · vector."""
    starts, others = field.starts, field.others
    for part in range(1 + (len(field.mixes) > 1)):
        weight, factor = field.extra if part else field.base, load(mix, part)
        for i in range(len(out)):
            product = factor * neighbor_sum(starts, others, weight, vector, i)
            store(out, i, product + load(out, i) if part else product)


@kernel
def combine(x: np.ndarray, beta: np.ndarray, out: np.ndarray) -> None:
    """out = Xβ."""
    for i in range(len(out)):
        total = broadcast(0.0)
        for p in range(len(beta)):
            total += x[i, p] * load(beta, p)
        store(out, i, total)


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
def loadings(theta: np.ndarray, spread: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """c, √h and √(1 − h), each groups × chains."""
    shape = len(spread), CHAINS
    c, shared, own = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    for group in range(len(spread)):
        for chain in range(CHAINS):
            h = 1 / (1 + (1 / theta[H, chain] - 1) * (1 + theta[TILT, chain] * spread[group]))
            c[group, chain] = math.sqrt((1 - h) / (1 - theta[H, chain]))
            shared[group, chain], own[group, chain] = math.sqrt(h), math.sqrt(1 - h)
    return c, shared, own


@kernel
def between_knots(table: np.ndarray, lean: float, column: int) -> float:
    position = lean * (len(table) - 1)
    low = int(position)
    high = min(low + 1, len(table) - 1)
    return table[low, column] + (position - low) * (table[high, column] - table[low, column])


@kernel
def pull_mix(mixes: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The mix of base and extra that makes each chain's ρW."""
    mix = np.zeros((2, CHAINS))
    for part in range(2):
        for chain in range(CHAINS):
            mix[part, chain] = theta[RHO, chain] * between_knots(mixes, theta[LEAN, chain], part)
    return mix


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
