"""The rows of netwake__tie_regressions."""

import math
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

import pyarrow as pa

from netwake.ties.design import ALL, Design, largest_contexts
from netwake.ties.qap import Estimate, Model, regress
from netwake.ties.terms import Sparse, Term

PRIMARY = "activity_adjusted"
MAX_MEMBERS = 2_000_000
MAX_TIES = 20_000_000
MAX_ATTRIBUTES = 50
# Of members × attributes² × permutations. With numbers for attributes, that is some CPU hours.
MAX_STEPS = 2e11
MAX_CONTEXTS = 20
MAX_PERMUTATIONS = 100_000
FEW_TIES = 10
LEVEL, Z = 0.05, 1.959963984540054

_MEASURES = ["coefficient", "coefficient_se", "ci_lower", "ci_upper", "t_value", "p_value"]
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("model", "tie_context", "outcome_context", "term")),
        *((name, pa.float64()) for name in _MEASURES),
        *((name, pa.int64()) for name in ("ties_in_term", "n_dyads", "permutations")),
        ("r_squared", pa.float64()),
        ("is_significant", pa.bool_()),
        ("is_primary", pa.bool_()),
        ("status", pa.string()),
    ]
)

Key = tuple[str, str, str]  # model, tie_context, outcome_context


@dataclass(frozen=True)
class Settings:
    permutations: int = 1000
    contexts: int = 5
    seed: int = 1

    def __post_init__(self) -> None:
        for name, most in (("permutations", MAX_PERMUTATIONS), ("contexts", MAX_CONTEXTS)):
            value = getattr(self, name)
            if type(value) is not int or not 0 <= value <= most:
                raise ValueError(
                    f"netwake_tie_{name} is {value!r}. Set it to a whole number from 0 to {most}."
                )


def refusal(sizes: dict[str, int], settings: Settings) -> pa.Table | None:
    """The only row, where the row of int_netwake__tie_sizes is past a limit."""
    members, attributes = sizes["member_count"], sizes["attribute_count"]
    if members > MAX_MEMBERS:
        return _unfitted("too_many_members", members)
    if sizes["tie_count"] > MAX_TIES:
        return _unfitted("too_many_ties", members)
    if attributes > MAX_ATTRIBUTES or members * attributes**2 * settings.permutations > MAX_STEPS:
        return _unfitted("too_many_attributes", members)
    return None


def tie_regressions(ties: pa.Table, attributes: pa.Table, settings: Settings) -> pa.Table:
    """`ties` is netwake__ties, and `attributes` is long, as staging gives it."""
    design = Design(ties)
    if not design.size:
        return _unfitted("no_earlier_ties", 0)
    models = _models(design, attributes, largest_contexts(ties, settings.contexts))
    results = regress([*models.values()], design.size, settings.permutations, settings.seed)
    rows = [
        _row((*key, name), estimate, model.terms.get(name), design.size)
        | {"permutations": 0 if estimate.p_value is None else settings.permutations}
        | {"r_squared": result.r_squared}
        for (key, model), result in zip(models.items(), results, strict=True)
        for name, estimate in result.estimates.items()
    ]
    return pa.Table.from_pylist(rows, SCHEMA)


def _unfitted(status: str, members: int) -> pa.Table:
    row = _row((PRIMARY, ALL, ALL, "intercept"), Estimate(status), None, members)
    return pa.Table.from_pylist([row | {"permutations": 0}], SCHEMA)


def _row(
    key: tuple[str, ...], estimate: Estimate, term: Term | None, members: int
) -> dict[str, Any]:
    return {
        **dict(zip(SCHEMA.names, key, strict=False)),
        **_measures(estimate, term),
        "n_dyads": members * (members - 1),
        "is_primary": key[0] == PRIMARY,
    }


def _models(design: Design, attributes: pa.Table, contexts: list[str]) -> dict[Key, Model]:
    homophily = design.attribute_terms(attributes)
    structures = {context: design.tie_terms(context) for context in contexts}
    outcomes = {context: design.outcome(context) for context in contexts}
    activities = {context: design.activity_terms(context) for context in contexts}
    models = {}
    for formed, later in product(contexts, contexts):
        structure: dict[str, Term] = {**structures[formed]}
        term_sets = {
            **({"homophily": homophily} if formed == ALL else {}),
            "structure": structure,
            "full": structure | homophily,
            PRIMARY: structure | homophily | activities[ALL] | activities[later],
        }
        for name, terms in term_sets.items():
            models[name, formed, later] = Model(terms, outcomes[later])
    return models


def _measures(estimate: Estimate, term: Term | None) -> dict[str, Any]:
    row = asdict(estimate)
    if estimate.coefficient is not None and estimate.coefficient_se is not None:
        margin = Z * estimate.coefficient_se
        row |= {
            "ci_lower": estimate.coefficient - margin,
            "ci_upper": estimate.coefficient + margin,
        }
    if not all(math.isfinite(row.get(measure) or 0) for measure in _MEASURES):
        row = {"status": "too_large"}
    row["ties_in_term"] = len(term.keys) if isinstance(term, Sparse) else None
    if row["status"] == "ok":
        row["status"] = _caution(row)
    row["is_significant"] = row["status"] == "ok" and row["p_value"] <= LEVEL
    return row


def _caution(row: dict[str, Any]) -> str:
    if row["p_value"] is None:
        return "not_tested"
    if (row["ties_in_term"] or FEW_TIES) < FEW_TIES:
        return "few_ties"
    if row["coefficient_se"] is None:
        return "one_member"
    if row["p_value"] <= LEVEL and row["ci_lower"] <= 0 <= row["ci_upper"]:
        return "fragile"
    return "ok"
