"""The input folders that whole builds are timed on."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from netwake.simulate import write


def simulated(folder, members, days):
    """In a process of its own, so that its memory is free again when dbt starts."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(write, folder, members, seed=7, days=days).result()


def neighbourhoods(folder, members, days):
    """Simulated members on a map, each connected to the 40 or so who live nearest.

    Unlike the simulator's graph it has no hubs, long paths, and a triangle on most pairs of edges.
    """
    simulated(folder, members, days)
    random = np.random.default_rng(7)
    ids = pd.read_parquet(folder / "members.parquet").member_id.to_numpy()
    homes = KDTree(random.random((len(ids), 2)))
    pairs = ids[homes.query_pairs((40 / np.pi / len(ids)) ** 0.5, output_type="ndarray")]
    path = folder / "connections.parquet"
    edges = pd.read_parquet(path).sample(len(pairs), replace=True, random_state=7)
    edges.assign(member_id=pairs[:, 0], other_member_id=pairs[:, 1]).to_parquet(path, index=False)


def travel_forum(folder, reference_data):
    """The history of travel.stackexchange.com (its contributors, CC BY-SA 3.0), as CSV files.

    A post is a session and an event. An answer connects its author to the asker and sends a badge.
    The one experiment is an A/A test on the parity of the member's id.
    """
    source = reference_data / "stackexchange_travel"
    users = pd.read_parquet(source / "users.parquet")
    posts = pd.read_parquet(source / "posts.parquet", dtype_backend="numpy_nullable")
    posts = posts.query("PostTypeId in (1, 2)").dropna(subset="OwnerUserId")
    posts["kind"] = posts.PostTypeId.map({1: "query", 2: "response"})
    posts["asker"] = posts.ParentId.map(posts.set_index("Id").OwnerUserId)
    answers = posts.dropna(subset="asker").query("asker != OwnerUserId")
    author, at = posts.OwnerUserId, posts.CreationDate
    inputs = {
        "members": {"member_id": users.Id, "joined_at": users.CreationDate},
        "posts": {
            "post_id": posts.Id,
            "thread_id": posts.ParentId.fillna(posts.Id),
            "author_id": author,
            "post_type": posts.kind,
            "posted_at": at,
        },
        "sessions": {
            "session_id": posts.Id,
            "member_id": author,
            "started_at": at,
            "entry_channel": "badge",
        },
        "events": {
            "member_id": author,
            "event_name": posts.kind,
            "occurred_at": at,
            "session_id": posts.Id,
        },
        "notifications": {
            "notification_id": answers.Id,
            "recipient_id": answers.asker,
            "channel": "badge",
            "sent_at": answers.CreationDate,
            "actor_id": answers.OwnerUserId,
        },
        "connections": {
            "member_id": answers.OwnerUserId,
            "other_member_id": answers.asker,
            "connected_at": answers.CreationDate,
        },
        "assignments": {
            "experiment_id": "parity",
            "member_id": users.Id,
            "variant": np.where(users.Id % 2, "odd", "control"),
            "assigned_at": users.CreationDate.clip(lower=at.max() - pd.Timedelta(days=365)),
        },
        "adoptions": {"member_id": users.Id[users.UpVotes > 0], "product": "voting"},
    }
    folder.mkdir()
    for name, columns in inputs.items():
        pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)
