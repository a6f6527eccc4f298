import numpy as np
import pyarrow as pa
from retention.worlds import panel

from netwake.retention.deltas import fit_deltas


def calibration(seed, effect, members=4000, weeks=8):
    """Half of the members connect each week, which helps those with a first trait above zero."""
    rng = np.random.default_rng(seed)
    traits = rng.normal(size=(4, members))
    made = rng.random((weeks + 1, members)) < 0.5
    helped = np.roll(made, 1, axis=0) & (traits[0] > 0)
    chance = 0.4 + 0.15 * np.sin(2 * traits[1]) + 0.15 * np.sign(traits[2] * traits[3])
    active = rng.random(made.shape) < chance + effect * helped
    columns = {f"trait_{number}": values for number, values in enumerate(traits)}
    snapshots, features, _ = panel(active * 1.0, new_connections_7d=made[:-1] * 1.0, **columns)

    own = snapshots.filter(made[1:].ravel())
    other = own.take(rng.permutation(len(own)))
    examples = {name: own[name] for name in ("member_number", "snapshot_date")}
    examples["other_key"] = other["member_id"]
    for side, rows in {"own": own, "other": other}.items():
        examples |= {f"{side}_{name}": rows[name] for name in features["feature"].to_pylist()}
        examples[f"{side}_p_active"] = pa.nulls(len(rows))
    return fit_deltas(snapshots, features, pa.table(examples)).to_pandas().dropna(subset="quintile")


def rise(rows):
    return rows.observed_delta[-2:].mean() - rows.observed_delta[:2].mean()


def test_held_out_members_do_not_bear_out_an_effect_that_is_not_there():
    assert abs(np.mean([rise(calibration(seed, effect=0)) for seed in range(8)])) < 0.012


def test_held_out_members_bear_out_a_real_effect():
    assert 0.15 < rise(calibration(0, effect=0.2)) < 0.25
