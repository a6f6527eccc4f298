"""ΔpWA: what one new connection adds to a member's chance of being active the week after."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy import xgboost
lazy from xgboost import DMatrix

from netwake.retention import trees
from netwake.retention.encoding import Encoding, copied, numbers
from netwake.retention.evaluation import clustered_se
from netwake.retention.panel import Panel, Windows, half, member_week
from netwake.retention.trees import Fit

# The label is mostly noise, so the trees are shallow and their leaves large.
SETTINGS = {
    "eta": 0.1,
    "max_depth": 4,
    "min_child_weight": 50,
    "lambda": 200,
    "disable_default_eval_metric": True,
}
MIN_MEMBERS = 200
SIDES = ("own_", "other_")

SCHEMA = pa.schema(
    dict.fromkeys(["part", "status", "text"], pa.string())
    | dict.fromkeys(["quintile", "connections"], pa.int64())
    | dict.fromkeys(["predicted_delta", "observed_delta", "observed_delta_se"], pa.float64())
)


def fit_deltas(
    snapshots: pa.Table, features: pa.Table, examples: pa.Table, is_corrected: bool = True
) -> pa.Table:
    """Without `is_corrected` the label is activity after minus before, for comparison only."""
    panel = Panel(snapshots, features)
    windows = Windows(panel)
    is_control = windows.is_known & (panel.values("new_connections_7d", 1) == 0)
    is_compared = windows.is_known & np.isin(panel.date, panel.date[is_control])

    order = [(key, "ascending") for key in ("member_number", "snapshot_date", "other_key")]
    examples = examples.sort_by(order)
    row = np.searchsorted(panel.keys, member_week(examples))
    examples, row = examples.filter(is_compared[row]), row[is_compared[row]]
    if status := _trouble(windows, row, is_control):
        return pa.Table.from_pylist([Fit(status).row()], SCHEMA)

    if is_corrected:
        # Better a noisy forecast than a timid one: what it leaves unlearnt passes for an effect.
        labels = windows.after - windows.expected_after(is_control, overshoots=True)
        # What a holiday did to everyone is no effect of connecting.
        totals = np.bincount(panel.date, np.where(is_control, labels, 0))
        labels -= (totals / np.maximum(np.bincount(panel.date, is_control), 1))[panel.date]
    else:
        labels = windows.after - windows.before

    encoding = Encoding(windows.encoding.levels | {"p_active": None})
    del windows  # its matrix is large
    profile = [place for place, f in enumerate(panel.features) if f.family == "profile"]
    matrix = np.column_stack(pair_features(examples, encoding, profile))
    types = encoding.types * 2 + ["q"] * (len(profile) + 1)
    return _train(matrix, types, row, labels, panel.member, encoding, profile)


def _trouble(windows: Windows, row: np.ndarray, is_control: np.ndarray) -> str | None:
    if not windows.is_known.any():
        return "too_few_weeks"
    if np.ptp(windows.after[windows.is_known]) == 0:
        return "one_class"
    if len(np.unique(windows.member[is_control])) < MIN_MEMBERS:
        return "too_few_controls"
    return "too_few_connections" if len(np.unique(windows.member[row])) < MIN_MEMBERS else None


def pair_features(pairs: pa.Table, encoding: Encoding, profile: list[int]) -> list[np.ndarray]:
    """Both members' features, their distance in each profile feature, and how many are equal."""
    own, other = (encoding.matrix(pairs, prefix) for prefix in SIDES)
    gaps, names = np.abs(own[:, profile] - other[:, profile]), list(encoding.levels)
    for place, name in enumerate(names[position] for position in profile):
        # By the text: two members can share an employer that is too small to have a code.
        if encoding.levels[name] is not None:
            gaps[:, place] = numbers(pc.not_equal(*(pairs[prefix + name] for prefix in SIDES)))
    return [own, other, gaps, (gaps == 0).sum(axis=1, dtype=np.float32)]


@dataclass
class _Weeks:
    """Members' weeks, each with one label that is the sum of its connections' effects."""

    row: np.ndarray  # in the panel, for each example
    labels: np.ndarray  # for each row of the panel

    def __post_init__(self) -> None:
        self.rows, self.week, self.size = np.unique(
            self.row, return_inverse=True, return_counts=True
        )
        self.label = self.labels[self.rows]

    def errors(self, deltas: np.ndarray) -> np.ndarray:
        return np.bincount(self.week, deltas) - self.label

    def loss(self, deltas: np.ndarray, _: DMatrix) -> tuple[str, float]:
        """Divided by a week's connections, so that a busy week counts for no more than its own."""
        return "loss", float((self.errors(deltas) ** 2 / self.size).sum())

    def gradient(self, deltas: np.ndarray, _: DMatrix) -> tuple[np.ndarray, np.ndarray]:
        return (self.errors(deltas) / self.size)[self.week], np.ones(len(deltas))


def _train(
    matrix: np.ndarray,
    types: list[str],
    row: np.ndarray,
    labels: np.ndarray,
    member: np.ndarray,
    encoding: Encoding,
    profile: list[int],
) -> pa.Table:
    """Half of the members choose the number of trees, and then all are learnt from.

    Each half's labels rest on a forecast of their own. Members who shared one would share its
    errors, and would bear out a model that had learnt nothing else.
    """
    usual = trees.stand_ins(matrix, types)
    trees.filled(matrix, usual)
    is_held_out = half(member[row]) == 0
    learnt, judged = _Weeks(row[~is_held_out], labels), _Weeks(row[is_held_out], labels)
    settings = SETTINGS | {"base_score": learnt.label.sum() / learnt.size.sum()}
    learn = trees.dataset(matrix[~is_held_out], types)
    held_out = trees.dataset(matrix[is_held_out], types, is_binned=False)
    trial = trees.boost(settings, learn, held_out, obj=learnt.gradient, custom_metric=judged.loss)
    checks = _calibration(judged, trial.inplace_predict(matrix[is_held_out]), member)
    booster = xgboost.train(
        trees.COMMON | settings,
        trees.dataset(matrix, types),
        trial.num_boosted_rounds(),
        obj=_Weeks(row, labels).gradient,
    )
    fit = Fit.keep(booster, encoding, profile=profile, usual=usual)
    return pa.Table.from_pylist([fit.row(), *checks], SCHEMA)


def _calibration(weeks: _Weeks, deltas: np.ndarray, member: np.ndarray) -> Iterator[dict[str, Any]]:
    predicted = np.bincount(weeks.week, deltas)
    order = np.argsort(predicted / weeks.size, kind="stable")
    for quintile, some in enumerate(np.array_split(order, 5), 1):
        connections = weeks.size[some].sum()
        observed = weeks.label[some].sum() / connections
        influence = (weeks.label[some] - observed * weeks.size[some]) / connections
        yield {
            "part": "calibration",
            "quintile": quintile,
            "connections": connections,
            "predicted_delta": predicted[some].sum() / connections,
            "observed_delta": observed,
            "observed_delta_se": clustered_se(influence, member[weeks.rows[some]]),
        }


def score_schema(id_type: pa.DataType) -> pa.Schema:
    return pa.schema(
        dict.fromkeys(["member_id", "candidate_id"], id_type)
        | dict.fromkeys(["p_connect", "member_delta", "candidate_delta"], pa.float64())
        | {"status": pa.string()}
    )


def score_pairs(pairs: pa.Table, fit: Fit) -> pa.Table:
    deltas = np.full((2, len(pairs)), np.nan)
    if fit.text:
        booster, encoding, notes = fit.load()

        def both_ways(some: pa.Table) -> np.ndarray:
            own, other, *shared = pair_features(some, encoding, notes["profile"])
            own, other = encoding.fill_weeks(own), encoding.fill_weeks(other)
            matrices = (
                trees.filled(np.column_stack([*sides, *shared]), notes["usual"])
                for sides in ((own, other), (other, own))
            )
            return np.column_stack([booster.inplace_predict(matrix) for matrix in matrices])

        deltas = trees.in_slices(both_ways, pairs).T.clip(-1, 1)
    found = fit.outputs(pairs["own_sessions_7d"], member_delta=deltas[0], candidate_delta=deltas[1])
    return pa.table(copied(pairs, ["member_id", "candidate_id", "p_connect"]) | found)
