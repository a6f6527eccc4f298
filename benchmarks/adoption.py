"""The adoption models: their accuracy, their calibration, and their speed beside PyMC's.

uv run --group bench python benchmarks/adoption.py [STUDY...]

Without a study it prints the ratios. `public` needs NETWAKE_REFERENCE_DATA. Each takes minutes.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from ratio import Ratio
from scipy.sparse import save_npz

# This file hides the tests' folder of the same name, so it stands in for that package.
__path__ = [str(Path(__file__).resolve().parents[1] / "python_tests" / "adoption")]

from adoption import studies, worlds

from netwake.adoption.fits import fit, prepare_gmrf
from netwake.adoption.network import normalized
from netwake.adoption.population import gather, with_degree_curve

DEFAULTS = {"target_ess": 400, "max_iterations": 10_000}
PUBLIC = ["twitch_engb", "lastfm_asia", "deezer_europe", "korean_family_planning"]


def telecom(size, hub):
    """A call graph like Krishnan's, a third of whose members adopt; 80% keep their labels."""
    rng = np.random.default_rng(0)
    edges = worlds.calls(size, rng, ties=8.6, spread=1.3, community=100, inside=0.6, hub=hub)
    inputs = worlds.tables(size, edges, age=rng.normal(41, 14, size), is_f=rng.random(size) < 0.06)
    people = gather(*inputs, seed=1)
    beta = np.array([-0.45, 0.25, -0.05, -0.02])
    labels = worlds.normalized_labels(people, edges, beta, 0.5, 0.97, rng)
    degree = np.diff(people.graph.indptr)
    print(
        f"{size:,} members; degree: mean {degree.mean():.1f}, sd {degree.std():.1f},"
        f" largest {degree.max():,}; {labels.mean():.1%} adopt",
        file=sys.stderr,
    )
    return inputs, np.where(labels, 1, -1) * (people.lots < 0.8)


def timed_fit(inputs, signs):
    """From Arrow tables to a posterior, compilation aside: seconds, and the least ESS."""
    small = worlds.small_world(200, np.random.default_rng(0))[2]
    job = worlds.job("gmrf_normalized", **DEFAULTS)
    fit(job, *prepare_gmrf(job["model"], small, 1), np.resize([1, -1], 200))
    start = time.perf_counter()
    result = fit(job, *prepare_gmrf(job["model"], gather(*inputs, seed=1), 1), signs)
    seconds, rows = time.perf_counter() - start, pd.DataFrame(result.parameters)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(rows.to_string(), f"\n{result.status}, {peak:.2f} GB at the peak", file=sys.stderr)
    return seconds, rows.ess.min()


def timed_pymc(inputs, signs, draws):
    """The same posterior in PyMC: seconds, and the least ESS."""
    people = with_degree_curve(gather(*inputs, seed=1))
    peer = Path(__file__).with_name("adoption_peer.py")
    with tempfile.TemporaryDirectory() as folder:
        save_npz(f"{folder}/w.npz", normalized(people.graph))
        np.savez(f"{folder}/members.npz", covariates=people.covariates, signs=signs)
        line = [os.environ.get("UV", "uv"), "run", "--script", peer, folder, str(draws)]
        return tuple(map(float, subprocess.check_output(line).split()[-2:]))


def ratios(large=231_416, small=5_000, draws=2500):
    """Seconds for an effective sample size of 400 on every parameter, warm-up included."""
    seconds, ess = timed_fit(*telecom(large, hub=large // 81))
    work = "adoption: an ESS of 400 at {:,} members"
    yield Ratio(work.format(large), "five minutes", seconds * max(400 / ess, 1), 300, 1)
    world = telecom(small, hub=small // 81)
    ours, theirs = (400 * s / ess for s, ess in (timed_fit(*world), timed_pymc(*world, draws)))
    yield Ratio(work.format(small), "PyMC with nutpie", ours, theirs, 100)


def public():
    """Means over three splits."""
    folder = Path(os.environ["NETWAKE_REFERENCE_DATA"])
    for name in PUBLIC:
        inputs, labels = worlds.public(folder, name)
        models = worlds.GMRFS + worlds.BENCHMARKS
        splits = [
            worlds.run([worlds.job(model, seed=seed) for model in models], inputs, labels)
            for seed in (1, 2, 3)
        ]
        rows = pd.concat(split["evaluation"] for split in splits).groupby("model")
        table = rows[["auc", "precision_at_top_k", "accuracy"]].mean().round(4)
        print(name, "homophily p", splits[0]["homophily"].p_value.item())
        print(table.assign(status=rows.status.agg(" ".join)).to_string(), flush=True)


def coverage():
    print(studies.coverage(fits=500, size=1000).mean().to_string())


def recovery():
    for name in ("gmrf_a1", "gmrf_a2"):
        rows = pd.concat(studies.recovery(name, 20_000, seed) for seed in range(5))
        print(name, rows.groupby("parameter").mean().to_string(), sep="\n", flush=True)


def level():
    for null in studies.NULLS:
        p_values = studies.null_p_values(null, trials=400, size=600)
        print(f"{null}: {np.mean(p_values <= 0.05):.1%} rejected at 5%", flush=True)


def speed():
    for ratio in ratios():
        print(ratio, flush=True)


if __name__ == "__main__":
    known = {study.__name__: study for study in (speed, public, coverage, recovery, level)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", help=", ".join(known))
    for chosen in parser.parse_args().studies or ["speed"]:
        known[chosen]()
