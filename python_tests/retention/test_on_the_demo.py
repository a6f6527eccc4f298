import numpy as np
import pandas as pd
import pytest
from retention.worlds import tables
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss, roc_auc_score

from netwake.retention.deltas import fit_deltas, score_pairs
from netwake.retention.trees import Fit

PAIR = ["member_id", "candidate_id"]


def truth(demo, name):
    return pd.read_parquet(demo.data_dir / f"_truth/{name}.parquet")


@pytest.fixture(scope="module")
def scores(demo):
    found = demo.table("netwake__candidate_scores").astype(dict.fromkeys(PAIR, int))
    found = found.merge(truth(demo, "candidate_deltas"), on=PAIR, suffixes=("", "_truth"))
    return found.assign(truth=found.member_delta_truth + found.candidate_delta_truth)


def top_five(scores, score):
    return scores[score.groupby(scores.member_id).rank(method="first", ascending=False) <= 5]


def test_pwa_beats_both_baselines(demo):
    rows = demo.query("from netwake__activeness_evaluations where cohort = 'all'")
    rows = rows.set_index("model")
    baselines = rows.drop("xgboost")
    assert len(baselines) == 2
    assert rows.auc["xgboost"] > baselines.auc.max() + 0.02
    assert rows.log_loss["xgboost"] < baselines.log_loss.min() - 0.02
    assert rows.calibration_error["xgboost"] < 0.015


def test_the_evaluation_is_that_of_the_published_predictions(demo):
    test = demo.query("from netwake__activeness_predictions where split = 'test'")
    judged = test.was_active.astype(int), test.p_active
    where = "where cohort = 'all' and model = 'xgboost'"
    row = demo.query(f"from netwake__activeness_evaluations {where}").iloc[0]
    assert (row.auc, row.log_loss) == pytest.approx((roc_auc_score(*judged), log_loss(*judged)))
    bins = demo.query(f"from netwake__activeness_calibration {where} order by p_active_from")
    expected = calibration_curve(*judged, n_bins=10, strategy="uniform")
    np.testing.assert_allclose([bins.active_share, bins.mean_p_active], expected)


def test_current_predictions_are_close_to_the_true_chances(demo):
    current = demo.query("from netwake__activeness_predictions where split = 'current'")
    chances = truth(demo, "activity")
    chances = chances[pd.to_datetime(chances.week) == current.snapshot_date[0]]
    found = current.set_index(current.member_id.astype(int)).p_active
    assert found.corr(chances.set_index("member_id").p_active) > 0.85


def test_the_decoy_predicts_but_only_real_levers_are_ranked(demo):
    features = demo.query("from netwake__activeness_features where cohort = 'all'")
    features = features.set_index("feature")
    assert set(features.family) == {"profile", "asset", "activity", "liquidity", "network"}
    assert features.importance["is_premium"] > 3 * features.importance_se["is_premium"]

    levers = demo.query("from netwake__lever_effects where cohort = 'all'")
    levers = levers.set_index(["estimator", "feature"])
    main = levers.loc["doubly_robust"]
    assert set(main["rank"].dropna().index) == {"active_connections", "connections", "has_app"}
    assert main["rank"]["has_app"] == 3
    assert levers.effect_ci_lower["did", "is_premium"] > 0.1
    for feature, effect in truth(demo, "lever_effects").groupby("feature").effect.mean().items():
        assert abs(main.effect[feature] - effect) < 3 * main.effect_se[feature]


def test_deltas_are_large_for_a_lapsed_seeker_and_small_for_a_regular(demo, scores):
    members = pd.read_parquet(demo.data_dir / "members.parquet").set_index("member_id")
    members = members.join(
        demo.query("""select member_id::int as member_id, sessions_7d, active_week_share
        from int_netwake__snapshots where split = 'current'""").set_index("member_id")
    )
    seekers = scores.member_id.map(members.is_job_seeker & (members.sessions_7d == 0))
    posters = scores.candidate_id.map(members.is_job_poster & (members.sessions_7d > 0))
    regulars = scores.member_id.map(members.active_week_share == 1)
    assert scores.member_delta[seekers & posters].mean() > 0.2
    assert abs(scores.member_delta[regulars].mean()) < 0.03
    assert scores.member_delta.mean() == pytest.approx(scores.member_delta_truth.mean(), abs=0.01)


def test_reranking_truly_gains_and_the_plain_label_does_not(demo, scores):
    *learnt, pairs = tables(
        demo, "sampled_snapshots", "features", "connection_examples", "candidate_pairs"
    )
    plain = score_pairs(pairs, Fit.of(fit_deltas(*learnt, is_corrected=False))).to_pandas()
    plain = scores[PAIR].merge(plain.astype(dict.fromkeys(PAIR, int)))
    plain_score = plain.p_connect + 0.5 * (plain.member_delta + plain.candidate_delta)
    corrected, alone, uncorrected = (
        top_five(scores, score).eval("p_connect * truth").sum()
        for score in (scores.score, scores.p_connect, plain_score)
    )
    assert corrected > 1.05 * alone > uncorrected


def test_scores_follow_the_equation_and_the_frontier_follows_the_scores(demo, scores):
    delta = scores.member_delta + scores.candidate_delta
    np.testing.assert_allclose(scores.score, scores.p_connect + 0.5 * delta)
    assert top_five(scores, scores.score).index.equals(scores.index[scores["rank"] <= 5])
    frontier = demo.table("netwake__alpha_frontier").set_index("alpha")
    for alpha, row in frontier.iterrows():
        shown = top_five(scores, scores.p_connect + alpha * delta)
        assert row.expected_connections == pytest.approx(shown.p_connect.sum())
        assert row.expected_wau_gain == pytest.approx(shown.p_connect @ delta[shown.index])
    change = frontier.loc[0.5] - frontier.loc[0].drop("is_chosen")
    price = -change.expected_connections / change.expected_wau_gain
    assert frontier.connections_per_active_member[frontier.is_chosen].item() == pytest.approx(price)


def test_held_out_members_bear_the_deltas_out(demo):
    rows = demo.table("netwake__delta_calibration")
    assert (abs(rows.observed_delta - rows.predicted_delta) < 4 * rows.observed_delta_se).all()
    assert rows.observed_delta.iloc[-1] > rows.observed_delta.iloc[0] + 0.1
