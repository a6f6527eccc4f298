"""The planted findings come back, nothing else does, and the statistics are statsmodels'."""

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from diversity.null_sets import error_rates, null_studies
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from netwake.simulate import Scenario, simulate

DENSER = {"components": -1, "triangles": 1, "mean_degree": 1, "aggregate": -1}


@pytest.fixture(scope="module")
def null(dbt):
    """A world with nothing planted, and beside it many small studies, on ids of their own."""
    world = simulate(10_000, 2, 15, Scenario.null())
    inputs = {"sessions": world.inputs["sessions"]}
    for name, table in null_studies(150, seed=1).items():
        for column in table.filter(like="_id"):
            table[column] += 10**6
        inputs[name] = pd.concat([world.inputs[name].to_pandas(), table])
    return dbt.run(inputs, select="+tag:diversity", vars={"netwake_id_type": "bigint"})


def pooled(run, outcome):
    trends = run.table("netwake__diversity_trends")
    return trends[trends["size"].isna() & (trends.outcome == outcome)]


def test_denser_sets_draw_more_invitations(demo):
    trends = pooled(demo, "invitation")
    assert len(trends) == 2 * 2 * 4
    assert (trends.slope * trends.measure.map(DENSER) > 0).all()
    assert (trends.adjusted_p_value < 0.001).all()


def test_the_slope_is_that_of_the_true_chances(demo):
    truth = pd.read_parquet(demo.data_dir / "_truth/recommendation_sets.parquet")
    sets = demo.table("netwake__recommendation_sets").astype({"set_id": int}).merge(truth)
    assert (sets.mean_degree / (sets.set_size - 1)).to_numpy() == pytest.approx(sets.density)
    for row in pooled(demo, "invitation").query("population == 'all'").itertuples():
        fit = smf.ols(f"p_invite ~ {row.measure} + C(set_size)", sets[sets.source == row.source])
        assert abs(row.slope - fit.fit().params[row.measure]) < 3.5 * row.slope_se


def test_more_core_components_go_with_more_engagement(demo):
    trends = demo.table("netwake__diversity_trends").query("measure.str.startswith('core')")
    assert len(trends) == 2 * 6
    assert (trends.slope_ci_lower > 0).all()


def test_neither_finding_appears_where_it_is_not_planted(null):
    trends = null.table("netwake__diversity_trends")
    trends = trends[trends["size"].isna() & ~trends.source.str.contains("-")]
    assert len(trends) == 2 * 2 * 4 + 6
    assert (trends.slope.abs() < 3 * trends.slope_se).all()


def test_tests_and_intervals_hold_their_level(null):
    found = error_rates(
        *map(null.table, ["netwake__diversity_trends", "netwake__invitation_rates"])
    )
    assert (found.tested > 0.9).all()
    assert (found.false_positives < 0.1).all()
    assert (found.coverage > 0.88).all()


def test_a_trend_is_a_regression_with_the_larger_of_two_errors(demo):
    sets = demo.table("netwake__recommendation_sets")
    trends = pooled(demo, "invitation")
    for row in trends.itertuples():
        rows = sets[(sets.source == row.source) & (sets.invitations >= (row.population != "all"))]
        model = smf.ols(f"invitation_rate ~ {row.measure} + C(set_size)", rows)
        errors = {"groups": rows.member_id.astype(int), "use_correction": False}
        fit = model.fit(cov_type="cluster", cov_kwds=errors)
        by_size = rows.groupby("set_size")
        squares = (rows[row.measure] - by_size[row.measure].transform("mean")) ** 2
        leverage = squares.groupby(rows.member_id).sum() / squares.sum()
        clustered = fit.bse[row.measure] / (1 - (leverage**2).sum()) ** 0.5
        spread = by_size[row.measure].var() * (by_size.size() - 1)
        permuted = (spread * by_size.invitation_rate.var()).sum() ** 0.5 / spread.sum()
        assert row.slope == pytest.approx(fit.params[row.measure])
        assert row.slope_se == pytest.approx(max(clustered, permuted))
    adjusted = multipletests(trends.p_value, method="fdr_bh")[1]
    assert trends.adjusted_p_value.to_numpy() == pytest.approx(adjusted, abs=0)


def test_engagement_has_wilson_intervals(demo):
    points = demo.table("netwake__engagement_by_diversity")
    engaged = (points.engaged_rate * points.members).round()
    lower, upper = proportion_confint(engaged, points.members, method="wilson")
    assert points.engaged_rate_ci_lower.to_numpy() == pytest.approx(lower, abs=1e-9)
    assert points.engaged_rate_ci_upper.to_numpy() == pytest.approx(upper, abs=1e-9)
