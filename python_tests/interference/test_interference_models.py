"""The interference models through dbt: awkward experiments, no graph, public data and the demo."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pytest import approx

SELECT = "+tag:interference"
START, SIZE, GROUP = pd.Timestamp("2026-01-10"), 600, 20
ODD_NAME = 'it\'s "new"; -- \\'
PLANS = {
    ODD_NAME: {"variants": {"control": 2, ODD_NAME: 1}},
    "both": {"design": "Two_Part"},
    "sliver": {"variants": {"control": 29, "new": 1}},
}


@pytest.fixture(scope="module")
def inputs():
    """Thirty communities and ten lone members. `y` is exactly own arm + 2 · treated share."""
    rng = np.random.default_rng(1)
    graph = nx.planted_partition_graph(SIZE // GROUP, GROUP, 0.5, 0.002, seed=1)
    edges = pd.DataFrame(list(graph.edges), columns=["member_id", "other_member_id"])
    day = pd.Timedelta(days=1)
    # Made at the start, ended before it, and ended at it: only the last is in its graph.
    edges.loc[0::50, "connected_at"] = START
    edges.loc[1::50, "disconnected_at"] = START - day
    edges.loc[2::50, "disconnected_at"] = START
    graph.remove_edges_from(edges[edges.index % 50 < 2].iloc[:, :2].to_numpy())
    graph.add_nodes_from(range(SIZE, SIZE + 10))

    member = np.arange(SIZE + 10)
    coin, group = rng.random(len(member)) < 0.5, member // GROUP
    share = np.array([coin[list(graph[m])].mean() if graph[m] else 0 for m in member])
    is_whole = group < 20
    designs = {
        "exact": (coin, None),
        "morning": (coin, None),
        "undated": (coin, None),
        "whole": (group % 2, group),
        "one_cluster_an_arm": (
            np.where(is_whole, group < 10, coin),
            np.where(is_whole, group // 10, -1),
        ),
        "split": (coin, np.where(is_whole, group, -1)),
        "two_part": (np.where(is_whole, group % 2, coin), np.where(is_whole, group, -1)),
    }
    assignments = pd.concat(
        pd.DataFrame(
            {
                "experiment_id": name,
                "member_id": member,
                "variant": np.where(arm, "new", "control"),
                "cluster_id": pd.Series(cluster, member, dtype="Int64").replace(-1, pd.NA),
            }
        )
        for name, (arm, cluster) in designs.items()
    )
    nameless = pd.DataFrame(
        {"experiment_id": "nameless", "member_id": [0, 1], "variant": ["a", "b"]}
    )
    outcomes = {
        "member_id": member,
        "y": coin + 2 * share,
        "local": rng.normal(size=31)[group] + rng.normal(size=len(member)),
        "small": 100 * coin + 2 * share,
        "views": np.full(len(member), 4),
    }
    dated = [name for name in designs if name != "undated"]
    starts = [START + pd.Timedelta(hours=9 * (name == "morning")) for name in dated]
    return {
        "connections": edges,
        "assignments": pd.concat([assignments, nameless]),
        "experiments": pd.DataFrame({"experiment_id": dated, "started_at": starts}),
        "outcomes": pd.DataFrame(outcomes),
        "metrics": "metric,event_name,denominator_event_name\nrate,y,views\ntypo,nothing,\n",
    }


@pytest.fixture(scope="module")
def run(dbt, inputs):
    settings = {"netwake_planned_experiments": PLANS, "netwake_max_cluster_size": GROUP}
    return dbt.build(inputs, select=SELECT, vars=settings)


def effects_of(run):
    keys = ["experiment_id", "metric", "effect_type"]
    return run.table("netwake__spillover_effects").set_index(keys).sort_index()


def test_the_graph_is_that_of_the_start_and_lone_members_are_counted(run):
    effects = effects_of(run).loc["exact"]
    assert effects.effect["y"].tolist() == approx([1, 2, 3])
    assert effects.effect["rate"].tolist() == approx([0.25, 0.5, 0.75])
    row = effects.loc["y", "spillover"]
    assert (row.members, row.members_without_connections, row.status) == (SIZE, 10, "ok")
    assert set(effects.status["typo"]) == {"unknown_name"}


def test_connections_with_dates_only_are_cut_at_the_starts_midnight(run):
    assert effects_of(run).loc["morning"].effect["y"].tolist() == approx([1, 2, 3])


def test_each_awkward_experiment_has_a_status_that_names_the_cause(run):
    assert effects_of(run).status[:, "local", "spillover"].groupby(level=0).first().to_dict() == {
        "exact": "ok",
        "morning": "ok",
        "undated": "start_unknown",
        "nameless": "control_unknown",
    } | dict.fromkeys(["whole", "one_cluster_an_arm", "split", "two_part"], "randomized_by_cluster")
    tests = run.table("netwake__interference_tests").query("metric == 'local'")
    assert dict(zip(tests.experiment_id, tests.status, strict=True)) == {
        "one_cluster_an_arm": "too_few_clusters",
        "split": "split_cluster",
        "two_part": "ok",
    }


def test_health_counts_only_spillover_that_matters(run):
    health = run.table("netwake__interference_health").set_index("experiment_id")
    exact = health.loc["exact"]
    assert (exact.status, exact.misleading_results) == ("misleading", 2)
    assert (exact.metric, exact.direct_effect, exact.missed_effect) == (
        "rate",
        approx(0.25),
        approx(0.5),
    )
    assert health.loc["whole", ["design", "status"]].tolist() == [
        "cluster",
        "randomized_by_cluster",
    ]
    assert health.loc["split", ["design", "status"]].tolist() == ["two_part", "split_cluster"]
    assert health.status["one_cluster_an_arm"] == "too_few_clusters"


def test_the_summary_and_the_cost_in_power_equal_pandas(run, inputs):
    clusters = run.table("netwake__graph_clusters").astype({"member_id": int})
    cluster = clusters.set_index("member_id").cluster_id.sort_index()
    edges = inputs["connections"][inputs["connections"].disconnected_at.isna()]
    inside = edges.member_id.map(cluster) == edges.other_member_id.map(cluster)
    summary = run.table("netwake__cluster_summary").iloc[0]
    assert (summary.edges, summary.inside_edge_share) == (len(edges), approx(inside.mean()))
    assert (summary.clusters, summary.largest_cluster, summary.status) == (40, GROUP, "ok")

    values = inputs["outcomes"].local
    totals = (values - values.mean()).groupby(cluster).sum()
    power = run.table("netwake__cluster_power").set_index("metric")
    assert power.design_effect["local"] == approx(totals.var() * 40 / len(values) / values.var())
    assert power.detectable_effect_by_member["local"] == approx(2.8 * 2 * values.sem())
    assert power.status["views"] == "no_variance"


def test_the_cost_in_power_is_of_the_last_days_that_each_log_covers(dbt, inputs):
    """Every other member visits daily for 20 days. Events begin later, and run for 10."""

    def daily(days, time):
        rows = [(m, START + pd.Timedelta(days=d)) for d in days for m in range(0, SIZE, 2)]
        return pd.DataFrame(rows, columns=["member_id", time])

    given = {
        "connections": inputs["connections"],
        "sessions": daily(range(20), "started_at").reset_index(names="session_id"),
        "events": daily(range(18, 28), "occurred_at").assign(event_name="like"),
    }
    power = dbt.run(given, select="+netwake__cluster_power").table("netwake__cluster_power")
    found = power.set_index("metric").loc[["sessions", "like"], ["mean", "status"]]
    assert found.to_numpy().tolist() == [[approx(7), "ok"], [approx(5), "partial_logs"]]


def test_designs_follow_their_plans(run):
    designs = run.table("netwake__cluster_designs").set_index(["experiment_id", "variant"])
    odd = designs.loc[ODD_NAME, ODD_NAME]
    assert (odd.expected_share, odd.members) == (approx(1 / 3), approx(203, abs=1))
    assert designs.members_in_clusters["both"].sum() == 305
    assert designs.members["both"].tolist() == approx([305, 305], abs=12)
    assert designs.status["sliver", "new"] == "too_few_clusters"


def test_a_design_is_an_assignments_input_and_no_graph_is_a_status(dbt, run, inputs):
    given = {
        "assignments": run.table("netwake__cluster_assignments").query("experiment_id == 'both'")
    }
    given["assignments"] = pd.concat(
        [
            given["assignments"],
            inputs["assignments"].query("experiment_id == 'exact'").iloc[:, :3].astype(str),
        ]
    )
    settings = {"netwake_planned_experiments": PLANS}
    later = dbt.build(given | {"outcomes": inputs["outcomes"]}, select=SELECT, vars=settings)
    health = later.table("netwake__interference_health").set_index("experiment_id")
    assert health.loc["both", ["design", "health_status"]].tolist() == ["two_part", "ok"]
    assert later.table("netwake__interference_tests").p_value.notna().sum() == 3
    assert health.status["exact"] == "no_graph"
    for name in ("netwake__cluster_summary", "netwake__cluster_designs"):
        assert set(later.table(name).status) == {"no_graph"}


def test_a_wrong_plan_is_refused_by_name(dbt):
    settings = {"netwake_planned_experiments": {"next": {"variants": {"a": 1, "b": 0}}}}
    failed = dbt.invoke("parse", vars=settings, check=False)
    assert not failed.is_ok and "'next' gives 'b' the share '0'" in failed.output


def test_the_interval_covers_cai_de_janvry_and_sadoulets_spillover(dbt, reference_data):
    """As in the paper, a named friend is treated if they sat the early, intensive session."""
    households = pd.read_parquet(reference_data / "cai_insurance/nodes.parquet")
    named = pd.read_parquet(reference_data / "cai_insurance/edges.parquet")
    # 99 stands for any friend who could not be identified.
    named = named[named.network_id.notna() & (named.network_id != 99)]
    people = pd.concat([households, named.assign(id=named.network_id)])
    is_treated = ((people.delay == 0) & (people.intensive == 1)).fillna(False)
    variant = is_treated.groupby(people.id).max().map({True: "early", False: "control"})
    everyone = pd.DataFrame(
        {"experiment_id": "cai", "member_id": variant.index, "variant": variant}
    )
    surveyed = everyone[everyone.member_id.isin(households.id)].assign(experiment_id="surveyed")
    measured = households[(households.delay == 1) & (households.info_none == 1)]
    inputs = {
        "connections": pd.DataFrame({"member_id": named.id, "other_member_id": named.network_id}),
        "assignments": pd.concat([everyone, surveyed]),
        "outcomes": pd.DataFrame({"member_id": measured.id, "bought": measured.takeup_survey}),
    }
    run = dbt.run(inputs, select=SELECT, vars={"netwake_id_type": "bigint"})
    effects = effects_of(run).loc["cai", "bought"]
    assert (
        0 < effects.effect_ci_lower["spillover"] < 0.2911852 < effects.effect_ci_upper["spillover"]
    )
    assert effects.status.tolist() == ["empty_arm", "ok", "empty_arm"]
    # The finding rests on treated friends who are not among the surveyed households.
    assert abs(effects_of(run).effect["surveyed", "bought", "spillover"]) < 0.05


def test_the_demo_finds_what_was_planted(demo):
    truth = pd.read_parquet(demo.data_dir / "_truth/experiment_effects.parquet")
    found = demo.table("netwake__spillover_effects").merge(
        truth.query("experiment_id in ('share_button', 'share_prompt')"),
        on=["experiment_id", "variant", "metric", "effect_type"],
        suffixes=("", "_true"),
    )
    assert (
        len(found) == 6 and ((found.effect - found.effect_true).abs() < 3 * found.effect_se).all()
    )
    health = demo.table("netwake__interference_health").set_index("experiment_id")
    assert health.status[["aa", "share_button"]].tolist() == ["ok", "ok"]
    assert health.status["composer"] in ("misleading", "downstream_effect")
    flagged = health.loc[["share_prompt", "follow_suggestions"]]
    assert flagged.metric.tolist() == ["shares", "follows"] and set(flagged.status) == {
        "misleading"
    }
