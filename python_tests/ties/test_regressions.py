"""From a table of ties to the rows of netwake__tie_regressions."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from ties import dense
from ties.reference import fit_forum, long_attributes, ties_of

from netwake.simulate import Scenario
from netwake.ties.regressions import Settings, refusal, tie_regressions
from netwake.ties.simmelian import simmelian_pairs

QUICK = Settings(permutations=20)
NO_ATTRIBUTES = long_attributes(pd.DataFrame({"member_id": [0]})).cast(
    pa.schema(
        {"member_id": "int64", "name": "string", "number_value": "double"}
        | {"text_value": "string", "is_category": "bool"}
    )
)


def random_ties(size, count, seed):
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame(
        rng.integers(size, size=(count, 2)), columns=["member_id", "other_member_id"]
    )
    contexts = rng.choice(np.array(["a", "a", "b", None]), count)
    weights = rng.integers(1, 4, count) / 10
    return ties_of(
        rows.assign(occurred_at=range(count), weight=weights, context=contexts), count / 2
    )


def random_members(size, seed):
    rng = np.random.default_rng(seed)
    team = pd.array(rng.choice(np.array(["x", "y", "z", None]), size), "str")
    age = np.where(rng.random(size) < 0.2, np.nan, rng.integers(20, 60, size))
    return pd.DataFrame({"member_id": range(size), "team": team, "age": age})


def fit(ties, members=None, settings=QUICK):
    attributes = NO_ATTRIBUTES if members is None else long_attributes(members)
    return tie_regressions(pa.table(ties.reset_index(drop=True)), attributes, settings).to_pandas()


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(size=st.integers(4, 40), density=st.floats(0.05, 0.6), seed=st.integers(0, 2**32))
def test_simmelian_pairs_are_the_edges_in_a_triangle(size, density, seed):
    graphs = {name: nx.gnp_random_graph(size, density, seed + ord(name)) for name in "ab"}
    rows = [("lone", 0, 1), *((name, *edge) for name in graphs for edge in graphs[name].edges)]
    edges = pd.DataFrame(rows, columns=["context", "member_id", "other_member_id"])
    found = simmelian_pairs(pa.table(edges)).to_pandas()
    expected = {(name, *sorted(e)) for name in graphs for e in nx.k_truss(graphs[name], 3).edges}
    assert set(found.itertuples(index=False, name=None)) == expected


def test_the_primary_model_by_context_equals_a_dense_regression():
    size, ties = 24, random_ties(24, 1500, 1)
    members = random_members(size - 1, 1)  # the last member has no row
    newcomer = pd.DataFrame([(2, "b", 99, 1, 5.0, "asymmetric")], columns=ties.columns)
    found = fit(pd.concat([ties, newcomer]), members)

    def matrix(condition, is_weighted=False):
        rows, values = ties.query(condition), np.zeros((size, size))
        values[rows.member_id, rows.other_member_id] = rows.weight if is_weighted else 1
        return values

    team, age = (members[name].reindex(range(size)) for name in ("team", "age"))
    filled = age.fillna(age.quantile(interpolation="lower")).to_numpy()
    terms = {
        kind: matrix(f"period == 1 and context == 'a' and tie_type == '{kind}'")
        for kind in ("asymmetric", "sole_symmetric", "simmelian")
    }
    terms |= {
        "asymmetric_reverse": terms["asymmetric"].T,
        "same_team": np.array([[float(a == b) for a in team] for b in team]),
        "absdiff_age": np.abs(filled[:, None] - filled),
        "known_team": np.outer(team.notna(), team.notna()),
        "known_age": np.outer(age.notna(), age.notna()),
    }
    for prefix, context in (("", "all"), ("context_", "b")):
        weights = matrix(f"period == 1 and context == '{context}'", True)
        gave, received = np.meshgrid(weights.sum(1), weights.sum(0), indexing="ij")
        terms[f"{prefix}responses_given"] = gave
        terms[f"{prefix}responses_received"] = received
        terms[f"{prefix}given_x_received"] = gave * received
    outcome = dense.off_diagonal(matrix("period == 2 and context == 'b'", True))
    expected = sm.OLS(outcome, dense.design(terms.values())).fit()

    rows = found.query("is_primary and tie_context == 'a' and outcome_context == 'b'")
    assert set(rows.term) == {"intercept", *terms}
    rows = rows.set_index("term").loc[["intercept", *terms]]
    np.testing.assert_allclose(rows.coefficient, expected.params, atol=1e-10)
    np.testing.assert_allclose(rows.t_value, expected.tvalues, atol=1e-8)
    assert rows.ties_in_term["asymmetric"] == terms["asymmetric"].sum()
    assert set(rows.n_dyads) == {size * (size - 1)}


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(size=st.integers(2, 9), count=st.integers(20, 80), seed=st.integers(0, 2**32))
def test_any_small_forum_gives_finite_numbers_or_a_status(size, count, seed):
    ties, members = random_ties(size, count, seed), random_members(size, seed)
    rows = fit(ties, members)
    assert not np.isinf(rows.select_dtypes("float")).any(axis=None)
    assert rows.query("status == 'ok'").drop(columns="ties_in_term").notna().all(axis=None)
    shuffled = fit(*(frame.sample(frac=1, random_state=1) for frame in (ties, members)))
    pd.testing.assert_frame_equal(shuffled, rows, check_exact=True)


def test_a_period_or_context_without_ties_gets_a_status():
    ties = random_ties(20, 400, 2)
    assert list(fit(ties.query("period == 2")).status) == ["no_earlier_ties"]
    assert set(fit(ties.query("period == 1")).status) == {"no_later_ties"}
    rows = fit(ties.query("not (period == 1 and context == 'a')"))
    rows = rows.query("is_primary and tie_context == 'a' and outcome_context == 'all'")
    assert set(rows[rows.ties_in_term == 0].status) == {"constant"}
    assert rows.coefficient.count() == 4


def test_only_the_largest_contexts_are_fitted():
    rows = fit(random_ties(20, 400, 3), settings=Settings(permutations=0, contexts=1))
    assert set(rows.tie_context) == set(rows.outcome_context) == {"all", "a"}
    assert rows.p_value.isna().all()


@pytest.mark.parametrize(
    ("members", "ties", "attributes", "status"),
    [
        (2_000_000, 20_000_000, 10, None),
        (80_000, 100_000, 50, None),
        (2_000_001, 2_000_001, 0, "too_many_members"),
        (10_000, 20_000_001, 0, "too_many_ties"),
        (10, 10, 51, "too_many_attributes"),
        (80_001, 100_000, 50, "too_many_attributes"),
    ],
)
def test_input_past_a_limit_is_not_fitted(members, ties, attributes, status):
    sizes = {"member_count": members, "tie_count": ties, "attribute_count": attributes}
    rows = refusal(sizes, Settings())
    assert (rows and rows["status"].to_pylist()) == (status and [status])


def test_attributes_that_differ_for_every_member_leave_the_other_terms_alone():
    ties, members = random_ties(30, 600, 1), random_members(30, 1)
    rows = fit(ties, members.assign(email=members.member_id.astype("str")))
    is_email = rows.term == "same_email"
    assert set(rows.status[is_email]) == {"constant"}
    pd.testing.assert_frame_equal(rows[~is_email].reset_index(drop=True), fit(ties, members))


@pytest.mark.parametrize("value", [-1, 2.5, "many", True, 10**6])
@pytest.mark.parametrize("name", ["permutations", "contexts"])
def test_a_wrong_setting_is_refused(name, value):
    with pytest.raises(ValueError, match=f"netwake_tie_{name}"):
        Settings(**{name: value})


def test_one_tie_compiles_nothing():
    script = """
import sys, pyarrow as pa
from netwake.ties.regressions import Settings, tie_regressions
tie = dict(period=[1], context=["all"], member_id=[1], other_member_id=[2], weight=[1.0])
ties = pa.table(tie | {"tie_type": ["asymmetric"]})
rows = tie_regressions(ties, pa.table({"name": pa.array([], "string")}), Settings())
assert len(rows) and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_activity_alone_fools_the_full_model_and_not_the_primary_one():
    options = {"permutations": 39, "contexts": 0}
    rows = pd.concat(fit_forum(20_000, seed, Scenario.null(), **options) for seed in range(10))
    ties = rows[rows.ties_in_term > 0]
    assert ties.query("model == 'full'").is_significant.mean() > 0.8
    primary = ties.query("is_primary")
    assert primary.is_significant.mean() <= 0.1
    assert (primary.status == "fragile").mean() > 0.2
    assert rows.query("term == 'same_industry'").is_significant.mean() <= 0.1
