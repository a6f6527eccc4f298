"""Draws θ where κ or W varies, so that no one table covers the tastes' conditional determinant.

Each member's (u, e) is rotated into v = z − cXβ and the rest, ξ = √(1 − h) u − √h e. Holding z
and ξ while h moves changes the density only through v'v and u'Wu, which is nearly as free as
integrating u out when, as in AI and AII, λmax keeps most of W small.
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
def _propose(
    field: Field, design: Design, state: State, theta: np.ndarray, beta: np.ndarray
) -> float:
    """Fills `beta`, and work[1:3] with Xβ and u, as they would be at `theta`.

    β moves so that cXβ changes least. Returns the log of its Jacobian and of the change in the
    density of β and v.
    """
    overlap, zeros = _overlap(design, field.spread, state.theta), np.zeros(len(beta))
    for p in range(len(beta)):
        beta[p] = 0
        for q in range(len(beta)):
            beta[p] += overlap[p, q] * state.beta[q]
    change = solve(overlap, np.zeros(len(beta)), zeros)
    change -= solve(_overlap(design, field.spread, theta), beta, zeros)
    for p in range(len(beta)):
        change -= BETA_PRECISION * (beta[p] * beta[p] - state.beta[p] * state.beta[p]) / 2

    z, mean, u, new_mean, new_u = state.z, state.mean, state.u, state.work[1], state.work[2]
    combine(design.x, beta, new_mean)
    for group in range(len(field.spread)):
        c, shared, own = loadings(state.theta, field.spread[group])
        new_c, new_shared, new_own = loadings(theta, field.spread[group])
        ratio = new_own / own
        for i in range(field.groups[group], field.groups[group + 1]):
            v, new_v = z[i] - c * mean[i], z[i] - new_c * new_mean[i]
            new_u[i] = new_shared * new_v + ratio * (u[i] - shared * v)
            change -= (new_v * new_v - v * v) / 2
    return change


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
            change = _propose(field, design, state, tried, beta) + math.log(ratio)
            multiply(field.starts, field.others, state.weight, new_u, product)
            new_density = log_density(tried[RHO], tried[LEAN], dot(new_u, product))
            is_accepted = change + new_density - density > -rng.standard_exponential()
            if is_accepted:
                theta[k], theta[RHO], density = tried[k], tried[RHO], new_density
                for p in range(len(beta)):
                    state.beta[p] = beta[p]
                for i in range(len(u)):
                    state.mean[i], u[i] = new_mean[i], new_u[i]
        state.strides[move] *= math.exp(tuning * (is_accepted - ACCEPTANCE))
