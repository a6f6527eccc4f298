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
    dot,
    kernel,
    loadings,
    log_det,
    multiply,
    solve,
)
from netwake.adoption.gmrf.model import BETA_PRECISION, LEAN, RHO, TILT, Design, Field, H

ACCEPTANCE = 0.4


@kernel
def _overlap(design: Design, spread: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """X' diag(c) X, kept invertible."""
    overlap = np.zeros((len(design.x), len(design.x)))
    for p in range(len(overlap)):
        overlap[p, p] = 1
    for group in range(len(spread)):
        add_scaled(overlap, loadings(theta, spread[group])[0], design.xx[group])
    return overlap


@kernel
def _carry_beta(
    design: Design, spread: np.ndarray, state: State, theta: np.ndarray, beta: np.ndarray
) -> float:
    """Fills `beta` so that cXβ changes least at `theta`. Returns log(Jacobian × prior ratio)."""
    overlap, zeros = _overlap(design, spread, state.theta), np.zeros(len(beta))
    for p in range(len(beta)):
        beta[p] = 0
        for q in range(len(beta)):
            beta[p] += overlap[p, q] * state.beta[q]
    change = solve(overlap, np.zeros(len(beta)), zeros)
    change -= solve(_overlap(design, spread, theta), beta, zeros)
    for p in range(len(beta)):
        change -= BETA_PRECISION * (beta[p] * beta[p] - state.beta[p] * state.beta[p]) / 2
    return change


@kernel
def _match_tastes(
    field: Field, state: State, theta: np.ndarray, mean: np.ndarray, u: np.ndarray, is_new: bool
) -> float:
    """Fills `u` from the standard scores in work[3] if it is new, and else the scores from `u`.

    Returns −(u'u + e'e) / 2.
    """
    z, direct, nearby, scores = state.z, state.work[4], state.work[0], state.work[3]
    total = 0.0
    for group in range(len(field.spread)):
        c, shared, own = loadings(theta, field.spread[group])
        for i in range(field.groups[group], field.groups[group + 1]):
            v = z[i] - c * mean[i]
            direct[i] = shared * v
            total += v * v
    multiply(field.starts, field.others, state.weight, direct, nearby)
    for group in range(len(field.spread)):
        own = loadings(theta, field.spread[group])[2]
        pull = own * theta[RHO]
        for i in range(field.groups[group], field.groups[group + 1]):
            if is_new:
                rest = scores[i] + pull * nearby[i]
                u[i] = direct[i] + own * rest
            else:
                rest = (u[i] - direct[i]) / own
                scores[i] = rest - pull * nearby[i]
            total += rest * rest
    return -total / 2


@kernel
def draw_rotated(
    field: Field, design: Design, state: State, tuning: float, rng: np.random.Generator
) -> None:
    """Slice-samples ρ and lean given u, then tries h, h at fixed hρ, and tilt by Metropolis.

    `tuning` is how fast the strides adapt; it is 0 after the warm-up.
    """
    theta, u, product, limits = state.theta, state.u, state.work[0], field.limits
    tables, mixes, traces = field.tables, field.mixes, field.traces
    has_lean, forms = len(mixes) > 1, np.zeros(2)
    for part in range(1 + has_lean):
        multiply(field.starts, field.others, field.extra if part else field.base, u, product)
        forms[part] = dot(u, product)

    def mix(part: int) -> float:
        return between_knots(mixes, theta[LEAN], np.int64(part))

    def log_density(rho: float, lean: float, form: float) -> float:
        return (rho * form + log_det(tables, mixes, traces, rho, lean)) / 2

    form = mix(0) * forms[0] + mix(1) * forms[1]
    density = log_density(theta[RHO], theta[LEAN], form)
    for turn in range(1 + 3 * has_lean):
        k = LEAN if turn % 2 else RHO
        level, now, low, high = density - rng.standard_exponential(), theta[k], 0.0, limits[k, 1]
        while high - low > 1e-12:
            theta[k] = low + (high - low) * rng.random()
            form = mix(0) * forms[0] + mix(1) * forms[1]
            density = log_density(theta[RHO], theta[LEAN], form)
            if density > level:
                break
            low, high = (theta[k], high) if theta[k] < now else (low, theta[k])
    on_base, on_extra = mix(0), mix(1)
    for edge in range(len(state.weight) if has_lean else 0):
        state.weight[edge] = on_base * field.base[edge] + on_extra * field.extra[edge]

    tried, beta = np.zeros(len(theta)), np.zeros(len(state.beta))
    new_mean, new_u = state.work[1], state.work[2]
    density += _match_tastes(field, state, theta, state.mean, u, np.bool_(False))
    for move in range(2 + (len(field.spread) > 1)):
        for k in range(len(theta)):
            tried[k] = theta[k]
        k = TILT if move == 2 else H
        # Strides of several sizes suit a posterior whose width varies.
        stride = state.strides[move] * math.exp(2 * rng.random() - 1)
        tried[k] += stride * (limits[k, 1] - limits[k, 0]) * rng.standard_normal()
        ratio = theta[H] / tried[H] if move == 1 else 1.0
        tried[RHO] *= ratio
        is_accepted = limits[k, 0] < tried[k] < limits[k, 1] and tried[RHO] < limits[RHO, 1]
        if is_accepted:
            change = _carry_beta(design, field.spread, state, tried, beta) + math.log(ratio)
            combine(design.x, beta, new_mean)
            new_density = _match_tastes(field, state, tried, new_mean, new_u, np.bool_(True))
            multiply(field.starts, field.others, state.weight, new_u, product)
            new_density += log_density(tried[RHO], tried[LEAN], dot(new_u, product))
            is_accepted = change + new_density - density > -rng.standard_exponential()
            if is_accepted:
                theta[k], theta[RHO], density = tried[k], tried[RHO], new_density
                for p in range(len(beta)):
                    state.beta[p] = beta[p]
                for i in range(len(u)):
                    state.mean[i], u[i] = new_mean[i], new_u[i]
        state.strides[move] *= math.exp(tuning * (is_accepted - ACCEPTANCE))
