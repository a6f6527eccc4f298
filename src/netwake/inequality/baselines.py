"""How unequal one metric is among all members in one week."""

import numpy as np
import pyarrow as pa

from netwake.experiments.experiment import LARGEST_VALUE, Settings
from netwake.experiments.readout import to_table
from netwake.inequality.atkinson import Atkinson, top_share, why_undefined

SCHEMA = pa.schema(
    {
        "metric": pa.string(),
        "week": pa.date32(),
        "epsilon": pa.float64(),
        "members": pa.int64(),
        "mean": pa.float64(),
        "atkinson_index": pa.float64(),
        "top_1_percent_share": pa.float64(),
        "is_complete": pa.bool_(),
        "status": pa.string(),
    }
)


def baseline(weeks: pa.Table, weekly_values: pa.Table, *, settings: Settings) -> pa.Table:
    """`weeks` has a row for each metric that is made of these values."""
    metrics = weeks.to_pylist()
    week = {"members": metrics[0]["members"]}
    values = weekly_values["value"].to_numpy()
    size = max(week["members"], len(values))
    values = values[values != 0]
    is_too_large = not np.abs(values).max(initial=0) <= LARGEST_VALUE
    rows = []
    with np.errstate(all="ignore"):
        week |= {"members": size, "mean": values.sum() / size if size else None}
        if not (is_too_large or why_undefined(values, size, epsilon=0)):
            week["top_1_percent_share"] = top_share(values, size)
        for epsilon in settings.epsilons:
            status = "too_large" if is_too_large else why_undefined(values, size, epsilon)
            index = None if status else Atkinson.of(values, size, epsilon).index
            rows.append(
                week | {"epsilon": epsilon, "atkinson_index": index, "status": status or "ok"}
            )
    return to_table((metric | row for metric in metrics for row in rows), SCHEMA)
