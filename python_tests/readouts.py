"""Runs the library's readout of one experiment with one metric, `y`, on plain arrays."""

import numpy as np
import pandas as pd
import pyarrow as pa

from netwake.experiments.experiment import Settings
from netwake.experiments.readout import read_out

NO_TRAITS = pd.DataFrame({"segment_name": pd.Series(dtype="string")})


def tables(variant, cluster=None, shares=None, ids=None, is_shared=False, **terms):
    """The arms, members, series and values of an experiment whose control is `a`."""
    ids = np.arange(len(variant)) if ids is None else np.asarray(ids)
    names = sorted({*variant, *(shares or {})})
    arms = [
        {"experiment_id": "e", "variant": name, "is_control": name == "a"}
        | {"expected_share": (shares or {}).get(name)}
        | dict.fromkeys(["started_at", "ended_at", "last_date"])
        for name in names
    ]
    clusters = [None] * len(ids) if cluster is None else cluster
    members = {
        "member_id": ids,
        "variant": list(variant),
        "cluster_id": pa.array([c if c is None else str(c) for c in clusters], pa.string()),
    }
    series = [
        {"metric": "y", "term": term, "series": number, "outcome": term, "status": "ok"}
        | {"is_shared": is_shared, "first_start": None, "last_start": None}
        | {"primary_estimator": "raw", "base_estimator": "raw"}
        for number, term in enumerate(terms)
    ]
    values = pd.concat(
        pd.DataFrame({"series": number, "member_id": ids, "value": np.asarray(column, float)})
        for number, column in enumerate(terms.values())
    )
    values = pa.Table.from_pandas(values[values.value != 0], preserve_index=False)
    return pa.Table.from_pylist(arms), pa.table(members), pa.Table.from_pylist(series), values


def readout(variant, *, traits=NO_TRAITS, settings=None, is_shared=False, **columns):
    *inputs, values = tables(variant, is_shared=is_shared, **columns)
    traits = pa.Table.from_pandas(traits)
    table = read_out(*inputs, values, values, None, traits, settings=settings or Settings())
    for column in table.columns:
        if pa.types.is_floating(column.type):
            assert np.isfinite(column.drop_null().to_numpy()).all()
    return table.to_pandas()


def two_arms(control, treatment, **options):
    variant = ["a"] * len(control) + ["b"] * len(treatment)
    return readout(variant, value=[*control, *treatment], **options)


def result(frame, estimator="raw", part="result", **keys):
    rows = frame[(frame.part == part) & (frame.estimator == estimator)]
    for column, value in ({"segment_name": "all"} | keys if part == "result" else keys).items():
        rows = rows[rows[column] == value]
    assert len(rows) == 1
    return rows.iloc[0]
