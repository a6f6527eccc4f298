"""Runs the jobs of one product at one threshold. Each output takes one `part` of the rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from netwake.adoption.evaluation import evaluate
from netwake.adoption.population import Population, choose, gather

if TYPE_CHECKING:
    from netwake.adoption.gmrf.model import Model
    from netwake.adoption.gmrf.sampler import Posterior

Row = dict[str, Any]

_COLUMNS = {
    pa.string(): "part product model parameter split status",
    pa.bool_(): "is_adopter is_main",
    pa.int64(): "iterations training_members test_members test_adopters predicted_adopters top_k"
    " members adopters edges",
    pa.float64(): "threshold training_share probability mean sd ci_lower ci_upper ess r_hat"
    " accuracy precision precision_at_top_k precision_at_top_1000 precision_at_top_2000 auc"
    " log_loss correlation null_mean null_sd p_value",
}


def schema(id_type: pa.DataType) -> pa.Schema:
    columns = [(name, kind) for kind, names in _COLUMNS.items() for name in names.split()]
    return pa.schema([("member_id", id_type), *columns])


@dataclass(frozen=True)
class Fit:
    status: str
    probability: np.ndarray | None = None
    parameters: list[Row] = field(default_factory=list)


def _summaries(people: Population, posterior: Posterior) -> Iterator[Row]:
    """A coefficient is given per unit of its covariate."""
    scales = dict(zip(people.names, people.scales, strict=True))
    for name, draws in posterior.draws.items():
        figures = np.array([draws.mean(), draws.std(), *np.quantile(draws, [0.025, 0.975])])
        figures /= scales.get(name, 1)
        yield {
            "parameter": name,
            **dict(zip(("mean", "sd", "ci_lower", "ci_upper"), figures, strict=True)),
            **dict(zip(("ess", "r_hat"), posterior.diagnostics[name], strict=True)),
            "iterations": posterior.iterations,
        }


def fit(job: Row, people: Population, signs: np.ndarray, prepared: dict[str, Model]) -> Fit:
    """Sees no label but those in `signs`. `prepared` keeps what jobs of one model share."""
    if not ((signs > 0).any() and (signs < 0).any()):
        return Fit("one_class")
    name, status = job["model"], "ok" if people.graph.nnz else "no_edges"
    if not name.startswith("gmrf"):
        from netwake.adoption.baselines import predict

        # Rounded, so that members who are alike tie, however a sum was ordered.
        return Fit(status, predict(name, people, signs).round(10))

    from netwake.adoption.gmrf.model import prepare
    from netwake.adoption.gmrf.sampler import Budget, sample

    if name not in prepared:
        prepared.clear()
        prepared[name] = prepare(name, people.graph, people.covariates, job["seed"])
    title = "{product}, {model}, threshold {threshold:g}, training share {training_share:g}"
    budget = Budget(job["target_ess"], job["max_iterations"])
    result = sample(prepared[name], signs, people.names, budget, job["seed"], title.format(**job))
    status = status if result.is_converged else "not_converged"
    return Fit(status, result.probability, list(_summaries(people, result)))


def _evaluation(job: Row, result: Fit, is_adopter: np.ndarray, is_test: np.ndarray) -> Row:
    labels = is_adopter[is_test]
    row = {
        "training_members": len(is_test) - len(labels),
        "test_members": len(labels),
        "test_adopters": labels.sum(),
    }
    if result.probability is not None and len(labels):
        row |= evaluate(result.probability[is_test], labels, job["top_k"])
    if result.status in ("ok", "no_edges") and row.get("auc") is None:
        row["status"] = "one_class_in_test"
    return row


def _parts(
    jobs: list[Row], people: Population, is_adopter: np.ndarray
) -> Iterator[tuple[Row, pa.Table]]:
    """What is constant in each part, and its rows."""
    from netwake.adoption.homophily import assess_homophily

    counts = {"members": len(is_adopter), "adopters": is_adopter.sum()}
    test = assess_homophily(people, is_adopter, jobs[0]["seed"])
    row = counts | test | {"edges": people.graph.nnz // 2}
    keys = {key: jobs[0][key] for key in ("product", "threshold")}
    yield keys | {"part": "homophily"}, pa.Table.from_pylist([row])

    prepared: dict[str, Model] = {}
    for job in jobs:
        is_test = people.lots >= job["training_share"]
        result = fit(job, people, np.where(is_test, 0, np.where(is_adopter, 1, -1)), prepared)
        is_main = job["is_main_share"] and job["is_main_threshold"]
        job = job | {"status": result.status, "is_main": is_main}
        chances = pa.nulls(len(is_test)) if result.probability is None else result.probability
        members = pa.table({"member_id": people.ids, "probability": chances})
        if job["purpose"] == "targets":
            yield job | {"part": "target"}, members.filter(~is_adopter)
            continue
        row = _evaluation(job, result, is_adopter, is_test)
        yield job | {"part": "evaluation"}, pa.Table.from_pylist([row])
        if job["is_main_share"] and job["model"].startswith("gmrf"):
            rows = result.parameters or [{"parameter": "intercept"}]
            yield job | {"part": "parameter"}, pa.Table.from_pylist(rows)
        if is_main:
            members = members.append_column("split", pa.array(["train", "test"]).take(1 * is_test))
            yield job | {"part": "prediction"}, members.append_column("is_adopter", [is_adopter])


def run_jobs(
    jobs: pa.Table,
    members: pa.Table,
    edges: pa.Table,
    attributes: pa.Table,
    adoptions: pa.Table,
    wanted: Sequence[str] = ("*",),
) -> pa.Table:
    listed = jobs.sort_by([("model", "ascending"), ("training_share", "ascending")]).to_pylist()
    edges = edges.filter(edges["strength"].to_numpy() >= listed[0]["threshold"])
    people = gather(members, edges, choose(attributes, wanted), listed[0]["seed"])
    is_adopter = np.zeros(len(people.ids), bool)
    is_adopter[people.positions(adoptions["member_id"])] = True

    # Most columns of a part are constant, and those that are alike share their memory.
    @cache
    def repeated(value: Any, kind: pa.DataType, length: int) -> pa.Array:
        return pa.repeat(pa.scalar(value, kind), length)

    columns, tables = schema(people.ids.type), []
    for constants, rows in _parts(listed, people, is_adopter):
        filled = [
            rows[column.name].cast(column.type)
            if column.name in rows.column_names
            else repeated(constants.get(column.name), column.type, len(rows))
            for column in columns
        ]
        tables.append(pa.table(filled, columns))
    return pa.concat_tables(tables)
