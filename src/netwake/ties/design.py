"""The members of period 1, and the terms that ties and attributes give over their pairs."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import encode
from netwake.ties.terms import Gap, Product, Same, Sparse, Term

ALL = "all"


def largest_contexts(ties: pa.Table, count: int) -> list[str]:
    """`all`, then the contexts with the most ties."""
    sizes = (
        ties.filter(pc.field("context") != ALL).group_by("context").aggregate([([], "count_all")])
    )
    ranked = sizes.sort_by([("count_all", "descending"), ("context", "ascending")])
    return [ALL, *ranked["context"].to_pylist()[:count]]


class Design:
    def __init__(self, ties: pa.Table) -> None:
        self._ties = ties
        earlier = ties.filter((pc.field("period") == 1) & (pc.field("context") == ALL))
        self.ids, _ = encode(earlier["member_id"], earlier["other_member_id"])
        self.size = len(self.ids)

    def tie_terms(self, context: str) -> dict[str, Sparse]:
        def of_type(tie_type: str) -> tuple[np.ndarray, np.ndarray]:
            return self._pairs(1, context, pc.field("tie_type") == tie_type)[:2]

        first, second = of_type("asymmetric")
        return {
            "asymmetric": Sparse(first, second),
            "asymmetric_reverse": Sparse(second, first),
            "sole_symmetric": Sparse(*of_type("sole_symmetric")),
            "simmelian": Sparse(*of_type("simmelian")),
        }

    def outcome(self, context: str) -> Sparse:
        return Sparse(*self._pairs(2, context))

    def activity_terms(self, context: str) -> dict[str, Term]:
        ties = Sparse(*self._pairs(1, context))  # sorted, so that row order cannot reach the sums
        given, received = (
            np.bincount(end, ties.value, self.size) * ties.unit for end in (ties.first, ties.second)
        )
        ones, prefix = np.ones(self.size), "" if context == ALL else "context_"
        return {
            f"{prefix}responses_given": Product(given, ones),
            f"{prefix}responses_received": Product(ones, received),
            f"{prefix}given_x_received": Product(given, received),
        }

    def attribute_terms(self, attributes: pa.Table) -> dict[str, Term]:
        """A missing category matches no other, and a missing number is the median."""
        terms: dict[str, Term] = {}
        flags: dict[str, Term] = {}
        for name in sorted(attributes["name"].unique().to_pylist()):
            rows = attributes.filter(pc.field("name") == name)
            is_category = rows["is_category"][0].as_py()
            column = rows["text_value" if is_category else "number_value"]
            column = column.take(pc.index_in(self.ids, rows["member_id"]))
            is_known = column.is_valid().to_numpy()
            if is_category:
                values = -1.0 - np.arange(self.size)
                values[is_known] = encode(column.drop_null())[1][0]
                terms[f"same_{name}"] = Same(values)
            else:
                median = pc.quantile(column, interpolation="lower")[0].as_py() or 0.0
                terms[f"absdiff_{name}"] = Gap(column.fill_null(median).to_numpy())
            if is_known.any() and not is_known.all():
                flags[f"known_{name}"] = Product(is_known, is_known)
        return terms | flags

    def _pairs(
        self, period: int, context: str, condition: pc.Expression | bool = True
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Both ends and the weight of the ties between members of period 1."""
        rows = self._ties.filter(
            (pc.field("period") == period) & (pc.field("context") == context) & condition
        )
        first, second = (
            pc.index_in(rows[end], self.ids).fill_null(-1).to_numpy()
            for end in ("member_id", "other_member_id")
        )
        is_inside = (first >= 0) & (second >= 0)
        return first[is_inside], second[is_inside], rows["weight"].to_numpy()[is_inside]
