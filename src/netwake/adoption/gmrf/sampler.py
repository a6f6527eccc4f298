"""Runs a model's chains until they converge or spend their budget."""

import math
import sys
import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.special import ndtri

from netwake.adoption.gmrf.algebra import State
from netwake.adoption.gmrf.collapsed import draw_collapsed, window_width
from netwake.adoption.gmrf.diagnostics import diagnose
from netwake.adoption.gmrf.lanes import CHAINS
from netwake.adoption.gmrf.latent import draw_beta, sweep
from netwake.adoption.gmrf.model import TILT, Design, Field, Model
from netwake.adoption.gmrf.rotated import draw_rotated

WARM_UP = 50  # iterations; a long run drops up to its first fifth
LOG_EVERY_SECONDS = 30


class Budget(NamedTuple):
    ess: float
    iterations: int  # a chain, with the warm-up

    @property
    def r_hat(self) -> float:
        """Eight half-chains that agree still give about 1 + 4/ESS."""
        return 1 + 8 / self.ess


@dataclass(frozen=True)
class Posterior:
    draws: dict[str, np.ndarray]  # chains × iterations
    diagnostics: dict[str, tuple[float, float]]  # effective sample size and R-hat
    probability: np.ndarray  # of adopting, given every label but the member's own
    iterations: int
    is_converged: bool


@njit(nogil=True, cache=True, error_model="numpy")
def _advance(
    field: Field,
    design: Design,
    signs: np.ndarray,
    state: State,
    tuning: float,
    width: float,
    draws: np.ndarray,
    totals: np.ndarray,
    rng: np.random.Generator,
) -> None:
    """Fills `draws`, chains × iterations × parameters, with θ and β.

    `totals` sums Φ(μ) for a member without a label, and otherwise 1 / P(their label).
    """
    is_uniform, means = len(field.spread) == 1 and len(field.mixes) == 1, state.work[5]
    for iteration in range(draws.shape[1]):
        for turn in range(2):
            sweep(field, signs, state, means, rng)
            draw_beta(field, design, state, turn == 0, rng)
            if not is_uniform:
                draw_rotated(field, design, state, tuning, rng)
        for i in range(len(signs)):
            factor = math.sqrt(0.5) if signs[i] < 0 else -math.sqrt(0.5)
            for chain in range(CHAINS):
                chance = math.erfc(factor * means[i, chain]) / 2
                totals[i] += 1 / max(chance, 1e-100) if signs[i] else chance
        if is_uniform:
            draw_collapsed(field, signs, state, width, rng)
        for chain in range(CHAINS):
            for k in range(len(state.theta)):
                draws[chain, iteration, k] = state.theta[k, chain]
            for p in range(len(state.beta)):
                draws[chain, iteration, len(state.theta) + p] = state.beta[p, chain]


def _start(model: Model, signs: np.ndarray, rng: np.random.Generator) -> State:
    """The chains start apart, so that R-hat can see one that is stuck."""
    limits, x, shape = model.field.limits, model.design.x, (len(signs), CHAINS)
    theta = rng.uniform(0.2, 0.8, (4, CHAINS)) * limits[:, 1:]
    theta[TILT] = rng.uniform(limits[TILT, 0] / 4, limits[TILT, 1] / 4, CHAINS)
    beta = np.zeros((x.shape[1], CHAINS))
    share = ((signs > 0).sum() + 0.5) / (np.count_nonzero(signs) + 1)
    beta[0] = rng.normal(ndtri(share), 0.1, CHAINS)
    return State(
        theta=theta,
        beta=beta,
        mean=np.outer(x[:, 0], beta[0]).astype(np.float32),
        z=np.zeros(shape, np.float32),
        u=rng.standard_normal(shape, np.float32),
        strides=np.full((3, CHAINS), 0.1),
        work=np.zeros((6, *shape), np.float32),
    )


def _leave_own_label_out(signs: np.ndarray, averages: np.ndarray) -> np.ndarray:
    """P(y_i | the other labels) is the harmonic mean of P(y_i | θ, β, the others' u)."""
    probability, is_labelled = averages.copy(), signs != 0
    probability[is_labelled] = 1 / averages[is_labelled]
    return np.where(signs < 0, 1 - probability, probability).clip(0, 1)


def sample(
    model: Model, signs: np.ndarray, names: list[str], budget: Budget, seed: int, title: str = ""
) -> Posterior:
    """`signs` is 1, −1 or, without a label, 0 for each member; `names` are the covariates'."""
    signs = signs[model.order].astype(np.int8)
    rng = np.random.Generator(np.random.SFC64(seed))
    state = _start(model, signs, rng)
    rounds: list[tuple[np.ndarray, np.ndarray]] = []
    kept: np.ndarray = np.empty(0)
    done, logged_at = WARM_UP, time.monotonic()

    def advance(iterations: int, tuning: float) -> tuple[np.ndarray, np.ndarray]:
        draws = np.empty((CHAINS, iterations, len(state.theta) + len(state.beta)))
        totals, width = np.zeros(len(signs)), window_width(len(signs), kept)
        _advance(model.field, model.design, signs, state, tuning, width, draws, totals, rng)
        return draws, totals

    advance(WARM_UP, 0.15)
    while True:
        length = min(max(done // 8, 50), budget.iterations - done)
        rounds.append(advance(length, 0.0))
        done += length
        while sum(draws.shape[1] for draws, _ in rounds[1:]) >= 0.8 * done:
            rounds.pop(0)
        kept = np.concatenate([draws for draws, _ in rounds], axis=1)
        named = dict(zip(names, np.moveaxis(kept[..., 4:], -1, 0), strict=True))
        named |= model.named(kept[..., :4])
        diagnostics = {name: diagnose(draws) for name, draws in named.items()}
        ess = min(size for size, _ in diagnostics.values())
        r_hat = max(ratio for _, ratio in diagnostics.values())
        is_converged = ess >= budget.ess and r_hat <= budget.r_hat
        if is_converged or done >= budget.iterations:
            break
        if time.monotonic() - logged_at >= LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            print(
                f"netwake: {title or model.name}: iteration {done} of at most"
                f" {budget.iterations}, effective sample size {ess:.0f} of {budget.ess:.0f},"
                f" R-hat {r_hat:.3f}",
                file=sys.stderr,
                flush=True,
            )

    averages = sum(totals for _, totals in rounds) / (CHAINS * kept.shape[1])
    probability = np.empty(len(signs))
    probability[model.order] = _leave_own_label_out(signs, averages)
    return Posterior(named, diagnostics, probability, done, is_converged)
