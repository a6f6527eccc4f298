"""Feature columns as a matrix for trees, and as one for linear models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MAX_LEVELS = 32
MIN_LEVEL_MEMBERS = 10
LARGEST = 1e30  # trees work in single precision
MAX_TERMS = 100
MAX_LINEAR_LEVELS = 12
WEEKS = ("sessions_7d", *(f"sessions_{ago}_weeks_ago" for ago in (2, 3, 4)))


@dataclass(frozen=True)
class Feature:
    """A row of int_netwake__features."""

    feature: str
    column_name: str | None
    source: str = "snapshot"
    family: str | None = None
    is_category: bool = False
    is_actionable: bool = False
    min_change: float = 1.0
    known_until: date | None = None  # the last snapshot that its export can change

    @classmethod
    def all_of(cls, table: pa.Table) -> list[Feature]:
        rows = table.select(list(cls.__annotations__)).sort_by("feature").to_pylist()
        return [cls(**row) for row in rows]

    @property
    def is_count(self) -> bool:
        return self.source in ("built_in", "notification", "event")


def numbers(column: pa.ChunkedArray) -> np.ndarray:
    """Doubles, with NaN for NULL."""
    return column.cast(pa.float64()).to_numpy()


def copied(table: pa.Table, names: list[str]) -> dict[str, pa.ChunkedArray]:
    """A column that is merely selected keeps its whole batch, every feature included, in memory."""
    return {name: table[name].take(np.arange(len(table))) for name in names}


@dataclass(frozen=True)
class Encoding:
    """Each column's categories, commonest first, or None for a number."""

    levels: dict[str, list[str] | None]

    @classmethod
    def learn(cls, table: pa.Table, features: Sequence[Feature], rows: np.ndarray) -> Encoding:
        return cls(
            {
                f.column_name: _common_levels(table, f.column_name, rows) if f.is_category else None
                for f in features
                if f.column_name
            }
        )

    @property
    def types(self) -> list[str]:
        """XGBoost's feature types. A category without a common value is an empty number."""
        return ["c" if levels else "q" for levels in self.levels.values()]

    def matrix(
        self, table: pa.Table, prefix: str = "", order: np.ndarray | slice = np.s_[:]
    ) -> np.ndarray:
        """NULL is NaN, and so is a category that training saw rarely or never."""
        matrix = np.empty((len(table), len(self.levels)), np.float32, order="F")
        for position, (name, levels) in enumerate(self.levels.items()):
            column = table[prefix + name]
            if levels is not None:
                column = pc.index_in(column.cast(pa.string()), pa.array(levels, pa.string()))
            matrix[:, position] = np.clip(numbers(column)[order], -LARGEST, LARGEST)
        return matrix

    def fill_weeks(self, matrix: np.ndarray, is_wanted: np.ndarray | bool = True) -> np.ndarray:
        """A week that the log lacks gets the member's own mean, in place."""
        columns = [position for position, name in enumerate(self.levels) if name in WEEKS]
        is_missing = np.isnan(matrix[:, columns])
        cells = np.ix_(is_wanted & is_missing.any(axis=1) & ~is_missing.all(axis=1), columns)
        weeks = matrix[cells]
        matrix[cells] = np.where(np.isnan(weeks), np.nanmean(weeks, axis=1)[:, None].round(), weeks)
        return matrix


def _common_levels(table: pa.Table, name: str, rows: np.ndarray) -> list[str]:
    """Members are counted, not rows: over enough weeks, one member's address would be common."""
    held = pa.table({"level": table[name].cast(pa.string()), "member": table["member_number"]})
    held = held.filter(rows).drop_null()
    counts = held.group_by("level", use_threads=False).aggregate([("member", "count_distinct")])
    common = counts.filter(pc.field("member_count_distinct") >= MIN_LEVEL_MEMBERS)
    ordered = common.sort_by([("member_count_distinct", "descending"), ("level", "ascending")])
    return ordered["level"][:MAX_LEVELS].to_pylist()


def varies(values: np.ndarray) -> bool:
    is_missing = np.isnan(values)
    return not is_missing.all() and bool(is_missing.any() or values.min() < values.max())


def linear_terms(
    matrix: np.ndarray, features: Sequence[Feature], outcome: np.ndarray, known: np.ndarray
) -> np.ndarray:
    """Terms for every row, centred and scaled by the rows `known`.

    Past MAX_TERMS, those that correlate most with the outcome are kept.
    """
    centred = outcome[known] - outcome[known].mean()
    kept: list[tuple[float, np.ndarray]] = []
    for feature, values in zip(features, matrix.T, strict=True):
        for term in _terms(feature, values.astype(float), known):
            seen = term[known]
            if seen.min() < seen.max():
                scaled = (term - seen.mean()) / seen.std()
                kept.append((round(abs(scaled[known] @ centred), 6), scaled.astype(np.float32)))
        if len(kept) > MAX_TERMS:
            kept = sorted(kept, key=lambda pair: -pair[0])[:MAX_TERMS]
    return np.column_stack([np.empty((len(matrix), 0), np.float32), *(term for _, term in kept)])


def _terms(feature: Feature, values: np.ndarray, known: np.ndarray) -> Iterator[np.ndarray]:
    is_missing = np.isnan(values)
    present = values[known & ~is_missing]
    if not len(present):
        return
    yield is_missing * 1.0
    if feature.is_category:
        yield from ((values == level) * 1.0 for level in range(1, MAX_LINEAR_LEVELS))
    elif feature.is_count:
        yield np.log1p(np.where(is_missing, 0, values))
        if feature.feature.startswith("sessions_"):
            yield (values > 0) * 1.0
    else:
        # A few wild values must not flatten the rest, nor a rare flag be clipped away.
        low, middle, high = np.quantile(present, [0.005, 0.5, 0.995])
        filled = np.where(is_missing, middle, values)
        yield np.clip(filled, low, high) if low < high else np.sign(filled - middle)
