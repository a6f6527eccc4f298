"""Dyadic QAP beside dense numpy, at forum scale, and on forums with no effect.

Both sides fit the `full` model (four tie terms, two categories, two numbers) with the same
permutations and the same algebra: one permuted cross-product matrix serves every term. Only the
cross products differ. Both run on one thread, and compilation is left out.

    uv run --group bench python benchmarks/ties.py [--members 1500]
    uv run --group bench python benchmarks/ties.py --capacity 50000
    uv run --group bench python benchmarks/ties.py --null-forums 200
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from ratio import Ratio
from threadpoolctl import threadpool_limits

from netwake.simulate import Scenario
from netwake.simulate.columns import WEEK
from netwake.simulate.forum import FORUM_SHARE, discuss
from netwake.simulate.population import populate
from netwake.ties.design import ALL, Design
from netwake.ties.least_squares import LeastSquares
from netwake.ties.qap import Model, draw_permutations, regress
from netwake.ties.regressions import Settings, tie_regressions
from netwake.ties.terms import Gap, Same, Sparse

sys.path.append(str(Path(__file__).resolve().parents[1] / "python_tests/ties"))
from reference import fit_forum, long_attributes, responses_of, ties_of

PERMUTATIONS = 1000
BLOCK_ROWS = 8  # of the dense matrices at a time, so that a block stays in the cache


def forum(members):
    """A simulated forum's ties and attributes. `score` has a level for every member."""
    rng = np.random.default_rng(1)
    people = populate(round(members / FORUM_SHARE), rng).table()
    posts = discuss(people, 12 * WEEK, Scenario(), rng)[0].to_pandas()
    traits = people.select(["member_id", "country", "industry", "age"]).to_pandas().fillna(40)
    traits = traits[traits.member_id.isin(posts.author_id)]
    traits = traits.assign(score=rng.random(len(traits)))
    return pa.table(ties_of(responses_of(posts))), long_attributes(traits)


def full_model(ties, attributes):
    design = Design(ties)
    terms = design.tie_terms(ALL) | design.attribute_terms(attributes)
    return Model(terms, design.outcome(ALL)), design.size


def matrix(term, size):
    dense = np.zeros((size, size), np.float32)
    if isinstance(term, Sparse):
        dense[term.first, term.second] = term.value
    elif isinstance(term, Same):
        dense[:] = term.values[:, None] == term.values
    elif isinstance(term, Gap):
        dense[:] = np.abs(term.values[:, None] - term.values)
    else:
        dense[:] = 1
    np.fill_diagonal(dense, 0)
    return dense


def dense_p_values(model, size, permutations):
    """Returns the p-values and the seconds of the permutations alone.

    A pair's terms lie side by side in float32, so one gather moves them all and one product
    crosses them all.
    """
    fixed = np.stack([matrix(t, size) for t in (None, *model.terms.values(), model.outcome)], -1)
    flat = fixed.reshape(size * size, -1).astype(np.float64)
    gram = flat.T @ flat
    moving, fixed = fixed[..., 1:-1].copy(), fixed[..., 1:].copy()
    started = time.perf_counter()
    grams = np.repeat(gram[None, :-1], permutations, axis=0)
    grams[:, 1:, 1:] = 0
    for permuted, order in zip(grams, draw_permutations(size, 1, range(permutations)), strict=True):
        order = order.astype(np.intp)
        for start in range(0, size, BLOCK_ROWS):
            rows = slice(start, start + BLOCK_ROWS)
            moved = moving[order[rows]].take(order, axis=1, mode="clip").reshape(-1, len(gram) - 2)
            permuted[1:, 1:] += moved.T @ fixed[rows].reshape(len(moved), -1)
    extreme = LeastSquares(gram, size * (size - 1)).count_as_extreme(grams)[1:]
    return (1 + extreme) / (1 + permutations), time.perf_counter() - started


def timed(function, *arguments):
    """Returns CPU seconds and wall seconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    function(*arguments)
    return time.process_time() - cpu, time.perf_counter() - wall


def ratios(members=1500):
    model, size = full_model(*forum(members))
    cores = pa.cpu_count()
    pa.set_cpu_count(1)
    with threadpool_limits(1):
        [result] = regress([model], size, PERMUTATIONS, 1)
        ours = sorted(timed(regress, [model], size, PERMUTATIONS, 1)[1] for _ in range(3))[1]
        expected, dense = dense_p_values(model, size, PERMUTATIONS)
    pa.set_cpu_count(cores)
    found = [estimate.p_value for estimate in result.estimates.values()][1:]
    np.testing.assert_allclose(found, expected, atol=2 / PERMUTATIONS)
    work = f"QAP, {size:,} members, {PERMUTATIONS:,} permutations, one thread"
    yield Ratio(work, "tuned dense numpy", ours, dense, 40)


def capacity(members, permutations):
    # In a process of its own, so that the simulation does not count in the peak.
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        ties, attributes = pool.submit(forum, members).result()
    tie_regressions(*forum(200), Settings(permutations=2))
    model, size = full_model(ties, attributes)
    print(f"{size:,} members, {len(ties):,} rows of netwake__ties")
    for name, job in {
        "the full model": (regress, [model], size, permutations, 1),
        "every model and context": (tie_regressions, ties, attributes, Settings(permutations)),
    }.items():
        cpu, wall = timed(*job)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"{name}: {cpu:.1f} CPU s, {wall:.1f} s wall, process peak {peak:.2f} GB")


def null_forums(count):
    options = {"permutations": 199, "contexts": 0}
    rows = pd.concat(fit_forum(20_000, seed, Scenario.null(), **options) for seed in range(count))
    rows = rows.assign(qap=rows.p_value <= 0.05).query("model in ('full', 'activity_adjusted')")
    print(rows.groupby(["model", "term"])[["coefficient", "qap", "is_significant"]].mean().round(3))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--members", type=int, default=1500)
    parser.add_argument("--capacity", type=int)
    parser.add_argument("--permutations", type=int, default=PERMUTATIONS, help="with --capacity")
    parser.add_argument("--null-forums", type=int)
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.capacity:
            capacity(options.capacity, options.permutations)
        elif options.null_forums:
            null_forums(options.null_forums)
        else:
            print(*ratios(options.members))
