"""Draws h and ρ with the tastes integrated out, for models with one κ and a fixed W.

With a = (1 − h)ρ, v = z − Xβ has covariance (I − aW)(I − ρW)⁻¹. Functions of W are Chebyshev
series, whose terms fall as powers of q = a / (1 + √(1 − a²)).
"""

import math

import numpy as np

from netwake.adoption.gmrf.algebra import State, kernel, log_det, neighbor_sum
from netwake.adoption.gmrf.determinant import MAX_RHO
from netwake.adoption.gmrf.islands import (
    EXCESS,
    FLOOR,
    SIGN,
    amplitude_sd,
    lower_islands,
    raise_islands,
)
from netwake.adoption.gmrf.lanes import CHAINS, broadcast, load, store
from netwake.adoption.gmrf.model import BETA_PRECISION, MAX_H, MIN_H, RHO, Field, H

PATH = 24  # states that an overrelaxed step chooses among


@kernel
def _series(a: float, tolerance: float) -> tuple[float, float, int]:
    """1/(1 − aλ) = (1 + 2 Σ q^j T_j(λ)) / root: q, root, and how many terms meet the tolerance."""
    root = math.sqrt(1 - a * a)
    q = max(a / (1 + root), 1e-12)
    return q, root, max(int(math.log(tolerance * (1 - q) * root / 2) / math.log(q)) + 1, 2)


@kernel
def _moments(field: Field, state: State, top: np.ndarray) -> np.ndarray:
    """v' T_j(W) v, as many as the log-likelihood needs to be within 0.05 at worst, at a = top."""
    starts, others, base = field.starts, field.others, field.base
    older, newer, square = state.work[0], state.work[1], broadcast(0.0)
    for i in range(len(newer)):
        v = load(state.z, i) - load(state.mean, i)
        store(older, i, 0)
        store(newer, i, v)
        square += v * v
    squares, steps = np.zeros(CHAINS), 0
    store(squares, 0, square)
    for chain in range(CHAINS):
        steps = max(steps, _series(top[chain], 0.1 / (squares[chain] + 100))[2] // 2 + 1)
    moments = np.zeros((2 * steps + 1, CHAINS))
    store(moments, 0, square)
    for j in range(steps):
        factor, odd, even = 2 if j else 1, broadcast(0.0), broadcast(0.0)
        scale = factor * field.mixes[0, 0]
        for i in range(len(newer)):
            term = scale * neighbor_sum(starts, others, base, newer, i) - load(older, i)
            store(older, i, term)
            odd += term * load(newer, i)
            even += term * term
        older, newer = newer, older
        store(moments, 2 * j + 1, factor * odd - load(moments, 1))
        store(moments, 2 * j + 2, 2 * even - square)
    return moments


@kernel
def _energy(moments: np.ndarray, rest: tuple[float, float, float], h: float, rho: float) -> float:
    """v' (I − ρW)(I − aW)⁻¹ v, with the islands and β's prior, which are quadratic in 1/s."""
    a, sd = (1 - h) * rho, amplitude_sd(h, rho)
    root = math.sqrt(1 - a * a)
    q, total = a / (1 + root), 0.0
    for j in range(len(moments) - 1, 0, -1):
        total = q * (total + moments[j])
    graph = (moments[0] - h * (moments[0] + 2 * total) / root) / (1 - h)
    return graph + rest[0] + (rest[1] + rest[2] / sd) / sd


@kernel
def _taste_series(theta: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients of √h (I − aW)⁻¹ and √(1 − h) (I − aW)^−½, each terms × chains."""
    terms = 0
    for chain in range(CHAINS):
        terms = max(terms, _series((1 - theta[H, chain]) * theta[RHO, chain], tolerance)[2])
    on_v, on_xi = np.zeros((terms, CHAINS)), np.zeros((terms, CHAINS))
    binomial = np.zeros(2 * terms)
    for chain in range(CHAINS):
        h = theta[H, chain]
        q, root, _ = _series((1 - h) * theta[RHO, chain], tolerance)
        # 1 − a cos t = |1 − q e^it|² / (1 + q²), so the root's series is a product of binomials.
        binomial[0] = 1
        for m in range(1, 2 * terms):
            binomial[m] = binomial[m - 1] * q * (m - 0.5) / m
        for j in range(terms):
            on_v[j, chain] = math.sqrt(h) * math.pow(q, j) / root
            for m in range(terms):
                on_xi[j, chain] += math.sqrt((1 - h) * (1 + q * q)) * binomial[m] * binomial[m + j]
    return on_v, on_xi


@kernel
def _redraw_tastes(field: Field, state: State, rng: np.random.Generator) -> None:
    """u = √h (I − aW)⁻¹ v + √(1 − h) (I − aW)^−½ ξ, by Clenshaw's recurrence."""
    starts, others, base, scale = field.starts, field.others, field.base, field.mixes[0, 0]
    on_v, on_xi = _taste_series(state.theta, 0.02 / math.sqrt(len(state.z) + 1000))
    older, newer, v, xi = state.work[0], state.work[1], state.work[2], state.work[3]
    for i in range(len(v)):
        store(older, i, 0)
        store(newer, i, 0)
        store(v, i, load(state.z, i) - load(state.mean, i))
        for chain in range(CHAINS):
            xi[i, chain] = rng.standard_normal()
    for j in range(len(on_v) - 1, -1, -1):
        factor, out = (2.0, older) if j else (1.0, state.u)
        for i in range(len(v)):
            term = load(on_v, j) * load(v, i) + load(on_xi, j) * load(xi, i)
            if j < len(on_v) - 1:
                term += scale * neighbor_sum(starts, others, base, newer, i)
            store(out, i, factor * term - load(older, i))
        older, newer = newer, older


@kernel
def _overrelax(
    field: Field,
    theta: np.ndarray,
    moments: np.ndarray,
    window: tuple[float, float],
    shape: float,
    rest: tuple[float, float, float],
    islands: float,
    rng: np.random.Generator,
) -> None:
    """Neal's (1998) ordered overrelaxation, on a path of slice steps through the current h and ρ.

    The state opposite in the order of h is taken, which travels farther than a fresh draw.
    """
    tables, mixes, traces = field.tables, field.mixes, field.traces
    path, start = np.zeros((2, PATH)), int(PATH * rng.random())
    path[H, start], path[RHO, start] = theta[H], theta[RHO]

    def log_density(h: float, rho: float) -> float:
        ratio = log_det(tables, mixes, traces, rho, 0.0)
        ratio -= log_det(tables, mixes, traces, (1 - h) * rho, 0.0)
        jacobian = islands * math.log(amplitude_sd(h, rho))
        return ratio / 2 + jacobian - shape * math.log(_energy(moments, rest, h, rho))

    for step in range(1, PATH):
        # The path grows backwards from the start, with its moves reversed, and then forwards.
        is_back = step <= start
        place = start - step if is_back else step
        last = place + 1 if is_back else place - 1
        h, rho = path[H, last], path[RHO, last]
        density = log_density(h, rho)
        for turn in range(4):
            # ρ alone; h alone; h at fixed hρ, the ridge where neighbours are alike; and h at
            # fixed h / (1 − ρ), the ridge where whole components are. `ratio` is the Jacobian.
            move = 3 - turn if is_back else turn
            level = density - rng.standard_exponential()
            now, low, high = (h, MIN_H, MAX_H) if move else (rho, 0.0, MAX_RHO)
            while high - low > 1e-12:
                tried = low + (high - low) * rng.random()
                new_h = tried if move else h
                ratio = h / new_h if move == 2 else new_h / h if move == 3 else 1.0
                new_rho = 1 - (1 - rho) * ratio if move == 3 else rho * ratio if move else tried
                if 0 < new_rho < MAX_RHO and window[0] <= (1 - new_h) * new_rho <= window[1]:
                    new_density = log_density(new_h, new_rho)
                    if new_density + math.log(ratio) > level:
                        h, rho, density = new_h, new_rho, new_density
                        break
                low, high = (tried, high) if tried < now else (low, tried)
        path[H, place], path[RHO, place] = h, rho

    ranks = np.zeros(PATH)
    for one in range(PATH):
        for other in range(PATH):
            ranks[one] += (path[H, other], other) < (path[H, one], one)
    for one in range(PATH):
        if ranks[one] + ranks[start] == PATH - 1:
            theta[H], theta[RHO] = path[H, one], path[RHO, one]


def window_width(members: int, theta: np.ndarray) -> float:
    """How far −log(1 − a) may move in a step, given the draws so far, with θ on the last axis.

    Its posterior narrows with more members, but stays wide at any size without a network effect.
    """
    spread = np.log1p(-(1 - theta[..., H]) * theta[..., RHO]).std() if theta.size else 0.0
    return float(np.clip(max(120 / math.sqrt(members), 6 * spread), 0.4, 2.0))


@kernel
def draw_collapsed(
    field: Field, signs: np.ndarray, state: State, width: float, rng: np.random.Generator
) -> None:
    """Moves h and ρ, rescales z and β, and redraws u.

    The labels say nothing of a common scale of z and β, so it is integrated out as well
    (Liu and Wu, 1999): otherwise the size of z would pin h and ρ.
    """
    theta, beta, z, mean = state.theta, state.beta, state.z, state.mean
    # A window around −log(1 − a), placed at random, keeps the series short and the step valid.
    low, high, scales = np.zeros(CHAINS), np.zeros(CHAINS), np.zeros(CHAINS)
    islands = np.zeros((CHAINS, 3, len(field.island_starts) - 1))
    for chain in range(CHAINS):
        gap = (1 - (1 - theta[H, chain]) * theta[RHO, chain]) * math.exp(width * rng.random())
        low[chain], high[chain] = 1 - gap, min(1 - gap * math.exp(-width), MAX_RHO)
        lower_islands(field, signs, state, chain, islands[chain], rng)
    all_moments, shape = _moments(field, state, high), (len(z) + len(beta)) / 2
    for chain in range(CHAINS):
        count = constant = linear = square = 0.0
        for p in range(len(beta)):
            constant += BETA_PRECISION * beta[p, chain] * beta[p, chain]
        for island in range(islands.shape[2]):
            floor, excess = islands[chain, FLOOR, island], islands[chain, EXCESS, island]
            count += abs(islands[chain, SIGN, island])
            constant += excess * excess
            linear += 2 * floor * excess
            square += floor * floor
        moments, rest = all_moments[:, chain], (constant, linear, square)
        window = low[chain], high[chain]
        _overrelax(field, theta[:, chain], moments, window, shape, rest, count, rng)
        raise_islands(field, state, chain, islands[chain])
        energy = _energy(moments, rest, theta[H, chain], theta[RHO, chain])
        scales[chain] = math.sqrt(2 * rng.standard_gamma(shape) / energy)

    scale = load(scales, 0)
    for p in range(len(beta)):
        store(beta, p, scale * load(beta, p))
    for i in range(len(z)):
        store(z, i, scale * load(z, i))
        store(mean, i, scale * load(mean, i))
    _redraw_tastes(field, state, rng)
