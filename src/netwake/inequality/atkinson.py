"""The Atkinson (1970) index and the Lorenz curve, on values whose zeros are only counted."""

from dataclasses import dataclass

import numpy as np

TOP_SHARE = 0.01


def power(values: np.ndarray, epsilon: float) -> np.ndarray:
    """x^(1−ε), or log x at ε = 1."""
    return np.log(values) if epsilon == 1 else values ** (1 - epsilon)


@dataclass(frozen=True)
class Atkinson:
    """An index, by the two means that determine it. Populations mix by mixing these."""

    epsilon: float
    mean: float
    mean_power: float

    @classmethod
    def of(cls, values: np.ndarray, size: int, epsilon: float) -> Atkinson:
        """For `values` padded with zeros to `size`."""
        return cls(epsilon, values.sum() / size, power(values, epsilon).sum() / size)

    def mixed(self, other: Atkinson, own_share: float) -> Atkinson:
        return Atkinson(
            self.epsilon,
            own_share * self.mean + (1 - own_share) * other.mean,
            own_share * self.mean_power + (1 - own_share) * other.mean_power,
        )

    @property
    def equality(self) -> float:
        """The equally distributed equivalent, as a share of the mean."""
        if self.epsilon == 1:
            return float(np.exp(self.mean_power) / self.mean)
        return float(np.float64(self.mean_power) ** (1 / (1 - self.epsilon)) / self.mean)

    @property
    def index(self) -> float:
        return max(1 - self.equality, 0.0)

    def influence(self, values: np.ndarray, powers: np.ndarray) -> np.ndarray:
        """The delta method's f(x) = −R · (x^(1−ε) / ((1−ε)a) − x/m), which is 0 at x = 0."""
        scale = 1.0 if self.epsilon == 1 else (1 - self.epsilon) * self.mean_power
        return values * (self.equality / self.mean) - powers * (self.equality / scale)


def why_undefined(values: np.ndarray, size: int, epsilon: float) -> str | None:
    """The status of non-zero values that have no index, or one that is 1 whatever they are."""
    if not len(values):
        return "all_zero"
    if values.min() < 0:
        return "negative_values"
    return "zeros_at_high_epsilon" if epsilon >= 1 and len(values) < size else None


def lorenz(values: np.ndarray, size: int, population_shares: np.ndarray) -> np.ndarray:
    """The share of the total held by the lowest shares of members, interpolating within one."""
    ascending = np.sort(values)
    held = np.cumsum(ascending)
    count = np.clip(population_shares * size - (size - len(values)), 0, len(values))
    last = np.maximum(np.ceil(count).astype(int) - 1, 0)
    return (held[last] - (last + 1 - count) * ascending[last]) / held[-1]


def top_share(values: np.ndarray, size: int) -> float:
    """The share of the total held by the top 1% of members: 1 − lorenz(0.99), without a sort."""
    count = TOP_SHARE * size
    whole = int(count)
    if whole >= len(values):
        return 1.0
    top = np.partition(values, -whole - 1)[-whole - 1 :]
    return float((top[1:].sum() + (count - whole) * top[0]) / values.sum())
