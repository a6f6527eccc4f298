"""One experiment's spillover effects and, if it has two parts, its interference tests."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import renumbered
from netwake.experiments.arms import Arm
from netwake.experiments.caps import prepare
from netwake.experiments.compare import mean_of
from netwake.experiments.experiment import Experiment, Metric, Row, Settings
from netwake.experiments.readout import to_table
from netwake.experiments.results import adjust
from netwake.interference import permutations
from netwake.interference.network import Network, as_of
from netwake.interference.spillover import EFFECT_TYPES, Contrast, Effect, Regression
from netwake.interference.two_part import two_part_row

_COLUMNS = {
    pa.string(): "experiment_id variant metric estimator effect_type status",
    pa.int64(): "members members_without_connections clusters cluster_members",
    pa.float64(): """effect effect_se effect_ci_lower effect_ci_upper p_value adjusted_p_value
        cluster_effect cluster_effect_se member_effect member_effect_se""",
}
SCHEMA = pa.schema((name, type_) for type_, names in _COLUMNS.items() for name in names.split())
MIN_PERMUTATIONS, MAX_PERMUTATIONS = 100, 5_000


@dataclass(frozen=True)
class SpilloverSettings(Settings):
    seed: int = 1
    permutations: int = 1_000
    weighting: str = "equal"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (
            isinstance(self.permutations, int)
            and MIN_PERMUTATIONS <= self.permutations <= MAX_PERMUTATIONS
        ):
            raise ValueError(
                f"netwake_spillover_permutations is {self.permutations!r}. "
                f"Give a whole number from {MIN_PERMUTATIONS} to {MAX_PERMUTATIONS}."
            )
        if self.weighting not in ("equal", "precision"):
            raise ValueError(
                f"netwake_spillover_weighting is {self.weighting!r}. Give 'equal' or 'precision'."
            )


def read_out(
    arms: pa.Table,
    members: pa.Table,
    series: pa.Table,
    values: pa.Table,
    shared_values: pa.Table,
    activity: pa.Table,
    nodes: pa.Table,
    connections: pa.Table,
    *,
    settings: SpilloverSettings,
) -> pa.Table:
    """A two-part test is a row whose effect_type is `difference`. `connections` joins `nodes`."""
    members = members.sort_by("member_id")
    experiment = Experiment(arms, members, series, values, shared_values, activity)
    if experiment.design.is_clustered:
        rows = _unestimated(experiment, "randomized_by_cluster")
        if experiment.members["cluster_id"].null_count:
            tests = list(_two_part_rows(experiment, settings))
            adjust(tests)
            rows += tests
    else:
        rows = _spillover_rows(experiment, nodes, connections, settings)
    return to_table((row | {"experiment_id": experiment.id} for row in rows), SCHEMA)


def _estimator(metric: Metric) -> str:
    """Trimming would let the treatment choose who is left in, so a cap stands in for it."""
    return "raw" if metric.base_estimator == "raw" else "winsorized"


def _labels(experiment: Experiment, metric: Metric, variant: int) -> Row:
    name = experiment.variants[variant]
    return {"variant": name, "metric": metric.name, "estimator": _estimator(metric)}


def _unestimated(experiment: Experiment, status: str) -> list[Row]:
    return [
        _labels(experiment, metric, variant) | {"effect_type": effect_type, "status": status}
        for metric in experiment.metrics()
        for variant in experiment.treatments
        for effect_type in EFFECT_TYPES
    ]


def _two_part_rows(experiment: Experiment, settings: Settings) -> Iterator[Row]:
    has_cluster = pc.is_valid(experiment.members["cluster_id"]).to_numpy()
    for metric in experiment.metrics():
        arms, _ = prepare(metric.arms, _estimator(metric), settings.winsorize_at)
        for variant in experiment.treatments:
            row = _labels(experiment, metric, variant) | {"effect_type": "difference"}
            if experiment.control is None:
                yield row | {"status": "control_unknown"}
            elif metric.status != "ok":
                yield row | {"status": metric.status}
            else:
                yield row | two_part_row(arms[experiment.control], arms[variant], has_cluster)


def _spillover_rows(
    experiment: Experiment,
    nodes: pa.Table,
    connections: pa.Table,
    settings: SpilloverSettings,
) -> list[Row]:
    start = experiment.arms[0]["started_at"]
    edges = as_of(connections, start)
    if not edges.num_rows:
        return _unestimated(experiment, "no_graph")
    if experiment.control is None:
        return _unestimated(experiment, "control_unknown")
    ends = renumbered(edges, nodes["node"], experiment.positions.of(nodes["member_id"]))
    del edges
    network = Network(experiment.members.num_rows, *ends)
    del ends
    is_dated = any(
        connections[time].null_count < connections.num_rows
        for time in ("connected_at", "disconnected_at")
    )
    rows: list[Row] = []
    for variant in experiment.treatments:
        rows += _variant_rows(experiment, network, variant, settings)
    for effect_type in EFFECT_TYPES:
        tested = [r for r in rows if r["effect_type"] == effect_type and "statistics" in r]
        if tested:
            adjusted = permutations.step_down_p_values([row["statistics"] for row in tested])
            for row, p_value in zip(tested, adjusted, strict=True):
                row["adjusted_p_value"] = p_value
                if start is None and is_dated and row["status"] == "ok":
                    row["status"] = "start_unknown"
    return rows


def _variant_rows(
    experiment: Experiment, network: Network, variant: int, settings: SpilloverSettings
) -> Iterator[Row]:
    arm = experiment.design.arm
    rng = permutations.generator(settings.seed, experiment.id, experiment.variants[variant])
    contrast = Contrast(
        network,
        arm == variant,
        arm == experiment.control,
        settings.permutations,
        rng,
        weighs_equally=settings.weighting == "equal",
    )
    measured, regression = np.empty(0, dtype=bool), None
    for metric in experiment.metrics():
        is_measured = np.ones(len(arm), dtype=bool)
        is_measured[metric.unmeasured] = False
        # Most metrics are measured on the same members, and share one regression.
        if regression is None or not np.array_equal(is_measured, measured):
            measured, regression = is_measured, Regression(contrast, is_measured)
        arms, _ = prepare(metric.arms, _estimator(metric), settings.winsorize_at)
        status, values = metric.status, _member_values(arms, len(arm))
        if status == "ok" and values is None:
            status = "zero_denominator" if is_measured.any() else "empty_arm"
        scale, effects = 1.0, dict.fromkeys(EFFECT_TYPES, Effect(status))
        if status == "ok" and values is not None:
            scale = float(np.abs(values).max()) or 1.0
            effects = regression.effects(values / scale)
        labels = _labels(experiment, metric, variant) | {
            "members": regression.members,
            "members_without_connections": int(is_measured.sum()) - regression.members,
        }
        for effect_type, effect in effects.items():
            yield labels | {"effect_type": effect_type} | _effect_columns(effect, scale)


def _member_values(arms: list[Arm], size: int) -> np.ndarray | None:
    """Each member's value. For a ratio, their first-order share in it (the delta method)."""
    mean = mean_of(arms)
    if mean is None:
        return None
    values = np.zeros(size)
    denominator = sum(arm.sums["denominator"] for arm in arms) / sum(arm.size for arm in arms)
    for arm in arms:
        values[arm.member] = (arm.value - mean * arm.terms.get("denominator", 0.0)) / denominator
    return values


def _effect_columns(effect: Effect, scale: float) -> Row:
    row: Row = {"status": effect.status}
    if effect.estimate is not None:
        row["effect"] = effect.estimate * scale
    if effect.se is None or effect.statistics is None:
        return row
    half_width = permutations.critical_value(effect.statistics) * effect.se * scale
    return row | {
        "effect_se": effect.se * scale,
        "effect_ci_lower": row["effect"] - half_width,
        "effect_ci_upper": row["effect"] + half_width,
        "p_value": permutations.p_value(effect.statistics, effect.statistics[0]),
        "statistics": effect.statistics,
    }
