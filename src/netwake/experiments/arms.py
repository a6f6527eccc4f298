"""An arm's values for one metric, and their totals by unit of randomization."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np


@dataclass(frozen=True)
class Design:
    """How members were randomized. A cell is a cluster, or a whole arm where there are none."""

    cell: np.ndarray  # by member
    cell_arm: np.ndarray  # by cell
    is_clustered: bool = False
    has_split_cluster: bool = False

    @classmethod
    def of(cls, arm: np.ndarray, arms: int, cluster: np.ndarray | None = None) -> Design:
        """Arms and clusters are numbered from 0. A member of cluster -1 is a unit alone."""
        if cluster is None or not (cluster >= 0).any():
            return cls(arm, np.arange(arms))
        unit = np.where(cluster >= 0, cluster, cluster.max() + 1 + np.arange(len(cluster)))
        pairs, cell = np.unique(unit * arms + arm, return_inverse=True)
        return cls(cell, pairs % arms, True, bool((np.diff(pairs // arms) == 0).any()))

    @cached_property
    def arm(self) -> np.ndarray:
        """By member, in the smallest signed type, which sorts fastest."""
        arm = self.cell_arm[self.cell] if self.is_clustered else self.cell
        return arm.astype(np.min_scalar_type(-int(self.cell_arm.max(initial=0)) - 2))

    @cached_property
    def everyone(self) -> np.ndarray:
        return self.headcount(slice(None))

    def headcount(self, members: np.ndarray | slice) -> np.ndarray:
        """How many of these members each cell holds."""
        return np.bincount(self.cell[members], minlength=len(self.cell_arm))

    def headcounts(self, members: np.ndarray | slice, group: np.ndarray, groups: int) -> np.ndarray:
        """The headcount of each group. `group` is by member."""
        cells = len(self.cell_arm)
        pairs = group[members].astype(np.int64) * cells + self.cell[members]
        return np.bincount(pairs, minlength=groups * cells).reshape(groups, cells)


class Totals(NamedTuple):
    """One number for each unit: those listed, and `rest_count` more that all equal `rest`."""

    listed: np.ndarray
    rest: float = 0.0
    rest_count: int = 0

    # einsum, since BLAS would start threads of its own beside the engine's.
    def sum_of_squares(self) -> float:
        listed = np.einsum("i,i", self.listed, self.listed)
        return float(listed) + self.rest_count * self.rest * self.rest

    def sum_of_cubes(self) -> float:
        listed = np.einsum("i,i", self.listed * self.listed, self.listed)
        return float(listed) + self.rest_count * self.rest * self.rest * self.rest


@dataclass(frozen=True)
class Arm:
    """The measured members of one arm. Those not listed in `member` are zero in every term.

    The terms are `value` and, where the metric has them, `denominator`, `pre_value` and
    `pre_denominator`.
    """

    design: Design
    headcount: np.ndarray  # by cell, and 0 in the cells of other arms
    member: np.ndarray
    terms: Mapping[str, np.ndarray]

    @property
    def value(self) -> np.ndarray:
        return self.terms["value"]

    @cached_property
    def size(self) -> int:
        return int(self.headcount.sum())

    @property
    def zeros(self) -> int:
        return self.size - len(self.member)

    @cached_property
    def units(self) -> int:
        return int(np.count_nonzero(self.headcount)) if self.design.is_clustered else self.size

    @cached_property
    def df(self) -> float:
        """Units less one. Clusters of unequal size count as fewer (Kish's effective number)."""
        if not self.design.is_clustered:
            return self.size - 1
        return max(self.size**2 / float(np.square(self.headcount).sum()) - 1, 1.0)

    @cached_property
    def sums(self) -> dict[str, float]:
        """Each term's sum. A plain mean has the number of members as its denominator."""
        sums = {name: float(column.sum()) for name, column in self.terms.items()}
        return {"denominator": self.size, "pre_denominator": self.size, **sums}

    def totals(self, listed: np.ndarray, rest: float) -> Totals:
        """Adds up, by unit, a number that is `rest` for every member who is not listed."""
        if not self.design.is_clustered:
            return Totals(listed, rest, self.zeros)
        cells = self.design.cell[self.member]
        surplus = np.bincount(cells, listed - rest, minlength=len(self.headcount))
        return Totals(surplus + rest * self.headcount)

    def with_terms(self, **terms: np.ndarray) -> Arm:
        return replace(self, terms={**self.terms, **terms})

    def without_earlier(self) -> Arm:
        terms = {name: c for name, c in self.terms.items() if not name.startswith("pre_")}
        return replace(self, terms=terms)

    def within(self, is_kept: np.ndarray, headcount: np.ndarray) -> Arm:
        """The part of the arm in a group: which listed members are in it, and its headcount."""
        rows = np.flatnonzero(is_kept)
        terms = {name: column[rows] for name, column in self.terms.items()}
        return Arm(self.design, headcount * (self.headcount > 0), self.member[rows], terms)

    def grouped(self, group: np.ndarray, headcounts: np.ndarray) -> list[Arm]:
        """The arm's part in each group. `group` is by listed member, in a small integer type."""
        order = np.argsort(group, kind="stable")
        ends = np.bincount(group, minlength=len(headcounts)).cumsum()[:-1]
        return [
            Arm(
                self.design,
                headcount * (self.headcount > 0),
                self.member.take(rows),
                {name: column.take(rows) for name, column in self.terms.items()},
            )
            for rows, headcount in zip(np.split(order, ends), headcounts, strict=True)
        ]

    def without(self, is_dropped: np.ndarray) -> Arm:
        dropped = self.design.headcount(self.member[is_dropped])
        return self.within(~is_dropped, self.headcount - dropped)


def split(
    design: Design,
    arms: int,
    headcount: np.ndarray,
    member: np.ndarray,
    terms: Mapping[str, np.ndarray],
) -> list[Arm]:
    """One `Arm` for each arm, from the listed members of all of them."""
    headcounts = headcount * (design.cell_arm == np.arange(arms)[:, np.newaxis])
    return Arm(design, headcount, member, terms).grouped(design.arm.take(member), headcounts)
