"""Members' ego networks as tables. Each function takes one part's members and edges."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import number_nodes
from netwake.diversity.egos import Graph, count_names

# A band holds degrees within this share of the one that it is named for.
BAND_REACH = 0.2


def network_schema(id_type: pa.DataType, ks: Sequence[int]) -> pa.Schema:
    counts = dict.fromkeys(["degree", "neighbor_edges", *count_names(ks)], pa.int64())
    return pa.schema({"member_id": id_type, **counts, "social_capital": pa.float64()})


def networks(members: pa.Table, edges: pa.Table, ks: Sequence[int]) -> pa.Table:
    graph, egos = _graph(members, edges)
    return pa.table({"member_id": members["member_id"], **graph.measure(egos, ks)})


def week_schema(id_type: pa.DataType) -> pa.Schema:
    return pa.schema(
        {
            "member_id": id_type,
            "is_engaged": pa.bool_(),
            "band": pa.int64(),
            "degree": pa.int64(),
            "measure": pa.string(),
            "value": pa.float64(),
        }
    )


def week_networks(
    members: pa.Table, edges: pa.Table, ks: Sequence[int], degrees: Sequence[int]
) -> pa.Table:
    """A row per measure and member with a degree near one of `degrees`, as of week_start."""
    start = members["week_start"][0]
    has_begun = pc.less(edges["connected_at"], start).fill_null(True)
    has_ended = pc.less(edges["disconnected_at"], start).fill_null(False)
    graph, egos = _graph(
        members, edges.select(["node", "other_node"]).filter(pc.and_not(has_begun, has_ended))
    )
    band = bands(graph.degree[egos], degrees)
    found = graph.measure(egos[band > 0], ks)
    rows = members.select(["member_id", "is_engaged"]).filter(band > 0)
    rows = rows.append_column("band", [band[band > 0]]).append_column("degree", [found["degree"]])
    return pa.concat_tables(
        rows.append_column("measure", pa.repeat(name, len(rows))).append_column(
            "value", [found[name].astype(float)]
        )
        for name in [*count_names(ks), "social_capital"]
    )


def bands(degree: np.ndarray, degrees: Sequence[int]) -> np.ndarray:
    """The nearest of the sorted `degrees`, the higher on a tie; 0 where none is within reach."""
    named = np.array([0, *degrees])
    nearest = named[np.searchsorted((named[1:] + named[:-1]) / 2, degree, "right")]
    return np.where(np.abs(degree - nearest) <= BAND_REACH * nearest, nearest, 0)


def _graph(members: pa.Table, edges: pa.Table) -> tuple[Graph, np.ndarray]:
    size, (egos, first, second) = number_nodes(members["node"], edges["node"], edges["other_node"])
    return Graph(size, first, second), egos
