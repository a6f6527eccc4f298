"""XGBoost fits that come out the same everywhere, and a way to carry one between models."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy import xgboost
lazy from xgboost import Booster, DMatrix, QuantileDMatrix

from netwake.retention.encoding import Encoding

BINS = 64
# One thread and no subsampling: a sum in another order could flip a split.
COMMON = {"tree_method": "hist", "nthread": 1, "max_bin": BINS}
CAREFUL = {"objective": "binary:logistic", "eta": 0.2, "max_depth": 5, "min_child_weight": 10}
QUICK = CAREFUL | {"eta": 0.4}
MAX_ROUNDS = 200
PATIENCE = 8
SLICE_ROWS = 20_000
MIN_MEMBERS = 50
MIN_OF_A_CLASS = 10
MIN_MISSING = 20


def trouble(labels: np.ndarray, member: np.ndarray) -> str | None:
    """Why no classifier can be learnt from these rows."""
    is_held_out = _is_held_out(member)
    if len(labels) and labels.min() == labels.max():
        return "one_class"
    learnt = labels[~is_held_out]
    rarer = min(learnt.sum(), len(learnt) - learnt.sum())
    if rarer < MIN_OF_A_CLASS or len(np.unique(member)) < MIN_MEMBERS or not is_held_out.any():
        return "too_few_examples"
    return None


def _is_held_out(member: np.ndarray) -> np.ndarray:
    # Pairs of numbers, so that odd and even members each give a tenth.
    return member // 2 % 10 == 0


def dataset(
    matrix: np.ndarray, types: list[str], labels: np.ndarray | None = None, is_binned: bool = True
) -> DMatrix:
    """Binned rows are quicker to learn from, and plain ones to predict."""
    kind = partial(QuantileDMatrix, max_bin=BINS) if is_binned else DMatrix
    return kind(matrix, labels, feature_types=types, enable_categorical=True, nthread=1)


def boost(
    settings: dict[str, Any],
    learn: DMatrix,
    held_out: DMatrix,
    overshoots: bool = False,
    **options: Any,
) -> Booster:
    """Adds trees while they help on the held-out rows. `overshoots` keeps the few tried after."""
    booster = xgboost.train(
        COMMON | settings,
        learn,
        MAX_ROUNDS,
        evals=[(held_out, "held_out")],
        early_stopping_rounds=PATIENCE,
        verbose_eval=False,
        **options,
    )
    return booster if overshoots else booster[: booster.best_iteration + 1]


def classify(
    matrix: np.ndarray,
    types: list[str],
    labels: np.ndarray,
    member: np.ndarray,
    is_used: np.ndarray,
    settings: dict[str, Any],
    overshoots: bool = False,
) -> Booster:
    is_learnt, is_held_out = is_used & ~_is_held_out(member), is_used & _is_held_out(member)
    learn = dataset(matrix[is_learnt], types, labels[is_learnt])
    held_out = dataset(matrix[is_held_out], types, labels[is_held_out], is_binned=False)
    return boost(settings, learn, held_out, overshoots)


def stand_ins(
    matrix: np.ndarray, types: list[str], rows: np.ndarray | slice = np.s_[:]
) -> dict[int, float]:
    """The usual value of each column that is hardly ever missing in `rows`.

    Trees that never saw a missing value treat it as larger than any other.
    """
    found = {}
    for position, kind in enumerate(types):
        values = matrix[:, position][rows]
        present = values[~np.isnan(values)]
        if len(present) and len(values) - len(present) < MIN_MISSING:
            found[position] = 0.0 if kind == "c" else float(np.median(present))
    return found


def filled(matrix: np.ndarray, usual: dict[Any, float]) -> np.ndarray:
    """Puts in the stand-ins, in place. JSON turns their positions into text."""
    for position, value in usual.items():
        column = matrix[:, int(position)]
        column[np.isnan(column)] = value
    return matrix


def in_slices(predict: Callable[[pa.Table], np.ndarray], table: pa.Table) -> np.ndarray:
    """Predicts a few rows at a time on every core. OpenMP would spin on a busy machine."""
    slices = [table.slice(start, SLICE_ROWS) for start in range(0, max(len(table), 1), SLICE_ROWS)]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return np.concatenate(list(pool.map(predict, slices)))


@dataclass(frozen=True)
class Fit:
    """A model as text, which any executor can load, or the reason that there is none."""

    status: str
    text: str | None = None

    @classmethod
    def keep(cls, booster: Booster, encoding: Encoding, **notes: Any) -> Fit:
        booster.set_attr(notes=json.dumps({"levels": encoding.levels, **notes}))
        return cls("ok", booster.save_raw("json").decode())

    @classmethod
    def of(cls, parts: pa.Table) -> Fit:
        rows = parts.filter(pc.field("part") == "model").to_pylist()
        return cls(rows[0]["status"], rows[0]["text"]) if rows else cls("too_few_weeks")

    def row(self) -> dict[str, Any]:
        return {"part": "model", "status": self.status, "text": self.text}

    def outputs(self, sessions_7d: pa.ChunkedArray, **columns: np.ndarray) -> dict[str, pa.Array]:
        """Predictions and their status. Every example had a last week, so a row needs one too."""
        is_blind = sessions_7d.is_null().to_numpy()
        status = pc.if_else(is_blind & bool(self.text), "too_few_weeks", self.status)
        return {
            name: pa.array(values, mask=is_blind | np.isnan(values))
            for name, values in columns.items()
        } | {"status": status}

    def load(self) -> tuple[Booster, Encoding, dict[str, Any]]:
        return _load(self.text)


@lru_cache(maxsize=2)
def _load(text: str) -> tuple[Booster, Encoding, dict[str, Any]]:
    booster = Booster(model_file=bytearray(text.encode()))
    booster.set_param({"nthread": 1})
    notes = json.loads(booster.attributes()["notes"] or "")
    return booster, Encoding(notes["levels"]), notes
