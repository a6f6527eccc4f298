"""Reads Parquet from either engine, and compares tables whatever their row order."""

import duckdb
import pandas as pd


def read(pattern):
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'UTC'")
        table = connection.read_parquet(str(pattern)).df()
    zoned = table.select_dtypes("datetimetz")
    return table.assign(**{name: table[name].dt.tz_localize(None) for name in zoned})


def assert_same_rows(left, right):
    assert list(left.columns) == list(right.columns)
    keys = [name for name in left if not pd.api.types.is_float_dtype(left[name])]
    floats = [name for name in left if name not in keys]
    left, right = (
        frame.sort_values(keys + floats, key=lambda c: c.round(6) if c.name in floats else c)
        for frame in (left, right)
    )
    pd.testing.assert_frame_equal(
        left.reset_index(drop=True), right.reset_index(drop=True), rtol=1e-6, atol=1e-9
    )
