"""The ties models through dbt."""

import json
import re
from itertools import product

import duckdb
import numpy as np
import pandas as pd
import pytest
from ties.reference import COLUMNS, krackhardt, responses_of, stackexchange, ties_of

SELECT = "+tag:ties"
OVERALL = "tie_context == 'all' and outcome_context == 'all'"
START, EARLY, SPLIT = pd.to_datetime(["2025-01-01", "2025-01-02", "2025-02-01"])
STAR, CLIQUE = 100_000, 400

# Each case has a context of its own.
INTERACTIONS = """member_id,other_member_id,occurred_at,weight,context
1,2,2025-01-02,1,triangle
2,1,2025-01-02,1,triangle
2,3,2025-01-02,1,triangle
3,2,2025-01-02,1,triangle
1,3,2025-01-02,1,triangle
3,1,2025-01-02,1,triangle
2,2,2025-01-02,1,triangle
1,2,2025-01-02,1,open
1,2,2025-01-02,1,open
2,1,2025-01-02,0.5,open
2,3,2025-01-02,1,open
3,2,2025-01-02,1,open
1,3,2025-01-02,1,open
3,1,2025-02-01,1,open
4,5,2025-01-02,1,weightless
5,4,2025-01-02,0,weightless
4,5,,,undated
5,4,2024-12-31,1,undated
6,7,2025-01-02,1,all
7,6,2025-01-02,1,
"""
POSTS = """post_id,thread_id,author_id,post_type,posted_at,context
1,1,11,query,2024-06-01,it's ${x} {{ y }}
2,1,12,Response,2025-01-03,
3,1,11,response,2025-01-03,
4,1,,response,2025-01-03,
5,1,13,query,2025-01-02,second query
6,2,,query,2025-01-02,no asker
7,2,12,response,2025-01-03,no asker
8,3,12,response,2025-01-03,no query
9,4,14,query,2025-01-02,unanswered
10,2,13,query,2025-01-04,no asker
11,5,15,query,2025-01-04,merged
12,5,,query,2025-01-04,merged
13,5,12,response,2025-01-03,merged
14,6,16,query,,no time
15,6,17,query,2025-01-02,no time
16,6,12,response,2025-01-03,no time
"""


def crowds():
    leaves = np.arange(STAR) + 1001
    one, other = np.nonzero(1 - np.eye(CLIQUE))
    parts = [(leaves, 1000, "star"), (1000, leaves, "star"), (one + 100, other + 100, "clique")]
    rows = pd.concat(
        pd.DataFrame({"member_id": a, "other_member_id": b, "context": name})
        for a, b, name in parts
    )
    return pd.concat([rows.assign(occurred_at=EARLY), rows[::7].assign(occurred_at=SPLIT)])


@pytest.fixture(scope="module")
def awkward(dbt):
    inputs = {
        "interactions/cases.csv": INTERACTIONS,
        "interactions/crowds.parquet": crowds(),
        "posts": POSTS,
        "members": "member_id,Planet,unused\n1,earth,1\n2,earth,2\n99,earth,3\n",
    }
    settings = {
        "netwake_id_type": "bigint",
        "netwake_start_date": str(START),
        "netwake_tie_split_at": str(SPLIT),
        "netwake_tie_permutations": 3,
        "netwake_tie_contexts": 1,
        "netwake_tie_attributes": ["PLANET"],
    }
    return dbt.build(inputs, select=SELECT, vars=settings)


def test_small_cases(awkward):
    ties = awkward.table("netwake__ties").query("context not in ('all', 'star', 'clique')")
    triangle = [(1, 2), (2, 1), (2, 3), (3, 2), (1, 3), (3, 1)]
    assert set(ties[COLUMNS].itertuples(index=False, name=None)) == {
        *((1, "triangle", a, b, 1, "simmelian") for a, b in triangle),
        (1, "open", 1, 2, 2, "sole_symmetric"),
        (1, "open", 2, 1, 0.5, "sole_symmetric"),
        (1, "open", 2, 3, 1, "sole_symmetric"),
        (1, "open", 3, 2, 1, "sole_symmetric"),
        (1, "open", 1, 3, 1, "asymmetric"),
        (2, "open", 3, 1, 1, "asymmetric"),
        (1, "weightless", 4, 5, 1, "asymmetric"),
        (1, "undated", 4, 5, 1, "asymmetric"),
        (1, "all (input)", 6, 7, 1, "asymmetric"),
        (1, "it's ${x} {{ y }}", 12, 11, 1, "asymmetric"),
        (1, "merged", 12, 15, 1, "asymmetric"),
    }
    overall = awkward.query("from netwake__ties where context = 'all' and member_id in (6, 7)")
    assert list(overall.tie_type) == ["sole_symmetric"] * 2


def test_a_star_and_a_clique(awkward):
    counts = awkward.query(
        "select context, tie_type, count(*) from netwake__ties"
        " where period = 1 and context in ('star', 'clique') group by all order by all"
    )
    assert counts.to_numpy().tolist() == [
        ["clique", "simmelian", CLIQUE * (CLIQUE - 1)],
        ["star", "sole_symmetric", 2 * STAR],
    ]
    rows = awkward.table("netwake__tie_regressions").query(f"model == 'full' and {OVERALL}")
    rows = rows.set_index("term")
    assert rows.coefficient[["simmelian", "sole_symmetric"]].tolist() == pytest.approx(
        [1 / 7, 1 / 7], rel=0.01
    )
    assert rows.status[["sole_symmetric", "asymmetric", "known_planet"]].tolist() == [
        "one_member",
        "few_ties",
        "collinear",
    ]
    assert "absdiff_unused" not in rows.index


def test_the_sizes_that_are_held_against_the_limits(awkward):
    sizes = awkward.table("int_netwake__tie_sizes").iloc[0]
    [dyads] = awkward.table("netwake__tie_regressions").n_dyads.unique()
    assert sizes.member_count * (sizes.member_count - 1) == dyads
    assert (sizes.tie_count, sizes.attribute_count) == (len(awkward.table("netwake__ties")), 1)


def test_the_default_split_is_at_the_median(awkward):
    [path] = awkward.folder.glob("target/compiled/**/int_netwake__tie_split.sql")
    sql = re.sub(r'"\w+"\."\w+"\."int_netwake__(\w+)"', r"given_\1", path.read_text())
    # As it compiles without netwake_tie_split_at.
    sql = re.sub(r"coalesce\(.*, (min\(.*\))\) as", r"\1 as", sql.replace("False", "True"))
    rng, connection = np.random.default_rng(1), duckdb.connect()
    connection.register("given_run_window", pd.DataFrame({"start_at": [START]}))
    for count, span in product([1, 2, 3, 4, 9, 50], [1, 3, 20]):
        times = START + pd.to_timedelta(pd.Series(rng.integers(span, size=count)) * 25, "min")
        connection.register("given_interactions", pd.DataFrame({"occurred_at": times, "weight": 1}))
        expected = times[(times >= times.median()) & (times > times.min())].min()
        assert connection.sql(sql).df().split_at.tolist() == [expected]


def test_the_invariant_can_fail(awkward):
    [path] = awkward.folder.glob("target/compiled/**/netwake_ties_are_typed_alike_both_ways.sql")
    with duckdb.connect(awkward.database) as connection:
        connection.begin()
        connection.execute("delete from netwake__ties where context = 'open' and member_id = 2")
        assert len(connection.sql(path.read_text()).fetchall()) == 2
        connection.rollback()


def test_krackhardts_managers_give_what_sna_gives(dbt, reference_data):
    settings = {
        "netwake_categorical": ["dept"],
        "netwake_tie_attributes": ["dept", "tenure"],
        "netwake_tie_permutations": 5000,
    }
    run = dbt.build(krackhardt(reference_data), select=SELECT, vars=settings)
    ties = run.table("netwake__ties")
    assert ties.query("tie_type == 'simmelian'").groupby("period").size().tolist() == [28, 84]

    path = reference_data / "krackhardt_hightech/full_model_reference.json"
    expected = pd.DataFrame(json.loads(path.read_text())["terms"]).set_index("term")
    found = run.table("netwake__tie_regressions").query("model == 'full'").set_index("term")
    assert set(found.index) == set(expected.index) and set(found.n_dyads) == {420}
    for column in ("coefficient", "t_value"):
        np.testing.assert_allclose(found[column][expected.index], expected[column], rtol=1e-9)
    p = expected.p_value.drop("intercept")
    assert ((found.p_value[p.index] - p).abs() < 3 * np.sqrt(2 * p * (1 - p) / 5000)).all()


def test_a_misspelt_attribute_stops_the_build(dbt, awkward):
    settings = {"netwake_id_type": "bigint", "netwake_tie_attributes": ["plant"]}
    options = {"select": "int_netwake__tie_attributes", "vars": settings, "after": awkward}
    run = dbt.run(awkward.data_dir, check=False, **options)
    assert not run.is_ok and "lists plant, which is no attribute" in run.output


def test_on_a_real_forum_activity_explains_the_simmelian_effect(dbt, reference_data):
    inputs = stackexchange(reference_data)
    run = dbt.build(inputs, select=SELECT, vars={"netwake_id_type": "bigint"})
    expected = ties_of(responses_of(inputs["posts"]).assign(context=None))
    pd.testing.assert_frame_equal(run.table("netwake__ties")[COLUMNS], expected, check_dtype=False)
    rows = run.table("netwake__tie_regressions").query("term == 'simmelian'").set_index("model")
    assert rows.coefficient["full"] > 0.1
    assert rows.ci_lower["activity_adjusted"] < rows.coefficient["activity_adjusted"] < 0


def test_the_demos_ties_follow_their_definition(demo):
    expected = ties_of(responses_of(demo.table("stg_netwake__posts")))
    pd.testing.assert_frame_equal(demo.table("netwake__ties")[COLUMNS], expected, check_dtype=False)


def test_the_demo_finds_the_planted_effects(demo):
    truth = pd.read_parquet(demo.data_dir / "_truth/tie_effects.parquet")
    rows = demo.table("netwake__tie_regressions").query("is_primary").merge(truth)
    assert len(rows) == 18
    assert ((rows.coefficient - rows.effect).abs() < 3 * rows.coefficient_se).all()
    assert rows.is_significant.equals(rows.effect > 0)
