"""The dbt models: the demo against its truth, and graphs made from calls and from connections."""

import numpy as np
import pandas as pd
import pytest
from adoption import worlds
from sklearn.metrics import roc_auc_score

from netwake.adoption.homophily import assess_homophily
from netwake.adoption.population import gather
from netwake.simulate import Scenario, simulate
from netwake.simulate.adoption import CLOSE_TIE, shared_taste

SELECT = "+tag:adoption"
ODD = 'it\'s {{ 100% }} \\ "new"'


def test_the_demo_finds_what_was_planted(demo):
    truth = pd.read_parquet(demo.data_dir / "_truth/adoption_parameters.parquet")
    parameters = demo.table("netwake__adoption_parameters")
    assert set(parameters.status) == {"ok"}
    found = parameters.query("model == 'gmrf_normalized'").merge(truth, how="left").fillna(0)
    assert set(truth.parameter) < set(found.parameter)
    assert (abs(found["mean"] - found.value) < 3.5 * found.sd).all(), found
    assert demo.table("netwake__adoption_homophily").p_value.item() == 0.001

    auc = demo.table("netwake__adoption_evaluations").set_index("model").auc
    assert set(auc.index) == {*worlds.GMRFS, *worlds.BENCHMARKS}
    assert auc["gmrf_normalized"] > auc["bm3"] > auc["bm2"] > auc["bm1"] > auc["naive"] == 0.5
    tested = demo.table("netwake__adoption_predictions").query("split == 'test'")
    for model, rows in tested.groupby("model"):
        assert roc_auc_score(rows.is_adopter, rows.probability) == pytest.approx(auc[model])

    targets = demo.table("netwake__adoption_targets").sort_values("rank")
    assert list(targets["rank"]) == list(range(1, len(targets) + 1))
    assert targets.probability.is_monotonic_decreasing


@pytest.mark.parametrize("scale", [0, 1])
def test_the_simulators_network_effect_can_be_switched_off(scale):
    inputs = simulate(4000, seed=1, scenario=Scenario.null(adoption=scale)).inputs
    ties = inputs["connections"].to_pandas().query(f"weight >= {CLOSE_TIE}")
    edges = [ties[name].to_numpy() for name in ("member_id", "other_member_id", "weight")]
    labels = np.isin(np.arange(4000), inputs["adoptions"]["member_id"])
    test = assess_homophily(gather(*worlds.tables(4000, edges), seed=1), labels, seed=1)
    assert (test["p_value"] < 0.01) == bool(scale)


def test_the_simulators_taste_has_the_models_covariance():
    edges = np.array([0, 0, 1]), np.array([1, 2, 3]), np.array([1.0, 30, 4])
    # 5,000 copies of five members, one of them lone.
    offsets = np.arange(0, 25_000, 5)[:, None]
    copies = (edges[0] + offsets).ravel(), (edges[1] + offsets).ravel(), np.tile(edges[2], 5000)
    taste = shared_taste(25_000, *copies, 0.7, np.random.default_rng(0)).reshape(-1, 5)
    closeness = np.zeros((5, 5))
    closeness[edges[0], edges[1]] = closeness[edges[1], edges[0]] = np.log1p(edges[2])
    root = np.sqrt(closeness.sum(axis=1).clip(1e-9))
    expected = np.eye(5) - 0.7 * closeness / np.outer(root, root)
    assert np.linalg.inv(np.cov(taste.T)) == pytest.approx(expected, abs=0.06)


@pytest.fixture(scope="module")
def calls(dbt):
    """A path of 60 members. Even links have three calls, two of them one way; odd links one."""
    links = [(i, i + 1) for i in range(59)]
    rows = links + [(b, a) for a, b in links[::2]] * 2 + [(5, 5)]
    adopted = [(i, ODD) for i in range(25)] + [(i, "all") for i in range(61)] + [(1, "unlisted")]
    inputs = {
        "interactions": pd.DataFrame(rows, columns=["member_id", "other_member_id"]),
        "members": pd.DataFrame(
            {"member_id": range(61), "age": [None, *range(60)], "ignored": np.arange(61) % 3}
        ),
        "adoptions": pd.DataFrame(adopted, columns=["member_id", "product"]),
    }
    settings = {
        "netwake_id_type": "bigint",
        "netwake_adoption_models": ["GMRF_A2", "bm3"],
        "netwake_adoption_attributes": ["Age"],
        "netwake_adoption_products": ["all", ODD, "mistyped"],
        "netwake_adoption_thresholds": [1, 3, 4],
        "netwake_adoption_training_shares": 0.5,
        "netwake_adoption_top_k": 3,
        "netwake_adoption_target_ess": 100_000,
        "netwake_adoption_max_iterations": 150,
    }
    return dbt.build(inputs, select=SELECT, vars=settings)


def test_calls_are_summed_both_ways_and_cut_at_each_threshold(calls):
    tests = calls.table("netwake__adoption_homophily").set_index("product")
    assert list(tests.loc[ODD].edges) == [59, 30, 0]
    assert list(tests.loc[ODD].status) == ["ok", "ok", "no_edges"]
    assert list(tests.loc["all"].status) == ["one_class", "one_class", "no_edges"]
    assert set(tests.members) == {61}


def test_only_listed_products_are_fitted(calls):
    statuses = calls.table("netwake__adoption_targets").groupby("product").status.agg(set)
    assert statuses.to_dict() == {ODD: {"not_converged"}, "mistyped": {"one_class"}}


def test_a_sweep_varies_one_setting_at_a_time(calls):
    rows = calls.table("netwake__adoption_evaluations").query("product == @ODD and model == 'bm3'")
    runs = rows[["threshold", "training_share", "is_main"]].to_numpy().tolist()
    assert runs == [[1, 0.5, False], [1, 0.8, True], [3, 0.8, False], [4, 0.8, False]]
    assert set(rows.top_k) == {3}
    assert len(calls.table("netwake__adoption_predictions")) == 3 * 2 * 61
    parameters = calls.table("netwake__adoption_parameters").query("product == @ODD")
    names = parameters.groupby("threshold").parameter.agg(set)
    assert {"r0", "r1"} < names[1] and "r" in names[3]
    assert names[4] == {"intercept", "slope:age", "missing:age"}


def test_a_spent_budget_warns_and_marks_every_table(calls):
    assert calls.statuses["netwake_adoption_fits_converged"] == "warn"
    for name in ("parameters", "predictions", "evaluations", "targets"):
        rows = calls.table(f"netwake__adoption_{name}").query("product == @ODD")
        rows = rows.query("model == 'gmrf_a2'") if "model" in rows else rows
        assert set(rows.status) == {"not_converged"}
    assert set(rows.member_id) == set(range(25, 61))


def test_current_connections_come_before_calls(dbt):
    inputs = {
        "connections": "member_id,other_member_id,weight,disconnected_at\n"
        "a,b,2,\nb,a,2,\nb,c,0.5,\nc,d,7,2024-01-01\n",
        "interactions": "member_id,other_member_id\na,d\n",
        "adoptions": "member_id,product\na,p\n",
    }
    run = dbt.build(inputs, select=SELECT)
    assert run.table("int_netwake__adoption_edges").to_numpy().tolist() == [["a", "b", 2]]
    models = set(run.table("netwake__adoption_evaluations").model)
    assert models == {"gmrf_normalized", "bm3", "bm3_smoothed", "naive"}


@pytest.fixture(scope="module")
def past(dbt):
    """A run for March. `late` and `guest` join in April, and `twice` has a row from before."""
    inputs = {
        "members": "member_id,joined_at\na,2025-01-01\nb,\nedge,2026-03-31\nlate,2026-04-02\n"
        "guest,2026-04-02\ntwice,2026-04-02\ntwice,2025-01-01\n",
        "connections": "member_id,other_member_id\na,b\na,late\nlate,b\n",
        "interactions": "member_id,other_member_id,occurred_at\na,b,\na,late,\n"
        "a,guest,2026-03-01\na,edge,2026-02-28\n",
        "posts": "post_id,thread_id,author_id,post_type,posted_at\n1,1,b,query,2025-01-01\n"
        "2,1,edge,response,2025-01-02\n3,1,twice,response,2026-03-02\n",
        "adoptions": "member_id,product\nb,p\nedge,p\nlate,p\nlate,p\ntwice,p\nunlisted,p\n",
        "outcomes": "member_id,y\na,1\nlate,1\n",
        "assignments": "experiment_id,member_id,variant\ne,a,control\ne,late,control\n",
        "recommendations": "set_id,member_id,candidate_id,is_invited\n1,a,late,true\n",
        "candidates": "member_id,candidate_id,p_connect\na,late,0.5\n",
    }
    settings = {
        "netwake_start_date": "2026-03-01",
        "netwake_as_of": "2026-03-31",
        "netwake_adoption_graph": "interactions",
    }
    select = "+int_netwake__adoption_edges +int_netwake__members"
    return dbt.run(inputs, select=select, vars=settings)


def test_undated_rows_do_not_bring_back_those_who_join_later(past):
    members = past.table("int_netwake__members").member_id
    assert members.tolist() == ["a", "b", "edge", "guest", "twice", "unlisted"]
    adopters = past.table("stg_netwake__adoptions").member_id
    assert adopters.tolist() == ["b", "edge", "twice", "unlisted"]


def test_calls_and_responses_alike_count_from_the_start_date(past):
    edges = past.table("int_netwake__adoption_edges").to_numpy().tolist()
    assert edges == [["a", "b", 1], ["a", "guest", 1], ["b", "twice", 1]]


def test_an_unknown_model_is_refused(dbt):
    run = dbt.invoke("parse", vars={"netwake_adoption_models": ["bm6"]}, check=False)
    assert not run.is_ok
    assert "netwake_adoption_models is '['bm6']'. Choose from gmrf_normalized" in run.output


def test_a_graph_past_the_limit_is_refused(dbt, small_world):
    settings = {"netwake_adoption_max_edges": 10}
    run = dbt.run(small_world, select="+int_netwake__adoption_edges", vars=settings, check=False)
    assert "The adoption graph has over 10 ties" in run.output


def test_too_many_products_are_refused(dbt):
    inputs = {"adoptions": pd.DataFrame({"member_id": 1, "product": range(201)})}
    run = dbt.run(inputs, select="+int_netwake__adoption_products", check=False)
    assert "There are over 200 products to fit" in run.output
