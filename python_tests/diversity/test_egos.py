import networkx as nx
import numpy as np
import pandas as pd
import pytest
from diversity.reference import ego_measures
from hypothesis import given, settings
from hypothesis import strategies as st

from netwake.diversity.egos import Graph

KS = (1, 2, 3, 5)


def measure(graph, ks=KS, egos=None):
    first, second = np.array(graph.edges, int).reshape(-1, 2).T
    egos = np.arange(len(graph)) if egos is None else np.array(egos)
    return pd.DataFrame(Graph(max(graph) + 1, first, second).measure(egos, ks), egos)


def assert_like_networkx(graph, found, ks=KS):
    expected = [ego_measures(graph, member, ks) for member in found.index]
    assert found.drop(columns="social_capital").to_dict("records") == expected


def with_ego(network, seed=0):
    """The graph in which member 0 has this ego network, numbered and listed at random."""
    rng = np.random.default_rng(seed)
    number = dict(zip(network, (1 + rng.permutation(len(network))).tolist(), strict=True))
    edges = [(number[a], number[b]) for a, b in network.edges] + [(0, n) for n in number.values()]
    return nx.Graph(rng.permutation(edges).tolist())


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(size=st.integers(1, 22), density=st.floats(0, 1), seed=st.integers(0, 2**30))
def test_random_graphs_equal_networkx(size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    found = measure(graph)
    assert_like_networkx(graph, found)
    capital = pd.Series(nx.effective_size(graph, [n for n in graph if graph[n]]), dtype=float)
    assert found.social_capital.to_numpy() == pytest.approx(
        capital.reindex(found.index, fill_value=0)
    )


@pytest.mark.parametrize("size", [63, 64, 65, 129, 600, 1024, 1025, 2500])
def test_large_egos_with_many_components_equal_networkx(size):
    graph = with_ego(nx.random_geometric_graph(size, (2.2 / size) ** 0.5, seed=size))
    found = measure(graph, egos=[0])
    assert_like_networkx(graph, found)
    assert found.brace2_components[0] > 0


@pytest.mark.parametrize("length", [300, 3000])
def test_a_brace_that_unravels_one_edge_at_a_time(length):
    """Every edge of a tube of triangles lies in two, but for those at its open ends."""
    tube = nx.Graph((i, i + step) for i in range(length) for step in (1, 6, 7))
    graph = with_ego(nx.disjoint_union(tube, nx.complete_graph(4)))
    found = measure(graph, egos=[0])
    assert (found.brace1_components[0], found.brace2_components[0]) == (2, 1)


def test_two_triangles_a_bridge_an_edge_and_a_lone_node():
    network = nx.Graph([(1, 2), (2, 3), (1, 3), (4, 5), (5, 6), (4, 6), (3, 4), (7, 8)])
    network.add_node(9)
    found = measure(with_ego(network), (1, 2), [0])
    assert found.filter(like="components").loc[0].tolist() == [3, 2, 1, 2, 0]


def test_a_star_of_100_000():
    found = measure(nx.star_graph(100_000), (1, 2))
    assert found.loc[0].tolist() == [100_000, 0, 100_000, 0, 0, 0, 0, 100_000]
    assert (found.loc[1:] == [1, 0, 1, 0, 0, 0, 0, 1]).all(axis=None)


def test_a_large_clique():
    found = Graph(1500, *np.triu_indices(1500, 1)).measure(np.arange(0, 1500, 100))
    assert (pd.DataFrame(found) == [1499, 1499 * 1498 // 2, 1, 1, 1, 1, 1, 1]).all(axis=None)


@pytest.mark.parametrize(
    ("name", "edges", "triangles"),
    [("ego_facebook", 88_234, 1_612_010), ("ca_hepph", 118_489, 3_358_499)],
)
def test_public_graphs(reference_data, name, edges, triangles):
    pairs = pd.read_parquet(reference_data / name / "edges.parquet").iloc[:, :2].to_numpy()
    graph = nx.convert_node_labels_to_integers(nx.Graph(pairs.tolist()))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    found = measure(graph)
    assert (found.degree.sum(), found.neighbor_edges.sum()) == (2 * edges, 3 * triangles)
    assert_like_networkx(graph, found[found.degree < 130].sample(60, random_state=1))
