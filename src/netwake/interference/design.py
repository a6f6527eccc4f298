"""Assigns clusters to the variants of a planned experiment."""

import math

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import encode
from netwake.interference.permutations import generator

GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


def schema(id_type: pa.DataType) -> pa.Schema:
    return pa.schema(
        {
            "experiment_id": pa.string(),
            "member_id": id_type,
            "variant": pa.string(),
            "assigned_at": pa.timestamp("us"),
            "cluster_id": pa.string(),
        }
    )


def assign(plan: pa.Table, clusters: pa.Table, *, seed: int) -> pa.Table:
    """`plan` has a row per variant. In a two-part design, the member part has no cluster_id."""
    plan, clusters = plan.sort_by("variant"), clusters.sort_by("member_id")
    if not clusters.num_rows:
        return schema(clusters["member_id"].type).empty_table()
    experiment_id = plan["experiment_id"][0].as_py()
    rng = generator(seed, "design", experiment_id)
    _, (cluster,) = encode(clusters["cluster_id"])
    is_two_part = plan["design"][0].as_py() == "two_part"
    arm, is_whole = draw(cluster, plan["expected_share"].to_numpy(), is_two_part, rng)
    return pa.table(
        {
            "experiment_id": pa.repeat(experiment_id, len(arm)),
            "member_id": clusters["member_id"],
            "variant": plan["variant"].take(arm),
            "assigned_at": pa.nulls(len(arm), pa.timestamp("us")),
            "cluster_id": pc.if_else(is_whole, clusters["cluster_id"], None),
        }
    )


def draw(
    cluster: np.ndarray, shares: np.ndarray, is_two_part: bool, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each member's arm, and whether they got it together with their cluster."""
    sizes = np.bincount(cluster)
    is_whole = np.ones(len(sizes), dtype=bool)
    if is_two_part:
        is_whole = balanced(sizes, np.ones(2), rng) == 0
    cluster_arm = np.zeros(len(sizes), dtype=np.int64)
    cluster_arm[is_whole] = balanced(sizes[is_whole], shares, rng)
    arm, is_whole = cluster_arm[cluster], is_whole[cluster]
    arm[~is_whole] = balanced(np.ones(np.count_nonzero(~is_whole)), shares, rng)
    return arm, is_whole


def balanced(sizes: np.ndarray, shares: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """An arm for each unit, whose chance is exactly that arm's share.

    Units of like size form blocks, each just long enough for the smallest arm. A block's units
    take evenly spaced points on [0, 1) in random order, and the shares cut that range into arms.
    The points move by the golden ratio from block to block, so that rounding evens out.
    """
    bounds = np.cumsum(shares / shares.sum())
    length = min(round(shares.sum() / shares.min()), max(len(sizes), 1))
    blocks = math.ceil(len(sizes) / length)
    places = rng.permuted(np.tile(np.arange(length), (blocks, 1)), axis=1)
    offsets = (rng.random() + GOLDEN_RATIO * np.arange(blocks)) % 1
    points = ((places + offsets[:, None]) / length).ravel()[: len(sizes)]
    arm = np.empty(len(sizes), dtype=np.int64)
    arm[np.lexsort([rng.random(len(sizes)), -sizes])] = np.searchsorted(
        bounds[:-1], points, "right"
    )
    return arm
