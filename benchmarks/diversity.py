"""Ego networks beside NetworKit, and the level of the trend test.

    uv run --group bench python benchmarks/diversity.py [ratios|memory|level] [--members N]

ratios: the library against NetworKit working ego by ego, on one thread; and the models, from
    staged edges, against NetworKit's bare triangle count, on all cores.
memory: the peak of a dbt run of those models, on 50M edges unless --members is given.
level: false positives and coverage, over many studies with no effect.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import networkit as nk
import numpy as np
import pyarrow as pa
from dbt_runs import PROJECT, run_dbt
from harness import Run, write_inputs
from ratio import Ratio

from netwake.diversity.egos import Graph
from netwake.simulate.graph import initial_graph
from netwake.simulate.population import populate

sys.path.append(str(PROJECT / "python_tests/diversity"))
from null_sets import error_rates, null_studies

OUTPUT = "netwake__member_networks"
MODELS = f"int_netwake__nodes int_netwake__edges int_netwake__ego_edges {OUTPUT}"
HUB_DEGREE = 100_000


def social_graph(members, has_hub=False):
    """The simulator's graph, about ten edges a member, with its edges in random order."""
    rng = np.random.default_rng(1)
    graph = initial_graph(populate(members, rng), rng)
    edges = np.stack([graph.low, graph.high])
    if has_hub:
        fans = rng.permutation(members)[:HUB_DEGREE]
        edges = np.hstack([edges, [fans, np.full(len(fans), members)]])
    return members + has_hub, *edges[:, rng.permutation(edges.shape[1])]


def networkit_graph(size, first, second):
    return nk.GraphFromCoo((first.astype(np.uint64), second.astype(np.uint64)), n=size)


def seconds(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def networkit_ego(graph, member):
    """An ego's edges and components, and those of its 1- and 2-cores and 1- and 2-braces."""

    def components(network):
        return nk.components.ConnectedComponents(network).run().getComponentSizes().values()

    def with_edge(network):
        return sum(size > 1 for size in components(network))

    ego = nk.graphtools.subgraphFromNodes(graph, list(graph.iterNeighbors(member)), compact=True)
    if not ego.numberOfEdges():
        return [0, ego.numberOfNodes(), 0, 0, 0, 0]
    sizes = components(ego)
    found = [ego.numberOfEdges(), len(sizes), sum(size > 1 for size in sizes)]
    cores = nk.centrality.CoreDecomposition(ego, enforceBucketQueueAlgorithm=True).run().scores()
    ego = nk.graphtools.subgraphFromNodes(ego, [n for n, core in enumerate(cores) if core > 1])
    found.append(with_edge(ego) if ego.numberOfEdges() else 0)
    for k in (1, 2):
        while ego.numberOfEdges():
            ego.indexEdges(force=True)
            common = nk.sparsification.TriangleEdgeScore(ego).run().scores()
            if min(common) >= k:
                break
            ego = nk.sparsification.GlobalThresholdFilter(ego, common, k, True).calculate()
            if k == 1:
                break
        found.append(with_edge(ego) if ego.numberOfEdges() else 0)
    return found


def ego_by_ego(members):
    cores = pa.cpu_count(), nk.getMaxNumberOfThreads()
    pa.set_cpu_count(1)
    nk.setNumberOfThreads(1)
    size, *ends = social_graph(members)
    runs = [seconds(lambda: Graph(size, *ends).measure(np.arange(size))) for _ in range(5)]
    graph = networkit_graph(size, *ends)
    peer, theirs = seconds(lambda: [networkit_ego(graph, member) for member in range(size)])
    pa.set_cpu_count(cores[0])
    nk.setNumberOfThreads(cores[1])
    assert (np.column_stack(list(runs[0][1].values())[1:-1]) == theirs).all()
    work = f"ego networks, {len(ends[0]) / 1e6:.1f}M edges, one thread"
    return Ratio(work, "NetworKit, ego by ego", statistics.median(t for t, _ in runs), peer, 25)


def run(folder, select, ids="string"):
    settings = {"netwake_data_dir": str(folder / "data"), "netwake_id_type": ids}
    return run_dbt(folder, "run", "--select", select, settings=settings)


def stage(folder, members, has_hub=False):
    _, first, second = social_graph(members, has_hub)
    connections = pa.table({"member_id": first, "other_member_id": second})
    write_inputs(folder / "data", {"connections": connections})
    del first, second, connections
    run(folder, "+int_netwake__members")


def through_dbt(members, repeats, has_hub=False):
    """The models' seconds, each time in a new dbt process."""
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder), members, has_hub)
        costs = [run(Path(folder), MODELS).nodes for _ in range(repeats)]
    print(members, {name: round(cost[0], 2) for name, cost in costs[-1].items()}, file=sys.stderr)
    return statistics.median(sum(took for took, _ in nodes.values()) for nodes in costs)


def beside_a_triangle_count(members, repeats):
    """The faster of NetworKit's two counts, on a graph that is already built."""
    ours = through_dbt(members, repeats)
    graph = networkit_graph(*social_graph(members))
    graph.indexEdges()
    peer = min(
        statistics.median(seconds(counter(graph).run)[0] for _ in range(repeats))
        for counter in (
            nk.sparsification.TriangleEdgeScore,
            nk.sparsification.ChibaNishizekiTriangleEdgeScore,
        )
    )
    work = f"ego networks through dbt, {graph.numberOfEdges() / 1e6:.1f}M edges, text ids"
    return Ratio(work, "NetworKit's bare triangle count", ours, peer, 1 / 3)


def ratios(members=200_000, repeats=3):
    yield ego_by_ego(members)
    yield (plain := beside_a_triangle_count(members, repeats))
    work = f"{plain.work}, with a hub of degree {min(members, HUB_DEGREE):,}"
    with_hub = through_dbt(members, repeats, has_hub=True)
    yield Ratio(work, "netwake without the hub", with_hub, plain.seconds, 1 / 1.3)
    yield beside_a_triangle_count(5 * members, repeats=1)


def check_memory(folder, members):
    stage(folder, members)
    cost = run(folder, MODELS)
    [edges] = Run(folder, True, "").query(f"select sum(degree) // 2 as n from {OUTPUT}").n
    print(f"{edges:,.0f} edges: {cost.seconds:.0f} s, peak {cost.gigabytes:.1f} GB")


def check_level(folder):
    write_inputs(folder / "data", null_studies(2000, seed=2))
    run(folder, "+tag:diversity", "bigint")
    names = ["netwake__diversity_trends", "netwake__invitation_rates"]
    print(error_rates(*map(Run(folder, True, "").table, names)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", nargs="?", choices=["ratios", "memory", "level"], default="ratios")
    parser.add_argument("--members", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.what == "ratios":
            for ratio in ratios(options.members or 200_000):
                print(ratio, flush=True)
        elif options.what == "memory":
            check_memory(Path(folder), options.members or 5_000_000)
        else:
            check_level(Path(folder))


if __name__ == "__main__":
    main()
