"""Clusters, designs and the two-part test."""

from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from interference import trials
from pytest import approx

from netwake.interference.clusters import check_max_size, default_max_size, find_clusters
from netwake.interference.design import balanced, draw
from netwake.interference.two_part import two_part_row


def clusters_of(graph, max_size, seed=1):
    first, second = np.array(graph.edges, dtype=np.int64).reshape(-1, 2).T
    return find_clusters(len(graph), first, second, max_size, seed)


def test_planted_communities_are_found():
    graph = nx.planted_partition_graph(20, 30, 0.5, 0.005, seed=1)
    assert clusters_of(graph, 50).tolist() == np.repeat(range(20), 30).tolist()


def test_modularity_is_as_high_as_louvains():
    graph = nx.powerlaw_cluster_graph(1_000, 3, 0.6, seed=1)
    ours = nx.utils.groups(dict(enumerate(clusters_of(graph, 1_000)))).values()
    theirs = nx.community.louvain_communities(graph, seed=1)
    assert nx.community.modularity(graph, ours) > nx.community.modularity(graph, theirs) - 0.01


def test_a_clique_is_cut_into_full_clusters():
    assert np.bincount(clusters_of(nx.complete_graph(60), 20)).tolist() == [20] * 3


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 60), st.floats(0, 1), st.integers(1, 30), st.booleans(), st.integers(0, 999))
def test_no_cluster_is_over_the_bound(size, density, max_size, has_hub, seed):
    graph = nx.gnp_random_graph(size, density**3, seed)
    if has_hub:
        nx.add_star(graph, range(size))
    cluster = clusters_of(graph, max_size, seed)
    sizes = np.bincount(cluster)
    assert len(cluster) == size and 1 <= sizes.min() <= sizes.max() <= max_size
    assert all(sizes[cluster[lone]] == 1 for lone in nx.isolates(graph))


def test_clusters_are_the_same_in_any_row_order_and_beside_other_threads():
    import networkit

    edges = np.array(nx.powerlaw_cluster_graph(2_000, 3, 0.3, seed=1).edges)
    threads, rng = networkit.getMaxNumberOfThreads(), np.random.default_rng(1)
    alone = [find_clusters(2_000, *edges.T, 40, seed) for seed in (0, 1)]
    shuffled = [rng.permuted(rng.permutation(edges), axis=1) for _ in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = pool.map(lambda k: find_clusters(2_000, *shuffled[k].T, 40, k % 2), range(6))
    assert all(np.array_equal(found, alone[k % 2]) for k, found in enumerate(together))
    assert not np.array_equal(*alone)
    assert networkit.getMaxNumberOfThreads() == threads


@pytest.mark.parametrize("size", [-1, 2.5, "large"])
def test_a_wrong_bound_is_refused_by_name(size):
    with pytest.raises(ValueError, match="netwake_max_cluster_size"):
        check_max_size(size)


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.9, 0.1), (0.4, 0.3, 0.3)])
def test_every_cluster_has_the_planned_chances_and_arms_are_balanced(shares):
    rng = np.random.default_rng(1)
    sizes = rng.integers(1, 100, 203)
    arms = np.array([balanced(sizes, np.array(shares), rng) for _ in range(2_000)])
    for arm, share in enumerate(shares):
        assert (arms == arm).mean(axis=0) == approx(share, abs=0.045)
        coin_flips = np.sqrt(share * (1 - share) * np.square(sizes).sum())
        assert ((arms == arm) @ sizes - share * sizes.sum()).std() < coin_flips / 4


@pytest.mark.parametrize("name", ["ego_facebook", "twitch_engb"])
def test_cluster_tests_hold_their_level_on_real_graphs(reference_data, name):
    graph, rng = trials.Graph.read(reference_data, name), np.random.default_rng(1)
    cluster = find_clusters(
        graph.size, graph.first, graph.second, default_max_size(graph.degree), 1
    )
    rates = pd.Series(trials.cluster_false_positives(graph, cluster, 0.5, 400, rng))
    assert 0.035 <= rates["aa"].mean() <= 0.065
    assert rates["two_part"].max() <= 0.065


def test_the_two_part_test_holds_its_level_on_a_skewed_outcome_that_the_control_lacks():
    rng, cluster, found = np.random.default_rng(1), np.repeat(range(80), 25), {0: 0, 2: 0}
    for _ in range(400):
        arm, is_whole = draw(cluster, np.ones(2), True, rng)
        y = arm * rng.lognormal(size=80)[cluster]
        for spillover in found:
            values = y + spillover * arm * is_whole
            arms = trials.arms_of(arm, np.where(is_whole, cluster, -1), values)
            found[spillover] += (two_part_row(*arms, is_whole)["p_value"] < 0.05) / 400
    assert found[0] <= 0.05 and found[2] > 0.6


def test_each_part_of_a_two_part_test_equals_statsmodels():
    rng, cluster = np.random.default_rng(1), np.repeat(range(80), 25)
    arm, is_whole = draw(cluster, np.ones(2), True, rng)
    y = rng.normal(size=80)[cluster] + rng.normal(size=2_000) + arm * (1 + 2 * is_whole)
    row = two_part_row(*trials.arms_of(arm, np.where(is_whole, cluster, -1), y), is_whole)
    frame = pd.DataFrame({"y": y, "arm": arm})
    whole = smf.ols("y ~ arm", frame[is_whole]).fit(
        "pinv", "cluster", {"groups": cluster[is_whole]}
    )
    single = smf.ols("y ~ arm", frame[~is_whole]).fit(cov_type="HC2")
    assert row["effect"] == approx(whole.params.arm - single.params.arm)
    assert row["member_effect_se"] == approx(single.bse.arm)
    # statsmodels corrects for the clusters of both arms together, and netwake for each arm's.
    correction = (20 / 19) / (40 / 39 * 999 / 998)
    assert row["cluster_effect_se"] == approx(whole.bse.arm * correction**0.5)
    assert (row["clusters"], row["status"]) == (40, "ok") and row["p_value"] < 0.01
