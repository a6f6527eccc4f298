import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from netwake import blocks


@pytest.mark.parametrize("by", [[], ["name"], ["name", "size"]])
def test_a_group_gets_its_own_rows_from_any_number_of_blocks(by, monkeypatch):
    monkeypatch.setattr(blocks, "BYTES_AT_ONCE", 2000)
    rng = np.random.default_rng(0)
    names, sizes = rng.choice(["a", "'é'", ""], 1000), rng.choice([0.1, 2.0], 1000)
    values = pa.array(rng.random(1000), mask=rng.random(1000) < 0.2)
    table = pa.table({"row": np.arange(1000), "name": names, "size": sizes, "value": values})
    schema = pa.schema([*map(table.schema.field, by), *blocks.BLOCK])
    pieces = [table[:0], *(table[start : start + 30] for start in range(0, 1000, 30))]
    packed = pa.Table.from_batches(blocks.pack(pieces, 1, schema))

    is_own = pc.scalar(True)
    for name in by:
        is_own &= pc.field(name) == table[name][0]
    other = pa.schema({"unused": pa.date32()})
    empty, found = blocks.unpack(packed.filter(is_own), [other, table.schema])
    assert packed.filter(is_own).num_rows > 1
    assert found.equals(table.filter(is_own))
    assert empty.equals(other.empty_table())
