"""Direct, spillover and total effects of one variant, in an experiment randomized by member.

    y_i = τ z_i + β s_i + controls + e_i

z_i is 1 in the variant, and s_i is the variant's share of i's connections. The errors may be
correlated in any way, since only the assignment is taken as random. With e the residual of the
model without s, w_i a weight and d_i the degree, each member j has a pull on the estimate,

    h_j = Σ_{i~j} w_i e_i / d_i,    and    β̂ = Σ_j (z_j − p) h_j / S.

That is the instrumental-variable estimate with w_i (s_i − E s_i) as the instrument for s_i. S is
the instrument's sum of products with what the rest of the model leaves of s.

Members of other variants keep their arms in every draw: z varies only among the pool, which is
the variant and the control, and p is the variant's share of the pool.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from netwake.interference.network import Network
from netwake.interference.permutations import Permutations

EFFECT_TYPES = ("direct", "spillover", "total")
MIN_MEMBERS = 5
MIN_SOURCES = 10
# What is left of a column, relative to its size, when it is a sum of others but for rounding.
NOTHING_LEFT = 1e-9


@dataclass(frozen=True)
class Effect:
    """`statistics` holds the estimate over its standard error in each draw, the real one first."""

    status: str
    estimate: float | None = None
    se: float | None = None
    statistics: np.ndarray | None = None


class Contrast:
    """One variant against the control: all that is the same for every metric."""

    def __init__(
        self,
        network: Network,
        is_treated: np.ndarray,
        is_control: np.ndarray,
        draws: int,
        rng: np.random.Generator,
        weighs_equally: bool = True,
    ) -> None:
        self.network = network
        self.is_treated = is_treated & network.is_connected
        self.is_pooled = (is_treated | is_control) & network.is_connected
        self.pool = np.flatnonzero(self.is_pooled)
        self.p = self.is_treated.sum() / max(len(self.pool), 1)
        self.centred = self.is_treated - self.p * self.is_pooled
        self.permutations = Permutations(self.pool, self.is_treated, draws, rng)
        # w_i / d_i. A share's variance falls as 1 / d_i, so least squares (w_i = 1) listens most to
        # members with few connections, and w_i = d_i gives everyone the same say.
        self.weight = network.is_connected * 1.0 if weighs_equally else network.inverse_degree
        self.share = network.share(self.is_treated)
        pool_share = network.share(self.is_pooled)
        self.instrument = (self.share - self.p * pool_share) * self.weight * network.degree
        self.controls = [np.log(np.maximum(network.degree, 1)), pool_share]
        if len(self.pool) < network.is_connected.sum():
            self.controls += [self.is_pooled, network.share(network.is_connected)]


class Regression:
    """A contrast's model over the measured members. Its arrays hold 0 for everyone else."""

    def __init__(self, contrast: Contrast, is_measured: np.ndarray) -> None:
        self._contrast = contrast
        self._is_row = is_row = is_measured & contrast.network.is_connected
        self.members = int(is_row.sum())
        self._basis = _orthonormal(c * is_row * 1.0 for c in [is_row, *contrast.controls])
        self._z = _residual(contrast.is_treated * is_row * 1.0, self._basis)
        self._s = _residual(contrast.share * is_row, self._basis)
        self._own = _orthonormal([self._z])
        self._instrument = contrast.instrument * is_row
        self._s_products = _dot(self._instrument, _residual(self._s, self._own))

        self._is_compared = is_row & contrast.is_pooled
        self._treated = np.rint(contrast.permutations.treated_sums(self._is_compared * 1.0))
        self._untreated = self._is_compared.sum() - self._treated
        self._direct_status, self._spillover_status = self._check_direct(), self._check_spillover()

    def _check_direct(self) -> str:
        smaller_arm = min(self._treated[0], self._untreated[0])
        if not smaller_arm:
            return "empty_arm"
        return "ok" if smaller_arm >= MIN_MEMBERS and self._own else "too_few_members"

    def _check_spillover(self) -> str:
        contrast = self._contrast
        if contrast.p in (0, 1):
            return "empty_arm"
        if self.members < len(self._basis) + 2 * MIN_MEMBERS:
            return "too_few_members"
        if self._s_products <= NOTHING_LEFT * _dot(abs(self._instrument), contrast.share):
            return "no_share_variation"
        # How much of S each member's arm is the source of, and Kish's count of such members.
        leverage = contrast.weight * contrast.network.inverse_degree * self._is_row
        reach = contrast.network.neighbor_sum(leverage)[contrast.pool]
        if not reach.any():
            return "no_share_variation"
        return "ok" if reach.sum() ** 2 >= MIN_SOURCES * _dot(reach, reach) else "few_sources"

    def effects(self, values: np.ndarray) -> dict[str, Effect]:
        """`values` are scaled to about 1, so that their squares neither overflow nor vanish."""
        if not self.members:
            return dict.fromkeys(EFFECT_TYPES, Effect("no_connections"))
        values = values * self._is_row
        y = _residual(values, self._basis)
        e = _residual(y, self._own)
        noise = NOTHING_LEFT**2 * _dot(values, values)
        spillover, h = self._spillover(e, noise)
        direct = self._direct(y - (spillover.estimate or 0.0) * self._s, noise)
        total = _total(direct, spillover, e[self._contrast.pool], h)
        return {"direct": direct, "spillover": spillover, "total": total}

    def _spillover(self, e: np.ndarray, noise: float) -> tuple[Effect, np.ndarray]:
        """Var(S β̂) = p(1 − p) Σ(h − h̄)² + Σ_{i~j} u_i u_j, with u_i = (z_i − p) w_i e_i / d_i.

        The second term arises where two connected members respond alike to their own treatment.
        """
        contrast, status = self._contrast, self._spillover_status
        if status not in ("ok", "few_sources"):
            return Effect(status), e[:0]
        h = contrast.network.neighbor_sum(e * contrast.weight)
        h -= h[contrast.pool].mean()
        pooled_h = h[contrast.pool]
        if _dot(pooled_h, pooled_h) <= noise:
            return Effect("no_variance", 0.0), pooled_h
        variance = contrast.p * (1 - contrast.p) * _dot(pooled_h, pooled_h)
        u = contrast.centred * e * contrast.weight
        spread = math.sqrt(variance + max(_dot(u, contrast.network.neighbor_sum(u)), 0.0))
        sums = contrast.permutations.treated_sums(h)
        statistics = sums / math.sqrt(variance)
        statistics[0] = sums[0] / spread
        estimate, se = sums[0] / self._s_products, spread / self._s_products
        return Effect(status, float(estimate), se, statistics), pooled_h

    def _direct(self, y: np.ndarray, noise: float) -> Effect:
        """Welch's t in every draw, which holds its level when the arms' spreads differ."""
        if self._direct_status != "ok":
            return Effect(self._direct_status)
        estimate = _dot(self._z, y) / _dot(self._z, self._z)
        unexplained = _residual(y, self._own)
        y = y * self._is_compared
        sums, squares = (self._contrast.permutations.treated_sums(v) for v in (y, y * y))
        all_squares = _dot(y, y)
        means, variance = [], np.zeros(len(sums))
        for n, total, square in (
            (self._treated, sums, squares),
            (self._untreated, y.sum() - sums, all_squares - squares),
        ):
            n = np.maximum(n, 2)
            means.append(total / n)
            variance += (square - total * total / n) / (n - 1) / n
        n_t, n_c = self._treated[0], self._untreated[0]
        floor = (NOTHING_LEFT * all_squares + noise) / (n_t + n_c) ** 2
        if variance[0] <= floor or _dot(unexplained, unexplained) <= noise:
            return Effect("no_variance", estimate if all_squares > noise else 0.0)
        se = math.sqrt(variance[0]) * n_t * n_c / (n_t + n_c) / _dot(self._z, self._z)
        statistics = (means[0] - means[1]) / np.sqrt(np.maximum(variance, floor))
        return Effect("ok", estimate, float(se), statistics)


def _total(direct: Effect, spillover: Effect, e: np.ndarray, h: np.ndarray) -> Effect:
    """The two estimates move together as far as a member's residual is like their neighbours'."""
    status = direct.status if spillover.status == "ok" else spillover.status
    if direct.estimate is None or spillover.estimate is None:
        return Effect(spillover.status if spillover.estimate is None else direct.status)
    estimate = direct.estimate + spillover.estimate
    if not (direct.se and spillover.se):
        return Effect("no_variance", estimate)
    correlation = _dot(e, h) / (math.sqrt(_dot(e, e) * _dot(h, h)) or 1.0)
    parts = direct.se**2 + spillover.se**2
    variance = parts + 2 * correlation * direct.se * spillover.se
    if variance <= NOTHING_LEFT * parts:
        return Effect("no_variance", estimate)
    assert direct.statistics is not None and spillover.statistics is not None
    draws = direct.se * direct.statistics + spillover.se * spillover.statistics
    return Effect(status, estimate, math.sqrt(variance), draws / math.sqrt(variance))


def _dot(a: np.ndarray, b: np.ndarray) -> float:
    # einsum, since BLAS would start threads of its own beside the engine's.
    return float(np.einsum("i,i", a, b))


def _residual(column: np.ndarray, basis: list[np.ndarray]) -> np.ndarray:
    """What is left of a column outside an orthonormal basis; rounding error becomes zero."""
    left = column
    for direction in basis:
        left = left - _dot(left, direction) * direction
    return left if _dot(left, left) > NOTHING_LEFT**2 * _dot(column, column) else left * 0.0


def _orthonormal(columns: Iterable[np.ndarray]) -> list[np.ndarray]:
    """Gram-Schmidt. A column that adds nothing is left out."""
    basis: list[np.ndarray] = []
    for column in columns:
        left = _residual(_residual(column, basis), basis)
        if left.any():
            basis.append(left / math.sqrt(_dot(left, left)))
    return basis
