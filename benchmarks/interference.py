"""Spillover effects with permutation p-values, beside two loops in scipy.sparse.

Every side starts from the same arrays and runs in a process of its own, on one thread. `recount`
counts treated connections again for each permutation, and tests spillover alone. `tuned` uses
netwake's own shortcut of permuting against h, and tests the direct effect too. `--dbt` runs the
same data through the models, the clustering too.

    uv run --group bench python benchmarks/interference.py [--ids string] [--dbt]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from dbt_runs import run_dbt
from interference_accuracy import trials
from ratio import Ratio
from scipy import sparse

from netwake.interference.readout import SpilloverSettings, read_out

METRICS, PERMUTATIONS, COMMUNITY = 10, 1_000, 80
PEERS = {"recount": "a scipy.sparse loop", "tuned": "scipy.sparse with netwake's algebra"}


def generate(members):
    """Ten edges a member, two thirds of them inside communities, with ids in no order."""
    rng = np.random.default_rng(1)
    count = int(members * 10.6)
    first = rng.integers(members, size=count)
    near = np.minimum(first - first % COMMUNITY + rng.integers(COMMUNITY, size=count), members - 1)
    second = np.where(rng.random(count) < 2 / 3, near, rng.integers(members, size=count))
    first, second = rng.permutation(members)[np.stack([first, second])]
    keys = np.sort(
        (np.minimum(first, second) * members + np.maximum(first, second))[first != second]
    )
    keys = rng.permutation(keys[np.diff(keys, prepend=-1) > 0])
    is_treated = rng.random(members) < 0.5
    values = rng.poisson(0.5 + 0.02 * is_treated, (METRICS, members)) * 1.0
    return *np.divmod(keys, members), is_treated, values


def tables(first, second, is_treated, values, ids):
    def typed(numbers):
        return pa.array(numbers).cast({"bigint": "int64", "string": "string"}[ids])

    variant = pa.array(["control", "treatment"]).take(is_treated * 1)
    members = pa.table({"member_id": typed(np.arange(len(is_treated))), "variant": variant})
    edges = pa.table({"member_id": typed(first), "other_member_id": typed(second)})
    return members, edges, {f"metric_{number}": row for number, row in enumerate(values)}


def netwake(*inputs):
    rows = read_out(*inputs, settings=SpilloverSettings(permutations=PERMUTATIONS)).to_pylist()
    return [(r["effect"], r["p_value"]) for r in rows if r["effect_type"] == "spillover"]


def fit(first, second, is_treated, values):
    """The adjacency, the model without the share, its residuals, the share and the slopes."""
    ends = np.concatenate([first, second]), np.concatenate([second, first])
    degree = np.bincount(ends[0], minlength=len(is_treated))
    assert degree.all()
    matrix = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(len(degree),) * 2)
    basis = np.linalg.qr(np.column_stack([np.ones(len(degree)), np.log(degree), is_treated]))[0]
    residuals, share = values - values @ basis @ basis.T, matrix @ is_treated / degree
    instrument = degree * (share - is_treated.mean())
    slopes = residuals @ instrument / (instrument @ (share - basis @ (basis.T @ share)))
    return matrix, basis, residuals, share, slopes


def p_values(draws):
    return (np.abs(draws) >= np.abs(draws[0])).mean(axis=0)


def recount(first, second, is_treated, values):
    matrix, _, residuals, _, slopes = fit(first, second, is_treated, values)
    rng, labels, draws = np.random.default_rng(1), is_treated - is_treated.mean(), []
    for _ in range(PERMUTATIONS):
        draws.append(residuals @ (matrix @ labels))
        rng.shuffle(labels)
    return list(zip(slopes, p_values(draws), strict=True))


def tuned(first, second, is_treated, values):
    matrix, basis, residuals, share, slopes = fit(first, second, is_treated, values)
    h = (matrix @ residuals.T).T
    own = values - slopes[:, None] * share
    own -= own @ basis[:, :2] @ basis[:, :2].T
    columns = np.vstack([h - h.mean(axis=1, keepdims=True), own, own**2]).astype(np.float32)
    rng, labels, sums = np.random.default_rng(1), is_treated * 1.0, []
    batch = np.empty((50, len(labels)), dtype=np.float32)
    for _ in range(PERMUTATIONS // len(batch)):
        for row in batch:
            row[:] = labels
            rng.shuffle(labels)
        sums.append(batch @ columns.T)
    return list(zip(slopes, p_values(np.vstack(sums)[:, :METRICS]), strict=True))


def measure(side, members, ids):
    inputs = generate(members)
    if side == "netwake":
        inputs = trials.tables(*tables(*inputs, ids))
    pa.set_cpu_count(1)
    start = time.perf_counter()
    results = {each.__name__: each for each in (netwake, recount, tuned)}[side](*inputs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / (1e9 if sys.platform == "darwin" else 1e6), results


def write(folder, members, ids):
    assigned, edges, metrics = tables(*generate(members), ids)
    inputs = {
        "assignments": assigned.append_column("experiment_id", pa.repeat("e", members)),
        "connections": edges,
        "outcomes": pa.table({"member_id": assigned["member_id"], **metrics}),
    }
    for name, table in inputs.items():
        pq.write_table(table, folder / f"{name}.parquet")


def through_dbt(members, ids):
    """The two heavy models, each in a run of its own so that the memory is its own."""
    heavy = ["int_netwake__interference_fit", "netwake__graph_clusters"]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as data:
        write(Path(data), members, ids)
        run = partial(
            run_dbt, folder, "run", settings={"netwake_data_dir": data, "netwake_id_type": ids}
        )
        run("--select", *(f"+{model}" for model in heavy), "--exclude", *heavy)
        for model in heavy:
            cost = run("--select", model)
            print(f"{model} {cost.nodes[model][0]:.1f} s {cost.gigabytes:.1f} GB", flush=True)


def in_a_process(side, members, ids):
    line = [sys.executable, __file__, "--measure", side, "--members", str(members), "--ids", ids]
    env = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.run(line, env=env, stdout=subprocess.PIPE, check=True).stdout
    seconds, peak, results = json.loads(output)
    print(f"{side} peaks at {peak:.1f} GB", file=sys.stderr)
    return seconds, np.transpose(results)


def ratios(members=1_000_000, ids="bigint"):
    ours, (effects, p) = in_a_process("netwake", members, ids)
    work = f"spillover, {members:,} members, {METRICS} metrics, {PERMUTATIONS:,} permutations"
    for side, peer in PEERS.items():
        seconds, (peer_effects, peer_p) = in_a_process(side, members, ids)
        assert np.allclose(peer_effects, effects, rtol=1e-6), f"{side}'s effect differs"
        assert np.allclose(peer_p, p, atol=0.1), f"{side}'s p-value differs beyond chance"
        yield Ratio(work, peer, ours, seconds, 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--members", type=int, default=1_000_000)
    parser.add_argument("--ids", choices=["bigint", "string"], default="bigint")
    parser.add_argument("--dbt", action="store_true")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.dbt:
        through_dbt(options.members, options.ids)
    elif options.measure:
        print(json.dumps(measure(options.measure, options.members, options.ids)))
    else:
        print(*ratios(options.members, options.ids), sep="\n")
