"""The measures of ego networks, on a graph whose nodes are numbered from 0."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from netwake.core.social_capital import effective_size
lazy from netwake.diversity.kernels import fill_neighbors, measure_egos

BATCHES_PER_THREAD = 8


def count_names(ks: Sequence[int]) -> list[str]:
    """The measures that count components."""
    return ["components", *(f"{kind}{k}_components" for kind in ("core", "brace") for k in ks)]


class Graph:
    """Edges that are given once each, without self-loops."""

    def __init__(self, size: int, first: np.ndarray, second: np.ndarray) -> None:
        self.degree = np.bincount(first, minlength=size) + np.bincount(second, minlength=size)
        self._ends = [np.asarray(end, np.int32).view(np.uint32) for end in (first, second)]
        for end in self._ends:
            end.flags.writeable = False  # numba would compile once for each kind of array

    def measure(self, egos: np.ndarray, ks: Sequence[int] = (1, 2)) -> dict[str, np.ndarray]:
        """Each measure of each of `egos`. `ks` rises from 1, 2."""
        names = ["neighbor_edges", *count_names(ks)]
        found = np.zeros((len(egos), len(names)), np.int64)
        degree = self.degree[egos]
        if degree.max(initial=0) > 1:
            self._fill(found, egos.astype(np.int64), np.array(ks, np.int64))
        else:
            found[:, 1] = degree
        return {
            "degree": degree,
            **dict(zip(names, found.T, strict=True)),
            "social_capital": effective_size(degree, found[:, 0]),
        }

    def _fill(self, found: np.ndarray, egos: np.ndarray, ks: np.ndarray) -> None:
        start = np.concatenate([[0], np.cumsum(self.degree)]).astype(np.uint64)
        bounds = np.column_stack([start, np.roll(start, -1)])
        neighbors = np.empty(start[-1], np.uint32)
        first, second = self._ends
        fill_neighbors(first, second, self.degree.astype(np.uint32), bounds, neighbors)
        bounds[:, 0] = start

        # Arrow's count follows OMP_NUM_THREADS, which Spark sets to a task's share of the cores.
        threads = pa.cpu_count()
        work = np.cumsum(self.degree[egos])
        cuts = np.searchsorted(work, np.linspace(0, work[-1], threads * BATCHES_PER_THREAD + 1))
        batches = [slice(a, b) for a, b in zip(cuts[:-1], [*cuts[1:-1], len(egos)], strict=True)]
        # A hub cannot be split, so its batch goes first.
        batches.sort(key=lambda rows: -self.degree[egos[rows]].max(initial=0))

        def run(rows: slice) -> None:
            measure_egos(bounds, neighbors, egos[rows], ks, found[rows])

        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(run, batches))
