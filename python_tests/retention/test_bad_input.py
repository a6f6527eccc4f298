import shutil

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from retention.worlds import MEMBERS, SAMPLED, STRANGER, panel, tables

from netwake.retention.activeness import fit_and_judge, predict
from netwake.retention.deltas import fit_deltas, pair_features, score_pairs
from netwake.retention.encoding import Encoding
from netwake.retention.levers import lever_effects
from netwake.retention.trees import Fit


def test_features_that_say_nothing_get_a_status(awkward):
    features = awkward.query("from netwake__activeness_features where cohort = 'all'")
    features = features.set_index("feature")
    assert features.status[["constant", "always_null", "misspelt", "huge"]].tolist() == [
        *("constant", "constant", "unknown_feature", "ok")
    ]
    assert features.importance[["constant", "always_null"]].tolist() == [0, 0]
    assert features.family[["active_connections", "plan", "age"]].tolist() == [
        *("growth", "asset", "profile")
    ]


def test_levers_that_cannot_be_measured_say_why(awkward):
    levers = awkward.query("from netwake__lever_effects where cohort = 'all' and estimator = 'did'")
    assert dict(zip(levers.feature, levers.status, strict=True)) == {
        "always_null": "too_few_treated",
        "connections": "ok",
        "constant": "too_few_treated",
        "has_app": "ok",
        "huge": "min_change_not_positive",
        "misspelt": "unknown_feature",
        "plan": "not_a_number",
    }


def test_a_sample_stands_for_everyone(awkward):
    [made] = awkward.query("""select avg((new_connections_7d > 0)::int) as share
        from int_netwake__snapshots""").share
    levers = awkward.query("from netwake__lever_effects where cohort = 'all' and estimator = 'did'")
    assert len(awkward.table("int_netwake__sampled_members")) == SAMPLED
    [treated] = levers.treated_per_week[levers.feature == "connections"]
    assert treated == pytest.approx(made * MEMBERS, rel=0.05)


def test_a_new_category_and_a_stranger_are_scored(awkward):
    current = awkward.query("from netwake__activeness_predictions where split = 'current'")
    assert len(current) == MEMBERS + 1
    assert current.p_active.between(0.001, 0.999).all()
    assert current.p_active.mean() == pytest.approx(0.58, abs=0.05)
    scores = awkward.query(f"""from netwake__candidate_scores
        where '{STRANGER}' in (member_id, candidate_id) order by member_id""")
    assert scores.status.tolist() == ["ok", "ok"]
    assert scores.member_delta.tolist() == scores.candidate_delta.tolist()[::-1]
    assert scores.member_delta.between(-0.1, 0.3).all()


def test_a_value_that_was_never_missing_is_taken_as_the_usual_one():
    """Left to itself, XGBoost would give these members the app, and the rarer plan."""
    rng = np.random.default_rng(0)
    has_app, is_paid = rng.random((2, 2000)) < 0.2
    active = (rng.random((6, 2000)) < 0.1 + 0.4 * has_app + 0.4 * is_paid) * 1.0
    plan = np.where(is_paid, "paid", "free").astype(object)
    snapshots, features, cohorts = panel(active, has_app=has_app * 1.0, plan=plan)
    fit = Fit.of(fit_and_judge(snapshots, features, cohorts, seed=1))
    unknown = pa.Table.from_pandas(snapshots.to_pandas().assign(has_app=np.nan, plan="new"))
    assert np.mean(predict(unknown, fit)["p_active"]) == pytest.approx(0.1, abs=0.04)


def test_text_that_is_unique_to_a_member_is_not_learnt_however_many_the_weeks():
    active = (np.random.default_rng(0).random((40, 200)) < 0.5) * 1.0
    email = np.array([f"{member}@example.org" for member in range(200)], object)
    parts = fit_and_judge(*panel(active, email=email), seed=1)
    assert list(parts.to_pandas().query("feature == 'email'").status) == ["constant"]
    assert "example.org" not in Fit.of(parts).text


def test_two_members_can_share_a_rare_category():
    pairs = pa.table({"own_firm": ["tiny", "tiny", None], "other_firm": ["tiny", "big", "big"]})
    *_, gaps, equal = pair_features(pairs, Encoding({"firm": ["big"]}), profile=[0])
    np.testing.assert_array_equal([gaps[:, 0], equal], [[0, 1, np.nan], [1, 0, 0]])


def test_no_output_holds_nan_or_infinity(awkward):
    columns = awkward.query("""from information_schema.columns
        where table_schema = 'main' and data_type = 'DOUBLE'""")
    checks = [
        f"select 1 from {c.table_name} where not isfinite({c.column_name})"
        for c in columns.itertuples()
    ]
    assert len(checks) > 20
    assert awkward.query(" union all ".join(checks)).empty


def test_row_order_changes_no_fit(awkward):
    names = "sampled_snapshots", "features", "sampled_cohorts", "connection_examples"
    given = tables(awkward, *names)
    given[2] = given[2].filter(pa.compute.starts_with(given[2]["cohort"], "country"))
    shuffled = [table.take(np.random.default_rng(0).permutation(len(table))) for table in given]
    first, second = (
        [
            fit_and_judge(snapshots, features, cohorts, seed=1),
            lever_effects(snapshots, features, cohorts),
            fit_deltas(snapshots, features, examples),
        ]
        for snapshots, features, cohorts, examples in (given, shuffled)
    )
    assert first == second
    assert Fit.of(first[2]) == Fit.of(*tables(awkward, "delta_fit"))


def test_too_few_weeks_give_statuses_and_the_given_order(dbt):
    """Notifications run on for weeks after the only session, which makes no week complete."""
    run = dbt.build(
        {
            "sessions": "session_id,member_id,started_at\n1,a,2025-01-06 10:00:00\n",
            "notifications": "notification_id,recipient_id,channel,sent_at\n1,a,push,2025-03-01\n",
            "candidates": "member_id,candidate_id,p_connect\na,b,0.1\na,c,0.2\n",
        },
        select="+tag:retention",
    )
    assert run.table("netwake__weekly_active").to_numpy().tolist() == [
        [pd.Timestamp("2025-01-06"), "all", 1, False]
    ]
    for name in ("predictions", "evaluations", "features"):
        assert set(run.table(f"netwake__activeness_{name}").status) == {"too_few_weeks"}
    assert set(run.table("netwake__lever_effects").status) == {"too_few_weeks"}
    scores = run.table("netwake__candidate_scores")[["candidate_id", "score", "rank", "status"]]
    assert scores.to_numpy().tolist() == [
        ["b", 0.1, 2, "too_few_weeks"],
        ["c", 0.2, 1, "too_few_weeks"],
    ]
    assert run.table("netwake__alpha_frontier").empty


@pytest.mark.parametrize(
    ("members", "share", "status"), [(500, 1, "one_class"), (5, 0.5, "too_few_examples")]
)
def test_nothing_to_learn_gives_a_status(members, share, status):
    rng = np.random.default_rng(0)
    active = (rng.random((9, members)) < share) * 1.0
    snapshots, features, cohorts = panel(active, lever=rng.integers(2, size=(8, members)))
    parts = fit_and_judge(snapshots, features, cohorts, seed=1)
    assert set(parts["status"].to_pylist()) == {status}
    assert predict(snapshots, Fit.of(parts))["p_active"].null_count == len(snapshots)
    levers = lever_effects(snapshots, features, cohorts)
    assert set(levers["status"].to_pylist()) == {status if share == 1 else "too_few_treated"}


def test_one_class_in_the_test_week_leaves_only_auc_out():
    active = (np.random.default_rng(0).random((6, 300)) < 0.5) * 1.0
    active[-2] = 1
    rows = fit_and_judge(*panel(active), seed=1).to_pandas().query("part == 'evaluation'")
    assert set(rows.status) == {"one_class"}
    assert rows.auc.isna().all()
    np.testing.assert_allclose(rows.log_loss, np.log(2), atol=0.06)


@pytest.mark.parametrize(
    ("test", "table"),
    [
        ("netwake_every_member_has_a_current_prediction", "netwake__activeness_predictions"),
        ("netwake_every_candidate_is_scored", "netwake__candidate_scores"),
    ],
)
def test_each_invariant_notices_a_lost_member(awkward, tmp_path, test, table):
    [compiled] = awkward.folder.glob(f"target/compiled/**/{test}.sql")
    with duckdb.connect(shutil.copy(awkward.database, tmp_path)) as connection:
        assert not connection.sql(compiled.read_text()).fetchall()
        connection.execute(f"delete from {table} where member_id = '0'")
        assert connection.sql(compiled.read_text()).fetchall()


@pytest.mark.parametrize(
    ("table", "rows", "message"),
    [
        ("features", "'c' as column_name, false as is_actionable from range(301)", "301 features"),
        ("features", "'c' as column_name, true as is_actionable from range(51)", "51 actionable"),
        ("member_cohorts", "range as cohort from range(251)", "251 cohorts"),
        ("snapshot_dates", "* from range(20000)", "values to learn from"),
    ],
)
def test_work_past_a_limit_is_refused(awkward, table, rows, message):
    [compiled] = awkward.folder.glob("target/compiled/**/int_netwake__retention_limits.sql")
    name = f'"netwake"."main_netwake_staging"."int_netwake__{table}"'
    with pytest.raises(duckdb.InvalidInputException, match=message):
        awkward.query(compiled.read_text().replace(name, f"(select {rows})"))


def test_scores_do_not_keep_their_batch_in_memory(awkward):
    pairs, parts = tables(awkward, "candidate_pairs", "delta_fit")
    scored = score_pairs(pairs, Fit.of(parts))
    for name in ("member_id", "candidate_id", "p_connect"):
        given, kept = (table[name].chunk(0).buffers()[1].address for table in (pairs, scored))
        assert given != kept
