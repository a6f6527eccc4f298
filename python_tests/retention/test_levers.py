import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from retention.worlds import panel
from scipy.optimize import minimize
from scipy.special import expit

from netwake.retention.did import difference_in_differences, doubly_robust
from netwake.retention.levers import lever_effects, rank


def test_card_and_kruegers_minimum_wage_estimate(reference_data):
    stores = pd.read_parquet(reference_data / "card_krueger/stores.parquet")
    stores["change"] = stores.eval("empft2 + nmgrs2 + emppt2 / 2 - (empft + nmgrs + emppt / 2)")
    stores = stores.dropna(subset="change")
    found = difference_in_differences(
        stores.change.to_numpy(),
        stores.state.to_numpy() == 1,
        np.zeros(len(stores), int),
        stores.row_id.to_numpy(),
    )
    assert (round(found.effect, 2), round(found.se, 2)) == (2.75, 1.34)


def test_repeated_members_widen_the_error_as_in_statsmodels():
    rng = np.random.default_rng(0)
    member = np.repeat(np.arange(400), 5)
    is_treated, change = member % 3 == 0, rng.normal(size=400)[member] + rng.normal(size=2000)
    found = difference_in_differences(change, is_treated, np.zeros(2000, int), member)
    model = sm.OLS(change, sm.add_constant(is_treated * 1.0))
    clustered = model.fit(cov_type="cluster", cov_kwds={"groups": member})
    assert found == pytest.approx((clustered.params[1], clustered.bse[1]), rel=1e-3)
    assert found.se > 1.5 * model.fit().bse[1]


def test_a_date_that_is_good_for_everyone_is_no_effect():
    date = np.repeat([0, 1], 100)
    is_treated = np.arange(200) % 100 < np.where(date, 80, 10)
    found = difference_in_differences(5.0 * date + is_treated, is_treated, date, np.arange(200))
    assert found.effect == pytest.approx(1)


def test_doubly_robust_follows_santanna_and_zhao():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(20_000, 3))
    d = rng.random(len(x)) < expit(x @ [0.5, -0.5, 0] - 1)
    change = d + x @ [1, 0, 1] + x[:, 1] ** 2 + rng.normal(size=len(x))
    design = sm.add_constant(x)
    gamma = minimize(lambda g: np.where(d, -design @ g, np.exp(design @ g)).mean(), np.zeros(4)).x
    odds = np.exp(design @ gamma) * ~d
    residual = change - sm.WLS(change[~d], design[~d], odds[~d]).fit().predict(design)
    effect = (d / d.sum() - odds / odds.sum()) @ residual
    influence = ((d - odds) * residual - d * effect) / d.sum()
    found = doubly_robust(change, d, x, np.arange(len(x)))
    assert found == pytest.approx((effect, np.linalg.norm(influence)), rel=2e-3)


@pytest.mark.parametrize("wrong", ["propensity", "outcome"])
def test_the_interval_covers_with_either_model_wrong(wrong):
    rng = np.random.default_rng(1)
    member, covered = np.repeat(np.arange(500), 4), []
    for _ in range(400):
        x = rng.normal(size=(500, 2))[member] * 0.7 + rng.normal(size=(2000, 2)) * 0.7
        bend = np.abs(x[:, 0] - 0.5)
        d = rng.random(2000) < expit(0.6 * x[:, 1] - 1.5 + (bend if wrong == "propensity" else 0))
        noise = rng.normal(size=500)[member] + rng.normal(size=2000)
        change = 0.3 * d + x[:, 1] + (bend if wrong == "outcome" else 0) + noise
        effect, se = doubly_robust(change, d, x, member)
        covered.append(abs(effect - 0.3) < 1.96 * se)
    assert 0.92 <= np.mean(covered) <= 0.98


def test_treated_members_unlike_any_control_get_no_estimate():
    x = np.random.default_rng(0).normal(size=(2000, 2))
    assert doubly_robust(x[:, 1], x[:, 0] > 1, x, np.arange(2000)) is None


def study(chance_of_rise, effect, members=8000, weeks=11):
    """`chance_of_rise(taste, before, during)`; taste is hidden."""
    rng = np.random.default_rng(2)
    taste = rng.normal(size=members)
    active, level = [rng.random(members) < expit(2 * taste)], [np.zeros(members)]
    rose = np.zeros(members)
    for _ in range(weeks):
        chance = 0.85 * expit(2 * taste + 2 * active[-1] - 1) + effect * rose
        active.append(rng.random(members) < chance)
        rose = (level[-1] == 0) & (rng.random(members) < chance_of_rise(taste, *active[-2:]))
        level.append(rose * 1.0)
    rows = lever_effects(*panel(np.array(active) * 1.0, lever=np.array(level[:-1])))
    return rows.to_pandas().set_index("estimator")


def test_a_real_lever_is_ranked_though_last_weeks_visitors_pull_it():
    rows = study(lambda taste, before, during: 0.03 + 0.1 * before, effect=0.1)
    main = rows.loc["doubly_robust"]
    assert main["rank"] == 1
    assert abs(main.effect - 0.1) < 3 * main.effect_se < 0.02
    assert main.wau_effect == pytest.approx(main.effect * main.treated_per_week)
    assert rows.effect_ci_upper["did"] < 0.05


def test_a_change_that_takes_a_visit_is_not_credited_with_the_habit():
    rows = study(lambda taste, before, during: 0.1 * during, effect=0)
    assert rows.status["doubly_robust"] == "no_clear_effect"
    assert abs(rows.effect["doubly_robust"]) < 3 * rows.effect_se["doubly_robust"]
    assert rows["rank"].isna().all()


def test_a_hidden_taste_fails_the_placebo():
    rows = study(lambda taste, before, during: 0.3 * (taste > 0.5) + 0.01, effect=0)
    assert rows.p_value["doubly_robust"] < 1e-6
    assert rows.status["doubly_robust"] == "failed_placebo"
    assert rows["rank"].isna().all()


@pytest.mark.parametrize(
    ("effect", "p_value", "placebo", "status"),
    [
        (0.1, 1e-9, {"effect": 0.01, "effect_se": 0.001, "p_value": 1e-9}, "ok"),
        (0.1, 1e-9, {"effect": -0.05, "effect_se": 0.01, "p_value": 1e-6}, "failed_placebo"),
        (0.1, 1e-9, {"effect": 0.03, "effect_se": 0.05, "p_value": 0.5}, "close_to_placebo"),
        (0.1, 1e-9, {"status": "too_few_weeks"}, "no_placebo"),
        (0.025, 0.01, {"effect": 0, "effect_se": 0.01, "p_value": 1}, "no_clear_effect"),
        (-0.1, 1e-9, {"effect": 0, "effect_se": 0.01, "p_value": 1}, "negative_effect"),
    ],
)
def test_only_a_sound_and_helpful_lever_is_ranked(effect, p_value, placebo, status):
    main = {
        "effect": effect,
        "effect_se": 0.01,
        "p_value": p_value,
        "wau_effect": 1,
        "status": "ok",
    }
    rank([{"doubly_robust": main, "placebo": {"status": "ok"} | placebo}])
    assert (main["status"], main.get("rank")) == (status, 1 if status == "ok" else None)


def test_one_weeks_campaign_is_not_taken_for_every_weeks():
    """Seven weeks can be examined, and 700 members' lever rises in one of them."""
    rng = np.random.default_rng(0)
    level = np.outer(np.arange(9) > 5, np.arange(3000) < 700) * 1.0
    rows = lever_effects(*panel((rng.random((10, 3000)) < 0.5) * 1.0, lever=level)).to_pandas()
    assert list(rows.dates) == [1, 1, 1]
    assert list(rows.treated_per_week) == [100, 100, 100]
