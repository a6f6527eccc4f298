"""Burt's effective size, for each member at the start of each of their experiments."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.graph import number_nodes
from netwake.core.triangles import count_by_date

EARLIEST, LATEST = np.iinfo(np.int64).min, np.iinfo(np.int64).max


def schema(id_type: pa.DataType) -> pa.Schema:
    return pa.schema(
        {"experiment_id": pa.string(), "member_id": id_type, "social_capital": pa.float64()}
    )


def effective_size(degree: np.ndarray, neighbor_edges: np.ndarray) -> np.ndarray:
    """Borgatti's (1997) form for unweighted edges; 0 at degree 0."""
    return degree - 2 * neighbor_edges / np.maximum(degree, 1)


def at_experiment_starts(dates: pa.Table, edges: pa.Table) -> pa.Table:
    """`dates` with social_capital as of started_at, less the rows with no connection then."""
    size, (member, first, second) = number_nodes(dates["node"], edges["node"], edges["other_node"])
    started_at = _microseconds(dates["started_at"], LATEST)
    starts = np.sort(pc.unique(started_at).to_numpy())

    def starts_until(times: np.ndarray) -> np.ndarray:
        return np.searchsorted(starts, times, "right").astype(np.int32)

    # An edge is in the graph at the starts numbered from `since` up to, but not with, `until`.
    since = starts_until(_microseconds(edges["connected_at"], EARLIEST))
    until = starts_until(_microseconds(edges["disconnected_at"], LATEST))
    is_used = since < until
    date = starts_until(started_at) - 1
    order = np.argsort(member.astype(np.int64) * len(starts) + date)
    offsets = np.concatenate([[0], np.cumsum(np.bincount(member, minlength=size))])
    degree, triangles = count_by_date(
        offsets, date[order], first[is_used], second[is_used], since[is_used], until[is_used]
    )
    rows = dates.select(["experiment_id", "member_id"]).take(order[degree > 0])
    return rows.append_column("social_capital", [effective_size(degree, triangles)[degree > 0]])


def _microseconds(times: pa.ChunkedArray, if_null: int) -> np.ndarray:
    return times.cast(pa.int64()).fill_null(if_null).to_numpy()
