"""The spillover model against statsmodels and scipy, and against planted truth."""

from datetime import datetime

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from interference import trials
from pytest import approx
from scipy import stats
from statsmodels.sandbox.regression.gmm import IV2SLS

from netwake.interference import permutations
from netwake.interference.network import as_of
from netwake.interference.readout import SpilloverSettings


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture(scope="module")
def graph():
    return trials.Graph(nx.powerlaw_cluster_graph(1_500, 3, 0.6, seed=1).edges)


def edge_table(edges):
    first, second = np.array(list(edges), dtype=np.int64).reshape(-1, 2).T
    return pa.table({"member_id": first, "other_member_id": second})


def read(edges, variant, values, members=None, **options):
    members = np.arange(len(variant)) if members is None else members
    assignments = pa.table({"member_id": members, "variant": variant})
    return trials.read(assignments, edge_table(edges), {"y": values}, **options)


def edges_of(graph):
    return np.column_stack([graph.first, graph.second])


@pytest.fixture
def partly_enrolled(graph, rng):
    """Three arms and outsiders; a tenth are not measured, but count for their connections."""
    variant = rng.choice(["control", "a", "b", "out"], graph.size)
    frame = pd.DataFrame({"variant": variant, "degree": graph.degree})
    for name, members in {"a": ["a"], "pool": ["a", "control"], "out": ["out"]}.items():
        frame[name] = np.isin(variant, members) * 1.0
        frame[f"{name}_share"] = graph.mean_around(frame[name].to_numpy())
    frame["y"] = graph.smooth(rng) + frame.a + 2 * frame.a_share
    frame.loc[rng.random(graph.size) < 0.1, "y"] = np.nan
    return frame[frame.variant != "out"]


@pytest.mark.parametrize("weighting", ["equal", "precision"])
def test_effects_equal_statsmodels(graph, partly_enrolled, weighting):
    frame = partly_enrolled
    found = read(
        edges_of(graph),
        frame.variant.tolist(),
        frame.y.to_numpy(),
        frame.index,
        weighting=weighting,
    ).loc["a", "y"]
    p = frame.a.sum() / frame.pool.sum()
    frame = frame.dropna()
    model = smf.ols("y ~ a + a_share + pool + pool_share + out_share + np.log(degree)", frame)
    if weighting == "equal":
        instruments = model.exog.copy()
        instruments[:, 2] = frame.degree * (frame.a_share - p * frame.pool_share)
        model = IV2SLS(model.endog, model.exog, instruments)
    direct, spillover = np.asarray(model.fit().params)[1:3]
    assert found.effect.tolist() == approx([direct, spillover, direct + spillover])
    assert set(found.members) == {len(frame)}


def test_the_direct_test_is_welchs_when_the_graph_says_nothing(graph, rng):
    is_treated = rng.random(graph.size) < 0.2
    values = rng.normal(0.2 * is_treated, 1 + 2 * is_treated)
    direct = graph.regression(is_treated, rng, draws=5_000).effects(values)["direct"]
    welch = stats.ttest_ind(values[is_treated], values[~is_treated], equal_var=False)
    assert direct.se == approx(np.diff(welch.confidence_interval())[0] / 2 / 1.968, rel=0.01)
    assert trials.p_value(direct) == approx(welch.pvalue, abs=0.06)


@pytest.mark.parametrize("size", [40, 2_000, 4_321])
def test_permutation_p_values_equal_scipys(rng, size):
    is_treated = np.arange(size) < 0.3 * size
    values = rng.exponential(size=size) + is_treated * 2 / size**0.5
    values -= values.mean()
    sums = permutations.Permutations(np.arange(size), is_treated, 2_000, rng).treated_sums(values)
    outside = stats.permutation_test(
        (values[is_treated], values[~is_treated]),
        lambda treated, _, axis: np.abs(treated.sum(axis)),
        n_resamples=2_000,
        alternative="greater",
        rng=rng,
    )
    assert sums[0] == approx(values[is_treated].sum())
    assert permutations.p_value(sums, sums[0]) == approx(outside.pvalue, abs=0.05)


def test_every_draw_is_a_rearrangement_of_the_real_labels(rng):
    is_treated, pool = rng.random(300) < 0.3, np.arange(250)
    draws = permutations.Permutations(pool, is_treated, 100, rng)
    labels = np.column_stack([draws.treated_sums(member) for member in np.eye(300)]).round(9)
    assert set(labels.ravel()) == {0, 1}
    assert labels[0].tolist() == (is_treated & (np.arange(300) < 250)).tolist()
    assert set(labels.sum(axis=1)) == {is_treated[pool].sum()}
    assert len(np.unique(labels, axis=0)) == 100


def test_the_adjustment_is_sidaks_for_independent_tests_and_nothing_for_copies(rng):
    family = rng.normal(size=(5, 20_000))
    family[:, 0] = [0, 0, 2.5, 0, 0]
    alone = 2 * stats.norm.sf(2.5)
    adjusted = permutations.step_down_p_values(list(family))
    assert adjusted == approx([1, 1, 1 - (1 - alone) ** 5, 1, 1], abs=0.005)
    assert permutations.step_down_p_values([family[2]] * 5) == approx([alone] * 5, abs=0.003)


@pytest.mark.parametrize("name", ["ego_facebook", "twitch_engb"])
@pytest.mark.parametrize(("share", "limit"), [(0.5, 0.07), (0.1, 0.09)])
def test_false_positives_on_real_graphs(reference_data, rng, name, share, limit):
    graph = trials.Graph.read(reference_data, name)
    rates = trials.spillover_false_positives(graph, share, 200, rng, draws=200)
    assert 0.025 < np.mean(list(rates.values())) <= limit


def test_pairs_who_respond_alike_to_their_own_treatment_are_no_spillover(rng):
    pairs = trials.Graph(np.arange(1_000).reshape(-1, 2))
    rates = trials.spillover_false_positives(pairs, 0.3, 600, rng, ["new_feature"], draws=100)
    assert rates["new_feature"] <= 0.07


@pytest.mark.parametrize("enrolled", [1, 0.3])
def test_planted_spillover_is_recovered(graph, rng, enrolled):
    found = trials.recovery(graph, 0.5, enrolled, 300, rng, draws=200)
    assert found["spillover"] == approx(3, rel=0.05)
    assert min(found[f"{name}_covered"] for name in ("direct", "spillover", "total")) > 0.92


def test_spillover_that_grows_with_degree_is_averaged_over_members(graph, rng):
    def mean_estimate(**options):
        draws = rng.random((200, graph.size)) < 0.5
        fits = (
            graph.regression(z, rng, draws=100, **options).effects(graph.matrix @ z) for z in draws
        )
        return np.mean([fit["spillover"].estimate for fit in fits])

    assert mean_estimate() == approx(graph.degree.mean(), rel=0.05)
    assert mean_estimate(weighs_equally=False) < 0.8 * graph.degree.mean()


def test_results_depend_on_the_seed_but_not_on_row_order_or_units(graph, rng):
    variant, values = rng.choice(["control", "t"], graph.size), graph.smooth(rng)
    first, order = read(edges_of(graph), variant, values), rng.permutation(graph.size)
    edges = rng.permutation(edges_of(graph))[:, ::-1]
    pd.testing.assert_frame_equal(first, read(edges, variant[order], values[order], order))
    for scale in (1e-200, 1e80):
        scaled = read(edges, variant, values * scale)
        assert (scaled.effect / scale).tolist() == approx(first.effect.tolist())
        assert scaled.p_value.equals(first.p_value)
    assert not read(edges, variant, values, seed=2).p_value.equals(first.p_value)


@pytest.mark.parametrize(
    ("edges", "statuses"),
    [
        ([], ["no_graph"] * 3),
        ([(100, 101)], ["no_connections"] * 3),
        ([(i, 100 + i) for i in range(60)], ["ok", "no_share_variation", "no_share_variation"]),
        (nx.complete_graph(60).edges, ["ok", "no_share_variation", "no_share_variation"]),
        ([(i % 4, i) for i in range(4, 60)], ["ok", "few_sources", "few_sources"]),
        ([(0, 1), (1, 2)], ["too_few_members"] * 3),
    ],
)
def test_a_graph_that_cannot_tell_says_why(rng, edges, statuses):
    variant = np.r_[["control", "t"] * 2, rng.choice(["control", "t"], 56)]
    assert read(edges, variant, rng.normal(size=60)).status.tolist() == statuses


def test_a_bare_date_on_the_starts_day_counts_as_after_it():
    times = [datetime(2026, 2, 2, hour) for hour in (0, 5, 9, 15)]
    spells = {"connected_at": times + [None] * 4, "disconnected_at": [None] * 4 + times}
    edges = as_of(pa.table({"edge": range(8)} | spells), times[2])
    assert edges["edge"].to_pylist() == [1, 4, 6, 7]


def test_a_metric_that_the_arm_alone_decides_has_no_test(graph, rng):
    is_treated = rng.random(graph.size) < 0.5
    found = read(edges_of(graph), np.where(is_treated, "t", "control"), 3 + 2.0 * is_treated)
    assert set(found.status) == {"no_variance"}
    assert found.effect.tolist() == approx([2, 0, 2])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 40), st.floats(0, 1), st.floats(0, 1), st.integers(0, 2**32))
def test_any_small_experiment_gives_a_test_or_a_status(size, density, share, seed):
    rng = np.random.default_rng(seed)
    variant = np.where(rng.random(size) < share, "t", "control")
    variant[0] = "t"
    values = rng.choice([0, 1, 7, np.nan], size, p=rng.dirichlet([1] * 4))
    with np.errstate(all="raise", under="ignore"):
        edges = nx.gnp_random_graph(size + 3, density**2, seed).edges
        found = read(edges, variant, values, permutations=100)
    assert len(found) == 3 and "too_large" not in set(found.status)
    assert found.p_value.notna().equals(found.status.isin(["ok", "few_sources"]))
    tested = found.dropna(subset="p_value")
    assert tested.p_value.between(0.01, tested.adjusted_p_value).all()
    excludes_zero = tested.effect_ci_lower * tested.effect_ci_upper > 1e-9 * tested.effect**2
    assert excludes_zero.equals(tested.p_value < 0.05)


@pytest.mark.parametrize(
    "setting", [{"permutations": 10**7}, {"permutations": "many"}, {"weighting": "degree"}]
)
def test_a_wrong_setting_is_refused_by_name(setting):
    with pytest.raises(ValueError, match=f"netwake_spillover_{next(iter(setting))}"):
        SpilloverSettings(**setting)
