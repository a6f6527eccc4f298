"""What members do in their visits, whom that notifies, and who comes because of it.

Every notification that any arm would send is drawn, with its response. Experiments then only
choose which ones are sent, so their true effects are counts of responses.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from netwake.simulate.activity import Activity
from netwake.simulate.columns import (
    HOUR,
    MINUTE,
    NONE,
    WEEK,
    ids,
    labels,
    repeat_index,
    stable_order,
    timestamps,
)
from netwake.simulate.population import Population
from netwake.simulate.scenario import Scenario

PRODUCTS = ("message", "invitation", "feed", "digest")
ACTION_TYPES = ("send_message", "send_invitation", "post", None)
MESSAGE, INVITATION, FEED, DIGEST = range(4)
CHANNELS = ("push", "email", "badge")
PUSH, EMAIL, BADGE = range(3)

# By product, the share of push, and of push and email together; badges are the rest.
PUSH_SHARE = np.array([0.5, 0.55, 0.15, 0.0])
PUSH_OR_EMAIL_SHARE = np.array([0.6, 0.75, 0.25, 1.0])
# By channel, the chance that an active member comes, and the median delay.
RESPONSE_CHANCE = np.array([0.75, 0.45, 0.55])
MEDIAN_DELAY = np.array([10 * MINUTE, 2 * HOUR, 3 * HOUR])
DELAY_SPREAD = 1.15  # of its logarithm

# Per visit that a member makes unprompted.
MESSAGES_PER_CONNECTION = 0.05
INVITATIONS = 0.8
POSTS = 0.13
DIGESTS = 0.45

POST_REACH = 0.2  # of the author's connections
ATTENTION = 60  # connections; a member with more spreads the same attention over them
INFLUENCER_POSTS, INFLUENCER_REACH = 2, 0.08  # a week; of all members
COMPOSER_LIFT = 0.35


@dataclass(frozen=True)
class Visits:
    member: np.ndarray
    time: np.ndarray


@dataclass(frozen=True)
class Notifications:
    """One entry per action, recipient and channel, sent or not."""

    action: np.ndarray
    actor: np.ndarray
    recipient: np.ndarray
    product: np.ndarray
    channel: np.ndarray
    sent_at: np.ndarray
    needs_composer: np.ndarray  # the actor acts only with the new composer
    causes_visit: np.ndarray
    visit_at: np.ndarray
    carried_visit: np.ndarray  # the unprompted visit that a digest is opened for, or NONE

    def table(self, is_sent: np.ndarray) -> pa.Table:
        rows = np.flatnonzero(is_sent)
        rows = rows[stable_order(self.sent_at[rows])]
        action, product = self.action[rows], self.product[rows]
        return pa.table(
            {
                "notification_id": action,
                "recipient_id": self.recipient[rows],
                "channel": labels(CHANNELS, self.channel[rows]),
                "sent_at": timestamps(self.sent_at[rows]),
                "actor_id": ids(self.actor[rows]),
                "product": labels(PRODUCTS, product),
                "action_type": labels(ACTION_TYPES, product),
                "action_id": ids(np.where(product == DIGEST, NONE, action)),
            }
        )


class _Outbox:
    """Collects actions, and numbers them."""

    def __init__(self) -> None:
        self.actions = 0
        self.parts: list[dict[str, np.ndarray]] = []

    def add(
        self,
        product: int,
        actions: Visits,
        action: np.ndarray,
        recipient: np.ndarray,
        needs_composer: np.ndarray | bool = False,
        carried_visit: np.ndarray | int = NONE,
    ) -> None:
        """Add a notification to each recipient, of the action at that position."""
        count = len(actions.member)
        is_other = actions.member[action] != recipient
        action = action[is_other]
        self.parts.append(
            {
                "action": self.actions + action,
                "actor": actions.member[action],
                "recipient": recipient[is_other],
                "product": np.full(len(action), product, np.int8),
                "sent_at": actions.time[action],
                "needs_composer": np.broadcast_to(needs_composer, count)[action],
                "carried_visit": np.broadcast_to(carried_visit, count)[action],
            }
        )
        self.actions += count

    def columns(self) -> dict[str, np.ndarray]:
        return {name: np.concatenate([part[name] for part in self.parts]) for name in self.parts[0]}


def _act(
    visits: Visits, rate: np.ndarray | float, rng: np.random.Generator
) -> tuple[Visits, np.ndarray]:
    """Return actions taken early in visits, and the visit of each."""
    visit = repeat_index(rng.poisson(rate, len(visits.time)))
    time = visits.time[visit] + rng.integers(1, 5 * MINUTE, len(visit))
    return Visits(visits.member[visit], time), visit


def _add_to_connections(
    outbox: _Outbox,
    activity: Activity,
    visits: Visits,
    lift: float,
    rng: np.random.Generator,
) -> None:
    """Add messages and posts, which reach connections made before the week."""
    first, neighbors = activity.graph.adjacency()
    degree = activity.degree[visits.time // WEEK, visits.member]

    def act(rate: np.ndarray) -> tuple[Visits, np.ndarray, np.ndarray]:
        actions, visit = _act(visits, rate * (1 + lift), rng)
        return actions, degree[visit], rng.random(len(visit)) < lift / (1 + lift)

    messages, choices, is_extra = act(MESSAGES_PER_CONNECTION * np.minimum(degree, ATTENTION))
    recipient = neighbors[first[messages.member] + rng.integers(choices)]
    outbox.add(MESSAGE, messages, np.arange(len(recipient)), recipient, is_extra)

    posts, audience, is_extra = act(POSTS * ATTENTION / np.maximum(degree, ATTENTION))
    post = repeat_index(audience)
    row = np.flatnonzero(rng.random(len(post)) < POST_REACH)
    post = post[row]
    position = row - (np.cumsum(audience) - audience)[post]
    outbox.add(FEED, posts, post, neighbors[first[posts.member[post]] + position], is_extra)


def _add_influencer_posts(
    outbox: _Outbox, people: Population, weeks: int, reach: float, rng: np.random.Generator
) -> None:
    """Add the posts that reach followers all over the network."""
    authors = np.repeat(np.flatnonzero(people.is_influencer), INFLUENCER_POSTS)
    week = np.repeat(np.arange(weeks), len(authors))
    posts = Visits(np.tile(authors, weeks), week * WEEK + rng.integers(WEEK, size=len(week)))
    audience = int(reach * len(people))
    followers = [rng.choice(len(people), audience, replace=False) for _ in week]
    outbox.add(FEED, posts, np.repeat(np.arange(len(week)), audience), np.concatenate(followers))


def _add_digests(
    outbox: _Outbox, members: int, weeks: int, visits: Visits, rng: np.random.Generator
) -> None:
    """Add emails timed to arrive just before a visit, and some that miss. None causes one."""
    visit = np.flatnonzero((rng.random(len(visits.time)) < DIGESTS) & (visits.time >= HOUR))
    missed = members * weeks // 8
    recipient = np.concatenate([visits.member[visit], rng.integers(members, size=missed)])
    sent_at = np.concatenate(
        [
            visits.time[visit] - rng.integers(MINUTE, HOUR, len(visit)),
            rng.integers(weeks * WEEK, size=missed),
        ]
    )
    digests = Visits(np.full(len(recipient), NONE), sent_at)
    carried = np.concatenate([visit, np.full(missed, NONE)])
    outbox.add(DIGEST, digests, np.arange(len(recipient)), recipient, carried_visit=carried)


def notify(
    people: Population,
    activity: Activity,
    visits: Visits,
    end: int,
    scenario: Scenario,
    rng: np.random.Generator,
) -> Notifications:
    members, weeks = len(people), len(activity.is_active)
    outbox = _Outbox()
    _add_to_connections(outbox, activity, visits, COMPOSER_LIFT * scenario.downstream, rng)
    invitations, visit = _act(visits, INVITATIONS, rng)
    invited = rng.integers(members, size=len(visit))
    outbox.add(INVITATION, invitations, np.arange(len(visit)), invited)
    _add_influencer_posts(outbox, people, weeks, INFLUENCER_REACH * scenario.influencers, rng)
    _add_digests(outbox, members, weeks, visits, rng)
    columns = outbox.columns()

    product = columns["product"]
    draw = rng.random(len(product))
    channel = (draw >= PUSH_SHARE[product]).astype(np.int8) + (draw >= PUSH_OR_EMAIL_SHARE[product])
    # Some pushed messages go out by email as well.
    copies = np.flatnonzero((product == MESSAGE) & (draw < 0.1 * PUSH_SHARE[MESSAGE]))
    columns = {name: np.concatenate([values, values[copies]]) for name, values in columns.items()}
    channel = np.concatenate([channel, np.full(len(copies), EMAIL, np.int8)])

    recipient = columns["recipient"]
    delay = MEDIAN_DELAY[channel] * rng.lognormal(0, DELAY_SPREAD, len(channel))
    visit_at = columns["sent_at"] + np.ceil(delay).astype(np.int64)
    attention = activity.is_active * ATTENTION / np.maximum(activity.degree, ATTENTION)
    chance = RESPONSE_CHANCE[channel] * attention[np.minimum(visit_at, end - 1) // WEEK, recipient]
    causes_visit = (
        (rng.random(len(channel)) < chance) & (columns["product"] != DIGEST) & (visit_at < end)
    )
    return Notifications(**columns, channel=channel, causes_visit=causes_visit, visit_at=visit_at)
