"""The four models, as the arrays that the sampler reads.

A member adopts if z_i > 0, where z_i = c_i x_i β + √h_i u_i + √(1 − h_i) e_i, e is independent
noise and the taste u is N(0, (I − ρW)⁻¹). W has no eigenvalue above 1 and ρ < 1, so every state
is positive definite. With h_i = 1 / (1 + κ_i) and c_i = √((1 − h_i) / (1 − h)), z_i is Krishnan's
utility α_i + βX_i + ε_i divided by its conditional standard deviation.

    gmrf_normalized   W = D^−½ S D^−½, S the log tie strengths and D their row sums; one κ
    gmrf_b            W = A / λmax(A); one κ
    gmrf_a1           as B, with κ_i = κ (1 + tilt · (log(d_i + 1) − its mean))
    gmrf_a2           as AI, with W_ij linear in log strength; `lean` moves it to the strong ties
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigsh

from netwake.adoption.gmrf.determinant import MAX_RHO, tabulate
from netwake.adoption.network import normalized, unit_eigenvectors

H, RHO, TILT, LEAN = range(4)  # positions in θ
MIN_H, MAX_H = 0.001, 0.999
BETA_PRECISION = 1 / 2.5**2
LEAN_KNOTS = 13


class Field(NamedTuple):
    """W = mix[0] · base + mix[1] · extra, with members in order of degree.

    A group is a run of members with one κ.
    """

    starts: np.ndarray
    others: np.ndarray
    base: np.ndarray
    extra: np.ndarray
    mixes: np.ndarray  # the mix at each knot of lean
    tables: np.ndarray  # log determinants at each knot
    traces: np.ndarray  # tr base², tr base·extra, tr extra²
    groups: np.ndarray  # where each group starts, and where the last ends
    spread: np.ndarray  # each group's log(d + 1), less the mean over members
    island_starts: np.ndarray  # W's known eigenvectors of eigenvalue 1, as sparse rows
    island_members: np.ndarray
    island_values: np.ndarray
    limits: np.ndarray  # the range of each part of θ, on which its prior is uniform


class Design(NamedTuple):
    """The covariates, and the sums over members and edges that a draw of β needs."""

    x: np.ndarray  # members × covariates
    xx: np.ndarray  # X'X in each group
    basis: np.ndarray  # polynomials in `spread`, orthonormal over members
    xwx: np.ndarray  # X' diag(basis[a]) (base or extra) diag(basis[b]) X


@dataclass(frozen=True)
class Model:
    name: str
    order: np.ndarray  # the member at each position
    field: Field
    design: Design
    mean_log_degree: float

    def named(self, theta: np.ndarray) -> dict[str, np.ndarray]:
        """Draws of θ, on the last axis, as the parameters that are reported."""
        if not len(self.field.others):
            return {}
        h, rho, tilt, lean = np.moveaxis(theta, -1, 0)
        draws = {"h": h, "rho": rho, "h_rho": h * rho}
        if self.name == "gmrf_normalized":
            return draws
        kappa, mixes = 1 / h - 1, self.field.mixes
        if len(self.field.spread) > 1:
            draws |= {"kappa0": kappa * (1 - tilt * self.mean_log_degree), "kappa1": kappa * tilt}
        else:
            draws["kappa"] = kappa
        knots = np.linspace(0, 1, len(mixes))
        r0, r1 = (rho * np.interp(lean, knots, column) for column in mixes.T)
        return draws | ({"r0": r0, "r1": r1} if len(mixes) > 1 else {"r": r0})


def _like(graph: csr_array, values: np.ndarray) -> csr_array:
    return csr_array((values, graph.indices, graph.indptr), graph.shape)


def _spectral_radius(matrix: csr_array) -> float:
    """Rounded up, so that it is a bound, and the same whatever BLAS does with its threads."""
    if not matrix.nnz:
        return 1.0
    largest = eigsh(matrix, 1, which="LA", v0=np.ones(matrix.shape[0]), tol=1e-7)[0][0]
    return float(f"{largest * (1 + 1e-5):.6g}")


def _mixes(graph: csr_array, log_strength: np.ndarray, has_lean: bool) -> np.ndarray:
    """(r0, r1) at ρ = 1 for each knot. No edge has a negative r0 + r1 · log strength.

    λmax is convex, so it stays under 1 between the knots too.
    """

    def scaled(mix: np.ndarray) -> np.ndarray:
        return mix / _spectral_radius(_like(graph, mix[0] + mix[1] * log_strength))

    if not has_lean:
        return scaled(np.array([1.0, 0.0]))[None]
    weak = scaled(np.array([log_strength.max(), -1.0]))
    strong = scaled(np.array([-log_strength.min(), 1.0]))
    return np.array([scaled(mix) for mix in np.linspace(weak, strong, LEAN_KNOTS)])


def _field(name: str, graph: csr_array, seed: int) -> Field:
    extra, size = np.log(graph.data), graph.shape[0]
    if name == "gmrf_normalized":
        base, mixes, known = normalized(graph).data, np.array([[1.0, 0]]), unit_eigenvectors(graph)
    else:
        has_lean = name == "gmrf_a2" and graph.nnz > 0 and np.ptp(extra) > 1e-3
        base, mixes, known = (
            np.ones(graph.nnz),
            _mixes(graph, extra, has_lean),
            csr_array((0, size)),
        )
    probes = 128 if len(mixes) == 1 else 32
    tables = [tabulate(_like(graph, a * base + b * extra), probes, seed, known) for a, b in mixes]

    log_degree = np.log1p(np.diff(graph.indptr))
    firsts = np.unique(log_degree, return_index=True)[1]
    firsts = firsts if name in ("gmrf_a1", "gmrf_a2") else firsts[:1]
    spread = log_degree[firsts] - log_degree.mean()
    # No member's κ falls under a twentieth of the mean.
    tilts = -0.95 / spread[[-1, 0]] if len(firsts) > 1 else (0, 0)
    return Field(
        starts=graph.indptr.astype(np.uint32),
        others=graph.indices.astype(np.uint32),
        base=base.astype(np.float32),
        extra=extra.astype(np.float32),
        mixes=mixes,
        tables=np.array(tables),
        traces=np.array([(base * base).sum(), (base * extra).sum(), (extra * extra).sum()]),
        groups=np.append(firsts, size).astype(np.uint32),
        spread=spread,
        island_starts=known.indptr.astype(np.uint32),
        island_members=known.indices.astype(np.uint32),
        island_values=known.data,
        limits=np.array([(MIN_H, MAX_H), (0, MAX_RHO), tilts, (0, len(mixes) > 1)], float),
    )


def _design(field: Field, graph: csr_array, covariates: np.ndarray) -> Design:
    """Sums are taken without BLAS, whose rounding depends on its threads and would part chains."""
    x = np.ascontiguousarray(covariates.T, np.float32)
    counts = np.diff(field.groups)
    basis: list[np.ndarray] = []
    for power in range(min(len(counts), 3)):
        term = field.spread**power
        term = term - sum((counts * term * earlier).sum() * earlier for earlier in basis)
        basis.append(term / np.sqrt((counts * term**2).sum()))

    def cross(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.einsum("pi,qi->pq", left, right, dtype=float)

    terms = [x * np.repeat(term, counts) for term in basis]
    xwx = np.zeros((2, len(basis), len(basis), len(x), len(x)))
    for part, values in enumerate([field.base, field.extra][: len(field.mixes)]):
        for b, term in enumerate(terms):
            smoothed = np.ascontiguousarray((_like(graph, values) @ term.T).T)
            xwx[part, :, b] = [cross(other, smoothed) for other in terms]
    xx = [cross(x[:, first:end], x[:, first:end]) for first, end in pairwise(field.groups)]
    return Design(np.ascontiguousarray(x.T), np.array(xx), np.array(basis), xwx)


def prepare(name: str, graph: csr_array, covariates: np.ndarray, seed: int) -> Model:
    """All that does not depend on labels. `graph` holds strengths; covariate 0 is the constant."""
    degree = np.diff(graph.indptr)
    # Runs of equal degree make the loop over a member's edges predictable.
    order = np.argsort(degree, kind="stable")
    graph = graph[order][:, order]
    graph.sort_indices()
    field = _field(name, graph, seed)
    design = _design(field, graph, covariates[order])
    return Model(name, order, field, design, float(np.log1p(degree).mean()))
