"""Dyadic regression the long way, on n × n matrices with statsmodels."""

import numpy as np
import statsmodels.api as sm

from netwake.ties.terms import Gap, Product, Same, Sparse


def off_diagonal(matrix):
    return matrix[~np.eye(len(matrix), dtype=bool)]


def random_term(kind, size, rng):
    """A term of netwake's, and its matrix."""
    if kind == "sparse":
        matrix = rng.poisson(rng.uniform(0.1, 0.8), (size, size)) * (1 - np.eye(size))
        first, second = rng.permutation(np.argwhere(matrix)).T
        return Sparse(first, second, matrix[first, second]), matrix
    if kind == "same":
        values = rng.integers(rng.integers(2, 5), size=size)
        return Same(values), 1.0 * (values[:, None] == values)
    if kind == "gap":
        values = 1e9 + rng.normal(0, 5, size).round(rng.integers(3))
        return Gap(values), np.abs(values[:, None] - values)
    sender, receiver = rng.poisson(3, (2, size))
    return Product(sender, receiver), 1.0 * np.outer(sender, receiver)


def design(matrices):
    columns = [off_diagonal(matrix) for matrix in matrices]
    return np.column_stack([np.ones(len(columns[0])), *columns])


def residual(matrices, k):
    """Column k of the design, less what the others explain, as a matrix; and those others."""
    x, matrix = design(matrices), np.zeros_like(matrices[0])
    others = np.delete(x, k, axis=1)
    matrix[~np.eye(len(matrix), dtype=bool)] = sm.OLS(x[:, k], others).fit().resid
    return matrix, others


def semi_partial_p_value(matrices, outcome, k, permutations):
    matrix, others = residual(matrices, k)

    def t_value(order):
        moved = off_diagonal(matrix[np.ix_(order, order)])
        return sm.OLS(off_diagonal(outcome), np.column_stack([moved, others])).fit().tvalues[0]

    observed = abs(t_value(np.arange(len(outcome))))
    extreme = sum(abs(t_value(order)) >= observed * (1 - 1e-9) for order in permutations)
    return (1 + extreme) / (1 + len(permutations))


def jackknife_error(matrices, outcome, k):
    matrix, _ = residual(matrices, k)
    left = np.zeros_like(matrix)
    left[~np.eye(len(left), dtype=bool)] = (
        sm.OLS(off_diagonal(outcome), design(matrices)).fit().resid
    )
    slopes = []
    for member in range(len(matrix)):
        kept = np.ix_(*2 * [np.delete(np.arange(len(matrix)), member)])
        slopes.append(sm.OLS(off_diagonal(left[kept]), off_diagonal(matrix[kept])).fit().params[0])
    return np.sqrt((len(slopes) - 1) * np.var(slopes))
