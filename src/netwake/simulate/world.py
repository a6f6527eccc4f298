"""Assembles the simulated world."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.simulate.activity import live
from netwake.simulate.adoption import adopt
from netwake.simulate.candidates import suggest
from netwake.simulate.columns import DAY, mondays
from netwake.simulate.definitions import definition_tables
from netwake.simulate.delivery import deliver
from netwake.simulate.events import record
from netwake.simulate.experiments import design, experiment_tables
from netwake.simulate.forum import discuss
from netwake.simulate.graph import initial_graph
from netwake.simulate.notifications import notify
from netwake.simulate.population import populate
from netwake.simulate.recommendations import recommend
from netwake.simulate.scenario import PLANTED, Scenario
from netwake.simulate.sessions import log_sessions, unprompted_visits

MIN_MEMBERS = 100
MIN_DAYS, MAX_DAYS = 14, 730
MAX_MEMBER_DAYS = 100_000_000


class Size(NamedTuple):
    members: int
    seed: int
    days: int


# Twelve weeks and a day: data that stopped on a Sunday night would leave the last week open.
DEMO = Size(members=20_000, seed=3, days=85)


@dataclass(frozen=True)
class World:
    """Tables by name: netwake's inputs, and the truth that it should find in them."""

    inputs: dict[str, pa.Table]
    truth: dict[str, pa.Table]


def _check(members: int, seed: int, days: int) -> None:
    if members < MIN_MEMBERS:
        raise ValueError(f"members must be at least {MIN_MEMBERS}, not {members}.")
    if not MIN_DAYS <= days <= MAX_DAYS:
        raise ValueError(f"days must be between {MIN_DAYS} and {MAX_DAYS}, not {days}.")
    if members * days > MAX_MEMBER_DAYS:
        raise ValueError(
            f"members × days must be at most {MAX_MEMBER_DAYS:,}, not {members * days:,}."
        )
    if seed < 0:
        raise ValueError(f"seed must be 0 or more, not {seed}.")


def simulate(members: int, seed: int, days: int = 14, scenario: Scenario = PLANTED) -> World:
    """Simulate `days` of a social product. The same arguments give the same tables."""
    _check(members, seed, days)

    def stream(name: str) -> np.random.Generator:
        """Each part has its own random numbers, so that a new part changes no other."""
        return np.random.default_rng([seed, zlib.crc32(name.encode())])

    end, whole_weeks = days * DAY, days // 7
    people = populate(members, stream("members"))
    graph = initial_graph(people, stream("graph"))
    # The week after the last whole one is lived too: candidates are judged on it.
    activity = live(people, graph, whole_weeks + 1, scenario, stream("activity"))
    experiments = design(people, whole_weeks, scenario, stream("experiments"))
    visits = unprompted_visits(people, activity, end, scenario, stream("visits"))
    drawn = notify(people, activity, visits, end, scenario, stream("notifications"))
    is_sent, session_effects = deliver(drawn, visits, experiments, end)
    sessions = log_sessions(visits, drawn, is_sent, stream("sessions"))
    at_start = activity.graph.as_of(experiments["aa"].started_at)
    events = record(people, at_start, sessions, experiments, end, scenario, stream("events"))
    candidates, deltas = suggest(people, activity, whole_weeks, scenario, stream("candidates"))

    is_taken = pc.field("snapshot_date") <= mondays(np.array([(days - 1) // 7]))[0]
    inputs = {
        "members": people.table(),
        "member_snapshots": activity.snapshots().filter(is_taken),
        "connections": activity.graph.as_of(end).table(people, stream("weights")),
        "sessions": sessions.table(),
        "notifications": drawn.table(is_sent),
        "events": events.table,
        "candidates": candidates,
        **experiment_tables(experiments),
        **definition_tables(),
    }
    truth = {
        "members": people.truth(),
        "session_causes": sessions.truth(drawn),
        "experiment_effects": pa.Table.from_pylist(session_effects + events.effects),
        "member_effects": events.member_effects,
        "activity": activity.truth(),
        "lever_effects": activity.levers,
        "candidate_deltas": deltas,
    }

    inputs["adoptions"], truth["adoption_parameters"] = adopt(
        inputs["members"], inputs["connections"], scenario.adoption, stream("adoptions")
    )
    inputs["posts"], truth["tie_effects"] = discuss(
        inputs["members"], end, scenario, stream("forum")
    )
    inputs["recommendations"], truth["recommendation_sets"] = recommend(
        activity.graph, end, scenario, stream("recommendations")
    )

    return World(inputs, truth)
