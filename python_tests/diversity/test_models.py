"""An untidy little network through dbt, against networkx: whole, and cut into parts."""

import shutil
from itertools import combinations
from math import comb

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from diversity.reference import ego_measures

from netwake.diversity.curves import engagement
from netwake.diversity.members import bands
from netwake.diversity.settings import core_ks, engagement_degrees

SIZE, HUB, LONER, CLIQUE = 120, 10**6, 999, range(2000, 2200)
LEAVES = range(HUB + 1, HUB + 100_001)
MONDAY = pd.Timestamp("2026-01-12")
DEGREES, BAND_MEMBERS = [6, 10, 500], 15
SETTINGS = {
    "netwake_diversity_ks": [3],
    "netwake_engagement_degrees": DEGREES,
    "netwake_band_members": BAND_MEMBERS,
    "netwake_engaged_days": 2,
}
OUTPUTS = [
    "netwake__member_networks",
    "netwake__recommendation_sets",
    "netwake__invitation_rates",
    "netwake__engagement_by_diversity",
    "netwake__diversity_trends",
    "int_netwake__social_capital",
]


def day(number):
    return None if number is None else MONDAY + pd.Timedelta(days=int(number))


def draw_spells(rng):
    """Whole days, so that many a connection starts or ends just as a set is shown."""
    spells = []
    for a, b in nx.random_geometric_graph(SIZE, 0.2, seed=1).edges:
        bounds = np.sort(rng.choice(np.arange(-8, 8), 3, replace=False))
        kinds = [[(None, None)], [(bounds[0], None)], [bounds[:2], (bounds[2], None)], [bounds[:2]]]
        spells += [(a, b, *map(day, span)) for span in kinds[rng.choice(4, p=[0.4, 0.3, 0.2, 0.1])]]
    return spells


def draw_sets(rng):
    sets = []
    for set_id, size in enumerate([*rng.integers(1, 7, 300), 50, 51, 100]):
        first = rng.integers(SIZE)
        pool = sorted(nx.ego_graph(graph_at(None), first, 1)) if size < 7 else range(SIZE)
        shown_at = day(rng.integers(-8, 8)) if set_id % 20 else None
        source = ["pymk", " Contacts_Import", None][set_id % 3]
        sets += [
            (set_id, 500 + set_id % 40, candidate, rng.random() < 0.3, shown_at, source)
            for candidate in rng.permutation(pool)[:size]
        ]
    sets += [(900, 500, 1, True, day(0), "pymk"), (900, 501, 2, False, day(0), "pymk")]
    sets += [(901, 500, member, False, day(0), "star") for member in (HUB, *LEAVES)]
    sets += [(902, 500, member, True, day(0), "clique") for member in CLIQUE]
    names = ["set_id", "member_id", "candidate_id", "is_invited", "shown_at", "source"]
    return pd.DataFrame(sets, columns=names)


SPELLS = draw_spells(np.random.default_rng(1))


def graph_at(time):
    time = pd.Timestamp.max if pd.isna(time) else time
    graph = nx.empty_graph(SIZE)
    graph.add_edges_from(
        (a, b)
        for a, b, since, until in SPELLS
        if (since is None or since < time) and (until is None or until >= time)
    )
    return graph


@pytest.fixture(scope="module")
def inputs():
    rng = np.random.default_rng(2)
    untidy = [*SPELLS[:50], *((b, a, *span) for a, b, *span in SPELLS[30:90]), (2, 2, None, None)]
    plain = [*((HUB, leaf) for leaf in LEAVES), *combinations(CLIQUE, 2)]
    connections = pd.DataFrame(
        SPELLS + untidy + [(a, b, None, None) for a, b in plain],
        columns=["member_id", "other_member_id", "connected_at", "disconnected_at"],
    )
    hours = rng.integers(-2 * 2, 9 * 2, 500) * 12
    sessions = {
        "session_id": range(500),
        "member_id": rng.integers(SIZE, size=500),
        "started_at": MONDAY + pd.to_timedelta(hours, "h"),
    }
    starts = {"early": day(-3), "late": day(4), "undated": None}
    # Connections have dates only, so those of its first day may have followed its start.
    starts["morning"] = day(4) + pd.Timedelta(hours=9)
    assignments = [(e, m, "control", at) for e, at in starts.items() for m in range(0, SIZE, 2)]
    return {
        "members": pd.DataFrame({"member_id": [LONER, *range(9)], "joined_at": day(0)}),
        "connections": connections,
        "recommendations": draw_sets(rng),
        "sessions": pd.DataFrame(sessions),
        # A log that runs on must not make the sessions' last two days pass for a week.
        "events": pd.DataFrame({"member_id": [0], "event_name": "late", "occurred_at": day(16)}),
        "assignments": pd.DataFrame(
            assignments, columns=["experiment_id", "member_id", "variant", "assigned_at"]
        ),
    }


@pytest.fixture(scope="module")
def run(dbt, inputs):
    select = "+tag:diversity +int_netwake__social_capital"
    return dbt.build(inputs, select=select, vars=SETTINGS | {"netwake_id_type": "bigint"})


def test_member_networks(run):
    found = run.table("netwake__member_networks").set_index("member_id")
    counts, graph = found.drop(columns="social_capital"), graph_at(None)
    for member in graph:
        assert counts.loc[member].to_dict() == ego_measures(graph, member, (1, 2, 3))
    assert (found.loc[LONER] == 0).all()
    assert found.loc[HUB].tolist() == [100_000, 0, 100_000, *[0] * 6, 100_000]
    assert (found.loc[CLIQUE] == [199, comb(199, 2), *[1] * 8]).all(axis=None)


def test_social_capital_is_as_of_each_known_start(run):
    found = run.table("int_netwake__social_capital").set_index(["experiment_id", "member_id"])
    graphs = {"early": graph_at(day(-3)), "late": graph_at(day(4)), "morning": graph_at(day(4))}
    expected = {
        (experiment, member): nx.effective_size(graph, [member])[member]
        for experiment, graph in graphs.items()
        for member in range(0, SIZE, 2)
        if graph[member]
    }
    assert found.social_capital.to_dict() == pytest.approx(expected)


def test_sets_are_measured_on_the_graph_when_shown(run, inputs):
    found = run.table("netwake__recommendation_sets").set_index("set_id")
    for set_id, rows in inputs["recommendations"].query("set_id < 900").groupby("set_id"):
        graph, n = graph_at(rows.shown_at.min()).subgraph(rows.candidate_id), len(rows)
        components = nx.number_connected_components(graph)
        triangles = sum(nx.triangles(graph).values()) // 3
        scales = [(components - 1) / (n - 1), 1 - nx.density(graph)] if n > 1 else [np.nan]
        scales += [1 - triangles / comb(n, 3)] if n > 2 else []
        expected = {
            "set_size": n,
            "components": components,
            "triangles": triangles,
            "mean_degree": 2 * graph.size() / n,
            "aggregate": np.mean(scales),
            "invitation_rate": rows.is_invited.mean(),
            "status": "one_candidate" if n == 1 else "ok" if set_id % 20 else "time_unknown",
            "source": ["pymk", "contacts_import", "unknown"][set_id % 3],
        }
        assert found.loc[set_id, list(expected)].to_dict() == pytest.approx(expected, nan_ok=True)
    assert found.status[900] == "several_members"
    assert found.loc[901, ["set_size", "components", "triangles"]].tolist() == [100_001, 1, 0]
    assert found.loc[902, ["triangles", "aggregate"]].tolist() == [comb(200, 3), 0]


def test_invitation_rates(run):
    sets = run.table("netwake__recommendation_sets").query("set_size > 1 and set_id != 900")
    rates = run.table("netwake__invitation_rates").query("measure == 'triangles'")
    for population, rows in (("all", sets), ("any_invited", sets.query("invitations > 0"))):
        expected = rows.groupby(["source", "set_size", "triangles"]).invitation_rate
        found = rates[rates.population == population]
        assert found.sets.tolist() == expected.size().tolist()
        assert found.invitation_rate.tolist() == pytest.approx(expected.mean().tolist())
    assert rates.query("source == 'star'").status.tolist() == ["all_zero"]


def test_engagement_is_of_the_last_whole_week_on_the_graph_at_its_start(run, inputs):
    graph, sessions = graph_at(MONDAY), inputs["sessions"]
    week = sessions[sessions.started_at.between(MONDAY, day(7), "left")]
    days = week.started_at.dt.day.groupby(week.member_id).nunique()
    joined = range(9, SIZE)
    members = pd.DataFrame([ego_measures(graph, member) for member in joined], joined)
    members["engaged"] = days.reindex(joined, fill_value=0) >= 2
    members["usual"] = members.groupby("degree").engaged.transform("mean")
    points = run.table("netwake__engagement_by_diversity").query("measure == 'components'")
    assert set(points.degree) == {6, 10}
    for degree, found in points.groupby("degree"):
        for width in range(degree // 5 + 1):
            band = members[(members.degree - degree).abs() <= width]
            if len(band) >= BAND_MEMBERS:
                break
        groups = band.groupby("components")
        assert found.members.tolist() == groups.size().tolist()
        assert found.engaged_rate.tolist() == pytest.approx(groups.engaged.mean().tolist())
        relative = groups.engaged.sum() / groups.usual.sum()
        assert found.relative_engagement.tolist() == pytest.approx(relative.tolist())
        assert {*found.min_degree, *found.max_degree} == {band.degree.min(), band.degree.max()}
    assert (points.min_degree < points.max_degree).any()


def test_a_week_with_a_hole_in_its_sessions_is_passed_over(dbt):
    """Weekdays only, but for one Saturday. The fourth week ends early and the fifth begins late."""
    days = [d for d in range(36) if (d % 7 < 5 or d == 5) and not 23 <= d <= 30]
    sessions = pd.DataFrame({"session_id": days, "member_id": 1, "started_at": map(day, days)})
    found = dbt.run({"sessions": sessions}, select="+int_netwake__week_members")
    [member] = found.table("int_netwake__week_members").itertuples()
    assert (member.week_start, member.is_engaged) == (day(14), True)


def test_a_trend_without_a_test_says_why(run):
    trends = run.table("netwake__diversity_trends")
    assert (trends.p_value.notna() == (trends.status == "ok")).all()
    assert {"ok", "constant_measure", "few_members"} <= set(trends.status)
    for name in OUTPUTS:
        for column in run.table(name).select_dtypes(float):
            assert run.query(f"select * from {name} where not isfinite({column})").empty


def test_parts_row_order_and_id_type_change_nothing(dbt, run, inputs):
    shuffled = {name: table.sample(frac=1, random_state=1) for name, table in inputs.items()}
    select = "+tag:diversity +int_netwake__social_capital"
    cut = dbt.run(shuffled, select=select, vars=SETTINGS | {"netwake_graph_partitions": 23})
    for name in OUTPUTS:
        expected, found = run.table(name), cut.table(name)
        found = found.astype(expected.dtypes).sort_values(list(found), ignore_index=True)
        pd.testing.assert_frame_equal(found, expected, atol=1e-9)
    sizes = cut.query("select count(*) as edges from int_netwake__ego_edges group by part").edges
    assert len(sizes) == 23
    assert sizes.median() < len(inputs["connections"]) / 4


@pytest.mark.parametrize(
    ("test", "fault"),
    [
        (
            "networks_cover_the_graph",
            f"delete from netwake__member_networks where member_id = {LONER}",
        ),
        ("networks_cover_the_graph", "update netwake__member_networks set degree = 0"),
        (
            "networks_cover_the_graph",
            f"update netwake__member_networks set neighbor_edges = 1 where member_id = {HUB}",
        ),
        ("curves_hold_every_set", "delete from netwake__invitation_rates"),
        ("curves_hold_every_set", "update netwake__invitation_rates set invitation_rate = 0"),
    ],
)
def test_an_invariant_catches_its_fault(run, tmp_path, test, fault):
    sql = compiled(run, f"netwake_{test}")
    with duckdb.connect(shutil.copy(run.database, tmp_path)) as connection:
        connection.execute(fault)
        assert run.statuses[f"netwake_{test}"] == "pass"
        assert connection.sql(sql).fetchall()


def compiled(run, model):
    paths = run.folder.glob(f"target/compiled/**/{model}.sql")
    return next(path for path in paths if ".yml" not in str(path)).read_text()  # no unit test's


@pytest.mark.parametrize(
    ("model", "limit", "message"),
    [
        ("int_netwake__ego_edges", "150000000", "over 100000 connections.*netwake_graph_max_edges"),
        ("int_netwake__shown_sets", "1000000", "set 901 has over 100000 candidates"),
    ],
)
def test_input_past_a_limit_is_refused(run, model, limit, message):
    with pytest.raises(duckdb.Error, match=message):
        run.query(compiled(run, model).replace(limit, "100000"))


def test_engagement_without_a_curve_says_why(run, tmp_path):
    found = []
    with duckdb.connect(shutil.copy(run.database, tmp_path)) as connection:
        connection.execute("use main_netwake_staging")
        for table in ("netwake__diversity_points", "netwake__week_members"):
            connection.execute(f"delete from int_{table}")
            obstacle = connection.table("int_netwake__engagement_obstacle").to_arrow_table()
            points = connection.table("int_netwake__diversity_points").to_arrow_table()
            found += engagement(obstacle, points)["status"].to_pylist()
    assert found == ["no_listed_degree", "no_complete_week"]


def test_a_degree_belongs_to_one_band_at_most():
    degree = np.array([0, 7, 8, 12, 13, 44, 45, 60, 61])
    assert bands(degree, [10, 40, 50]).tolist() == [0, 0, 10, 10, 0, 40, 50, 50, 0]
    assert not bands(degree, []).any()


@pytest.mark.parametrize("value", [[0], [2.5], [-1], "3, 4", [True], None, [10**9], [3] * 101])
def test_a_wrong_setting_is_named(value):
    with pytest.raises(ValueError, match="netwake_diversity_ks"):
        core_ks(value)
    with pytest.raises(ValueError, match="netwake_engagement_degrees"):
        engagement_degrees(value)


def test_one_and_two_are_always_among_the_ks():
    assert (core_ks([]), core_ks(4), core_ks(["5", 2, 5])) == ([1, 2], [1, 2, 4], [1, 2, 5])
