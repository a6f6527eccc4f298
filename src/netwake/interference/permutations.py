"""A permutation test's draws, without a pass over the members for each one.

The members are dealt at random into rows of as many as there are draws, and draw b turns every
row's labels b places round. The turns form a group, so the test is exact, and the treated sums of
all draws are one circular cross-correlation, which the FFT gives. The members who fill no row are
shuffled in the usual way.
"""

import hashlib
import math

import numpy as np

from netwake.core.intervals import ALPHA

# Statistics that differ by rounding alone are tied.
TIE = 1e-9


def generator(seed: int, *keys: str) -> np.random.Generator:
    """A stream of random numbers that depends on the seed and the keys alone."""
    return np.random.default_rng(
        int.from_bytes(hashlib.sha256(repr((seed, keys)).encode()).digest())
    )


class Permutations:
    """`draws` assignments of the members in `pool`. The first is the real one."""

    def __init__(
        self, pool: np.ndarray, is_treated: np.ndarray, draws: int, rng: np.random.Generator
    ) -> None:
        dealt, self._rest = np.split(rng.permutation(pool), [len(pool) - len(pool) % draws])
        self._rows = dealt.reshape(-1, draws)
        self._spectrum = np.fft.rfft(is_treated[self._rows].astype(float)).conj()
        self._rest_labels = np.tile(is_treated[self._rest].astype(float), (draws, 1))
        rng.permuted(self._rest_labels[1:], axis=1, out=self._rest_labels[1:])

    def treated_sums(self, values: np.ndarray) -> np.ndarray:
        """For each draw, the sum of `values` over the members that it treats."""
        spectrum = np.einsum("rf,rf->f", np.fft.rfft(values.take(self._rows)), self._spectrum)
        rest = np.einsum("bi,i->b", self._rest_labels, values[self._rest])
        return np.fft.irfft(spectrum, self._rows.shape[1]) + rest


def p_value(statistics: np.ndarray, observed: float) -> float:
    """The share of draws, the real one among them, that are at least as far from zero."""
    return float(np.mean(np.abs(statistics) >= abs(observed) * (1 - TIE) - TIE))


def critical_value(statistics: np.ndarray) -> float:
    """What the real statistic must exceed for a p-value under 0.05."""
    return float(np.sort(np.abs(statistics))[-math.ceil(ALPHA * len(statistics))])


def step_down_p_values(family: list[np.ndarray]) -> np.ndarray:
    """Westfall and Young's (1993) adjustment, which holds the chance of any false finding."""
    sizes = np.abs(family)
    order = np.argsort(sizes[:, 0], kind="stable")
    largest = np.maximum.accumulate(sizes[order])
    p = [p_value(draws, sizes[test, 0]) for test, draws in zip(order, largest, strict=True)]
    adjusted = np.empty(len(family))
    adjusted[order[::-1]] = np.maximum.accumulate(p[::-1])
    return adjusted
