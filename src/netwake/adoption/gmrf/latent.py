"""Gibbs steps for the members' utilities and tastes, and for β. All four models use them."""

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
    multiply,
    normal_above,
    solve,
)
from netwake.adoption.gmrf.model import BETA_PRECISION, LEAN, RHO, Design, Field

OVERSHOOT = 0.7  # Adler's (1981) overrelaxation: β lands this far beyond its conditional mean


@kernel
def sweep(
    field: Field, signs: np.ndarray, state: State, means: np.ndarray, rng: np.random.Generator
) -> None:
    """Draws each member's z and u together, given the neighbours' u. `means` gets z's mean.

    `signs` is 1 for an adopter, −1 for a non-adopter and 0 for a member without a label.
    """
    starts, others, weight, z, u = field.starts, field.others, state.weight, state.z, state.u
    rho, mean = state.theta[RHO], state.mean
    for group in range(len(field.spread)):
        c, shared, own = loadings(state.theta, field.spread[group])
        for i in range(field.groups[group], field.groups[group + 1]):
            total = np.float32(0)
            for edge in range(starts[i], starts[i + 1]):
                total += weight[edge] * u[others[edge]]
            mu = c * mean[i] + shared * rho * total
            draw = normal_above(-signs[i] * mu if signs[i] else -np.inf, rng)
            draw = -draw if signs[i] < 0 else draw
            means[i], z[i] = mu, mu + draw
            u[i] = rho * total + shared * draw + own * rng.standard_normal()


@kernel
def draw_beta(
    field: Field, design: Design, state: State, is_centred: bool, rng: np.random.Generator
) -> None:
    """Moves β by δ and each u_i by −d_i x_i δ, with z fixed; δ is then exactly Gaussian.

    d = c√h shares the change between taste and noise, which suits rough covariates. The centred
    d = c/√h leaves the noise alone, which suits those that follow the graph. Any d is valid, so
    it is taken from the design's basis, whose sums over edges are known.
    """
    theta, beta, mean, u = state.theta, state.beta, state.mean, state.u
    groups, size, terms = len(field.spread), len(beta), len(design.basis)
    factors, d, squares = np.zeros(terms), np.zeros(groups), np.zeros(groups)
    for group in range(groups):
        c, shared, own = loadings(theta, field.spread[group])
        wanted = c / shared if is_centred else c * shared
        count = field.groups[group + 1] - field.groups[group]
        for a in range(terms):
            factors[a] += count * wanted * design.basis[a, group]

    pull = state.work[0]
    multiply(field.starts, field.others, state.weight, u, pull)
    rho, z = theta[RHO], state.z
    for group in range(groups):
        c, shared, own = loadings(theta, field.spread[group])
        for a in range(terms):
            d[group] += factors[a] * design.basis[a, group]
        on_taste, on_noise = d[group], (c - d[group] * shared) / (own * own)
        squares[group] = on_taste * on_taste + on_noise * on_noise * own * own
        for i in range(field.groups[group], field.groups[group + 1]):
            noise = z[i] - c * mean[i] - shared * u[i]
            pull[i] = on_taste * (u[i] - rho * pull[i]) + on_noise * noise

    precision, delta, normals = np.zeros((size, size)), np.zeros(size), np.zeros(size)
    for p in range(size):
        delta[p] = (1 + OVERSHOOT) * (dot(design.x[p], pull) - BETA_PRECISION * beta[p])
        normals[p] = math.sqrt(1 - OVERSHOOT * OVERSHOOT) * rng.standard_normal()
        precision[p, p] = BETA_PRECISION
    for group in range(groups):
        add_scaled(precision, squares[group], design.xx[group])
    for part in range(2):
        mix = rho * between_knots(field.mixes, theta[LEAN], part)
        for a in range(terms):
            for b in range(terms):
                add_scaled(precision, -mix * factors[a] * factors[b], design.xwx[part, a, b])
    solve(precision, delta, normals)

    for p in range(size):
        beta[p] += delta[p]
    combine(design.x, beta, pull)
    for group in range(groups):
        on_taste = d[group]
        for i in range(field.groups[group], field.groups[group + 1]):
            u[i] -= on_taste * (pull[i] - mean[i])
            mean[i] = pull[i]
