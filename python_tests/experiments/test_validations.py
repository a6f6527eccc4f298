"""Validations: the statistics against scipy and by calibration, the table against the simulator."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from netwake.experiments.validations import validate
from netwake.simulate import simulate


def side(name, is_control, cluster_id=None, **columns):
    n = len(is_control)
    values = {
        key: np.zeros(n) + columns.get(key, 0) for key in ("sessions", "credit", "control_credit")
    }
    clusters = pa.nulls(n) if cluster_id is None else pa.array(cluster_id)
    keys = {"validation": pa.repeat("v", n), "side": pa.repeat(name, n), "member_id": np.arange(n)}
    return pa.table(
        {**keys, "cluster_id": clusters.cast("string"), "is_control": is_control, **values}
    )


def fit(*sides):
    return validate(pa.concat_tables(sides)).to_pylist()[0]


def holdout(rng, n=2000, share=0.5, caused=1.0):
    """Recipients of whose credited sessions the share `caused` would not have happened anyway."""
    is_control, keenness = rng.random(n) > share, rng.lognormal(0, 1, n)
    prompted = rng.poisson(keenness)
    lost = rng.binomial(prompted, caused) * ~is_control
    sessions = rng.poisson(2 * keenness) + prompted - lost
    return side("recipient", is_control, sessions=sessions, credit=prompted * is_control)


def dual(rng, n=1500, actor_share=0.5, recipient_share=0.5):
    """Every credited session is caused, and a few actors cause many."""
    reach = rng.pareto(1.5, n) + 0.1
    actor, recipient = rng.choice(n, 8 * n, p=reach / reach.sum()), rng.integers(0, n, 8 * n)
    treats_actor, treats_recipient = rng.random(n) < actor_share, rng.random(n) < recipient_share
    is_sent = ~(treats_actor[actor] & treats_recipient[recipient])
    credit = np.bincount(recipient, is_sent, n)
    recipients = side(
        "recipient",
        ~treats_recipient,
        sessions=credit + rng.poisson(3, n),
        credit=credit,
        control_credit=np.bincount(recipient, ~treats_actor[actor], n),
    )
    reached = np.bincount(actor, ~treats_recipient[recipient], n)
    return recipients, side("actor", ~treats_actor, credit=reached)


def test_the_test_is_welchs_on_sessions_less_credit():
    values = holdout(np.random.default_rng(1), caused=0.6)
    row, rows = fit(values), values.to_pandas()
    uncredited = rows.sessions - rows.credit
    welch = stats.ttest_ind(
        uncredited[~rows.is_control], uncredited[rows.is_control], equal_var=False
    )
    assert row["attributed"] == pytest.approx(rows.credit[rows.is_control].mean())
    assert row["p_value"] == pytest.approx(welch.pvalue)
    ends = row["difference_ci_lower"], row["difference_ci_upper"]
    assert ends == pytest.approx(tuple(welch.confidence_interval()))
    # Fieller's ends are the ratios at which the same test just rejects.
    for ratio in (row["ratio_ci_lower"], row["ratio_ci_upper"]):
        rest = rows.sessions - ratio * rows.credit
        edge = stats.ttest_ind(rest[~rows.is_control], rest[rows.is_control], equal_var=False)
        assert edge.pvalue == pytest.approx(0.05, abs=1e-4)


def test_clusters_are_the_units():
    rng = np.random.default_rng(2)
    cluster = np.repeat(np.arange(200), 10)
    is_control = cluster % 2 == 0
    credit = rng.poisson(1, 2000) * is_control
    sessions = rng.poisson(rng.gamma(2, 3, 200)[cluster]) + credit
    rows = side("recipient", is_control, sessions=sessions, credit=credit, cluster_id=cluster)
    model = smf.ols("I(sessions - credit) ~ is_control", rows.to_pandas())
    clustered = model.fit(cov_type="cluster", cov_kwds={"groups": cluster}, use_t=True)
    assert fit(rows)["p_value"] == pytest.approx(clustered.pvalues.iloc[1], rel=0.02)


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        pytest.param(lambda rng: [holdout(rng)], 1, id="holdout"),
        pytest.param(lambda rng: [holdout(rng, share=0.03)], 1, id="small holdout"),
        pytest.param(lambda rng: [holdout(rng, caused=0.3)], 0.3, id="over-credit"),
        pytest.param(dual, 1, id="dual"),
        pytest.param(lambda rng: dual(rng, actor_share=0.2, recipient_share=0.7), 1, id="uneven"),
    ],
)
def test_the_ratios_interval_holds_the_truth(draw, truth):
    rng = np.random.default_rng(3)
    rows = pd.DataFrame([fit(*draw(rng)) for _ in range(200)])
    is_missed = (rows.ratio_ci_lower > truth) | (rows.ratio_ci_upper < truth)
    assert rows.ratio.notna().mean() > 0.8
    assert 0.005 <= is_missed.mean() <= 0.09
    if truth == 1:
        assert (rows.p_value < 0.05).mean() <= 0.09


@pytest.mark.parametrize(
    ("is_control", "sessions", "credit", "status"),
    [
        ([True, False], [2, 1], [1, 0], "too_few_members"),
        ([True, True, False, False], [0, 0, 0, 0], [0, 0, 0, 0], "no_variance"),
        ([True, True, False, False], [1, 2, 3, 5], [0, 0, 0, 0], "no_credit_lost"),
        ([True, True, False, False], [1, 2, 3, 5], [0, 0, 1, 1], "no_credit_lost"),
    ],
)
def test_trouble_gives_a_status_and_no_ratio(is_control, sessions, credit, status):
    row = fit(side("recipient", is_control, sessions=sessions, credit=credit))
    assert (row["status"], row["ratio"]) == (status, None)
    assert np.isfinite([value for value in row.values() if isinstance(value, float)]).all()


# Each definition, its status, and the name that its problem must give.
BROKEN = {
    ("product_filter", "message", "typo", None): ("unknown_experiment", "typo"),
    ("product_filter", "it's gone", "aa", None): ("unknown_product", "it's gone"),
    ("product_filter", "message", "job_search", None): ("several_treatments", "job_search"),
    ("product_filter", "message", "nameless", None): ("control_unknown", "nameless"),
    ("dual", "message", "aa", None): ("missing_experiment", "actor_experiment_id"),
    ("dual", "message", "aa", "aa"): ("same_experiment", "aa"),
    ("dual", "message", "aa", "typo"): ("unknown_experiment", "typo"),
}


@pytest.fixture(scope="module")
def world():
    return simulate(12_000, seed=1, days=29)


@pytest.fixture(scope="module")
def run(dbt, world):
    names = ["sessions", "notifications", "assignments", "experiments", "variants", "validations"]
    inputs = {name: world.inputs[name].to_pandas(integer_object_nulls=True) for name in names}
    nameless = inputs["assignments"].query("experiment_id == 'aa'").astype({"variant": str})
    nameless = nameless.assign(experiment_id="nameless", variant=nameless.variant + "!")
    inputs["assignments"] = pd.concat([inputs["assignments"], nameless])
    added = [(f"broken_{i}", *definition) for i, definition in enumerate(BROKEN)]
    added += [("aa", "product_filter", "message", "aa", None)]
    added = pd.DataFrame(added, columns=inputs["validations"].columns)
    inputs["validations"] = pd.concat([inputs["validations"], added])
    return dbt.build(
        inputs, select="+netwake__attribution_validations +netwake__notification_credits"
    )


@pytest.fixture(scope="module")
def table(run):
    return run.table("netwake__attribution_validations").set_index("validation")


@pytest.mark.parametrize(
    ("validation", "experiment"),
    [("invitation_filter", "invitation_holdout"), ("message_dual", "message_recipients")],
)
def test_attribution_agrees_where_notifications_cause_the_visits(
    table, world, validation, experiment
):
    effects = world.truth["experiment_effects"].to_pandas()
    effects = effects.set_index(["experiment_id", "metric", "effect_type"]).effect
    true_loss = -effects[experiment, "sessions", "direct"]
    row = table.loc[validation]
    assert row.status == "ok"
    assert row.attributed == pytest.approx(true_loss, rel=0.1)
    assert row.p_value > 0.01
    assert 0.4 < row.ratio_ci_lower < row.ratio < row.ratio_ci_upper < 1.6


def test_the_dual_design_scales_the_actors_loss_to_the_held_out_recipients(run, table):
    arms = run.table("stg_netwake__assignments").set_index(["experiment_id", "member_id"]).variant
    actors, recipients = arms["message_actors"], arms["message_recipients"]
    held_out = recipients.index[recipients == "treatment"]
    period = run.table("stg_netwake__experiments").set_index("experiment_id").loc["message_actors"]
    credits = run.query("from netwake__notification_credits where product = 'message'")
    is_during = credits.sent_at.between(period.started_at, period.ended_at, inclusive="left")
    credits = credits[is_during & credits.recipient_id.isin(held_out)]
    earned = credits.groupby("actor_id").downstream_sessions.sum()
    means = earned.reindex(actors.index, fill_value=0).groupby(actors).mean()
    total_loss = (means.control - means.treatment) * (actors == "treatment").sum()
    row = table.loc["message_dual"]
    assert row.held_out_recipients == len(held_out)
    assert row.attributed == pytest.approx(total_loss / len(held_out), rel=1e-9)


def test_over_credit_shows_where_members_would_have_come_anyway(table):
    row = table.loc["digest_filter"]
    assert row.difference_ci_lower > 0
    assert row.p_value < 1e-4
    assert row.ratio_ci_lower < 0 < row.ratio_ci_upper < 0.6


def test_an_experiment_that_withholds_nothing_validates_nothing(table):
    row = table.loc["aa"]
    assert row.status == "no_credit_lost"
    assert row.p_value > 0.01
    assert np.isnan(row.ratio)


def test_a_bad_definition_is_reported_by_name(run, table):
    for i, (status, name) in enumerate(BROKEN.values()):
        row = table.loc[f"broken_{i}"]
        assert (row.status, np.isnan(row.attributed)) == (status, True)
        assert name in row.problem
    warning = "netwake_validations_are_sound__see_netwake__attribution_validations"
    assert run.statuses[warning] == "warn"
