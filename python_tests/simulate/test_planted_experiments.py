import numpy as np
import pytest
from scipy import stats

from netwake.simulate import Scenario

DIRECT = [
    ("invitation_holdout", "sessions"),
    ("message_recipients", "sessions"),
    ("icebreakers", "comments"),
    ("share_button", "shares"),
    ("share_prompt", "shares"),
]


def capped(arms):
    return arms.assign(y=arms.y.clip(upper=arms.y.quantile(0.999)))


def spillover(world, experiment, metric):
    arms = world.arms(experiment, metric)
    treated = world.at_start.other_member_id.map(arms.treated).fillna(0)
    arms["share"] = treated.groupby(world.at_start.member_id).mean()
    arms["degree"] = world.at_start.member_id.value_counts()
    arms["community"] = world.truth["members"].community
    arms = arms.dropna(subset="share")
    return world.fit("y ~ treated + share + np.log(degree)", arms, "share", "community")


@pytest.mark.parametrize(("experiment", "metric"), DIRECT)
def test_direct_effects_are_found(planted, experiment, metric):
    found = planted.difference(planted.arms(experiment, metric))
    assert found.finds(planted.true_effect(experiment, metric))


@pytest.mark.parametrize(
    ("experiment", "metric"),
    [
        *(("aa", metric) for metric in ("sessions", "likes", "shares", "purchases")),
        ("composer", "sessions"),
        ("digest_holdout", "sessions"),
        ("power_tools", "likes"),
        ("invitation_holdout", "shares"),
    ],
)
def test_what_is_not_planted_is_not_found(planted, experiment, metric):
    assert planted.difference(planted.arms(experiment, metric)).covers(0)


@pytest.mark.parametrize(
    ("experiment", "metric"),
    [
        ("composer", "downstream_sessions"),
        ("icebreakers", "comments"),
        ("share_prompt", "shares"),
        ("job_search", "job_views"),
    ],
)
def test_the_null_scenario_has_no_effects(null, experiment, metric):
    assert null.true_effect(experiment, metric, "total") == 0
    assert null.difference(null.arms(experiment, metric)).covers(0)


def test_influencers_hide_the_downstream_effect_until_it_is_capped(planted):
    arms = planted.arms("composer", "downstream_sessions")
    truth = planted.true_effect("composer", "downstream_sessions")
    raw = planted.difference(arms)
    assert planted.difference(capped(arms)).finds(truth)
    assert abs(raw.z) < 1.96
    assert raw.value < truth / 2


def test_both_sides_of_the_dual_design_lose_the_same_sessions(planted):
    actors = planted.difference(capped(planted.arms("message_actors", "downstream_sessions")))
    assert actors.finds(planted.true_effect("message_recipients", "sessions"))


def test_digests_are_clicked_often_and_cause_nothing(planted):
    digests = planted.notifications.query("product == 'digest'").notification_id
    clicks = planted.sessions[planted.sessions.notification_id.isin(digests)]
    arms = planted.count(clicks.member_id, clicks.started_at, "digest_holdout")
    lost = planted.difference(planted.arms("digest_holdout", "sessions"))
    assert arms.query("treated == 0").y.mean() > 6 * lost.se
    assert not planted.truth["session_causes"].notification_id.isin(digests).any()


def test_power_tools_is_unequal_and_neutral(planted, null):
    def root_gap(world):
        """A lower mean root at the same mean is a less equal distribution."""
        arms = world.arms("power_tools", "likes")
        relative = arms.y / arms.groupby("treated").y.transform("mean")
        return world.difference(arms.assign(y=np.sqrt(relative) - relative / 3))

    assert planted.true_effect("power_tools", "likes") == 0
    assert root_gap(planted).z < -6
    assert root_gap(null).covers(0)


def test_icebreakers_help_only_members_with_few_connections(planted):
    arms = planted.arms("icebreakers", "comments")
    degree = planted.at_start.member_id.value_counts().reindex(arms.index, fill_value=0)
    effects = planted.truth["member_effects"].query("experiment_id == 'icebreakers'")
    is_low = degree <= degree.quantile(1 / 3)
    truth = effects.set_index("member_id").effect[is_low].mean()
    assert planted.difference(arms[is_low]).finds(truth)
    assert planted.difference(arms[~is_low]).covers(0)


def test_job_search_is_staggered_over_three_arms(planted):
    views = planted.arms("job_search", "job_views")
    assert views.assigned_at.dt.date.nunique() == 14
    found = planted.difference(views[views.variant != "easy_apply"])
    assert found.finds(planted.true_effect("job_search", "job_views"))

    views["applies"] = planted.arms("job_search", "job_apply").y
    views = views[(views.variant != "more_jobs") & (views.y > 0)]
    found = planted.difference(views.assign(y=views.applies / views.y))
    assert found.finds(planted.true_effect("job_search", "apply_rate"))


def test_earlier_weeks_predict_a_metric(planted):
    likes = planted.arms("aa", "likes")
    member, time = planted.occurrences("likes")
    lead = likes.assigned_at.iloc[0] - time
    earlier = member[lead.dt.days.between(0, 13)].value_counts().reindex(likes.index, fill_value=0)
    assert likes.y.corr(earlier) > 0.5


def test_spillover_is_found_only_where_it_is_planted(planted, null):
    truth = planted.true_effect("share_prompt", "shares", "spillover")
    assert spillover(planted, "share_prompt", "shares").finds(truth)
    assert spillover(planted, "share_button", "shares").covers(0)
    assert spillover(null, "share_prompt", "shares").covers(0)


@pytest.mark.parametrize(
    ("experiment", "metric"), [("group_threads", "comments"), ("follow_suggestions", "follows")]
)
def test_clusters_see_the_spillover_that_stays_inside_them(planted, experiment, metric):
    arms = planted.arms(experiment, metric).dropna(subset="cluster_id")
    assert (arms.groupby("cluster_id").variant.nunique() == 1).all()
    found = planted.difference(arms, "cluster_id")
    assert found.finds(planted.true_effect(experiment, metric, "between_clusters"))
    assert not found.covers(planted.true_effect(experiment, metric, "direct"))


def test_the_member_part_of_the_two_part_design_sees_the_direct_effect(planted):
    arms = planted.arms("follow_suggestions", "follows")
    found = planted.difference(arms[arms.cluster_id.isna()])
    assert found.finds(planted.true_effect("follow_suggestions", "follows"))


def test_arms_have_their_expected_shares(planted):
    expected = planted.variants.set_index(["experiment_id", "variant"]).expected_share
    by_member = planted.assignments[planted.assignments.cluster_id.isna()]
    for experiment, arms in by_member.groupby("experiment_id"):
        counts = arms.variant.value_counts()
        shares = expected[experiment][counts.index]
        assert stats.chisquare(counts, shares * len(arms)).pvalue > 0.001, experiment


def test_designs_follow_the_scenario(frames_of):
    world = frames_of(2_000, 1, 14, Scenario(enrolled_share=0.3, composer_by_cluster=True))
    arms = world.assignments.groupby("experiment_id")
    assert arms.size()["share_prompt"] == 600
    assert arms.cluster_id.nunique()["composer"] == 25
