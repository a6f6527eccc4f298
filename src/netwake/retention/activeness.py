"""pWA: the chance that a member is active in the week that a snapshot starts."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from sklearn.linear_model import LogisticRegression
lazy from xgboost import Booster

from netwake.retention import trees
from netwake.retention.encoding import Feature, copied, linear_terms, varies
from netwake.retention.evaluation import calibration, clustered_se, losses, scores
from netwake.retention.panel import Panel
from netwake.retention.trees import Fit

MODELS = ("xgboost", "logistic_regression", "last_week_sessions")
IMPORTANCE_ROWS = 10_000
MANY_ROWS = 250_000

SCHEMA = pa.schema(
    dict.fromkeys(["part", "model", "cohort", "feature", "family", "status", "text"], pa.string())
    | dict.fromkeys(["auc", "log_loss", "calibration_error", "active_share"], pa.float64())
    | dict.fromkeys(["p_active_from", "mean_p_active", "importance", "importance_se"], pa.float64())
    | {"examples": pa.int64(), "is_actionable": pa.bool_()}
)


def fit_and_judge(
    snapshots: pa.Table, features: pa.Table, cohorts: pa.Table, seed: int
) -> pa.Table:
    """Learns from the `train` snapshots and judges on the later `test` ones."""
    panel = Panel(snapshots, features)
    labels = panel.values("was_active")
    is_train, is_test = panel.is_split("train"), panel.is_split("test")
    status = "too_few_weeks"
    if is_train.any():
        status = trees.trouble(labels[is_train], panel.member[is_train]) or "ok"
    if status != "ok":
        return pa.Table.from_pylist(list(_without_model(panel, cohorts, status)), SCHEMA)

    fit, matrix = train(panel, labels, is_train)
    booster, _, _ = fit.load()
    last_week = [
        position for position, f in enumerate(panel.features) if f.feature == "sessions_7d"
    ]
    chances = (
        booster.inplace_predict(matrix[is_test]).astype(float),
        _logistic(matrix, panel.features, labels, is_train, is_test),
        _logistic(matrix[:, last_week], [panel.features[last_week[0]]], labels, is_train, is_test),
    )
    is_learnt = [varies(values[is_train]) for values in matrix.T]

    rows = [fit.row()]
    for cohort, is_in in panel.cohorts(cohorts):
        for model, chance in zip(MODELS, chances, strict=True):
            judged = labels[is_in & is_test], chance[is_in[is_test]]
            key = {"model": model, "cohort": cohort}
            rows.append({"part": "evaluation", **key, **scores(*judged)})
            rows += [{"part": "calibration", **key, **row} for row in calibration(*judged)]
        # Members are numbered at random, so the first rows are a fair sample.
        some = np.flatnonzero(is_in & is_test)[:IMPORTANCE_ROWS]
        found = _importances(booster, matrix[some], labels[some], panel.member[some], seed)
        for feature, was_learnt, row in zip(panel.features, is_learnt, found, strict=True):
            rows.append(_feature_row(cohort, feature, "ok" if was_learnt else "constant") | row)
        rows += [_feature_row(cohort, f, "") for f in panel.catalog if not f.column_name]
    return pa.Table.from_pylist(rows, SCHEMA)


def train(panel: Panel, labels: np.ndarray, is_train: np.ndarray) -> tuple[Fit, np.ndarray]:
    encoding = panel.encoding(is_train)
    matrix = panel.matrix(encoding)
    usual = trees.stand_ins(matrix, encoding.types, is_train)
    booster = trees.classify(
        trees.filled(matrix, usual),
        encoding.types,
        labels,
        panel.member,
        is_train,
        settings(is_train.sum()),
    )
    return Fit.keep(booster, encoding, usual=usual), matrix


def settings(rows: int) -> dict[str, Any]:
    """With many rows, small steps would go on helping a little for twice as many trees."""
    return trees.CAREFUL | ({"eta": 0.3} if rows > MANY_ROWS else {})


def _without_model(panel: Panel, cohorts: pa.Table, status: str) -> Iterator[dict[str, Any]]:
    yield Fit(status).row()
    for cohort, _ in panel.cohorts(cohorts):
        for model in MODELS:
            yield {"part": "evaluation", "model": model, "cohort": cohort, "status": status}
        yield from (_feature_row(cohort, feature, status) for feature in panel.catalog)


def _feature_row(cohort: str, feature: Feature, status: str) -> dict[str, Any]:
    return {
        "part": "feature",
        "cohort": cohort,
        "feature": feature.feature,
        "family": feature.family,
        "is_actionable": feature.is_actionable,
        "status": status if feature.column_name else "unknown_feature",
    }


def _logistic(
    matrix: np.ndarray,
    features: list[Feature],
    labels: np.ndarray,
    is_train: np.ndarray,
    is_test: np.ndarray,
) -> np.ndarray:
    terms = linear_terms(matrix, features, labels, is_train)
    if not terms.shape[1]:
        return np.full(is_test.sum(), labels[is_train].mean())
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(terms[is_train].astype(float), labels[is_train])
    return model.predict_proba(terms[is_test].astype(float))[:, 1]


def _importances(
    booster: Booster, matrix: np.ndarray, labels: np.ndarray, member: np.ndarray, seed: int
) -> list[dict[str, Any]]:
    """Breiman's (2001) permutation importance: the log loss added by shuffling one feature."""
    if len(np.unique(member)) < trees.MIN_MEMBERS:
        return [{"status": "too_few_examples"}] * matrix.shape[1]
    order = np.random.default_rng(abs(seed)).permutation(len(matrix))
    base = losses(labels, booster.inplace_predict(matrix))
    used = booster.get_score()
    rows = []
    for position, column in enumerate(matrix.T):
        added = np.zeros(len(matrix))
        if f"f{position}" in used:
            original = column.copy()
            column[:] = original[order]
            added = losses(labels, booster.inplace_predict(matrix)) - base
            column[:] = original
        se = clustered_se((added - added.mean()) / len(added), member)
        rows.append({"importance": added.mean(), "importance_se": se})
    return rows


def prediction_schema(id_type: pa.DataType) -> pa.Schema:
    return pa.schema(
        {
            "member_id": id_type,
            "snapshot_date": pa.date32(),
            "p_active": pa.float64(),
            "was_active": pa.bool_(),
            "split": pa.string(),
            "status": pa.string(),
        }
    )


def predict(snapshots: pa.Table, fit: Fit, partial_dates: Sequence[date] = ()) -> pa.Table:
    def is_partial(some: pa.Table) -> np.ndarray:
        return pc.is_in(some["snapshot_date"], pa.array(partial_dates, pa.date32())).to_numpy()

    chances = np.full(len(snapshots), np.nan)
    if fit.text:
        booster, encoding, notes = fit.load()

        def chance(some: pa.Table) -> np.ndarray:
            matrix = encoding.fill_weeks(encoding.matrix(some), is_partial(some))
            return booster.inplace_predict(trees.filled(matrix, notes["usual"]))

        chances = trees.in_slices(chance, snapshots)
    kept = copied(snapshots, ["member_id", "snapshot_date", "was_active", "split"])
    found = fit.outputs(snapshots["sessions_7d"], p_active=chances)
    is_flagged = is_partial(snapshots) & found["p_active"].is_valid().to_numpy(zero_copy_only=False)
    return pa.table(
        kept | found | {"status": pc.if_else(is_flagged, "partial_logs", found["status"])}
    )
