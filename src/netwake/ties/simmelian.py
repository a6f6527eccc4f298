"""Which mutual pairs lie in a triangle of mutual pairs."""

import pyarrow as pa

from netwake.core.graph import encode, side_by_side
from netwake.core.triangles import count_by_edge


def simmelian_pairs(mutual: pa.Table) -> pa.Table:
    """The Simmelian rows among one period's mutual pairs, each given once in a context."""
    _, (context,) = encode(mutual["context"])
    node_context, first, second = side_by_side(
        context, mutual["member_id"], mutual["other_member_id"]
    )
    return mutual.filter(count_by_edge(len(node_context), first, second) > 0)
