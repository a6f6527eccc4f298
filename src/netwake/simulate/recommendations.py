"""Sets of people shown to members, and the invitations that they draw."""

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import labels, repeat_index, timestamps
from netwake.simulate.graph import Graph, split_keys
from netwake.simulate.scenario import Scenario

SOURCES = ("pymk", "contacts_import")
SERVED_SHARE = 0.3
MAX_SIZE = 6
LOOKED_AT_SHARE = 2 / 3
DENSITY_EFFECT = 1.2  # log-odds of an invitation, from a set of strangers to a clique


def recommend(
    graph: Graph, end: int, scenario: Scenario, rng: np.random.Generator
) -> tuple[pa.Table, pa.Table]:
    """Return the recommendations, and each set's true density and chance of an invitation."""
    served = np.flatnonzero(rng.random(graph.members) < SERVED_SHARE)
    member = np.repeat(served, rng.geometric(0.5, len(served)))
    shown_at = rng.integers(end, size=len(member))
    source = (rng.random(len(member)) < 0.3).astype(int)
    keys = graph.low << 32 | graph.high
    order = np.argsort(keys)
    keys, connected_at = keys[order], graph.connected_at[order]

    def is_connected(one: np.ndarray, other: np.ndarray, sets: np.ndarray) -> np.ndarray:
        pair = np.minimum(one, other) << 32 | np.maximum(one, other)
        edge = np.searchsorted(keys, pair).clip(max=len(keys) - 1)
        return (keys[edge] == pair) & (connected_at[edge] < shown_at[sets])

    set_id, candidate = _draw_candidates(graph, member, rng)
    is_new = (candidate != member[set_id]) & ~is_connected(member[set_id], candidate, set_id)
    set_id, candidate = set_id[is_new], candidate[is_new]
    size = np.bincount(set_id, minlength=len(member))

    edges = np.zeros(len(member))
    for lag in range(1, MAX_SIZE):
        rows = np.flatnonzero(set_id[lag:] == set_id[:-lag])
        is_edge = is_connected(candidate[rows], candidate[rows + lag], set_id[rows])
        edges += np.bincount(set_id[rows], is_edge, len(member))
    density = edges / np.maximum(size * (size - 1) / 2, 1)

    keenness = rng.normal(0, 0.8, graph.members)[member]
    log_odds = -1.6 + keenness + 0.5 * source + DENSITY_EFFECT * scenario.dense_sets * density
    chance = 1 / (1 + np.exp(-log_odds))
    is_looked_at = rng.random(len(member)) < LOOKED_AT_SHARE
    rows_shown = size[set_id] > 1
    recommendations = {
        "set_id": set_id,
        "member_id": member[set_id],
        "candidate_id": candidate,
        "is_invited": rng.random(len(set_id)) < (chance * is_looked_at)[set_id],
        "shown_at": timestamps(shown_at[set_id]),
        "source": labels(SOURCES, source[set_id]),
    }
    truth = {
        "set_id": np.arange(len(member)),
        "density": density,
        "p_invite": chance * LOOKED_AT_SHARE,
    }
    return pa.table(recommendations).filter(rows_shown), pa.table(truth).filter(size > 1)


def _draw_candidates(
    graph: Graph, member: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return sorted sets and their candidates: someone, their connections, and strangers."""
    start, neighbors = graph.adjacency()

    def step(members: np.ndarray) -> np.ndarray:
        degree = graph.degree[members]
        edge = start[members] + rng.integers(np.maximum(degree, 1))
        return np.where(degree > 0, neighbors[edge.clip(max=len(neighbors) - 1)], members)

    first = step(step(member))
    others = repeat_index(rng.integers(1, MAX_SIZE, len(member)))
    is_close = rng.random(len(others)) < 1.4 * rng.random(len(member))[others]
    other = np.where(is_close, step(first[others]), rng.integers(graph.members, size=len(others)))
    sets = np.concatenate([np.arange(len(member)), others])
    return split_keys(np.unique(sets << 32 | np.concatenate([first, other])))
