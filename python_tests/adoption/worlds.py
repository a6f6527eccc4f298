"""Graphs and labels with a known truth, for the tests and for benchmarks/adoption.py."""

import numpy as np
import pandas as pd
import pyarrow as pa

from netwake.adoption.jobs import run_jobs
from netwake.adoption.population import gather
from netwake.simulate.adoption import shared_taste
from netwake.simulate.graph import pair_keys, split_keys

GMRFS = ["gmrf_normalized", "gmrf_b", "gmrf_a1", "gmrf_a2"]
BENCHMARKS = ["bm1", "bm2", "bm3", "bm3_smoothed", "bm4", "bm5", "naive"]


def calls(size, rng, ties=4.0, spread=0.7, community=30, inside=0.7, hub=0):
    """A call graph with communities and lognormal activity: both ends of each edge, and calls."""
    total = np.append(0, np.cumsum(rng.lognormal(0, spread, size)))

    def pick(low, high):
        return np.searchsorted(total, rng.uniform(total[low], total[high])) - 1

    first = pick(np.zeros(int(size * ties), int), size)
    home, is_inside = first // community * community, rng.random(len(first)) < inside
    second = pick(home * is_inside, np.where(is_inside, np.minimum(home + community, size), size))
    first = np.concatenate([first, np.zeros(hub, int)])
    second = np.concatenate([second, rng.choice(size, hub, replace=False)])
    shuffled = rng.permutation(size)
    first, second = split_keys(pair_keys(shuffled[first], shuffled[second]))
    return first, second, np.ceil(rng.lognormal(1.5, 1.3, len(first)))


def tables(size, edges, **attributes):
    """Members, edges and attributes as dbt hands them over. Ids sort alike as text and number."""
    ids = pa.array(10**6 + np.arange(size))
    first, second, strength = edges
    ends = {"member_id": ids.take(first), "other_member_id": ids.take(second)}
    long = []
    for name, values in (attributes or {"constant": np.zeros(size)}).items():
        values = pa.array(values, from_pandas=True)
        is_text = values.type == pa.string()
        numbers = pa.nulls(size, pa.float64()) if is_text else values.cast(pa.float64())
        columns = {"member_id": ids, "name": pa.repeat(name, size), "number_value": numbers}
        texts = values if is_text else pa.nulls(size, pa.string())
        long.append(pa.table(columns | {"text_value": texts, "is_category": [is_text] * size}))
    edges = pa.table(ends | {"strength": np.asarray(strength, float)})
    return pa.table({"member_id": ids}), edges, pa.concat_tables(long)


def job(model, **changes):
    usual = {"product": "p", "purpose": "evaluation", "threshold": 1.0, "training_share": 0.8}
    budget = {"top_k": None, "target_ess": 100, "max_iterations": 2000, "seed": 1}
    mains = {"is_main_share": True, "is_main_threshold": True}
    return {"model": model} | usual | budget | mains | changes


def run(jobs, inputs, is_adopter):
    """Each part of the result as a frame."""
    adoptions = inputs[0].filter(np.asarray(is_adopter, bool))
    adoptions = adoptions.append_column("product", pa.repeat("p", len(adoptions)))
    rows = run_jobs(pa.Table.from_pylist(jobs), *inputs, adoptions).to_pandas()
    return dict(list(rows.groupby("part")))


def normalized_labels(people, edges, beta, h, rho, rng):
    size = len(people.ids)
    taste = np.sqrt(h) * shared_taste(size, *edges, rho, rng)
    return people.covariates @ beta + taste + np.sqrt(1 - h) * rng.standard_normal(size) > 0


def published_precision(graph, kappa0, kappa1=0.0, r0=0.0, r1=0.0):
    """Q as Krishnan writes it, dense; the parameters may be arrays of draws."""
    kappa0, kappa1, r0, r1 = (np.asarray(v)[..., None, None] for v in (kappa0, kappa1, r0, r1))
    strength = graph.toarray()
    is_tied = strength > 0
    root = np.sqrt(kappa0 + kappa1 * np.log1p(is_tied.sum(axis=1)))
    r = is_tied * (r0 + r1 * np.log(np.where(is_tied, strength, 1)))
    return (np.eye(len(strength)) - r) * root * np.swapaxes(root, -1, -2)


def small_world(size, rng, **shape):
    """The edges, the tables and the population: intercept, log_degree and slope:x."""
    edges = calls(size, rng, **shape)
    inputs = tables(size, edges, x=rng.standard_normal(size))
    return edges, inputs, gather(*inputs, seed=1)


def public(folder, name):
    """A public graph's tables and labels."""
    nodes = pd.read_parquet(folder / name / "nodes.parquet")
    edges = pd.read_parquet(folder / name / "edges.parquet")
    if name == "twitch_engb":
        ids, labels = nodes.new_id, nodes.mature
        attributes = nodes[["days", "partner"]].assign(log_views=np.log1p(nodes.views))
    elif name == "korean_family_planning":
        ids, labels, attributes = nodes.node_id, nodes.toa < 11, nodes[["age", "sons", "daughts"]]
    else:
        ids, labels, attributes = nodes.id, nodes.target == (17 if "lastfm" in name else 1), {}
    ends = np.sort([pd.Index(ids).get_indexer(edges[end]) for end in edges.columns[:2]], axis=0)
    pairs = pd.DataFrame({"low": ends[0], "high": ends[1], "weight": edges.get("weight", 1)})
    summed = pairs.query("0 <= low < high").groupby(["low", "high"], as_index=False).sum()
    columns = {key: np.asarray(values, float) for key, values in attributes.items()}
    return tables(len(ids), [summed[c].to_numpy() for c in summed], **columns), labels.to_numpy()
