"""The attribution rules, one session at a time, as the docs word them."""

from collections import defaultdict

import pandas as pd


def records(frame):
    return list(frame.astype(object).where(frame.notna(), None).itertuples(index=False))


def split(session, inbox, window):
    """A session's attribution and the notifications that share it."""
    sent = [n for n in inbox if n.sent_at <= session.started_at]
    if session.notification_id is not None:
        named = [n for n in sent if n.notification_id == session.notification_id]
        named.sort(key=lambda n: (n.channel != session.entry_channel, -n.sent_at.value, n.channel))
        return ("click", named[:1]) if named else ("unmatched_click", [])
    if session.entry_channel != "badge":
        return "organic", []
    opens_at = session.started_at - window
    badges = [n for n in sent if n.channel == "badge" and n.sent_at >= opens_at]
    return ("badge" if badges else "no_recent_badge"), badges


def attribute(sessions, notifications, window):
    """Every session with its attribution, and every pair of a session and a notification."""
    inboxes = defaultdict(list)
    for notification in records(notifications):
        inboxes[notification.recipient_id].append(notification)
    outcomes, pairs = [], []
    for session in records(sessions):
        attribution, sharers = split(session, inboxes[session.member_id], window)
        outcomes.append((attribution, len(sharers)))
        pairs += [(session.session_id, session.started_at, 1 / len(sharers), *n) for n in sharers]
    pairs = pd.DataFrame(pairs, columns=["session_id", "started_at", "fraction", *notifications])
    pairs["actor_id"] = pairs.actor_id.where(pairs.actor_id != pairs.recipient_id)
    attribution, count = zip(*outcomes, strict=True)
    return sessions.assign(attribution=attribution, notification_count=count), pairs


def response_delays(sessions, notifications, pairs):
    """Channel, product and hours of each session that answers a notification."""
    clicks = pairs[pairs.session_id.isin(sessions.session_id[sessions.attribution == "click"])]
    latest = (
        sessions[sessions.attribution.isin(["badge", "no_recent_badge"])]
        .merge(
            notifications.query("channel == 'badge'"), left_on="member_id", right_on="recipient_id"
        )
        .query("sent_at <= started_at")
        .sort_values(["sent_at", "product"], ascending=[False, True])
        .drop_duplicates("session_id")
    )
    delays = pd.concat(
        [rows[["channel", "product", "sent_at", "started_at"]] for rows in (clicks, latest)]
    )
    return delays.assign(hours=(delays.started_at - delays.sent_at) / pd.Timedelta(hours=1))
