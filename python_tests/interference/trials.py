"""Experiments on a given graph with a known truth, for the tests and the longer benchmarks."""

import numpy as np
import pandas as pd
import pyarrow as pa

from netwake.core.graph import adjacency, encode
from netwake.experiments.arms import Design, split
from netwake.experiments.compare import compare
from netwake.interference import design, permutations
from netwake.interference.network import Network
from netwake.interference.readout import SpilloverSettings, read_out
from netwake.interference.spillover import Contrast, Regression
from netwake.interference.two_part import two_part_row

KINDS = ("normal", "counts", "binary", "new_feature")


class Graph:
    def __init__(self, edges):
        self.first, self.second = np.asarray(edges, dtype=np.int64).T
        self.size = int(max(self.first.max(), self.second.max())) + 1
        self.matrix = adjacency(self.size, self.first, self.second)
        self.degree = self.matrix.sum(axis=1)
        self.network = Network(self.size, self.first, self.second)

    @classmethod
    def read(cls, folder, name):
        return cls(pd.read_parquet(folder / name / "edges.parquet").to_numpy(int))

    def mean_around(self, values):
        return self.matrix @ values / np.maximum(self.degree, 1)

    def smooth(self, rng):
        """A standardized trait that is alike along edges."""
        trait = rng.normal(size=self.size)
        for _ in range(4):
            trait = (trait + self.mean_around(trait)) / 2
        return (trait - trait.mean()) / trait.std()

    def outcome(self, kind, is_treated, rng):
        """With a direct effect and no spillover. `new_feature` is zero in the control."""
        trait = self.smooth(rng)
        if kind == "normal":
            return trait + 0.5 * rng.normal(size=self.size) + 0.5 * is_treated
        if kind == "counts":
            rate = np.exp(0.7 * trait) * np.sqrt(self.degree) * (1 + 0.3 * is_treated)
            return rng.poisson(rate) * 1.0
        if kind == "binary":
            return (trait + rng.normal(size=self.size) + 0.5 * is_treated > 1.5) * 1.0
        return is_treated * np.exp(0.7 * trait)

    def regression(self, is_treated, rng, is_enrolled=None, draws=1000, weighs_equally=True):
        """Its `effects` take the values of the enrolled members."""
        network = self.network
        if is_enrolled is not None:
            place = np.where(is_enrolled, np.cumsum(is_enrolled) - 1, -1)
            network = Network(is_enrolled.sum(), place[self.first], place[self.second])
            is_treated = is_treated[is_enrolled]
        contrast = Contrast(network, is_treated, ~is_treated, draws, rng, weighs_equally)
        return Regression(contrast, np.ones(len(is_treated), dtype=bool))


def p_value(effect):
    return permutations.p_value(effect.statistics, effect.statistics[0])


def covers(effect, truth):
    return (
        abs(effect.estimate - truth) <= permutations.critical_value(effect.statistics) * effect.se
    )


def spillover_false_positives(graph, share, trials, rng, kinds=KINDS, **options):
    rejected = dict.fromkeys(kinds, 0)
    for _ in range(trials):
        is_treated = rng.random(graph.size) < share
        regression = graph.regression(is_treated, rng, **options)
        for kind in kinds:
            effects = regression.effects(graph.outcome(kind, is_treated, rng))
            rejected[kind] += p_value(effects["spillover"]) < 0.05
    return {kind: count / trials for kind, count in rejected.items()}


def recovery(graph, share, enrolled, trials, rng, **options):
    """A direct effect of 0.5 and a spillover of 3: the mean estimate, and each coverage."""
    truths, rows = {"direct": 0.5, "spillover": 3.0, "total": 3.5}, []
    for _ in range(trials):
        is_enrolled = rng.random(graph.size) < enrolled
        is_treated = is_enrolled & (rng.random(graph.size) < share)
        values = graph.outcome("normal", is_treated, rng) + 3 * graph.mean_around(is_treated)
        regression = graph.regression(is_treated, rng, is_enrolled, **options)
        effects = regression.effects(values[is_enrolled])
        covered = {f"{name}_covered": covers(effects[name], truths[name]) for name in truths}
        spillover = effects["spillover"]
        rows.append({"spillover": spillover.estimate, "spillover_se": spillover.se} | covered)
    found = pd.DataFrame(rows)
    return found.mean().to_dict() | {"spillover_sd": found.spillover.std()}


def arms_of(arm, cluster, values):
    layout = Design.of(arm, 2, cluster)
    return split(layout, 2, layout.everyone, np.arange(len(arm)), {"value": values})


def cluster_false_positives(graph, cluster, share, trials, rng, kinds=KINDS):
    """The A/A test of a cluster design, and the two-part test under a direct effect alone."""
    shares, rows = np.array([1 - share, share]), []
    for _ in range(trials):
        arm, _ = design.draw(cluster, shares, False, rng)
        mixed, is_whole = design.draw(cluster, shares, True, rng)
        row = {}
        for kind in kinds:
            if kind != "new_feature":
                values = graph.outcome(kind, np.zeros(graph.size), rng)
                row["aa", kind] = compare(*arms_of(arm, cluster, values)).p_value < 0.05
            arms = arms_of(mixed, np.where(is_whole, cluster, -1), graph.outcome(kind, mixed, rng))
            row["two_part", kind] = two_part_row(*arms, is_whole).get("p_value", 1) < 0.05
        rows.append(row)
    return pd.DataFrame(rows).mean().to_dict()


def tables(assignments, edges, metrics):
    """What the dbt model hands `read_out`. A metric is an array by row of `assignments`."""
    variants = sorted(set(assignments["variant"].unique().to_pylist()) | {"control"})
    arms = [{"experiment_id": "e", "variant": v, "is_control": v == "control"} for v in variants]
    arms = [arm | dict.fromkeys(["started_at", "ended_at"]) for arm in arms]
    common = {"term": "value", "is_shared": False, "base_estimator": "raw", "status": "ok"}
    common |= dict.fromkeys(["first_start", "last_start"])
    series = [common | {"metric": m, "series": s, "outcome": m} for s, m in enumerate(metrics)]
    values = pa.concat_tables(
        pa.table({"member_id": assignments["member_id"], "value": column * 1.0})
        .append_column("series", [np.full(len(column), number, dtype=np.int32)])
        .filter(column != 0)
        for number, column in enumerate(metrics.values())
    )
    if "cluster_id" not in assignments.column_names:
        assignments = assignments.append_column("cluster_id", pa.nulls(len(assignments), "string"))
    nodes, edges = numbered(assignments, edges)
    never = pa.nulls(edges.num_rows, pa.timestamp("us"))
    edges = edges.append_column("connected_at", never).append_column("disconnected_at", never)
    arms, series = pa.Table.from_pylist(arms), pa.Table.from_pylist(series)
    return arms, assignments, series, values, values[:0], None, nodes, edges


def numbered(members, edges):
    """As int_netwake__nodes and int_netwake__edges, with sparse numbers against the ids' order."""
    ids, (_, *ends) = encode(members["member_id"], edges["member_id"], edges["other_member_id"])
    node = 2 * np.arange(len(ids), dtype=np.int32)[::-1]
    edges = pa.table({"node": node[ends[0]], "other_node": node[ends[1]]})
    return pa.table({"member_id": ids, "node": node}), edges


def read(assignments, edges, metrics, **settings):
    result = read_out(*tables(assignments, edges, metrics), settings=SpilloverSettings(**settings))
    return result.to_pandas().set_index(["variant", "metric", "effect_type"]).sort_index()
