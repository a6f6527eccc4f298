"""One experiment's Arrow tables, as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.experiments.arms import Arm, Design, split
from netwake.experiments.lookup import Positions, SeriesRows, SeriesTable, positions_of

# Cubes of larger values overflow a double.
LARGEST_VALUE = 1e90
MOST_VARIANTS = 1_000

Row = dict[str, Any]


@dataclass(frozen=True)
class Settings:
    winsorize_at: float = 0.999
    sequential_tuned_n: int = 10_000
    epsilons: tuple[float, ...] = (0.2, 0.5)

    def __post_init__(self) -> None:
        def is_number(value: Any) -> bool:
            return isinstance(value, int | float) and bool(np.isfinite(value))

        if not (is_number(self.winsorize_at) and 0.5 <= self.winsorize_at <= 1):
            raise ValueError(
                f"netwake_winsorize_at is {self.winsorize_at!r}. "
                "Give a quantile from 0.5 to 1, such as 0.999."
            )
        if not (is_number(self.sequential_tuned_n) and self.sequential_tuned_n >= 1):
            raise ValueError(
                f"netwake_sequential_tuned_n is {self.sequential_tuned_n!r}. "
                "Give a number of members, such as 10000."
            )
        epsilons = self.epsilons if isinstance(self.epsilons, list | tuple) else [self.epsilons]
        if not (epsilons and all(is_number(e) and 0 < e <= 10 for e in epsilons)):
            raise ValueError(
                f"netwake_epsilons is {self.epsilons!r}. "
                "Give a list of numbers above 0 and up to 10, such as [0.2, 0.5]."
            )
        object.__setattr__(self, "epsilons", tuple(sorted({float(e) for e in epsilons})))


@dataclass(frozen=True)
class Metric:
    name: str
    definition: Row  # the row of its `value` term
    status: str  # anything but `ok` leaves the arms without values
    arms: list[Arm]
    unmeasured: np.ndarray  # members
    series: dict[str, int]  # by term

    @property
    def is_ratio(self) -> bool:
        return "denominator" in self.series

    @property
    def base_estimator(self) -> str:
        """The primary estimator, or the one beneath it where that is CUPED."""
        return self.definition["base_estimator"]


class Experiment:
    """Members are numbered by their row in `members`, arms by the order of their names."""

    def __init__(
        self,
        arms: pa.Table,
        members: pa.Table,
        series: pa.Table,
        values: pa.Table,
        shared_values: pa.Table,
    ) -> None:
        self.arms = arms.sort_by("variant").to_pylist()
        self.id = self.arms[0]["experiment_id"]
        self.variants = [arm["variant"] for arm in self.arms]
        self.control = next((a for a, arm in enumerate(self.arms) if arm["is_control"]), None)
        self.treatments = [a for a in range(len(self.arms)) if a != self.control]
        self.members = members
        self.positions = Positions(members["member_id"])
        arm = positions_of(members["variant"], pa.array(self.variants, pa.string()))
        self.design = Design.of(arm, len(self.arms), _cluster_numbers(members["cluster_id"]))
        self._series = series.sort_by("metric").to_pylist()
        self._is_shared = {row["series"]: row["is_shared"] for row in self._series}
        tables = {False: SeriesTable(values), True: SeriesTable.shared(shared_values)}
        self._tables = {
            is_shared: (tables[is_shared], self.positions.of(tables[is_shared].ids))
            for is_shared in set(self._is_shared.values())
        }

    def rows(self, series: int) -> SeriesRows:
        table, members = self._tables[self._is_shared[series]]
        return table.rows(series, members)

    def metrics(self) -> Iterator[Metric]:
        """One at a time, so that only one is in memory."""
        if len(self.arms) > MOST_VARIANTS:
            return
        by_metric: dict[str, dict[str, Row]] = {}
        for row in self._series:
            by_metric.setdefault(row["metric"], {})[row["term"]] = row
        for name, terms in by_metric.items():
            if "denominator" in terms and not {"pre_value", "pre_denominator"} <= terms.keys():
                terms = {term: terms[term] for term in ("value", "denominator")}
            yield self._metric(name, terms["value"], {t: row["series"] for t, row in terms.items()})

    def _metric(self, name: str, definition: Row, series: dict[str, int]) -> Metric:
        columns = {term: self._column(number) for term, number in series.items()}
        member, terms = self._aligned(columns, is_dated=definition["outcome"] is None)
        is_missing = np.isnan(terms["value"])
        if "denominator" in terms:
            is_missing |= np.isnan(terms["denominator"])
        unmeasured = member[is_missing]
        if len(unmeasured):
            member, terms = member[~is_missing], {t: c[~is_missing] for t, c in terms.items()}
        headcount = self.design.everyone - self.design.headcount(unmeasured)
        for term in {"pre_value", "pre_denominator"} & terms.keys():
            terms[term] = _mean_imputed(terms[term], int(headcount.sum()))
        status = definition["status"]
        largest = max(max(c.max(initial=0), -c.min(initial=0)) for c in terms.values())
        if status == "ok" and largest > LARGEST_VALUE:
            status = "too_large"
        if status != "ok":
            member, terms = member[:0], {term: column[:0] for term, column in terms.items()}
        arms = split(self.design, len(self.arms), headcount, member, terms)
        return Metric(name, definition, status, arms, unmeasured, series)

    def _column(self, series: int) -> tuple[np.ndarray, np.ndarray]:
        """A series' rows for this experiment's members. Not measured is NaN."""
        member, value, _ = self.rows(series)
        if member.min(initial=0) >= 0:
            return member, value
        inside = np.flatnonzero(member >= 0)
        return member[inside], value[inside]

    def _aligned(
        self, columns: dict[str, tuple[np.ndarray, np.ndarray]], is_dated: bool
    ) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The members who have any row, and each term's sum for them."""
        if len(columns) == 1 and not is_dated:
            return columns["value"][0], {"value": columns["value"][1]}
        is_listed = np.zeros(self.members.num_rows, dtype=bool)
        for member, _ in columns.values():
            is_listed[member] = True
        listed = np.flatnonzero(is_listed)
        row = np.empty(len(is_listed), dtype=np.intp)
        row[listed] = np.arange(len(listed))
        return listed, {
            term: np.bincount(row[member], value, minlength=len(listed)).astype(float, copy=False)
            for term, (member, value) in columns.items()
        }


def _cluster_numbers(ids: pa.ChunkedArray) -> np.ndarray | None:
    if ids.null_count == len(ids):
        return None
    return positions_of(ids, pc.unique(ids).drop_null().sort()).astype(np.int64)


def _mean_imputed(column: np.ndarray, size: int) -> np.ndarray:
    is_missing = np.isnan(column)
    known = size - int(is_missing.sum())
    return np.where(is_missing, column[~is_missing].sum() / max(known, 1), column)
