"""Dyadic QAP regression: many models over the same members, on one set of permutations."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import pyarrow as pa

from netwake.ties.cross_products import CrossProducts, identity, member_products
from netwake.ties.least_squares import TOLERANCE, LeastSquares, screen
from netwake.ties.terms import Product, Sparse, Term

LANES = 64  # permutations in a batch, at most
BATCH_VALUES = 400_000  # members × permutations in a batch, so that it stays in the cache
CACHED_VALUES = 16_000_000  # of cross products by member


@dataclass(frozen=True)
class Model:
    """The intercept is implied. Of two collinear terms, the later is dropped."""

    terms: dict[str, Term]
    outcome: Sparse

    @property
    def names(self) -> list[str]:
        return ["intercept", *self.terms]


@dataclass
class Estimate:
    status: str
    coefficient: float | None = None
    t_value: float | None = None
    p_value: float | None = None
    coefficient_se: float | None = None


@dataclass
class Result:
    estimates: dict[str, Estimate]
    r_squared: float | None = None


@dataclass
class _Fit:
    """A model's independent terms and then its outcome, as positions among all the terms."""

    columns: list[int]
    estimates: list[Estimate]
    solution: LeastSquares
    units: np.ndarray  # of the coefficients


def draw_permutations(size: int, seed: int, numbers: range) -> np.ndarray:
    """Each has a stream of its own, so that batches and threads change nothing."""
    drawn = [np.random.default_rng([seed, number]).permutation(size) for number in numbers]
    return np.array(drawn, np.uint32)


def regress(models: Sequence[Model], size: int, permutations: int, seed: int) -> list[Result]:
    """Fits each model over the size · (size − 1) ordered pairs of members."""
    if not any(len(model.outcome.keys) for model in models):
        return [_without_outcome(model) for model in models]

    intercept = Product(np.ones(size), np.ones(size))
    positions: dict[Term, int] = {}
    layouts = [
        [positions.setdefault(t, len(positions)) for t in (intercept, *m.terms.values(), m.outcome)]
        for m in models
    ]
    terms = list(positions)
    pairs = sorted({(a, b) for layout in layouts for a, b in product(layout, layout) if a <= b})
    gram = _filler(np.zeros((len(terms), len(terms))), terms, pairs)(identity(size))[0]
    gram += np.triu(gram, 1).T

    results, fits = [], []
    for model, layout in zip(models, layouts, strict=True):
        result, fit = _solve(model, layout, terms, gram, size * (size - 1))
        results.append(result)
        fits += [fit] if fit else []
    _add_standard_errors(fits, terms, size)
    if fits and permutations:
        _add_p_values(fits, terms, gram, size, permutations, seed)
    return results


def _without_outcome(model: Model) -> Result:
    status = "constant_outcome" if len(model.outcome.keys) else "no_later_ties"
    return Result({name: Estimate(status) for name in model.names})


def _filler(
    gram: np.ndarray, terms: list[Term], pairs: list[tuple[int, int]]
) -> Callable[[np.ndarray], np.ndarray]:
    """Gives a copy of `gram` for each permutation, with the cross products of `pairs` put in."""
    cross_products = CrossProducts([(terms[a], terms[b]) for a, b in pairs])
    rows, columns = np.array(pairs, int).reshape(-1, 2).T

    def fill(permutations: np.ndarray) -> np.ndarray:
        grams = np.repeat(gram[None], len(permutations), axis=0)
        grams[:, rows, columns] = cross_products(permutations).T
        return grams

    return fill


def _solve(
    model: Model, layout: list[int], terms: list[Term], gram: np.ndarray, dyads: int
) -> tuple[Result, _Fit | None]:
    """The coefficients, and the fit if they can be tested."""
    *predictors, outcome = layout
    squares = gram[outcome, outcome]
    if squares - gram[0, outcome] ** 2 / dyads <= TOLERANCE * squares:
        return _without_outcome(model), None

    estimates = [Estimate(status) for status in screen(gram[np.ix_(predictors, predictors)])]
    kept = [k for k, estimate in enumerate(estimates) if estimate.status == "ok"]
    columns = [*(predictors[k] for k in kept), outcome]
    solution = LeastSquares(gram[np.ix_(columns, columns)], dyads)
    units = terms[outcome].unit / np.array([terms[column].unit for column in columns[:-1]])
    fit = _Fit(columns, [estimates[k] for k in kept], solution, units)
    for k, estimate in enumerate(fit.estimates):
        estimate.coefficient = float(solution.beta[k] * units[k])
        if solution.is_exact:
            estimate.status = "perfect_fit"
        else:
            estimate.t_value = float(solution.t_values()[k])
    result = Result(dict(zip(model.names, estimates, strict=True)), solution.r_squared)
    return result, None if solution.is_exact else fit


def _add_standard_errors(fits: list[_Fit], terms: list[Term], size: int) -> None:
    @lru_cache(CACHED_VALUES // size)
    def by_member(a: int, b: int) -> np.ndarray:
        return member_products(terms[a], terms[b], size)

    for fit in fits:
        errors = fit.solution.jackknife_errors(
            np.array([by_member(*sorted((a, b))) for b in fit.columns]).T for a in fit.columns[:-1]
        )
        for estimate, error in zip(fit.estimates, errors * fit.units, strict=True):
            estimate.coefficient_se = None if np.isnan(error) else float(error)


def _add_p_values(
    fits: list[_Fit], terms: list[Term], gram: np.ndarray, size: int, permutations: int, seed: int
) -> None:
    # No permutation changes a cross product with the intercept.
    pairs = sorted({pair for fit in fits for pair in product(fit.columns[1:-1], fit.columns[1:])})
    fill = _filler(gram, terms, pairs)
    lanes = int(np.clip(BATCH_VALUES // size // 8 * 8, 8, LANES))

    def count(start: int) -> list[np.ndarray]:
        numbers = range(start, min(start + lanes, permutations))
        grams = fill(draw_permutations(size, seed, numbers))
        return [
            fit.solution.count_as_extreme(grams[:, fit.columns[:-1]][..., fit.columns])
            for fit in fits
        ]

    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        batches = list(pool.map(count, range(0, permutations, lanes)))
    for fit, *counts in zip(fits, *batches, strict=True):
        for estimate, extreme in zip(fit.estimates[1:], np.sum(counts, axis=0)[1:], strict=True):
            estimate.p_value = float((1 + extreme) / (1 + permutations))
