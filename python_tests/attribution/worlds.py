"""Inputs for the attribution tests."""

import numpy as np
import pandas as pd

START = pd.Timestamp("2026-02-26")
KEY = ["notification_id", "recipient_id", "channel"]


def random_worlds(seed, worlds=150):
    """Worlds of four members each. Times lie on a coarse grid, or a microsecond off it."""
    rng = np.random.default_rng(seed)

    def draw(most):
        world = np.repeat(np.arange(worlds), rng.integers(0, most, worlds))
        world = rng.permutation(np.append(world, np.zeros(600, int)))  # World 0 holds hubs.
        offset = rng.integers(0, 48, len(world)) * 3 * 3600 * 10**6
        offset += rng.choice([-1, 0, 0, 0, 0, 1], len(world))
        return world, START + pd.to_timedelta(offset, unit="us")

    def ids(world, choices, missing=0.0):
        values = pd.Series(world * 1000 + rng.integers(0, choices, len(world)), dtype="Int64")
        return values.mask(rng.random(len(world)) < missing)

    world, sent_at = draw(80)
    notifications = pd.DataFrame(
        {
            "notification_id": ids(world, np.where(world == 0, 150, 10)),
            "recipient_id": ids(world, 4),
            "channel": rng.choice(["badge", "badge", "push", "email"], len(world)),
            "sent_at": sent_at,
            "actor_id": ids(world, 4, missing=0.1),
            "product": rng.choice(["feed", "it's", None], len(world)),
            "action_type": rng.choice(["like", None], len(world)),
            "action_id": ids(world, 30, missing=0.2),
        }
    ).drop_duplicates(KEY)
    world, started_at = draw(50)
    sessions = pd.DataFrame(
        {
            "session_id": np.arange(len(world)),
            "member_id": ids(world, 4),
            "started_at": started_at,
            "entry_channel": rng.choice(["badge", "badge", "badge", "push", None], len(world)),
            "notification_id": ids(world, 11, missing=0.65),
        }
    )
    visits = sessions.sample(2 * len(sessions), replace=True, random_state=seed)
    events = pd.DataFrame(
        {
            "member_id": visits.member_id.array,
            "event_name": rng.choice(["like", "revenue", "sessions"], len(visits)),
            "occurred_at": visits.started_at.array,
            "value": rng.choice([0, 1, 2.5, -4, 1000], len(visits)),
            "session_id": visits.session_id.astype("Int64")
            .mask(rng.random(len(visits)) < 0.1)
            .array,
        }
    )
    members = pd.DataFrame({"member_id": sessions.member_id.unique()[10:]})
    members["country"] = rng.choice(["de", "all", None], len(members))
    return {
        "sessions": sessions,
        "notifications": notifications,
        "events": events,
        "members": members,
    }


def college_messages(folder):
    """A message is a badge to its recipient; a burst of a sender's messages is a badge session."""
    messages = pd.read_parquet(folder / "collegemsg/events.parquet").sort_values("ts")
    sender, recipient = messages.src.astype("Int64"), messages.dst.astype("Int64")
    time = pd.to_datetime(messages.ts, unit="s").dt.as_unit("us")
    notifications = pd.DataFrame(
        {"notification_id": messages.index, "recipient_id": recipient, "channel": "badge"}
    ).assign(sent_at=time, actor_id=sender, product="messages")
    opens_burst = ~(messages.ts.groupby(sender).diff() <= 1800)
    sessions = pd.DataFrame(
        {"session_id": messages.index, "member_id": sender, "started_at": time}
    ).assign(entry_channel="badge", notification_id=None)
    return {"sessions": sessions[opens_burst], "notifications": notifications}
