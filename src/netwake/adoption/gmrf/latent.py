"""Gibbs steps for the members' utilities and tastes, and for β. All four models use them."""

import math

import numpy as np

from netwake.adoption.gmrf.algebra import (
    State,
    add_scaled,
    combine,
    kernel,
    loadings,
    multiply,
    neighbor_sum,
    normal_above,
    pull_mix,
    solve,
)
from netwake.adoption.gmrf.lanes import CHAINS, load, store
from netwake.adoption.gmrf.model import BETA_PRECISION, Design, Field

OVERSHOOT = 0.7  # Adler's (1981) overrelaxation: β lands this far beyond its conditional mean


@kernel
def sweep(
    field: Field, signs: np.ndarray, state: State, means: np.ndarray, rng: np.random.Generator
) -> None:
    """Draws each member's z and u together, given the neighbours' u. `means` gets z's mean.

    `signs` is 1 for an adopter, −1 for a non-adopter and 0 for a member without a label.
    """
    starts, others, base, extra = field.starts, field.others, field.base, field.extra
    z, u, mean, has_lean = state.z, state.u, state.mean, len(field.mixes) > 1
    c, shared, own = loadings(state.theta, field.spread)
    mix, pull = pull_mix(field.mixes, state.theta), np.zeros(CHAINS)
    for group in range(len(field.spread)):
        for i in range(field.groups[group], field.groups[group + 1]):
            total = load(mix, 0) * neighbor_sum(starts, others, base, u, i)
            if has_lean:
                total += load(mix, 1) * neighbor_sum(starts, others, extra, u, i)
            store(pull, 0, total)
            store(means, i, load(c, group) * load(mean, i) + load(shared, group) * total)
            sign = signs[i]
            for chain in range(CHAINS):
                mu = means[i, chain]
                draw = sign * normal_above(-sign * mu, rng) if sign else rng.standard_normal()
                z[i, chain] = mu + draw
                noise = own[group, chain] * rng.standard_normal()
                u[i, chain] = pull[chain] + shared[group, chain] * draw + noise


@kernel
def draw_beta(
    field: Field, design: Design, state: State, is_centred: bool, rng: np.random.Generator
) -> None:
    """Moves β by δ and each u_i by −d_i x_i δ, with z fixed; δ is then exactly Gaussian.

    d = c√h shares the change between taste and noise, which suits rough covariates. The centred
    d = c/√h leaves the noise alone, which suits those that follow the graph. Any d is valid, so
    it is taken from the design's basis, whose sums over edges are known.
    """
    beta, mean, z, u, x, basis = state.beta, state.mean, state.z, state.u, design.x, design.basis
    groups, size, terms = len(field.spread), len(beta), len(basis)
    c, shared, own = loadings(state.theta, field.spread)
    factors = np.zeros((terms, CHAINS))
    d, on_noise = np.zeros((groups, CHAINS)), np.zeros((groups, CHAINS))
    for chain in range(CHAINS):
        for group in range(groups):
            count, root = field.groups[group + 1] - field.groups[group], shared[group, chain]
            wanted = c[group, chain] * (1 / root if is_centred else root)
            for a in range(terms):
                factors[a, chain] += count * wanted * basis[a, group]
        for group in range(groups):
            for a in range(terms):
                d[group, chain] += factors[a, chain] * basis[a, group]
            rest = c[group, chain] - d[group, chain] * shared[group, chain]
            on_noise[group, chain] = rest / (own[group, chain] * own[group, chain])

    mix, spare = pull_mix(field.mixes, state.theta), state.work[0]
    multiply(field, mix, u, spare)
    gradient = np.zeros((size, CHAINS))
    for group in range(groups):
        for i in range(field.groups[group], field.groups[group + 1]):
            noise = load(z, i) - load(c, group) * load(mean, i) - load(shared, group) * load(u, i)
            force = load(d, group) * (load(u, i) - load(spare, i)) + load(on_noise, group) * noise
            for p in range(size):
                store(gradient, p, load(gradient, p) + x[i, p] * force)

    for chain in range(CHAINS):
        precision, delta, normals = np.zeros((size, size)), np.zeros(size), np.zeros(size)
        for p in range(size):
            delta[p] = (1 + OVERSHOOT) * (gradient[p, chain] - BETA_PRECISION * beta[p, chain])
            normals[p] = math.sqrt(1 - OVERSHOOT * OVERSHOOT) * rng.standard_normal()
            precision[p, p] = BETA_PRECISION
        for group in range(groups):
            on_taste, scaled = d[group, chain], on_noise[group, chain] * own[group, chain]
            add_scaled(precision, on_taste * on_taste + scaled * scaled, design.xx[group])
        for part in range(2):
            for a in range(terms):
                for b in range(terms):
                    factor = -mix[part, chain] * factors[a, chain] * factors[b, chain]
                    add_scaled(precision, factor, design.xwx[part, a, b])
        solve(precision, delta, normals)
        for p in range(size):
            beta[p, chain] += delta[p]

    combine(x, beta, spare)
    for group in range(groups):
        for i in range(field.groups[group], field.groups[group + 1]):
            store(u, i, load(u, i) - load(d, group) * (load(spare, i) - load(mean, i)))
            store(mean, i, load(spare, i))
