import duckdb
import pyarrow as pa
import pytest

from netwake import groups
from netwake.engine import DuckDBEngine


@pytest.mark.parametrize("rows_at_once", [1, 70, 10_000])
def test_a_function_gets_the_same_rows_however_the_relations_are_read(monkeypatch, rows_at_once):
    monkeypatch.setattr(groups, "ROWS_AT_ONCE", rows_at_once)
    connection = duckdb.connect()
    connection.execute("""create table t as
        select i, 'it''s ' || i % 7 as a, date '2026-01-01' + (i % 3)::int as b
        from range(500) r (i)""")
    relations = [
        connection.sql(query)
        for query in (
            "select distinct a, b from t where a <> 'it''s 2'",
            "from t where a <> 'it''s 4'",
            "select i, a from t",
            "select b, i from t",
            "select i from t",
        )
    ]
    whole = [relation.to_arrow_table() for relation in relations[1:]]

    def check(keys, *tables):
        (key,) = keys.to_pylist()
        for table, everything in zip(tables, whole, strict=True):
            assert table.schema == everything.schema
            expected = [row for row in everything.to_pylist() if key | row == row | key]
            assert table.sort_by("i").to_pylist() == expected
        return keys

    schema = pa.schema({"a": pa.string(), "b": pa.date32()})
    assert DuckDBEngine().apply(check, schema, *relations, by=["a", "b"]).num_rows == 18
