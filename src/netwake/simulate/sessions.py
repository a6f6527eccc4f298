"""Visits that members make unprompted, and the sessions of those and of prompted ones."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from netwake.simulate.activity import Activity
from netwake.simulate.columns import (
    DAY,
    HOUR,
    NONE,
    WEEK,
    ids,
    labels,
    repeat_index,
    stable_order,
    timestamps,
)
from netwake.simulate.notifications import BADGE, CHANNELS, EMAIL, Notifications, Visits
from netwake.simulate.population import Population
from netwake.simulate.scenario import Scenario

ENTRY_CHANNELS = (*CHANNELS, "direct")
DIRECT = len(CHANNELS)
FURTHER_VISITS = 1.7  # in an active week, after the first
PER_CIRCLE = 0.55  # on their logarithm
IDLE_BADGE_SHARE = 0.03  # of unprompted visits begin with a tap on the badge
WEEKDAY_SHARES = np.array([0.17, 0.17, 0.17, 0.16, 0.14, 0.09, 0.1])


@dataclass(frozen=True)
class Sessions:
    """In time order; a session's id is its position."""

    member: np.ndarray
    time: np.ndarray
    entry: np.ndarray
    clicked: np.ndarray  # a notification's id, or NONE
    cause: np.ndarray  # a position in the notifications, or NONE

    def table(self) -> pa.Table:
        return pa.table(
            {
                "session_id": np.arange(len(self.time)),
                "member_id": self.member,
                "started_at": timestamps(self.time),
                "entry_channel": labels(ENTRY_CHANNELS, self.entry),
                "notification_id": ids(self.clicked),
            }
        )

    def truth(self, drawn: Notifications) -> pa.Table:
        session = np.flatnonzero(self.cause != NONE)
        cause = self.cause[session]
        return pa.table(
            {
                "session_id": session,
                "notification_id": drawn.action[cause],
                "actor_id": drawn.actor[cause],
            }
        )


def unprompted_visits(
    people: Population, activity: Activity, end: int, scenario: Scenario, rng: np.random.Generator
) -> Visits:
    appetite = np.exp(PER_CIRCLE * scenario.diversity * people.circles + 0.25 * people.interest)
    week, member = np.nonzero(activity.is_active)
    visit = repeat_index(1 + rng.poisson(FURTHER_VISITS * appetite[member] / appetite.mean()))
    day = rng.choice(7, len(visit), p=WEEKDAY_SHARES)
    second = rng.normal(14 * HOUR, 4.5 * HOUR, len(visit)).astype(np.int64) % DAY
    time = week[visit] * WEEK + day * DAY + second
    return Visits(member[visit][time < end], time[time < end])


def log_sessions(
    visits: Visits, drawn: Notifications, is_sent: np.ndarray, rng: np.random.Generator
) -> Sessions:
    count = len(visits.time)
    entry = np.where(rng.random(count) < IDLE_BADGE_SHARE, BADGE, DIRECT).astype(np.int8)
    clicked = np.full(count, NONE)
    digest = np.flatnonzero(is_sent & (drawn.carried_visit != NONE))
    entry[drawn.carried_visit[digest]] = EMAIL
    clicked[drawn.carried_visit[digest]] = drawn.action[digest]

    cause = np.flatnonzero(is_sent & drawn.causes_visit)
    channel = drawn.channel[cause]
    time = np.concatenate([visits.time, drawn.visit_at[cause]])
    order = stable_order(time)

    def merge(unprompted: np.ndarray, prompted: np.ndarray) -> np.ndarray:
        return np.concatenate([unprompted, prompted])[order]

    return Sessions(
        member=merge(visits.member, drawn.recipient[cause]),
        time=time[order],
        entry=merge(entry, channel),
        # A badge shows only a count, so the log cannot say which notification brought the member.
        clicked=merge(clicked, np.where(channel == BADGE, NONE, drawn.action[cause])),
        cause=merge(np.full(count, NONE), cause),
    )
