"""Week by week: who is active, who connects, who installs the app and who takes premium.

An active member visits at least once that week and any other member not at all, so the chances
kept here are exactly the chances of being weekly active. No experiment changes them.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import WEEK, mondays
from netwake.simulate.graph import Graph, is_among, pair_keys, pick, pick_peers, split_keys
from netwake.simulate.population import INDUSTRIES, Population
from netwake.simulate.scenario import Scenario

NEW_CONNECTIONS = 0.18  # per member and week
HABIT, SHIFT_HABIT = 1.2, -3.0  # log-odds from having been active last week
APP = 1.3  # log-odds from having the app
PULL, JOB_PULL = 0.18, 0.3  # of a new active connection; more from a job poster on a job seeker
BURN_IN_WEEKS = 3


@dataclass(frozen=True)
class Activity:
    """Arrays of weeks × members. has_app, is_premium and degree are as of the week's start."""

    is_active: np.ndarray
    p_active: np.ndarray
    has_app: np.ndarray
    is_premium: np.ndarray
    degree: np.ndarray
    graph: Graph  # edges in the order of their weeks
    levers: pa.Table

    def snapshots(self) -> pa.Table:
        return self._by_week("snapshot_date", has_app=self.has_app, is_premium=self.is_premium)

    def truth(self) -> pa.Table:
        return self._by_week("week", p_active=self.p_active)

    def _by_week(self, date_name: str, **columns: np.ndarray) -> pa.Table:
        week, member = np.indices(self.is_active.shape).reshape(2, -1)
        flat = {name: values.ravel() for name, values in columns.items()}
        return pa.table({"member_id": member, date_name: mondays(week), **flat})


def own_chance(
    people: Population, scenario: Scenario, was_active: np.ndarray | bool, has_app: np.ndarray
) -> np.ndarray:
    """Return the chance of being active in a week that follows no new connection."""
    # The young and the old come most, and job seekers the other way round: no line fits that.
    life_stage = (np.abs(people.age - 42) / 12 - 1) * np.where(people.is_seeker, -1, 1)
    # Members in health work shifts, and tend to come every other week.
    habit = np.where(people.industry == INDUSTRIES.index("health"), SHIFT_HABIT, HABIT)
    log_odds = (
        -0.1
        + 1.1 * people.interest
        + 1.5 * life_stage
        + 3.0 * (people.completeness - 0.5)
        - 0.6 * people.is_seeker
        + 0.8 * people.is_poster
        + 0.4 * scenario.diversity * (people.circles - 1)
        + 20.0 * people.is_influencer
        + habit * (was_active - 0.5)
        + APP * scenario.lever * has_app
    )
    return 1 / (1 + np.exp(-log_odds))


def pull(
    people: Population,
    scenario: Scenario,
    member: np.ndarray,
    partner: np.ndarray,
    was_active: np.ndarray,
) -> np.ndarray:
    """Return the chance that a new connection brings back a member who would have stayed away."""
    is_match = people.is_seeker[member] & people.is_poster[partner]
    return scenario.connection * was_active[partner] * (PULL + JOB_PULL * is_match)


def _new_pairs(
    people: Population, scenario: Scenario, was_active: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    keenness = 2.0 * people.completeness + 0.7 * people.is_seeker + 0.7 * people.is_poster
    eagerness = np.exp(scenario.self_selection * keenness + scenario.recent_selection * was_active)
    count = int(NEW_CONNECTIONS * len(people))
    choosers = pick(eagerness, count, rng)
    partners = np.where(
        rng.random(count) < 0.5,
        pick_peers(people, choosers, eagerness, rng),
        pick(eagerness, count, rng),
    )
    return pair_keys(choosers, partners)


def live(
    people: Population, graph: Graph, weeks: int, scenario: Scenario, rng: np.random.Generator
) -> Activity:
    members = len(people)

    def happens(chance: np.ndarray | float) -> np.ndarray:
        return rng.random(members) < chance

    premium_taste = 1 / (1 + np.exp(1.2 - 2.0 * scenario.decoy * people.interest))
    has_app, is_premium, was_active = happens(0.25), happens(premium_taste), happens(0.5)
    for _ in range(BURN_IN_WEEKS):
        was_active = happens(own_chance(people, scenario, was_active, has_app))

    known = pair_keys(graph.low, graph.high)
    edges = [(graph.low, graph.high, graph.connected_at)]
    degree = graph.degree
    unmoved = np.ones(members)  # the chance that none of last week's connections pulls
    rose: dict[str, np.ndarray] = {}
    history, levers = [], []
    for week in range(weeks):
        own = own_chance(people, scenario, was_active, has_app)
        p_active = 1 - (1 - own) * unmoved
        is_active = happens(p_active)
        history.append((is_active, p_active, has_app, is_premium, degree))

        no_app = own_chance(people, scenario, was_active, np.zeros(members))
        gains = {
            "has_app": (own - no_app) * unmoved,
            "is_premium": np.zeros(members),
            "connections": (1 - own) * (1 - unmoved),
        }
        levers += [
            (feature, week - 1, int(who.sum()), float(gains[feature][who].mean()))
            for feature, who in rose.items()
            if who.any()
        ]

        keys = _new_pairs(people, scenario, was_active, rng)
        keys = keys[~is_among(keys, known)]
        known = np.insert(known, np.searchsorted(known, keys), keys)
        low, high = split_keys(keys)
        edges.append((low, high, week * WEEK + rng.integers(WEEK, size=len(keys))))
        member, partner = np.concatenate([low, high]), np.concatenate([high, low])
        made = np.bincount(member, minlength=members)
        degree = degree + made
        unmoved = np.ones(members)
        np.multiply.at(unmoved, member, 1 - pull(people, scenario, member, partner, was_active))

        # Trials go mostly to lapsed members, some of whom were about to return anyway.
        trial = np.where(was_active, 0.01, 0.01 + 0.04 * scenario.decoy)
        rose = {
            "has_app": ~has_app & happens(0.03),
            "is_premium": ~is_premium & happens(trial),
            "connections": made > 0,
        }
        has_app = (has_app & ~happens(0.05)) | rose["has_app"]
        is_premium = (is_premium & ~happens(0.15 * (1 - premium_taste))) | rose["is_premium"]
        was_active = is_active

    active, chances, apps, premiums, degrees = map(np.stack, zip(*history, strict=True))
    low, high, connected_at = (np.concatenate(part) for part in zip(*edges, strict=True))
    feature, lever_week, treated, effect = zip(*levers, strict=True)
    truth = {
        "feature": feature,
        "week": mondays(np.array(lever_week)),
        "treated": treated,
        "effect": effect,
    }
    grown = Graph(members, low, high, connected_at)
    return Activity(active, chances, apps, premiums, degrees, grown, pa.table(truth))
