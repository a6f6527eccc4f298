"""Lets the common level of a component whose labels all agree move with ρ.

Along the component's eigenvector φ, v = z − Xβ has an amplitude N(0, s²), s² = (1 − a) / (1 − ρ).
Its labels only put a floor under that. Near ρ = 1 the amplitudes would pin ρ though no one has seen
them, so each is written floor + s · excess, and the excess is held while h and ρ move.
"""

import math

import numpy as np

from netwake.adoption.gmrf.algebra import State, kernel, normal_above
from netwake.adoption.gmrf.model import RHO, Field, H

SIGN, FLOOR, EXCESS = range(3)


@kernel
def amplitude_sd(h: float, rho: float) -> float:
    return math.sqrt(1 + h * rho / (1 - rho))


@kernel
def lower_islands(
    field: Field,
    signs: np.ndarray,
    state: State,
    chain: int,
    islands: np.ndarray,
    rng: np.random.Generator,
) -> None:
    """Takes the amplitudes out of z. `islands` gets each one's sign, floor and a fresh excess.

    All three stay 0 where the labels differ.
    """
    starts, members, values = field.island_starts, field.island_members, field.island_values
    z, mean = state.z[:, chain], state.mean[:, chain]
    sd = amplitude_sd(state.theta[H, chain], state.theta[RHO, chain])
    for island in range(len(starts) - 1):
        sign, amplitude, room, is_mixed = 0.0, 0.0, np.inf, False
        for k in range(starts[island], starts[island + 1]):
            i = members[k]
            is_mixed = sign * signs[i] < 0
            if is_mixed:
                break
            amplitude += values[k] * (z[i] - mean[i])
            if signs[i]:
                sign, room = float(signs[i]), min(room, abs(z[i]) / values[k])
        if is_mixed:
            continue
        for k in range(starts[island], starts[island + 1]):
            z[members[k]] -= amplitude * values[k]
        floor = sign * amplitude - room if sign else 0.0
        islands[SIGN, island], islands[FLOOR, island] = sign if sign else 1.0, floor
        islands[EXCESS, island] = normal_above(floor / sd if sign else -np.inf, rng) - floor / sd


@kernel
def raise_islands(field: Field, state: State, chain: int, islands: np.ndarray) -> None:
    """Puts the amplitudes back, at the h and ρ that the state now has."""
    starts, members, values = field.island_starts, field.island_members, field.island_values
    z, sd = state.z[:, chain], amplitude_sd(state.theta[H, chain], state.theta[RHO, chain])
    for island in range(len(starts) - 1):
        if islands[SIGN, island]:
            amplitude = islands[FLOOR, island] + sd * islands[EXCESS, island]
            for k in range(starts[island], starts[island + 1]):
                z[members[k]] += islands[SIGN, island] * amplitude * values[k]
