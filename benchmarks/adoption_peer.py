# /// script
# # nutpie has no build for a later Python.
# requires-python = "==3.14.*"
# dependencies = ["numba>=0.68", "nutpie>=0.16.11", "pymc>=6.5"]
# ///
"""The default adoption model in PyMC with nutpie. adoption.py runs it, in an environment apart.

It reads a folder with w.npz and members.npz, and prints the seconds and the least ESS.
"""

import sys
import time
from pathlib import Path

import arviz
import numpy as np
import nutpie
import pymc as pm
import pytensor.sparse as sparse
import pytensor.tensor as pt
from scipy.sparse import csr_matrix, load_npz


def posterior(w, covariates, signs):
    """With z integrated out, and the determinant from W's eigenvalues."""
    is_seen, eigenvalues = signs != 0, np.linalg.eigvalsh(w.toarray())
    with pm.Model() as model:
        h, rho = pm.Uniform("h", 0.001, 0.999), pm.Uniform("rho", 0, 0.9999)
        pm.Deterministic("h_rho", h * rho)
        beta = pm.Normal("beta", 0, 2.5, shape=covariates.shape[1])
        u = pm.Flat("u", shape=len(signs))
        nearby = sparse.structured_dot(sparse.as_sparse_variable(csr_matrix(w)), u[:, None])[:, 0]
        log_det = pt.log1p(-rho * eigenvalues).sum()
        pm.Potential("taste", (log_det - (u * (u - rho * nearby)).sum()) / 2)
        mean = covariates[is_seen] @ beta + pt.sqrt(h) * u[np.flatnonzero(is_seen)]
        margin = signs[is_seen] * mean / pt.sqrt(1 - h)
        pm.Potential("labels", pm.logcdf(pm.Normal.dist(), margin).sum())
    return model


def main(folder, draws):
    """A chain on each of two cores. Compilation and eigenvalues are not timed."""
    model = posterior(load_npz(folder / "w.npz"), **np.load(folder / "members.npz"))
    compiled = nutpie.compile_pymc_model(model)
    start = time.perf_counter()
    trace = nutpie.sample(
        compiled, draws=draws, tune=400, chains=2, cores=2, seed=1, progress_bar=False
    )
    seconds = time.perf_counter() - start
    summary = arviz.summary(trace, ["beta", "h", "rho", "h_rho"], round_to=4)
    print(summary.to_string(), file=sys.stderr)
    print(seconds, summary.ess_bulk.min())


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
