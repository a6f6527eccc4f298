"""The cap, and the estimators that use it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netwake.experiments.arms import Arm

POSITIVE_QUANTILE_FLOOR = 0.9
# A sum that differs from the cap by rounding alone is not over it, in whatever order it was added.
ROUNDING = 1e-9


class Caps(NamedTuple):
    value: float | None
    denominator: float | None


def find_cap(values: np.ndarray, size: int, quantile: float) -> float | None:
    """The quantile of `values` padded with zeros to `size`, but not under the positives' 0.9."""
    positives = int(np.count_nonzero(values > 0))
    if not positives:
        return None
    # Both quantiles are ranks from the top, and the higher rank is the higher value.
    rank = min((1 - quantile) * (size - 1), (1 - POSITIVE_QUANTILE_FLOOR) * (positives - 1))
    above = int(rank)
    if positives == 1:
        return float(values.max())
    position = len(values) - 2 - above
    ordered = np.partition(values, position)
    upper, lower = ordered[position + 1 :].min(), ordered[position]
    return float(upper - (rank - above) * (upper - lower))


def find_caps(arms: Sequence[Arm], quantile: float, prefix: str = "") -> Caps:
    """One cap for all arms, for the value and for the denominator."""
    size = sum(arm.size for arm in arms)

    def cap(term: str) -> float | None:
        if term not in arms[0].terms:
            return None
        return find_cap(np.concatenate([arm.terms[term] for arm in arms]), size, quantile)

    return Caps(cap(prefix + "value"), cap(prefix + "denominator"))


def winsorize(arm: Arm, caps: Caps, prefix: str = "") -> Arm:
    """Caps a value. A ratio's two terms shrink together, so each member's own ratio stays."""
    names = [name for name in (prefix + "value", prefix + "denominator") if name in arm.terms]
    if len(names) == 1 and caps.value is not None:
        return arm.with_terms(**{names[0]: np.minimum(arm.terms[names[0]], caps.value)})
    scale = np.ones(len(arm.member))
    for name, cap in zip(names, caps, strict=False):
        if cap is not None:
            scale = np.minimum(scale, cap / np.maximum(arm.terms[name], cap))
    return arm.with_terms(**{name: arm.terms[name] * scale for name in names})


def trim(arm: Arm, caps: Caps) -> Arm:
    """Leaves out the members whom winsorizing would change."""
    is_over = np.zeros(len(arm.member), dtype=bool)
    for name, cap in zip(caps._fields, caps, strict=True):
        if cap is not None:
            is_over |= arm.terms[name] > cap * (1 + ROUNDING)
    return arm.without(is_over)


class Estimator(NamedTuple):
    """`raw`, `winsorized` or `trimmed`, with its caps, which serve all segments too."""

    name: str
    caps: Caps = Caps(None, None)
    pre_caps: Caps = Caps(None, None)

    @classmethod
    def of(cls, name: str, arms: Sequence[Arm], quantile: float) -> Estimator:
        if name == "raw":
            return cls(name)
        return cls(name, find_caps(arms, quantile), find_caps(arms, quantile, "pre_"))

    def apply(self, arm: Arm) -> Arm:
        if self.name != "winsorized":
            return arm if self.name == "raw" else trim(arm, self.caps)
        arm = winsorize(arm, self.caps)
        return winsorize(arm, self.pre_caps, "pre_") if "pre_value" in arm.terms else arm


def prepare(arms: Sequence[Arm], name: str, quantile: float) -> tuple[list[Arm], Caps]:
    """The arms as an estimator sees them, and the caps that it used."""
    estimator = Estimator.of(name, arms, quantile)
    return [estimator.apply(arm) for arm in arms], estimator.caps
