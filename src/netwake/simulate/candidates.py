"""People that members might connect with next, and what each connection would do."""

import numpy as np
import pyarrow as pa

from netwake.simulate.activity import Activity, own_chance, pull
from netwake.simulate.graph import is_among, pair_keys, pick_peers, split_keys
from netwake.simulate.population import Population
from netwake.simulate.scenario import Scenario

SERVED_SHARE = 0.15
PER_MEMBER = 20


def suggest(
    people: Population, activity: Activity, week: int, scenario: Scenario, rng: np.random.Generator
) -> tuple[pa.Table, pa.Table]:
    """Return the candidates for `week`, and the true changes in the week after it."""
    members = len(people)
    member = np.repeat(np.flatnonzero(rng.random(members) < SERVED_SHARE), PER_MEMBER)
    candidate = np.where(
        rng.random(len(member)) < 0.4,
        pick_peers(people, member, np.ones(members), rng),
        rng.integers(members, size=len(member)),
    )
    member, candidate = split_keys(np.unique(member << 32 | candidate))
    pairs = np.minimum(member, candidate) << 32 | np.maximum(member, candidate)
    connected = pair_keys(activity.graph.low, activity.graph.high)
    is_new = (member != candidate) & ~is_among(pairs, connected)
    member, candidate = member[is_new], candidate[is_new]

    is_peer = people.community[member] == people.community[candidate]
    is_colleague = people.industry[member] == people.industry[candidate]
    log_odds = rng.normal(-2.2 + 0.9 * is_peer + 0.4 * is_colleague, 0.6)

    was_active, has_app = activity.is_active[week - 1], activity.has_app[week]
    active = activity.p_active[week]
    stays_away = 1 - (
        active * own_chance(people, scenario, True, has_app)
        + (1 - active) * own_chance(people, scenario, False, has_app)
    )

    def delta(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return stays_away[one] * pull(people, scenario, one, other, was_active)

    pair = {"member_id": member, "candidate_id": candidate}
    deltas = {
        "member_delta": delta(member, candidate),
        "candidate_delta": delta(candidate, member),
    }
    return pa.table({**pair, "p_connect": 1 / (1 + np.exp(-log_odds))}), pa.table(pair | deltas)
