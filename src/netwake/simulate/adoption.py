"""Who adopts a product: attributes, popularity, and a taste that close ties share."""

import numpy as np
import pyarrow as pa
lazy from scipy.sparse import diags_array, eye_array
lazy from scipy.sparse.linalg import cg

from netwake.core.graph import adjacency

PRODUCT = "voice_notes"
CLOSE_TIE = 5  # the least weight
H, RHO = 0.45, 0.95
INTERCEPT = -0.5
SLOPES = {"slope:profile_completeness": 0.8, "slope:is_job_seeker": 0.3, "log_degree": 0.25}


def shared_taste(
    size: int,
    first: np.ndarray,
    second: np.ndarray,
    strength: np.ndarray,
    rho: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """Draw from N(0, Q⁻¹), Q = I − ρ D^−½ S D^−½, with S = log(1 + strength) on the edges.

    Q is a sum of squares over members and edges, so N(0, Q) is easy to draw; Q⁻¹ times it follows.
    """
    closeness = np.log1p(strength)
    matrix = adjacency(size, first, second, closeness)
    total = matrix.sum(axis=1)
    scale = 1 / np.sqrt(np.where(total > 0, total, 1))
    precision = eye_array(size) - rho * (diags_array(scale) @ matrix @ diags_array(scale))
    flow = np.sqrt(rho * closeness) * rng.standard_normal(len(first))
    shock = scale * (np.bincount(first, flow, size) - np.bincount(second, flow, size))
    shock += np.sqrt(1 - rho * (total > 0)) * rng.standard_normal(size)
    return cg(precision, shock, rtol=1e-6)[0]


def adopt(
    members: pa.Table, connections: pa.Table, scale: float, rng: np.random.Generator
) -> tuple[pa.Table, pa.Table]:
    """Return the adoptions, and the parameters of the probit model that made them."""
    ties = [connections[name].to_numpy() for name in ("member_id", "other_member_id", "weight")]
    first, second, weight = (column[ties[2] >= CLOSE_TIE] for column in ties)
    size, h = len(members), H * scale
    degree = np.bincount(np.concatenate([first, second]), minlength=size)
    values = members["profile_completeness"].to_numpy(), members["is_job_seeker"].to_numpy()
    utility = INTERCEPT + np.sqrt(1 - h) * rng.standard_normal(size)
    for slope, value in zip(SLOPES.values(), (*values, np.log1p(degree)), strict=True):
        utility += slope * (value - value.mean())
    utility += np.sqrt(h) * shared_taste(size, first, second, weight, RHO, rng)

    adopters = np.flatnonzero(utility > 0)
    truth = {"intercept": INTERCEPT, **SLOPES, "h": h, "rho": RHO, "h_rho": h * RHO}
    return (
        pa.table({"member_id": adopters, "product": pa.repeat(PRODUCT, len(adopters))}),
        pa.table({"parameter": list(truth), "value": list(truth.values())}),
    )
