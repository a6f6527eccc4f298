"""Sampled snapshots in one fixed order, with each member's weeks side by side."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.retention import trees
from netwake.retention.encoding import Encoding, Feature, numbers

# What the week of a change itself adds to the features.
SAME_WEEK = Feature("sessions_same_week", None, source="built_in")


def member_week(table: pa.Table) -> np.ndarray:
    """One sortable key for member and date; a member's next week is the key plus 7."""
    days = table["snapshot_date"].cast(pa.int32()).to_numpy().astype(np.int64)
    return (table["member_number"].to_numpy().astype(np.int64) << 32) + days


def half(member: np.ndarray) -> np.ndarray:
    """0 or 1, at random, since members are numbered at random."""
    return member % 2


class Panel:
    def __init__(self, snapshots: pa.Table, features: pa.Table) -> None:
        keys = member_week(snapshots)
        # Columns are put in order as they are read, since a sorted table would double the memory.
        self._table, self._order = snapshots, np.argsort(keys)
        self.keys = keys[self._order]
        self.member = self.keys >> 32
        days = self.keys - (self.member << 32)
        self.mondays = np.unique(days).astype("datetime64[D]")
        self.date = np.searchsorted(self.mondays.astype(np.int64), days)
        self.catalog = Feature.all_of(features)
        self.features = [feature for feature in self.catalog if feature.column_name]

    def values(self, column: str, weeks_later: int = 0) -> np.ndarray:
        """A column as of another of the member's snapshots; NaN where there is none."""
        values = numbers(self._table[column])[self._order]
        if not weeks_later:
            return values
        is_there = np.roll(self.keys, -weeks_later) == self.keys + 7 * weeks_later
        return np.where(is_there, np.roll(values, -weeks_later), np.nan)

    def is_split(self, split: str) -> np.ndarray:
        return pc.equal(self._table["split"], split).to_numpy()[self._order]

    def encoding(self, is_learnt: np.ndarray | bool = True) -> Encoding:
        is_used = np.empty(len(self.keys), bool)
        is_used[self._order] = is_learnt
        return Encoding.learn(self._table, self.features, is_used)

    def matrix(self, encoding: Encoding) -> np.ndarray:
        return encoding.matrix(self._table, order=self._order)

    def cohorts(self, memberships: pa.Table) -> Iterator[tuple[str, np.ndarray]]:
        """Each cohort's name and which rows are its own, `all` first."""
        yield "all", np.ones(len(self.member), bool)
        for name in sorted(memberships["cohort"].unique().to_pylist()):
            members = memberships.filter(pc.field("cohort") == name)["member_number"].to_numpy()
            yield name, np.isin(self.member, members)


class Windows:
    """Activity before, during and after the week that a snapshot starts."""

    def __init__(self, panel: Panel) -> None:
        self.before = np.sign(panel.values("sessions_7d"))
        self.after = panel.values("was_active", 1)
        self.is_known = ~np.isnan(self.before + self.after)
        self.member = panel.member
        # Installing or connecting takes a visit, and a visit foretells the next one. So members
        # are compared with those who came as often in the same week.
        self.features = [*panel.features, SAME_WEEK]
        same_week = panel.values("sessions_7d", 1).astype(np.float32)
        self.encoding = panel.encoding()
        self.matrix = np.column_stack([panel.matrix(self.encoding), same_week])

    def expected_after(self, learn_from: np.ndarray, overshoots: bool = False) -> np.ndarray:
        """Each known row's chance of activity after, learnt from the other half of the members."""
        expected, types = np.full(len(self.member), np.nan), [*self.encoding.types, "q"]
        for own_half in (0, 1):
            is_own = self.is_known & (half(self.member) == own_half)
            rows = learn_from & ~is_own
            if trees.trouble(self.after[rows], self.member[rows]):
                expected[is_own] = self.after[learn_from].mean()
                continue
            booster = trees.classify(
                self.matrix, types, self.after, self.member, rows, trees.QUICK, overshoots
            )
            expected[is_own] = booster.inplace_predict(self.matrix[is_own])
        return expected
