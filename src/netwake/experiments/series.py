"""Long tables of values, and the rows of them that an experiment's members and windows take."""

import threading
import weakref
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pyarrow as pa

from netwake.experiments.lookup import Positions, encoded

# Times are microseconds since 1970.
DAY = 86_400_000_000
LOOK_BACK = 14 * DAY
NEVER = 2**61


class Rows(NamedTuple):
    member: np.ndarray  # -1 outside the experiment
    value: np.ndarray  # NaN where not measured
    time: np.ndarray | None = None  # ascending

    def where(self, is_kept: np.ndarray) -> Rows:
        if is_kept.all():
            return self
        kept = np.flatnonzero(is_kept)
        time = None if self.time is None else self.time.take(kept)
        return Rows(self.member.take(kept), self.value.take(kept), time)


class LongTable:
    """Outcomes by `series`, or activity by `stream` and time, with each id looked up once."""

    _lock = threading.Lock()
    _prepared: ClassVar[dict[int, LongTable]] = {}

    def __init__(self, table: pa.Table) -> None:
        is_dated = "occurred_at" in table.column_names
        keys = table["stream" if is_dated else "series"].to_numpy()
        # A stable sort of 8-bit or 16-bit keys is a radix sort.
        keys = keys.astype(np.min_scalar_type(keys.max(initial=0)))
        order = np.argsort(keys, kind="stable")
        numbers = np.arange(int(keys.max(initial=0)) + 1, dtype=keys.dtype)
        self._starts = np.append(np.searchsorted(keys, numbers, sorter=order), len(keys))
        self._time = None
        if is_dated:
            self._time = microseconds(table["occurred_at"])[order]
            for span in (slice(*ends) for ends in pairwise(self._starts)):
                by_time = np.argsort(self._time[span])
                order[span], self._time[span] = order[span][by_time], self._time[span][by_time]
                # A bare date stands for its whole day, part of which follows that day's assignment.
                if not (self._time[span][:100] % DAY).any() and not (self._time[span] % DAY).any():
                    self._time[span] += DAY - 1
        self._value = table["value"].to_numpy()[order]
        ids, codes = encoded(table["member_id"])
        self._ids, self._codes = Positions(ids), codes[order]

    @classmethod
    def of(cls, table: pa.Table) -> LongTable:
        """Prepares a table once, however many experiments are handed the same one."""
        with cls._lock:
            if id(table) not in cls._prepared:
                cls._prepared[id(table)] = cls(table)
                weakref.finalize(table, cls._prepared.pop, id(table))
            return cls._prepared[id(table)]

    def members(self, ids: pa.ChunkedArray) -> np.ndarray:
        """Where each of this table's ids stands in `ids`, or -1."""
        members = np.full(len(self._ids.ids) + 1, -1, dtype=np.int32)
        if len(members) > 1:
            members[self._ids.of(ids)] = np.arange(len(ids), dtype=np.int32)
        return members

    def rows(self, key: int, members: np.ndarray, start: int = -NEVER, end: int = NEVER) -> Rows:
        low, high = self._starts.take([key, key + 1], mode="clip")
        if self._time is not None:
            low, high = low + np.searchsorted(self._time[low:high], [start, end])
        time = None if self._time is None else self._time[low:high]
        return Rows(members.take(self._codes[low:high]), self._value[low:high], time)


class Windows:
    """Each member's window runs from their own start, or the experiment's, to its end."""

    def __init__(self, members: pa.Table, started_at: Any, ended_at: Any) -> None:
        self.started_at, self.ended_at = moment(started_at, -NEVER), moment(ended_at, NEVER)
        self.starts = np.broadcast_to(self.started_at, members.num_rows)
        if started_at is not None and "window_start" in members.column_names:
            self.starts = microseconds(members["window_start"])
        self._first = self._last = self.started_at
        if started_at is not None and members.num_rows:
            self._first, self._last = int(self.starts.min()), int(self.starts.max())

    def rows(self, activity: LongTable, members: np.ndarray, series: dict[str, Any]) -> Rows:
        """What counts for a series: activity in the window, its first days, or just before it."""
        low, high = 0, series["wait_days"] * DAY or 2 * NEVER
        if series["term"].startswith("pre_"):
            low, high = -LOOK_BACK, 0
        end = min(self._last + high, self.ended_at)
        rows = activity.rows(series["stream"], members, self._first + low, end)
        is_counted = rows.member >= 0
        if self._first < self._last:
            since_start = rows.time - self.starts.take(rows.member)
            is_counted &= (since_start >= low) & (since_start < high)
        rows = rows.where(is_counted)
        if series["aggregation"] != "any":
            return rows
        numbers, first = np.arange(len(rows.member)), np.full(len(self.starts), len(rows.member))
        np.minimum.at(first, rows.member, numbers)
        rows = rows.where(first.take(rows.member) == numbers)
        return rows._replace(value=np.ones(len(rows.member)))

    def unmeasured(self, series: dict[str, Any]) -> np.ndarray:
        """Members whose window the logs do not show, which is not a zero."""
        first = moment(series["first_start"], -NEVER)
        last = moment(series["last_start"], NEVER)
        if first <= self._first and self._last <= last:
            return np.empty(0, dtype=np.intp)
        return np.flatnonzero((self.starts < first) | (self.starts > last))


def microseconds(times: pa.ChunkedArray) -> np.ndarray:
    return times.cast(pa.int64()).to_numpy()


def moment(time: Any, default: int) -> int:
    return default if time is None else int(np.datetime64(time, "us").astype(np.int64))
