from itertools import combinations

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from netwake.core.social_capital import at_experiment_starts

TIME = pa.timestamp("us")


def random_spells(rng, size):
    """Pairs that connect, part and connect again; None is always or for ever."""
    for a, b in combinations(range(size), 2):
        bounds = [None, *sorted(rng.choice(12, 4, replace=False).tolist()), None]
        for since, until in zip(bounds[::2], bounds[1::2], strict=True):
            if rng.random() < 0.7:
                yield a, b, since, until


@pytest.mark.parametrize("seed", range(20))
def test_capital_is_effective_size_on_the_graph_before_each_start(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 14))
    spells = list(random_spells(rng, size))
    starts = {f"e{n}": int(start) for n, start in enumerate(rng.integers(0, 13, 6))}
    asked = [(e, m, m, t) for e, t in starts.items() for m in range(size + 1) if rng.random() < 0.7]
    ids = {"node": pa.int32(), "other_node": pa.int32()}
    keys = {"experiment_id": pa.string(), "member_id": pa.int64(), "node": pa.int32()}

    def table(rows, types):
        return pa.table([[row[n] for row in rows] for n in range(len(types))], pa.schema(types))

    found = at_experiment_starts(
        table(asked, keys | {"started_at": TIME}),
        table(spells, ids | {"connected_at": TIME, "disconnected_at": TIME}),
    )
    expected = {}
    for experiment, member, _, start in asked:
        graph = nx.Graph(
            (a, b)
            for a, b, since, until in spells
            if (since is None or since < start) and (until is None or until >= start)
        )
        if member in graph:
            expected[experiment, member] = nx.effective_size(graph, [member])[member]
    rows = zip(*found.to_pydict().values(), strict=True)
    assert {(e, m): capital for e, m, capital in rows} == pytest.approx(expected)
