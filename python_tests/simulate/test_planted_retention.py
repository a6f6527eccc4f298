import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

ATTRIBUTES = ["age", "profile_completeness", "is_job_seeker", "is_job_poster", "is_in_health"]
ADJUSTED = "after ~ rose + before + earlier + profile_completeness + is_job_seeker + is_job_poster"


def member_weeks(world):
    """Return a row per member and week, with the activity of the weeks around it."""
    sessions = world.weekly_sessions
    weeks = np.arange(3, len(sessions) - 2)
    snapshots = world.member_snapshots.sort_values(["snapshot_date", "member_id"])
    levels = {
        name: snapshots[name].to_numpy(float).reshape(sessions.shape)
        for name in ("has_app", "is_premium")
    }
    levels["connections"] = np.stack(
        [
            np.bincount(world.neighbors(monday).member_id, minlength=sessions.shape[1])
            for monday in world.mondays
        ]
    )
    active = (sessions > 0) * 1.0
    columns = {
        "last_sessions": sessions[weeks - 1],
        "before": active[weeks - 1],
        "earlier": active[weeks - 2] + active[weeks - 3],
        "during": active[weeks],
        "after": active[weeks + 1],
        **{name: level[weeks] for name, level in levels.items()},
        **{f"{name}_rise": level[weeks + 1] - level[weeks] for name, level in levels.items()},
    }
    index = pd.MultiIndex.from_product([weeks, world.everyone], names=["week", "member_id"])
    rows = pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)
    members = world.members.assign(is_in_health=world.members.industry == "health")
    attributes = members.set_index("member_id")[ATTRIBUTES].astype(float).fillna(42)
    return rows.reset_index().join(attributes, on="member_id")


@pytest.fixture(scope="module")
def rows(planted):
    return member_weeks(planted)


def lever(world, rows, feature, formula=ADJUSTED):
    if feature != "connections":
        rows = rows[rows[feature] == 0]
    return world.fit(formula, rows.assign(rose=(rows[f"{feature}_rise"] > 0) * 1.0), "rose")


def test_the_true_chances_are_those_of_having_a_session(planted):
    chance = planted.truth["activity"].p_active.to_numpy().reshape(-1, len(planted.everyone))
    whole = pd.DataFrame(
        {"chance": chance[:-1].ravel(), "active": planted.weekly_sessions[:-1].ravel() > 0}
    )
    deciles = whole.groupby(pd.qcut(whole.chance, 10)).mean()
    np.testing.assert_allclose(deciles.active, deciles.chance, atol=0.012)


def test_activity_is_predictable_beyond_last_week_and_beyond_a_line(rows):
    features = rows[["last_sessions", "before", "earlier", "has_app", "is_premium", *ATTRIBUTES]]
    features = scale(features)
    train, test = rows.week.isin([7, 8]), rows.week == 10

    def auc(model):
        model.fit(features[train], rows.during[train])
        return roc_auc_score(rows.during[test], model.predict_proba(features[test])[:, 1])

    linear = auc(LogisticRegression())
    trees = HistGradientBoostingClassifier(max_iter=40, max_depth=4, learning_rate=0.2)
    assert linear > roc_auc_score(rows.during[test], rows.last_sessions[test]) + 0.03
    assert auc(trees) > linear + 0.02


@pytest.mark.parametrize("feature", ["has_app", "connections"])
def test_real_levers_are_found(planted, rows, feature):
    truth = planted.truth["lever_effects"].groupby("feature").effect.mean()[feature]
    assert lever(planted, rows, feature).finds(truth)


def test_the_decoy_predicts_activity_and_fools_only_a_plain_comparison(planted, rows):
    assert planted.fit("during ~ is_premium", rows, "is_premium", "member_id").z > 6
    assert lever(planted, rows, "is_premium", "I(after - before) ~ rose").z > 6
    assert lever(planted, rows, "is_premium").covers(0)


def test_members_who_connect_were_more_active_already(planted, rows):
    assert lever(planted, rows, "connections", "before ~ rose").z > 6


def test_the_null_scenario_has_no_lever_decoy_or_selection(null):
    rows = member_weeks(null)
    assert (null.truth["lever_effects"].effect == 0).all()
    assert lever(null, rows, "has_app").covers(0)
    assert lever(null, rows, "connections", "after ~ rose").covers(0)
    assert null.fit("during ~ is_premium", rows, "is_premium", "member_id").covers(0)


def test_an_active_job_poster_brings_back_an_inactive_job_seeker(planted, rows):
    made = planted.neighbors(planted.mondays[-1])
    made["week"] = planted.week_of(made.connected_at)
    partners = rows.rename(columns={"member_id": "other_member_id"})
    partners = partners.query("is_job_poster == 1 and before == 1")[["other_member_id", "week"]]
    met = made.merge(partners)[["member_id", "week"]].drop_duplicates().assign(met=1.0)
    rows = rows.merge(met, how="left").fillna({"met": 0}).query("met == 1 or connections_rise == 0")
    formula = "after ~ met + earlier + profile_completeness"
    seekers = planted.fit(formula, rows.query("is_job_seeker == 1 and before == 0"), "met")
    regulars = rows.query("before == 1 and earlier == 2 and is_job_seeker == 0 and has_app == 1")
    assert seekers.value > 0.25
    assert seekers.z > 6
    assert planted.fit(formula, regulars, "met").value < 0.05


def test_candidates_are_unconnected_and_their_deltas_follow_the_same_pattern(planted):
    deltas = planted.candidates.merge(planted.truth["candidate_deltas"], validate="1:1")
    pairs = zip(deltas.member_id, deltas.candidate_id, strict=True)
    assert len(deltas) == len(planted.candidates)
    assert not any(planted.graph.has_edge(*pair) or pair[0] == pair[1] for pair in pairs)

    was_active = planted.weekly_sessions[:-1] > 0
    member, candidate = deltas.member_id.to_numpy(), deltas.candidate_id.to_numpy()
    is_seeker = planted.members.is_job_seeker.to_numpy() & ~was_active[-1]
    is_poster = planted.members.is_job_poster.to_numpy() & was_active[-1]
    assert deltas.member_delta[is_seeker[member] & is_poster[candidate]].mean() > 0.3
    assert deltas.member_delta[was_active.all(axis=0)[member]].mean() < 0.02
    assert (deltas.member_delta[~was_active[-1][candidate]] == 0).all()
