"""The connections: dense communities, small circles across them, and heavy-tailed weak ties."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import repeat_index, stable_order, timestamps
from netwake.simulate.population import Population

CIRCLE_SIZE = 5
COMMUNITY_TIES = 11.0  # drawn per member; repeats collapse
WEAK_TIES = 0.6
MAX_HUB_DEGREE = 20_000


@dataclass(frozen=True)
class Graph:
    """Undirected edges, each once with low < high."""

    members: int
    low: np.ndarray
    high: np.ndarray
    connected_at: np.ndarray

    def as_of(self, time: int) -> Graph:
        exists = self.connected_at < time
        return Graph(self.members, self.low[exists], self.high[exists], self.connected_at[exists])

    @cached_property
    def degree(self) -> np.ndarray:
        return np.bincount(np.concatenate([self.low, self.high]), minlength=self.members)

    def neighbor_mean(self, values: np.ndarray) -> np.ndarray:
        """Return the mean of `values` over each member's connections, or 0 without any."""
        return self._mean(values[self.high], values[self.low])

    def share_inside(self, group: np.ndarray) -> np.ndarray:
        """Return the share of each member's connections that are in the member's own group."""
        is_inside = group[self.low] == group[self.high]
        return self._mean(is_inside, is_inside)

    def _mean(self, for_low: np.ndarray, for_high: np.ndarray) -> np.ndarray:
        total = np.bincount(self.low, for_low, self.members)
        total += np.bincount(self.high, for_high, self.members)
        return total / np.maximum(self.degree, 1)

    def adjacency(self) -> tuple[np.ndarray, np.ndarray]:
        """Return where each member's connections start, and the connections in edge order."""
        ends = np.column_stack([self.low, self.high]).ravel()
        return np.cumsum(self.degree) - self.degree, ends[stable_order(ends) ^ 1]

    def table(self, people: Population, rng: np.random.Generator) -> pa.Table:
        is_close = people.community[self.low] == people.community[self.high]
        return pa.table(
            {
                "member_id": self.low,
                "other_member_id": self.high,
                "connected_at": timestamps(self.connected_at),
                "weight": rng.geometric(np.where(is_close, 0.25, 0.5)).astype(float),
            }
        )


def pair_keys(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Return the distinct unordered pairs, sorted, as one integer each; self-pairs are dropped."""
    keys = np.sort((np.minimum(one, other) << 32 | np.maximum(one, other))[one != other])
    return keys[np.diff(keys, prepend=-1) > 0]


def split_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return keys >> 32, keys & 0xFFFFFFFF


def is_among(keys: np.ndarray, sorted_keys: np.ndarray) -> np.ndarray:
    return np.searchsorted(sorted_keys, keys, "right") > np.searchsorted(sorted_keys, keys)


def pick_peers(
    people: Population, choosers: np.ndarray, weight: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Draw a member of each chooser's own community, in proportion to `weight`."""
    order = stable_order(people.community)
    totals = np.bincount(people.community, weight)
    home = people.community[choosers]
    points = np.cumsum(totals)[home] - totals[home] * rng.random(len(choosers))
    return order[np.searchsorted(np.cumsum(weight[order]), points).clip(max=len(people) - 1)]


def pick(weight: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    return rng.permutation(repeat_index(rng.multinomial(count, weight / weight.sum())))


def initial_graph(people: Population, rng: np.random.Generator) -> Graph:
    """Return the connections made before the history starts."""
    members = len(people)
    # Circles take the place of ties in the community, so degree says little about their number.
    sociability = rng.lognormal(-0.1 - 0.35 * people.circles, 0.9)
    choosers = repeat_index(rng.poisson(COMMUNITY_TIES * sociability))
    pairs = [(choosers, pick_peers(people, choosers, sociability, rng))]

    seats = rng.permutation(repeat_index(people.circles))
    circles = seats[: len(seats) - len(seats) % CIRCLE_SIZE].reshape(-1, CIRCLE_SIZE)
    first, second = np.triu_indices(CIRCLE_SIZE, 1)
    pairs.append((circles[:, first].ravel(), circles[:, second].ravel()))

    fame = np.minimum(1 + rng.pareto(1.3, members), members / 10)
    weak = int(WEAK_TIES * members)
    pairs.append((pick(fame, weak, rng), rng.integers(members, size=weak)))

    hubs = repeat_index(people.is_influencer * min(members // 25, MAX_HUB_DEGREE))
    pairs.append((hubs, rng.integers(members, size=len(hubs))))

    low, high = split_keys(pair_keys(*(np.concatenate(ends) for ends in zip(*pairs, strict=True))))
    both_joined_at = np.maximum(people.joined_at[low], people.joined_at[high])
    return Graph(members, low, high, rng.integers(both_joined_at, 0))
