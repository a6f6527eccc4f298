"""Draws θ where κ or W varies, so that no one table covers the tastes' conditional determinant.

Given v = z − cXβ, a taste has spread √(1 − h) and, to first order in W, the mean
√h v + (1 − h) ρW √h v. A move holds z and each taste's standard score, so the tastes follow θ.
That is exact, and nearly as free as integrating them out when λmax keeps most of W small.
"""

import math

import numpy as np

from netwake.adoption.gmrf.algebra import (
    State,
    add_scaled,
    between_knots,
    combine,
    kernel,
    loadings,
    log_det,
    multiply,
    neighbor_sum,
    pull_mix,
    solve,
)
from netwake.adoption.gmrf.lanes import CHAINS, broadcast, load, store
from netwake.adoption.gmrf.model import BETA_PRECISION, LEAN, RHO, TILT, Design, Field, H

ACCEPTANCE = 0.4


@kernel
def _overlap(design: Design, c: np.ndarray) -> np.ndarray:
    """X' diag(c) X, kept invertible."""
    overlap = np.zeros(design.xx.shape[1:])
    for p in range(len(overlap)):
        overlap[p, p] = 1
    for group in range(len(c)):
        add_scaled(overlap, c[group], design.xx[group])
    return overlap


@kernel
def _carry_beta(
    design: Design, spread: np.ndarray, state: State, theta: np.ndarray, beta: np.ndarray
) -> np.ndarray:
    """Fills `beta` so that cXβ changes least at `theta`. Returns log(Jacobian × prior ratio)."""
    old, size, change = state.beta, len(beta), np.zeros(CHAINS)
    c, new_c = loadings(state.theta, spread)[0], loadings(theta, spread)[0]
    for chain in range(CHAINS):
        overlap, new, zeros = _overlap(design, c[:, chain]), np.zeros(size), np.zeros(size)
        for p in range(size):
            for q in range(size):
                new[p] += overlap[p, q] * old[q, chain]
        change[chain] = solve(overlap, np.zeros(size), zeros)
        change[chain] -= solve(_overlap(design, new_c[:, chain]), new, zeros)
        for p in range(size):
            beta[p, chain] = new[p]
            change[chain] -= BETA_PRECISION * (new[p] * new[p] - old[p, chain] * old[p, chain]) / 2
    return change


@kernel
def _match_tastes(
    field: Field, state: State, theta: np.ndarray, mean: np.ndarray, u: np.ndarray, is_new: bool
) -> np.ndarray:
    """Fills `u` from the standard scores in work[3] if it is new, and else the scores from `u`.

    Returns u'u + e'e.
    """
    z, direct, nearby, scores = state.z, state.work[4], state.work[0], state.work[3]
    c, shared, own = loadings(theta, field.spread)
    total, inverse = broadcast(0.0), np.zeros(CHAINS)
    for group in range(len(field.spread)):
        for i in range(field.groups[group], field.groups[group + 1]):
            v = load(z, i) - load(c, group) * load(mean, i)
            store(direct, i, load(shared, group) * v)
            total += v * v
    multiply(field, pull_mix(field.mixes, theta), direct, nearby)
    for group in range(len(field.spread)):
        for chain in range(CHAINS):
            inverse[chain] = 1 / own[group, chain]
        for i in range(field.groups[group], field.groups[group + 1]):
            pull = load(own, group) * load(nearby, i)
            if is_new:
                rest = load(scores, i) + pull
                store(u, i, load(direct, i) + load(own, group) * rest)
            else:
                rest = (load(u, i) - load(direct, i)) * load(inverse, 0)
                store(scores, i, rest - pull)
            total += rest * rest
    squares = np.zeros(CHAINS)
    store(squares, 0, total)
    return squares


@kernel
def _forms(field: Field, u: np.ndarray) -> np.ndarray:
    """u' base u and u' extra u."""
    starts, others, forms = field.starts, field.others, np.zeros((2, CHAINS))
    for part in range(1 + (len(field.mixes) > 1)):
        weight, total = field.extra if part else field.base, broadcast(0.0)
        for i in range(len(u)):
            total += load(u, i) * neighbor_sum(starts, others, weight, u, i)
        store(forms, part, total)
    return forms


@kernel
def _log_density(field: Field, theta: np.ndarray, forms: np.ndarray, chain: int) -> float:
    """Of one chain's tastes, without the term in u'u."""
    rho, lean, form = theta[RHO, chain], theta[LEAN, chain], 0.0
    for part in range(2):
        form += between_knots(field.mixes, lean, part) * forms[part, chain]
    return (rho * form + log_det(field.tables, field.mixes, field.traces, rho, lean)) / 2


@kernel
def _slice_correlation(field: Field, state: State, rng: np.random.Generator) -> np.ndarray:
    """Draws ρ and lean given u. Returns `_log_density` there."""
    theta, forms, density = state.theta, _forms(field, state.u), np.zeros(CHAINS)
    for chain in range(CHAINS):
        density[chain] = _log_density(field, theta, forms, chain)
        for turn in range(4 if len(field.mixes) > 1 else 1):
            k = LEAN if turn % 2 else RHO
            level = density[chain] - rng.standard_exponential()
            now, low, high = theta[k, chain], 0.0, field.limits[k, 1]
            while high - low > 1e-12:
                tried = theta[k, chain] = low + (high - low) * rng.random()
                density[chain] = _log_density(field, theta, forms, chain)
                if density[chain] > level:
                    break
                low, high = (tried, high) if tried < now else (low, tried)
    return density


@kernel
def draw_rotated(
    field: Field, design: Design, state: State, tuning: float, rng: np.random.Generator
) -> None:
    """Slice-samples ρ and lean given u, then tries h, h at fixed hρ, and tilt by Metropolis.

    `tuning` is how fast the strides adapt; it is 0 after the warm-up.
    """
    theta, mean, u, limits = state.theta, state.mean, state.u, field.limits
    density = _slice_correlation(field, state, rng)
    squares = _match_tastes(field, state, theta, mean, u, np.bool_(False))
    beta, new_mean, new_u = np.zeros(state.beta.shape), state.work[1], state.work[2]
    for move in range(2 + (len(field.spread) > 1)):
        k, tried, ratios = TILT if move == 2 else H, theta.copy(), np.zeros(CHAINS)
        for chain in range(CHAINS):
            # Strides of several sizes suit a posterior whose width varies.
            stride = state.strides[move, chain] * math.exp(2 * rng.random() - 1)
            value = theta[k, chain] + stride * (limits[k, 1] - limits[k, 0]) * rng.standard_normal()
            ratio = theta[H, chain] / value if move == 1 else 1.0
            # Out of range, the Jacobian stays 0, which refuses the move.
            if limits[k, 0] < value < limits[k, 1] and ratio * theta[RHO, chain] < limits[RHO, 1]:
                tried[k, chain], ratios[chain] = value, ratio
                tried[RHO, chain] *= ratio
        change = _carry_beta(design, field.spread, state, tried, beta)
        combine(design.x, beta, new_mean)
        new_squares = _match_tastes(field, state, tried, new_mean, new_u, np.bool_(True))
        forms = _forms(field, new_u)
        for chain in range(CHAINS):
            new_density = _log_density(field, tried, forms, chain)
            gain = new_density - density[chain] - (new_squares[chain] - squares[chain]) / 2
            is_accepted = ratios[chain] * math.exp(min(gain + change[chain], 50)) > rng.random()
            if is_accepted:
                theta[k, chain], theta[RHO, chain] = tried[k, chain], tried[RHO, chain]
                density[chain], squares[chain] = new_density, new_squares[chain]
                for p in range(len(beta)):
                    state.beta[p, chain] = beta[p, chain]
                for i in range(len(u)):
                    mean[i, chain], u[i, chain] = new_mean[i, chain], new_u[i, chain]
            state.strides[move, chain] *= math.exp(tuning * (is_accepted - ACCEPTANCE))
