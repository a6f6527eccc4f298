"""One job's fit, and the parts of the result that it makes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from netwake.adoption.baselines import predict
from netwake.adoption.evaluation import evaluate
from netwake.adoption.gmrf.model import Model, prepare
from netwake.adoption.gmrf.sampler import Budget, Posterior, sample
from netwake.adoption.homophily import assess_homophily
from netwake.adoption.population import Population, with_degree_curve

Row = dict[str, Any]
Part = tuple[Row, pa.Table]  # what is constant in it, and its rows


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


def prepare_gmrf(name: str, people: Population, seed: int) -> tuple[Population, Model]:
    """The members with a GMRF's covariates, and what all of its fits on them share."""
    people = with_degree_curve(people)
    return people, prepare(name, people.graph, people.covariates, seed)


def fit(job: Row, people: Population, model: Model | None, signs: np.ndarray) -> Fit:
    """Sees no label but those in `signs`. A benchmark has no `model`."""
    if not ((signs > 0).any() and (signs < 0).any()):
        return Fit("one_class")
    status = "ok" if people.graph.nnz else "no_edges"
    if model is None:
        # Rounded, so that members who are alike tie, however a sum was ordered.
        return Fit(status, predict(job["model"], people, signs).round(10))

    title = "{product}, {model}, threshold {threshold:g}, training share {training_share:g}"
    budget = Budget(job["target_ess"], job["max_iterations"])
    result = sample(model, signs, people.names, budget, job["seed"], title.format(**job))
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


def homophily_parts(job: Row, people: Population, is_adopter: np.ndarray) -> list[Part]:
    counts = {"members": len(is_adopter), "adopters": is_adopter.sum()}
    row = counts | assess_homophily(people, is_adopter, job["seed"])
    keys = {"part": "homophily", "product": job["product"], "threshold": job["threshold"]}
    return [(keys, pa.Table.from_pylist([row | {"edges": people.graph.nnz // 2}]))]


def fit_parts(
    job: Row, people: Population, model: Model | None, is_adopter: np.ndarray
) -> list[Part]:
    is_test = people.lots >= job["training_share"]
    result = fit(job, people, model, np.where(is_test, 0, np.where(is_adopter, 1, -1)))
    is_main = job["is_main_share"] and job["is_main_threshold"]
    job = job | {"status": result.status, "is_main": is_main}
    chances = pa.nulls(len(is_test)) if result.probability is None else result.probability
    members = pa.table({"member_id": people.ids, "probability": chances})
    if job["purpose"] == "targets":
        return [(job | {"part": "target"}, members.filter(~is_adopter))]

    tables = {"evaluation": pa.Table.from_pylist([_evaluation(job, result, is_adopter, is_test)])}
    if job["is_main_share"] and model is not None:
        rows = result.parameters or [{"parameter": "intercept"}]
        tables["parameter"] = pa.Table.from_pylist(rows)
    if is_main:
        members = members.append_column("split", pa.array(["train", "test"]).take(1 * is_test))
        tables["prediction"] = members.append_column("is_adopter", [is_adopter])
    return [(job | {"part": part}, table) for part, table in tables.items()]
