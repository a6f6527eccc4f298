"""Ego networks beside NetworKit, and the level of the trend test.

    uv run --group bench python benchmarks/diversity.py egos|dbt|memory|level|stage [--members N]

egos: the library against NetworKit working ego by ego, in CPU seconds on one thread.
dbt: the models, from staged edges, against NetworKit's bare triangle count, on all cores.
memory: the peak of a dbt run of those models, on 50M edges unless --members is given.
level: false positives and coverage, over many studies with no effect.
stage: only prepares a graph in --folder, for dbt or memory to use.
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
from dbt_runs import run_dbt

from netwake.diversity.egos import Graph
from netwake.simulate.graph import initial_graph
from netwake.simulate.population import populate

TESTS = Path(__file__).resolve().parents[1] / "python_tests"
sys.path += [str(TESTS), str(TESTS / "diversity")]
from harness import Run, write_inputs  # noqa: E402
from null_sets import error_rates, null_studies  # noqa: E402

OUTPUT = "netwake__member_networks"
MODELS = f"int_netwake__nodes int_netwake__ego_edges {OUTPUT}"
HUB_DEGREE = 100_000
REPEATS = 3


def social_graph(members, has_hub=False):
    """The simulator's graph, about ten edges a member, with its edges in random order."""
    rng = np.random.default_rng(1)
    graph = initial_graph(populate(members, rng), rng)
    edges = np.stack([graph.low, graph.high])
    if has_hub:
        fans = rng.choice(members, HUB_DEGREE, replace=False)
        edges = np.hstack([edges, [fans, np.full(HUB_DEGREE, members)]])
    return members + has_hub, *edges[:, rng.permutation(edges.shape[1])]


def networkit_graph(size, first, second):
    return nk.GraphFromCoo((first.astype(np.uint64), second.astype(np.uint64)), n=size)


def seconds(work, clock=time.perf_counter):
    start = clock()
    result = work()
    return clock() - start, result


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


def compare_egos(members):
    pa.set_cpu_count(1)
    nk.setNumberOfThreads(1)
    Graph(*social_graph(100)).measure(np.arange(100))  # loads the kernels
    times = []
    for has_hub in (False, True):
        size, *ends = social_graph(members, has_hub)

        def work(size=size, ends=ends):
            return Graph(size, *ends).measure(np.arange(size))

        times.append(statistics.median(seconds(work, time.process_time)[0] for _ in range(5)))
    size, *ends = social_graph(members)
    graph = networkit_graph(size, *ends)
    peer, theirs = seconds(
        lambda: [networkit_ego(graph, member) for member in range(size)], time.process_time
    )
    ours = Graph(size, *ends).measure(np.arange(size))
    assert (np.column_stack(list(ours.values())[1:-1]) == theirs).all()
    print(
        f"{len(ends[0]):,} edges: {times[0]:.2f} s, NetworKit {peer:.1f} s: {peer / times[0]:.0f}×"
    )
    print(f"with a hub: {times[1]:.2f} s, {times[1] / times[0] - 1:+.0%}")


def run(folder, select, ids):
    settings = {"netwake_data_dir": str(folder / "data"), "netwake_id_type": ids}
    return run_dbt(folder, "run", "--select", select, settings=settings)


def stage(root, members, has_hub, ids):
    """The folder of a database that holds this graph, staged unless it is there already."""
    folder = root / f"{members}_{ids}{'_hub' * has_hub}"
    if not folder.exists():
        _, first, second = social_graph(members, has_hub)
        connections = pa.table({"member_id": first, "other_member_id": second})
        write_inputs(folder / "data", {"connections": connections})
        del first, second, connections
        run(folder, "+int_netwake__members", ids)
    return folder


def compare_dbt(root, members, has_hub, ids):
    folder = stage(root, members, has_hub, ids)
    runs = [
        {name.split("__")[1]: cost[0] for name, cost in run(folder, MODELS, ids).nodes.items()}
        for _ in range(REPEATS)
    ]
    steps = sorted(runs, key=lambda steps: sum(steps.values()))[REPEATS // 2]
    ours = sum(steps.values())
    size, *ends = social_graph(members, has_hub)
    build, graph = seconds(lambda: networkit_graph(size, *ends))
    build += seconds(graph.indexEdges)[0]
    counts = [
        statistics.median(seconds(counter(graph).run)[0] for _ in range(REPEATS))
        for counter in (
            nk.sparsification.TriangleEdgeScore,
            nk.sparsification.ChibaNishizekiTriangleEdgeScore,
        )
    ]
    profile = ", ".join(f"{name} {took:.2f}" for name, took in steps.items())
    print(f"{len(ends[0]):,} edges, {ids} ids: {ours:.2f} s ({profile})")
    print(f"NetworKit builds in {build:.2f} s, and counts in {counts[0]:.2f} or {counts[1]:.2f} s")
    print(f"{ours / min(counts):.1f}× its faster count")


def check_memory(root, members, has_hub, ids):
    folder = stage(root, members, has_hub, ids)
    cost = run(folder, MODELS, ids)
    [edges] = Run(folder, True, "").query(f"select sum(degree) // 2 as n from {OUTPUT}").n
    print(f"{edges:,.0f} edges, {ids} ids: {cost.seconds:.0f} s, peak {cost.gigabytes:.1f} GB")


def check_level(folder):
    write_inputs(folder / "data", null_studies(2000, seed=2))
    run(folder, "+tag:diversity", "bigint")
    names = ["netwake__diversity_trends", "netwake__invitation_rates"]
    print(error_rates(*map(Run(folder, True, "").table, names)))


def main():
    on_staged_graph = {"stage": stage, "dbt": compare_dbt, "memory": check_memory}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["egos", "level", *on_staged_graph])
    parser.add_argument("--members", type=int)
    parser.add_argument("--ids", choices=["string", "bigint"], default="string")
    parser.add_argument("--hub", action="store_true", help=f"add one of degree {HUB_DEGREE:,}")
    parser.add_argument("--folder", type=Path, help="keeps staged graphs between runs")
    options = parser.parse_args()
    members = options.members or (5_000_000 if options.what == "memory" else 200_000)
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.folder or Path(scratch)).resolve()
        if options.what == "egos":
            compare_egos(members)
        elif options.what == "level":
            check_level(root / "level")
        else:
            on_staged_graph[options.what](root, members, options.hub, options.ids)


if __name__ == "__main__":
    main()
