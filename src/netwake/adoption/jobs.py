"""Runs the jobs of a few products at one threshold. Each output takes one `part` of the rows."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.adoption.population import Population, check_names, gather
lazy from netwake.adoption.fits import Part, Row, fit_parts, homophily_parts, prepare_gmrf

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


def _parts(jobs: list[Row], people: Population, adoptions: pa.Table) -> Iterator[Part]:
    """Runs the jobs side by side. All products and shares of a GMRF share its preparation."""
    products = {job["product"]: job for job in jobs}
    labels = {product: np.zeros(len(people.ids), bool) for product in products}
    for product, is_adopter in labels.items():
        adopters = adoptions["member_id"].filter(pc.equal(adoptions["product"], product))
        is_adopter[people.positions(adopters)] = True

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        # Tasks start in turn, so a fit never waits for a preparation that has no thread.
        prepared = {
            name: pool.submit(prepare_gmrf, name, people, jobs[0]["seed"])
            for name in sorted({job["model"] for job in jobs})
            if name.startswith("gmrf")
        }

        def test(job: Row) -> list[Part]:
            return homophily_parts(job, people, labels[job["product"]])

        def run(job: Row) -> list[Part]:
            future = prepared.get(job["model"])
            members, model = future.result() if future else (people, None)
            return fit_parts(job, members, model, labels[job["product"]])

        tests, fits = pool.map(test, products.values()), pool.map(run, jobs)
        return chain(*tests, *fits)


def run_jobs(
    jobs: pa.Table,
    members: pa.Table,
    edges: pa.Table,
    attributes: pa.Table,
    adoptions: pa.Table,
    wanted: Sequence[str] = ("*",),
) -> pa.Table:
    check_names(attributes, wanted)
    order = [(key, "ascending") for key in ("model", "training_share", "product")]
    listed = jobs.sort_by(order).to_pylist()
    is_strong = edges["strength"].to_numpy() >= listed[0]["threshold"]
    edges = edges if is_strong.all() else edges.filter(is_strong)
    people = gather(members, edges, attributes, listed[0]["seed"])

    # Most columns of a part are constant, and those that are alike share their memory.
    @cache
    def repeated(value: Any, kind: pa.DataType, length: int) -> pa.Array:
        return pa.repeat(pa.scalar(value, kind), length)

    columns, tables = schema(people.ids.type), []
    for constants, rows in _parts(listed, people, adoptions):
        filled = [
            rows[column.name].cast(column.type)
            if column.name in rows.column_names
            else repeated(constants.get(column.name), column.type, len(rows))
            for column in columns
        ]
        tables.append(pa.table(filled, columns))
    return pa.concat_tables(tables)
