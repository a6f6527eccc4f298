"""The simulator's clock, and its arrays as Arrow columns.

A time is whole seconds since START, a member is its id, and NONE stands for a missing id.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

START = datetime(2025, 1, 6, tzinfo=UTC)  # a Monday
MINUTE, HOUR, DAY, WEEK = 60, 3_600, 86_400, 604_800
NONE = -1


def timestamps(seconds: np.ndarray) -> pa.Array:
    micros = (np.asarray(seconds, np.int64) + int(START.timestamp())) * 1_000_000
    return pa.array(micros, pa.timestamp("us", "UTC"))


def mondays(weeks: np.ndarray) -> pa.Array:
    return timestamps(weeks * WEEK).cast(pa.date32())


def ids(values: np.ndarray) -> pa.Array:
    return pa.array(values, pa.int64(), mask=values == NONE)


def labels(names: Sequence[str | None], codes: np.ndarray) -> pa.Array:
    return pa.array(names, pa.string()).take(codes)


def repeat_index(counts: np.ndarray) -> np.ndarray:
    """Return each position as many times as its count says."""
    return np.repeat(np.arange(len(counts)), counts)


def stable_order(values: np.ndarray) -> np.ndarray:
    """Return the stable argsort of integers from 0 to 2³¹, several times quicker than numpy's."""
    return np.sort(values << 32 | np.arange(len(values))) & 0xFFFFFFFF
