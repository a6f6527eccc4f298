"""How often the interference tests are wrong on real graphs, and how near the truth each way of
measuring a total effect comes on simulated ones.

    uv run python benchmarks/interference_accuracy.py spillover|clusters|simulated|downstream

The first two read ego_facebook and twitch_engb from the folder in NETWAKE_REFERENCE_DATA.
"""

import argparse
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netwake.experiments.compare import compare
from netwake.interference.clusters import default_max_size, find_clusters
from netwake.interference.network import as_of
from netwake.simulate import Scenario, simulate

TESTS = Path(__file__).resolve().parents[1] / "python_tests"
sys.path += [str(TESTS), str(TESTS / "interference")]
import trials  # noqa: E402

BY_MEMBER = Scenario(downstream=2, spillover=2, influencers=0)
BY_CLUSTER = replace(BY_MEMBER, composer_by_cluster=True, enrolled_share=0.3)
MEMBERS, DAYS = 20_000, 56


def real_graphs():
    folder = Path(os.environ["NETWAKE_REFERENCE_DATA"])
    return {name: trials.Graph.read(folder, name) for name in ("ego_facebook", "twitch_engb")}


def show(*labels, figures):
    print(*labels, {key: round(float(value), 3) for key, value in figures.items()}, flush=True)


def spillover(count, weighs_equally):
    rng, options = np.random.default_rng(1), {"weighs_equally": weighs_equally}
    for name, graph in real_graphs().items():
        for share in (0.5, 0.1):
            rates = trials.spillover_false_positives(graph, share, count, rng, **options)
            show(name, "false positives, treated", share, figures=rates)
        for enrolled in (1, 0.3):
            found = trials.recovery(graph, 0.5, enrolled, count // 2, rng, draws=200, **options)
            show(name, "recovery, enrolled", enrolled, figures=found)


def clusters(count):
    rng = np.random.default_rng(1)
    for name, graph in real_graphs().items():
        limit = default_max_size(graph.degree)
        cluster = find_clusters(graph.size, graph.first, graph.second, limit, seed=1)
        inside = np.mean(cluster[graph.first] == cluster[graph.second])
        show(name, figures={"limit": limit, "clusters": cluster.max() + 1, "inside": inside})
        for share in (0.5, 0.1):
            rates = trials.cluster_false_positives(graph, cluster, share, count, rng)
            show(name, "false positives, treated", share, figures=rates)


def truth(world, experiment, metric, effect_type):
    effects = world.truth["experiment_effects"].to_pandas()
    by_key = effects.set_index(["experiment_id", "metric", "effect_type"]).effect
    return by_key[experiment, metric, effect_type]


def counted(world, experiment, metric):
    """The experiment's members, its graph, and each member's count in the window."""
    inputs, is_this = world.inputs, pc.field("experiment_id") == experiment
    period = inputs["experiments"].filter(is_this).to_pylist()[0]
    rows, time = inputs["sessions"], pc.field("started_at")
    if metric == "shares":
        rows = inputs["events"].filter(pc.field("event_name") == "share")
        time = pc.field("occurred_at")
    rows = rows.filter((time >= period["started_at"]) & (time < period["ended_at"]))
    members = inputs["assignments"].filter(is_this)
    members = members.set_column(2, "variant", members["variant"].cast("string"))
    connections = inputs["connections"]
    never = pa.nulls(len(connections), connections["connected_at"].type)
    edges = as_of(connections.append_column("disconnected_at", never), period["started_at"])
    counts = np.bincount(rows["member_id"].to_numpy(), minlength=MEMBERS)
    return members, edges, {metric: counts[members["member_id"].to_numpy()]}


def modelled(world, experiment, metric, effect_type):
    """The spillover model's estimate over the truth, by weighting."""
    inputs, true = counted(world, experiment, metric), truth(world, experiment, metric, effect_type)
    return {
        weighting: trials.read(*inputs, weighting=weighting, permutations=100).effect[
            "treatment", metric, effect_type
        ]
        / true
        for weighting in ("precision", "equal")
    }


def compared(world):
    members, _, values = counted(world, "composer", "sessions")
    arm = pc.equal(members["variant"], "treatment").to_numpy().astype(int)
    effect = compare(*trials.arms_of(arm, None, values["sessions"] * 1.0)).effect
    return effect / truth(world, "composer", "sessions", "total")


def simulated(seeds):
    rows = []
    for seed in range(seeds):
        single, whole = (simulate(MEMBERS, seed, DAYS, each) for each in (BY_MEMBER, BY_CLUSTER))
        row = {"plain readout": compared(single), "cluster design": compared(whole)}
        for label, *study in [
            ("spillover model", single, "composer", "sessions", "total"),
            ("planted spillover", single, "share_prompt", "shares", "spillover"),
            ("planted spillover, 30% enrolled", whole, "share_prompt", "shares", "spillover"),
        ]:
            row |= {f"{label}, {key}": value for key, value in modelled(*study).items()}
        rows.append(row)
    print("Estimate over truth:\n", pd.DataFrame(rows).agg(["mean", "sem", "std"]).T.round(3))


def downstream():
    """Attribution is SQL, so this one runs through dbt, on one larger world."""
    from dbt_runs import run_dbt
    from harness import write_inputs

    scale = 5
    world = simulate(scale * MEMBERS, 0, DAYS, BY_MEMBER)
    inputs = {name: world.inputs[name] for name in ("sessions", "notifications")} | {
        name: world.inputs[name].filter(pc.field("experiment_id") == "composer")
        for name in ("assignments", "experiments")
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = write_inputs(folder / "data", inputs)
        settings = {"netwake_data_dir": str(data), "netwake_id_type": "bigint"}
        run_dbt(folder, "run", "--select", "+netwake__experiment_results", settings=settings)
        rows = duckdb.connect(folder / "netwake.duckdb").sql("""
            select estimator, effect, effect_se from netwake__experiment_results
            where metric = 'downstream_sessions' and segment_name = 'all'""")
        true = truth(world, "composer", "sessions", "total")
        for estimator, effect, se in rows.fetchall():
            figures = {"mean": effect / true, "sem": se / true, "std": se / true * scale**0.5}
            show(estimator, "over the truth", figures=figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["spillover", "clusters", "simulated", "downstream"])
    parser.add_argument("--trials", type=int, default=1_500)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--weighting", choices=["equal", "precision"], default="equal")
    given = parser.parse_args()
    {
        "spillover": lambda: spillover(given.trials, given.weighting == "equal"),
        "clusters": lambda: clusters(given.trials),
        "simulated": lambda: simulated(given.seeds),
        "downstream": downstream,
    }[given.study]()
