"""Least squares from cross products alone, with the two tests of a coefficient.

X holds the terms, G = XᵀX and H = G⁻¹. Term k's residual on the other terms, Z, is e = X w with
w = H[:, k] / H[k, k], and eᵀe = 1 / H[k, k].
"""

from collections.abc import Iterable

import numpy as np

# A share of a sum of squares under this is rounding error.
TOLERANCE = 1e-10
# A member whose pairs hold this share of eᵀe carries the term alone.
SOLE_SHARE = 0.99


def screen(gram: np.ndarray) -> list[str]:
    """Each term's status: `ok`, `constant`, or `collinear` with those before it.

    The first term is the intercept.
    """
    squares, left = gram.diagonal(), gram.copy()
    is_constant = squares - gram[0] ** 2 / gram[0, 0] <= TOLERANCE * squares
    statuses = []
    for k in range(len(gram)):
        if left[k, k] > TOLERANCE * squares[k]:
            left -= np.outer(left[k], left[k] / left[k, k])
            statuses.append("ok")
        else:
            statuses.append("constant" if is_constant[k] else "collinear")
    return statuses


class LeastSquares:
    """One fit. `gram` covers independent terms, the intercept first, and then the outcome y."""

    def __init__(self, gram: np.ndarray, dyads: int) -> None:
        xx, xy, yy = gram[:-1, :-1], gram[:-1, -1], gram[-1, -1]
        scale = np.outer(*2 * [np.sqrt(xx.diagonal())])
        self.inverse = np.linalg.inv(xx / scale) / scale
        self.precision = 1 / self.inverse.diagonal()  # eᵀe
        self.weights = self.inverse * self.precision  # column k is w
        self.beta = self.inverse @ xy
        self.rss = max(yy - self.beta @ xy, 0.0)
        self.freedom = dyads - len(xx)
        self.is_exact = self.freedom < 1 or self.rss <= TOLERANCE * yy
        self.r_squared = float(np.clip(1 - self.rss / (yy - xy[0] ** 2 / dyads), 0, 1))

    def t_values(self) -> np.ndarray:
        return self.beta * np.sqrt(self.precision * self.freedom / self.rss)

    def count_as_extreme(self, permuted: np.ndarray) -> np.ndarray:
        """For each term, how many permutations give a |t| at least as large as its own.

        Double semi-partialling (Dekker, Krackhardt and Snijders, 2007) regresses y on Z and the
        permuted e. `permuted[p]` is (permuted X)ᵀ [X y], which serves every term at once. |t| rises
        with the share of y's residual on Z that e explains, so the shares are compared.
        """
        products = self.weights.T @ permuted
        ex, ey = products[..., :-1], products[..., -1]
        solved = ex @ self.inverse
        own = solved.diagonal(axis1=1, axis2=2)
        free_of_z = self.precision - (solved * ex).sum(-1) + own**2 * self.precision
        covariance = ey - ex @ self.beta + own * self.precision * self.beta
        explained = self.beta**2 * self.precision
        # Ties count as extreme, and so does a permuted e that Z spans.
        slack = TOLERANCE * self.precision * self.rss / self.freedom
        is_spanned = free_of_z <= TOLERANCE * self.precision
        return (is_spanned | (covariance**2 + slack >= explained * free_of_z * (1 - 1e-8))).sum(0)

    def jackknife_errors(self, member_grams: Iterable[np.ndarray]) -> np.ndarray:
        """Standard errors from leaving out each member, with all their pairs, while e is held.

        The k-th item is members × (terms and y): term k's cross products over a member's pairs.
        NaN marks a term that one member alone carries.
        """
        scores, held = [], np.zeros(1)
        for weights, gram in zip(self.weights, member_grams, strict=True):
            scores.append(gram[:, -1] - gram[:, :-1] @ self.beta)
            held = held + gram[:, :-1] @ (self.weights * weights)
        left = self.precision - held
        left[left <= (1 - SOLE_SHARE) * self.precision] = np.nan
        changes = np.column_stack(scores) @ self.weights / left
        # A rare tie with no later response leaves tiny residuals, and so too small an error.
        classical = self.rss / self.freedom / self.precision
        return np.sqrt(np.maximum((len(changes) - 1) * changes.var(axis=0), classical))
