"""Ties by their definition, with networkx, and simulated and public forums."""

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa

from netwake.simulate.columns import WEEK
from netwake.simulate.forum import discuss
from netwake.simulate.population import populate
from netwake.ties.regressions import Settings, tie_regressions

COLUMNS = ["period", "context", "member_id", "other_member_id", "weight", "tie_type"]


def responses_of(posts):
    askers = posts.query("post_type == 'query'").set_index("thread_id").author_id
    responses = posts.query("post_type == 'response'")
    frame = responses.assign(other_member_id=responses.thread_id.map(askers), weight=1.0)
    return frame.rename(columns={"author_id": "member_id", "posted_at": "occurred_at"})


def ties_of(interactions, split_at=None):
    rows = interactions.dropna(subset=["member_id", "other_member_id"])
    rows = rows.query("member_id != other_member_id and weight > 0")
    is_later = rows.occurred_at >= (split_at or rows.occurred_at.median())
    rows = rows.assign(period=1 + is_later)
    rows = pd.concat([rows.dropna(subset="context"), rows.assign(context="all")])
    ties = []
    for group, part in rows.groupby(["period", "context"]):
        weights = part.groupby(["member_id", "other_member_id"]).weight.sum().to_dict()
        mutual = nx.Graph((a, b) for a, b in weights if (b, a) in weights)
        for (a, b), weight in weights.items():
            kind = "asymmetric"
            if mutual.has_edge(a, b):
                kind = "simmelian" if nx.common_neighbors(mutual, a, b) else "sole_symmetric"
            ties.append((*group, a, b, weight, kind))
    return pd.DataFrame(ties, columns=COLUMNS).sort_values(COLUMNS, ignore_index=True)


def long_attributes(members):
    """As staging gives them."""
    parts = []
    for name in members.columns.drop("member_id"):
        is_category = not pd.api.types.is_numeric_dtype(members[name])
        value = {"text_value" if is_category else "number_value": members[name]}
        parts.append(members[["member_id"]].assign(name=name, is_category=is_category, **value))
    columns = ["member_id", "name", "number_value", "text_value", "is_category"]
    frame = pd.concat([pd.DataFrame(), *parts]).reindex(columns=columns)
    return pa.table(frame.astype({"name": "str", "text_value": "str"}).reset_index(drop=True))


def fit_forum(members, seed, scenario, **settings):
    rng = np.random.default_rng(seed)
    people = populate(members, rng).table()
    posts, truth = discuss(people, 12 * WEEK, scenario, rng)
    ties = pa.table(ties_of(responses_of(posts.to_pandas())))
    attributes = long_attributes(people.select(["member_id", "industry", "age"]).to_pandas())
    fitted = tie_regressions(ties, attributes, Settings(seed=seed, **settings)).to_pandas()
    return fitted.merge(truth.to_pandas(), how="left")


def krackhardt(folder):
    """Friendship is period 1 and advice is period 2."""
    edges = pd.read_parquet(folder / "krackhardt_hightech/edges.parquet")
    nodes = pd.read_parquet(folder / "krackhardt_hightech/nodes.parquet")
    times = edges.relation.map({"friendship": "1987-01-01", "advice": "1987-07-01"})
    interactions = {"member_id": edges.src, "other_member_id": edges.dst, "occurred_at": times}
    members = nodes.rename(columns={"id": "member_id"})
    return {"interactions": pd.DataFrame(interactions).dropna(), "members": members}


def stackexchange(folder):
    posts = pd.read_parquet(
        folder / "stackexchange_travel/posts.parquet", dtype_backend="numpy_nullable"
    ).query("PostTypeId in (1, 2)")
    columns = {
        "post_id": posts.Id,
        "thread_id": posts.ParentId.fillna(posts.Id),
        "author_id": posts.OwnerUserId,
        "post_type": posts.PostTypeId.map({1: "query", 2: "response"}),
        "posted_at": posts.CreationDate,
    }
    # Votes and reputation were counted after period 2, so only the time of joining is used.
    users = pd.read_parquet(folder / "stackexchange_travel/users.parquet")
    years = (users.CreationDate - users.CreationDate.min()).dt.days / 365.25
    members = pd.DataFrame({"member_id": users.Id, "joining_year": years})
    return {"posts": pd.DataFrame(columns), "members": members}
