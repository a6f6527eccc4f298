"""Whole fits: what may reach a prediction, awkward graphs and labels, and the measures."""

import numpy as np
import pyarrow as pa
import pytest
import statsmodels.api as sm
from adoption import worlds
from adoption.worlds import BENCHMARKS, GMRFS, job, run
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from netwake.adoption.baselines import predict
from netwake.adoption.evaluation import evaluate
from netwake.adoption.gmrf import sampler
from netwake.adoption.gmrf.model import prepare
from netwake.adoption.population import check_names, draw_lots, gather
from netwake.simulate.adoption import shared_taste

SIZE = 400
TARGETS = job("gmrf_normalized", purpose="targets", training_share=1.0)
EVERY_JOB = [*(job(model, max_iterations=150) for model in GMRFS + BENCHMARKS), TARGETS]
NO_EDGES = np.zeros((3, 0), int)


@pytest.fixture(scope="module")
def world():
    rng = np.random.default_rng(0)
    edges, inputs, people = worlds.small_world(SIZE, rng)
    labels = worlds.normalized_labels(people, edges, np.array([-0.3, 0.2, 0.5]), 0.8, 0.95, rng)
    return inputs, people, labels, run(EVERY_JOB, inputs, labels)


def assert_sound(parts):
    for rows in parts.values():
        assert not np.isinf(rows.select_dtypes("number")).any(axis=None)
    predictions = parts["prediction"].query("status != 'one_class'")
    assert predictions.probability.between(0, 1).all()
    fitted = parts["parameter"].query("status != 'one_class'")
    assert fitted[["mean", "sd", "ess", "r_hat"]].notna().all(axis=None)


def test_flipping_test_labels_changes_no_prediction(world):
    inputs, people, labels, parts = world
    flipped = run(EVERY_JOB, inputs, labels ^ (people.lots >= 0.8))
    assert parts["prediction"].model.nunique() == 11
    assert list(flipped["prediction"].probability) == list(parts["prediction"].probability)
    assert flipped["evaluation"].auc.to_numpy() == pytest.approx(1 - parts["evaluation"].auc)


def test_row_order_id_type_and_threads_change_nothing(world, monkeypatch):
    inputs, _, labels, parts = world
    order = np.random.default_rng(1).permutation(SIZE)

    def as_text(table):
        fields = [(f.name, pa.string() if f.name.endswith("_id") else f.type) for f in table.schema]
        return table.cast(pa.schema(fields))

    shuffled = [as_text(t) for t in (inputs[0].take(order), inputs[1][::-1], inputs[2][::-1])]
    monkeypatch.setattr(pa, "cpu_count", lambda: 1)
    for part, rows in run(EVERY_JOB[::-1], shuffled, labels[order]).items():
        assert rows.drop(columns="member_id").equals(parts[part].drop(columns="member_id")), part


def test_a_target_owes_nothing_to_their_own_label(world):
    """A non-adopter's chance is what a fit that never saw their label gives."""
    _, people, labels, _ = world
    model = prepare("gmrf_normalized", people.graph, people.covariates, 1)

    def chances(signs):
        return sampler.sample(model, signs, people.names, sampler.Budget(1e6, 600), 1).probability

    signs = np.where(labels, 1, -1)
    found = chances(signs)
    for member in np.argsort(np.where(labels, 0, -found))[[0, 10, 60]]:
        unseen = chances(signs * (np.arange(SIZE) != member))
        assert found[member] == pytest.approx(unseen[member], abs=0.025)


def test_a_spent_budget_shows_in_every_part_and_progress_is_logged(world, monkeypatch, capsys):
    inputs, _, labels, _ = world
    monkeypatch.setattr(sampler, "LOG_EVERY_SECONDS", 0)
    budget = {"target_ess": 10**5, "max_iterations": 130}
    parts = run([job("gmrf_normalized", **budget), TARGETS | budget], inputs, labels)
    for part in ("parameter", "prediction", "evaluation", "target"):
        assert set(parts[part].status) == {"not_converged"}
    assert set(parts["parameter"].iterations) == {130}
    assert "iteration 100 of at most 130" in capsys.readouterr().err


def test_bm3_matches_statsmodels(world):
    _, people, labels, _ = world
    is_seen = people.lots < 0.8
    ties = people.graph.toarray() > 0
    overall = labels[is_seen].mean()
    share = [labels[row & is_seen].mean() if (row & is_seen).any() else overall for row in ties]
    x = np.column_stack([people.covariates, share])
    expected = sm.Logit(labels[is_seen], x[is_seen]).fit(disp=0).predict(x)
    signs = np.where(labels, 1, -1) * is_seen
    assert predict("bm3", people, signs) == pytest.approx(expected, abs=2e-3)


def test_the_polynomial_svm_finds_what_a_line_cannot():
    x = np.random.default_rng(0).standard_normal((2, SIZE))
    inputs = worlds.tables(SIZE, NO_EDGES, a=x[0], b=x[1])
    auc = run([job("bm4"), job("bm5")], inputs, x[0] * x[1] > 0)["evaluation"].auc
    assert auc.iloc[0] < 0.7 and auc.iloc[1] > 0.97


AWKWARD = {
    "no edges": NO_EDGES,
    "one edge": ([0], [1], [3]),
    "pairs and lone members": (np.arange(0, 200, 2), np.arange(1, 200, 2), np.arange(1, 101)),
    "a ring": (np.arange(299), np.arange(1, 300), np.ones(299)),
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_awkward_graphs_and_attributes(shape):
    rng = np.random.default_rng(0)
    x = rng.standard_normal(300)
    attributes = {
        "gappy": np.where(rng.random(300) < 0.3, np.nan, x),
        "twin": x,
        "huge_twin": x * 1e99,
        "empty": np.full(300, np.nan),
        "city": list(rng.choice(["a", "b", None], 300)),
        "unique_text": [str(i) for i in range(300)],
    }
    inputs = worlds.tables(300, AWKWARD[shape], **attributes)
    parts = run(EVERY_JOB, inputs, x + rng.standard_normal(300) > 0)
    assert_sound(parts)
    assert parts["evaluation"].query("model != 'naive'").auc.min() > 0.65
    assert len(parts["prediction"]) == 11 * 300
    assert {"missing:gappy", "missing:city"} < set(parts["parameter"].parameter)
    assert (parts["homophily"].status == "no_edges").all() == (shape == "no edges")


def test_a_hub_of_ten_thousand():
    rng = np.random.default_rng(0)
    edges, inputs, people = worlds.small_world(10_200, rng, ties=1, hub=10_000)
    labels = worlds.normalized_labels(people, edges, np.array([-0.3, 0, 0.5]), 0.7, 0.9, rng)
    parts = run([job(model, max_iterations=100) for model in GMRFS], inputs, labels)
    assert_sound(parts)
    assert parts["evaluation"].auc.min() > 0.65
    assert (parts["parameter"].query("parameter == 'r'").ci_upper < 1 / np.sqrt(10_000)).all()


@pytest.mark.parametrize("adopters", ["none", "all", "test members only"])
def test_one_class_gets_a_status(world, adopters):
    inputs, people, _, _ = world
    labels = people.lots >= {"none": 1, "all": 0, "test members only": 0.8}[adopters]
    parts = run(EVERY_JOB[:-1], inputs, labels)
    for part in ("parameter", "prediction", "evaluation"):
        assert set(parts[part].status) == {"one_class"}
    assert parts["prediction"].probability.isna().all()


def test_a_covariate_that_separates_the_classes(world):
    inputs, people, _, _ = world
    parts = run(EVERY_JOB, inputs, people.covariates[:, 2] > 0)
    assert_sound(parts)
    assert parts["evaluation"].query("model != 'naive'").auc.min() > 0.99


def test_one_missing_value_does_not_stall_the_chains(world):
    _, people, labels, _ = world
    x = np.append(np.nan, people.covariates[1:, 2])
    inputs = worlds.tables(SIZE, AWKWARD["a ring"], x=x)
    rows = run([job("gmrf_normalized", training_share=1.0)], inputs, labels)["parameter"]
    flag = rows.set_index("parameter").loc["missing:x"]
    assert flag.status == "ok" and flag.sd < 5


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(labels=st.lists(st.booleans(), min_size=1, max_size=9), seed=st.integers(0, 99))
def test_any_tiny_world_is_sound(labels, seed):
    rng = np.random.default_rng(seed)
    inputs = worlds.small_world(len(labels), rng, ties=rng.uniform(1, 3))[1]
    assert_sound(run([each | {"max_iterations": 100} for each in EVERY_JOB], inputs, labels))


def test_measures_match_scikit_learn_and_share_ties():
    rng = np.random.default_rng(0)
    chance = rng.random(1500)
    labels = rng.random(1500) < chance
    found = evaluate(chance, labels, top_k=None)
    assert found["accuracy"] == metrics.accuracy_score(labels, chance >= 0.5)
    assert found["precision"] == metrics.precision_score(labels, chance >= 0.5)
    assert found["precision_at_top_k"] == labels[np.argsort(-chance)[:75]].mean()
    assert found["precision_at_top_1000"] == labels[np.argsort(-chance)[:1000]].mean()
    assert found["precision_at_top_2000"] is None
    tied = evaluate(np.array([0.4, 0.2, 0.2, 0.2]), np.array([True, True, False, False]), top_k=2)
    assert tied["precision_at_top_k"] == pytest.approx((1 + 1 / 3) / 2)
    assert tied["precision"] is None


def test_the_split_depends_on_id_and_seed_alone():
    lots = draw_lots(pa.array(np.arange(5000)), seed=1)
    assert list(draw_lots(pa.array(["7", "4999"]), seed=1)) == list(lots[[7, 4999]])
    assert np.mean(lots < 0.8) == pytest.approx(0.8, abs=0.02)
    assert abs(np.corrcoef(lots, draw_lots(pa.array(np.arange(5000)), seed=2))[0, 1]) < 0.05


def test_unknown_attributes_and_too_many_covariates_are_refused():
    # Ten categories of 22 values make 200 indicators, and the number one covariate more.
    columns = {f"a{i}": [str(value % 22) for value in range(220)] for i in range(10)}
    assert len(gather(*worlds.tables(220, NO_EDGES, **columns), seed=1).names) == 1 + 200
    members, edges, attributes = worlds.tables(220, NO_EDGES, x=np.arange(220), **columns)
    with pytest.raises(ValueError, match=r"over 200 covariates.*netwake_adoption_attributes"):
        gather(members, edges, attributes, seed=1)
    check_names(attributes, " A7")
    with pytest.raises(ValueError, match="'b', which is no column"):
        check_names(attributes, ["a1", "b"])


def test_a_bend_in_the_effect_of_degree_is_not_taken_for_taste():
    """Taste and noise have a variance near 1, so a plain probit has the intercept and the slope."""
    rng = np.random.default_rng(0)
    edges, inputs, people = worlds.small_world(3000, rng, spread=1.0)
    degree = people.covariates[:, 1]
    unseen = shared_taste(3000, *edges, 0.9, rng) + rng.standard_normal(3000)
    labels = -0.7 + 0.2 * degree + 0.25 * degree**2 + 0.7 * unseen > 0
    expected = sm.Probit(labels, people.covariates).fit(disp=0).params / people.scales
    rows = run([job("gmrf_normalized", training_share=1.0)], inputs, labels)["parameter"]
    means = rows.set_index("parameter")["mean"]
    assert list(means[["intercept", "log_degree"]]) == pytest.approx(expected[:2], abs=0.08)
    assert means["rho"] < 0.97


def test_products_that_share_a_graph_get_what_they_get_alone(world):
    inputs, _, labels, parts = world
    jobs = [each | {"product": product} for each in (EVERY_JOB[0], TARGETS) for product in "op"]
    both = run(jobs, inputs, labels)
    assert set(both["target"].query("product == 'o'").status) == {"one_class"}
    found = both["target"].query("product == 'p'").probability
    assert list(found) == list(parts["target"].probability)


@pytest.mark.parametrize("name", ["twitch_engb", "lastfm_asia"])
def test_the_network_model_beats_bm3_on_public_graphs(reference_data, name):
    jobs = [job("gmrf_normalized", max_iterations=250), job("bm3")]
    parts = run(jobs, *worlds.public(reference_data, name))
    auc = parts["evaluation"].set_index("model").auc
    assert auc["gmrf_normalized"] > auc["bm3"]
    assert parts["homophily"].p_value.item() < 0.01


def test_weighted_villages_converge(reference_data):
    jobs = [job("gmrf_normalized"), job("gmrf_a2")]
    parts = run(jobs, *worlds.public(reference_data, "korean_family_planning"))
    assert set(parts["evaluation"].status) == {"ok"}
    assert parts["evaluation"].auc.min() > 0.7
    assert "r1" in set(parts["parameter"].parameter)
