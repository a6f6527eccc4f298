"""Members, their graph, their covariates and their split, whatever the order of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from scipy.sparse import csr_array

from netwake.core.graph import adjacency, encode
lazy from netwake.adoption.network import total_closeness

MAX_LEVELS = 20  # of a category, besides the commonest, with which the rest are pooled
MIN_LEVEL_MEMBERS = 10
MAX_COVARIATES = 200  # from attributes

Covariate = tuple[np.ndarray, float]  # standardised, and its scale

# A dataclass evaluates its annotations, which would load scipy. An alias puts that off.
type Graph = csr_array


@dataclass(frozen=True)
class Population:
    ids: pa.Array
    graph: Graph  # of tie strengths
    names: list[str]  # of the covariates; the first is `intercept`
    covariates: np.ndarray  # members × covariates, standardised
    scales: np.ndarray  # in its own unit, each one's standard deviation, or half a flag's step
    lots: np.ndarray  # uniform on [0, 1); a member trains if theirs is under the training share

    def positions(self, ids: pa.ChunkedArray) -> np.ndarray:
        return pc.index_in(ids, self.ids).to_numpy()


def draw_lots(ids: pa.Array, seed: int) -> np.ndarray:
    """A number in [0, 1) that depends on the id, as text, and the seed alone."""
    texts = ids.cast(pa.string()).to_pylist()
    digests = b"".join(blake2b(f"{seed}:{text}".encode(), digest_size=8).digest() for text in texts)
    return (np.frombuffer(digests, "<u8") >> 11) / 2**53


def check_names(attributes: pa.Table, wanted: Sequence[str]) -> None:
    """Refuses a wanted attribute that is not there; `*` names all."""
    wanted = [wanted] if isinstance(wanted, str) else wanted or []
    names = {str(name).strip().lower() for name in wanted} - {"*"}
    if unknown := names - set(attributes["name"].unique().to_pylist()):
        raise ValueError(
            f"netwake_adoption_attributes lists '{min(unknown)}', which is no column of members."
        )


def _columns(name: str, rows: pa.Table, at: np.ndarray, size: int) -> dict[str, np.ndarray]:
    """One attribute's covariates. NaN stands for a number that is not known."""
    is_category = rows["is_category"][0].as_py()
    values = rows["text_value" if is_category else "number_value"]
    is_missing = np.ones(size, bool)
    is_missing[at] = values.is_null().to_numpy()
    columns = {}
    if is_category:
        counts = pa.Table.from_struct_array(values.drop_null().value_counts())
        counts = counts.sort_by([("counts", "descending"), ("values", "ascending")])
        for level in counts.slice(1, MAX_LEVELS).to_pylist():
            if level["counts"] >= MIN_LEVEL_MEMBERS:
                column = columns[f"level:{name}={level['values']}"] = np.zeros(size, bool)
                column[at] = pc.equal(values, level["values"]).fill_null(False).to_numpy()
    else:
        column = columns[f"slope:{name}"] = np.full(size, np.nan)
        column[at] = values.to_numpy()
    return columns | {f"missing:{name}": is_missing}


def _standardised(column: np.ndarray) -> Covariate | None:
    """The column with its mean for what is missing, and its scale; None if it does not vary."""
    is_known = ~np.isnan(column)
    largest = np.abs(column[is_known]).max(initial=0)
    if largest < 1e-100:
        return None
    column = column / largest  # so that no square overflows
    centred = np.where(is_known, column - column[is_known].mean(), 0)
    deviation, known = centred.std(), column[is_known]
    # Scaled by its own small spread, a rare flag would have a prior too wide to sample.
    if np.isin(known, (known.min(), known.max())).all():
        deviation = np.ptp(known) / 2
    return (centred / deviation, deviation * largest) if deviation > 1e-12 else None


def _attribute_covariates(ids: pa.Array, attributes: pa.Table) -> dict[str, Covariate]:
    found: dict[str, Covariate] = {}
    at = pc.index_in(attributes["member_id"], ids).to_numpy()
    names, (codes,) = encode(attributes["name"])
    by_name = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes)))
    attributes = attributes.select(["is_category", "text_value", "number_value"]).combine_chunks()
    for name, rows in zip(names.to_pylist(), by_name, strict=False):
        for title, column in _columns(name, attributes.take(rows), at[rows], len(ids)).items():
            if covariate := _standardised(column.astype(float)):
                found[title] = covariate
        if len(found) > MAX_COVARIATES:
            raise ValueError(
                f"The members' attributes make over {MAX_COVARIATES} covariates, netwake's limit"
                " for adoption. List the ones to use in netwake_adoption_attributes."
            )
    return found


def gather(members: pa.Table, edges: pa.Table, attributes: pa.Table, seed: int) -> Population:
    ids = members["member_id"].combine_chunks()
    # In order of their text, so that both id types give the same draws.
    ids, size = ids.take(pc.sort_indices(ids.cast(pa.string()))), len(ids)
    found = _attribute_covariates(ids, attributes)
    ends = (pc.index_in(edges[end], ids).to_numpy() for end in ("member_id", "other_member_id"))
    graph = adjacency(size, next(ends), next(ends), edges["strength"].to_numpy())
    if degree := _standardised(np.log1p(np.diff(graph.indptr))):
        found = {"log_degree": degree} | found
    found = {"intercept": (np.ones(size), 1.0)} | found
    columns, scales = zip(*found.values(), strict=True)
    covariates = np.column_stack(columns)
    return Population(ids, graph, list(found), covariates, np.array(scales), draw_lots(ids, seed))


def with_degree_curve(people: Population) -> Population:
    """Adds the part of √D, the normalised W's top eigenvector, that is not linear in log degree.

    Without it a model fits any bend in the effect of degree with a huge taste along √D. That
    drives ρ to 1, and the intercept and log degree far the other way to make up for it.
    """
    total = total_closeness(people.graph)
    curve = np.sqrt(total / max(total.mean(), 1e-300))
    # These two columns are orthogonal.
    for column in people.covariates.T[: 1 + ("log_degree" in people.names)]:
        curve -= column * (column * curve).sum() / (column * column).sum()
    if curve.std() < 1e-6:
        return people
    return replace(
        people,
        names=[*people.names, "degree_curve"],
        covariates=np.column_stack([people.covariates, curve]),
        scales=np.append(people.scales, 1),
    )
