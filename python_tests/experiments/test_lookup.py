import numpy as np
import pyarrow as pa
import pytest

from netwake.experiments import lookup

TEXTS = ["", "7", "007", "é", "it's", "x" * 100, "x" * 101, *(f"u-{i}" for i in range(3_000))]


@pytest.mark.parametrize("fewest_to_hash", [1, 10**6])
@pytest.mark.parametrize("ids", [TEXTS, range(-5, 3_000), range(-(2**63), 2**63, 2**53)])
def test_ids_are_found_as_by_a_dict(monkeypatch, fewest_to_hash, ids):
    monkeypatch.setattr(lookup, "FEWEST_TO_HASH", fewest_to_hash)
    rng = np.random.default_rng(0)
    everyone = pa.array(list(ids)).take(rng.permutation(len(ids)))
    known, asked = everyone[100:1_500], pa.chunked_array([everyone[:700], everyone[700:]])
    rows = {id_: row for row, id_ in enumerate(known.to_pylist())}
    positions = lookup.Positions(pa.chunked_array([known[:9], known[9:]]))
    assert positions.of(asked).tolist() == [rows.get(id_, -1) for id_ in asked.to_pylist()]
    assert not len(positions.repeated())

    twice = pa.chunked_array([known, known[:3], known[:1]])
    repeated = twice.take(lookup.Positions(twice).repeated())
    assert sorted(repeated.to_pylist()) == sorted(known[:3].to_pylist())
    distinct, places = lookup.encoded(twice)
    assert distinct.take(places).equals(twice)
