"""One experiment's Arrow tables, as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.experiments.arms import Arm, Design, split
from netwake.experiments.lookup import Positions, positions_of
from netwake.experiments.series import LongTable, Rows, Windows

# Cubes of larger values overflow a double.
LARGEST_VALUE = 1e90
MOST_VARIANTS = 1_000
MOST_RESULTS = 1_000_000
ESTIMATORS = ("raw", "winsorized", "trimmed", "cuped")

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
    series: dict[str, Rows]  # by term

    @property
    def is_ratio(self) -> bool:
        return "denominator" in self.series

    @property
    def base_estimator(self) -> str:
        """The primary estimator, or the one beneath it where that is CUPED."""
        return self.definition["base_estimator"]


class Experiment:
    """Members are numbered by their row in `self.members`, arms by the order of their names."""

    def __init__(
        self,
        arms: pa.Table,
        members: pa.Table,
        series: pa.Table,
        own_outcomes: pa.Table,
        shared_outcomes: pa.Table,
        activity: pa.Table,
    ) -> None:
        self.arms = arms.sort_by("variant").to_pylist()
        self.id = self.arms[0]["experiment_id"]
        self.variants = [arm["variant"] for arm in self.arms]
        self.control = next((a for a, arm in enumerate(self.arms) if arm["is_control"]), None)
        self.treatments = [a for a in range(len(self.arms)) if a != self.control]
        self.positions = Positions(members["member_id"])
        repeated = self.positions.repeated()
        self.members_in_several_variants = len(repeated)
        if len(repeated):
            members = members.filter(~np.isin(self.positions.of(members["member_id"]), repeated))
            self.positions = Positions(members["member_id"])
        self.members = members
        arm = positions_of(members["variant"], pa.array(self.variants, pa.string()))
        self.design = Design.of(arm, len(self.arms), _cluster_numbers(members["cluster_id"]))
        self.windows = Windows(members, self.arms[0]["started_at"], self.arms[0]["ended_at"])
        self.definitions: dict[str, dict[str, Row]] = {}  # by metric and term
        for row in series.sort_by("metric").to_pylist():
            self.definitions.setdefault(row["metric"], {})[row["term"]] = row
        self._tables = {"own": own_outcomes, "shared": shared_outcomes, "activity": activity}
        self._joined: dict[str, tuple[LongTable, np.ndarray]] = {}

    def joined(self, series: Row) -> tuple[LongTable, np.ndarray]:
        """The table that holds a series, and which member each of its ids is."""
        name = "activity"
        if series["outcome"] is not None:
            name = "shared" if series["is_shared"] else "own"
        if name not in self._joined:
            table = LongTable.of(self._tables[name])
            self._joined[name] = table, table.members(self.members["member_id"])
        return self._joined[name]

    def has_too_many_results(self, segments: int = 1, days: int = 0) -> bool:
        comparisons = len(self.treatments) * len(self.definitions)
        return comparisons * (len(ESTIMATORS) * segments + days) > MOST_RESULTS

    def metrics(self) -> Iterator[Metric]:
        """One at a time, so that only one is in memory."""
        if len(self.arms) > MOST_VARIANTS or self.has_too_many_results():
            return
        for name, terms in self.definitions.items():
            if "denominator" in terms and not {"pre_value", "pre_denominator"} <= terms.keys():
                terms = {term: terms[term] for term in ("value", "denominator")}
            yield self._metric(name, terms)

    def _counted(self, series: Row) -> Rows:
        table, members = self.joined(series)
        if series["outcome"] is None:
            return self.windows.rows(table, members, series)
        rows = table.rows(series["series"], members)
        return rows.where(rows.member >= 0)

    def _metric(self, name: str, definitions: dict[str, Row]) -> Metric:
        definition = definitions["value"]
        series = {term: self._counted(row) for term, row in definitions.items()}
        unseen = self.windows.unmeasured(definition)
        member, terms = self._totals(series, unseen)
        is_missing = np.isnan(terms["value"])
        if "denominator" in terms:
            is_missing |= np.isnan(terms["denominator"])
        unmeasured = np.concatenate([unseen, member[is_missing]])
        if is_missing.any():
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

    def _totals(
        self, series: dict[str, Rows], unseen: np.ndarray
    ) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The members who have any row, and each term's sum for them."""
        if len(series) == 1 and series["value"].time is None:
            return series["value"].member, {"value": series["value"].value}
        is_listed = np.zeros(self.members.num_rows, dtype=bool)
        for rows in series.values():
            is_listed[rows.member] = True
        is_listed[unseen] = False
        listed = np.flatnonzero(is_listed)
        sums = (np.bincount(rows.member, rows.value, len(is_listed)) for rows in series.values())
        return listed, {
            term: column[listed].astype(float, copy=False)
            for term, column in zip(series, sums, strict=True)
        }


def _cluster_numbers(ids: pa.ChunkedArray) -> np.ndarray | None:
    if ids.null_count == len(ids):
        return None
    return positions_of(ids, pc.unique(ids).drop_null().sort()).astype(np.int64)


def _mean_imputed(column: np.ndarray, size: int) -> np.ndarray:
    is_missing = np.isnan(column)
    if not is_missing.any():
        return column
    known = size - int(is_missing.sum())
    return np.where(is_missing, column[~is_missing].sum() / max(known, 1), column)
