import networkx as nx
import pandas as pd


def engagement_trend(world):
    """Return the rise in engagement per 2-core component of the ego network, at fixed degree."""
    degree = pd.Series(dict(world.graph.degree))
    sample = degree[degree.between(10, 50)].sort_index().head(3_000)
    around = {member: set(others) for member, others in world.graph.adjacency()}

    def cores(member):
        """A component holds a 2-core if it holds a cycle."""
        inner = {other: around[other] & around[member] for other in around[member]}
        parts = nx.connected_components(nx.Graph(inner))
        return sum(sum(len(inner[node]) for node in part) >= 2 * len(part) for part in parts)

    sessions = world.sessions[world.week_of(world.sessions.started_at) == len(world.mondays) - 2]
    days = sessions.started_at.dt.day_of_week.groupby(sessions.member_id).nunique()
    members = pd.DataFrame({"degree": sample, "cores": sample.index.map(cores)})
    members["engaged"] = (days.reindex(members.index, fill_value=0) >= 3) * 1.0
    return world.fit("engaged ~ cores + C(degree)", members, "cores")


def test_engagement_rises_with_core_components_only_where_planted(planted, null):
    assert engagement_trend(planted).z > 4  # on a seventh of the members
    assert engagement_trend(null).covers(0)


def test_the_graph_is_clustered_and_heavy_tailed(planted):
    degree = pd.Series(dict(planted.graph.degree))
    assert degree.max() > 30 * degree.median()
    assert degree.value_counts()[[10, 20, 30, 40, 50]].min() >= 50
    assert nx.average_clustering(planted.graph, degree.sort_index().index[:500]) > 0.15

    community = planted.truth["members"].community
    ends = planted.connections
    assert (ends.member_id.map(community) == ends.other_member_id.map(community)).mean() > 0.6
