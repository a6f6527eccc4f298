"""Caps, outliers and statuses, on small inputs and on arbitrary ones."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from readouts import readout, result, two_arms

from netwake.experiments.caps import find_cap
from netwake.experiments.experiment import Settings
from netwake.experiments.segments import terciles

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
small_numbers = st.sampled_from([0.0, 0.0, 1.0]) | st.integers(-50, 1000).map(lambda n: n / 8)
any_numbers = small_numbers | st.floats(allow_infinity=False)


@quick
@given(st.lists(small_numbers, min_size=1), st.integers(0, 3_000), st.floats(0.5, 1))
def test_the_cap_is_the_larger_of_two_quantiles(values, zeros, quantile):
    listed = np.array(values)
    everyone, positives = np.pad(listed, (0, zeros)), listed[listed > 0]
    cap = find_cap(listed, len(everyone), quantile)
    if not len(positives):
        assert cap is None
    else:
        assert cap == approx(max(np.quantile(everyone, quantile), np.quantile(positives, 0.9)))


def test_a_rare_metric_is_not_wiped_out():
    row = result(readout(["a"] * 2_000 + ["b"], value=[5] + [0] * 2_000), "winsorized")
    assert (row.cap, row.control_mean) == (5, 0.0025)


@pytest.mark.parametrize(
    ("members", "raw", "winsorized"),
    [
        ([(0, 0)] * 80 + [(20, 1)] * 19 + [(1000, 50)], 20, 20),
        ([(0, 0)] * 1980 + [(20, 1)] * 18 + [(1000, 1), (100, 50)], 1460 / 69, 20.4961),
    ],
)
def test_a_ratio_scales_both_of_a_members_values(members, raw, winsorized):
    revenue, orders = zip(*members, (np.nan, np.nan), strict=True)
    frame = readout(["a"] * len(members) + ["b"], value=revenue, denominator=orders)
    assert result(frame).control_mean == approx(raw)
    assert result(frame, "winsorized").control_mean == approx(winsorized, abs=1e-4)


def test_a_common_value_at_either_end_keeps_its_name():
    assert terciles(np.array([0, 0, 0, 0, 0, 7, np.nan])).tolist() == [0] * 5 + [2, 3]
    assert terciles(np.array([0.0, 7, 7, 7, 7, 7])).tolist() == [0] + [2] * 5


def test_a_variant_column_full_of_ids_is_refused():
    frame = readout(["a", *map(str, range(2_000))], value=np.ones(2_001))
    assert frame.status.tolist() == ["too_many_variants"]


def test_a_large_member_whom_the_earlier_value_predicts_does_not_sway_cuped():
    rng = np.random.default_rng(0)
    earlier = np.append(1e4, rng.normal(10, 3, 999))
    frame = readout(["a", "b"] * 500, value=earlier + rng.normal(0, 1, 1_000), pre_value=earlier)
    assert result(frame).is_outlier_sensitive
    assert not result(frame, "cuped").is_outlier_sensitive


def test_rounding_does_not_decide_who_is_trimmed():
    row = result(two_arms([0.1 + 0.2, 0.3, 0.1], [0.3] * 50), "trimmed")
    assert row.control_n == 3


@pytest.mark.parametrize(
    ("control", "treatment", "status", "has_test"),
    [
        ([1], [2], "too_few_members", False),
        ([np.nan], [1, 2], "empty_arm", False),
        ([0.1] * 7, [0.3] * 9, "no_variance", False),
        ([0, 0], [0, 0], "no_variance", False),
        ([0, 0, 0], [1, 2, 4], "zero_baseline", True),
        ([-1, -2, -3], [1, 2, 4], "negative_baseline", True),
        ([0, 0, 9], [1, 2, 4], "noisy_baseline", True),
        ([1e300, 1], [1, 2], "too_large", False),
        ([1e80, 1.1e80, 1.2e80], [1e80, 1.1e80, 1.3e80], "ok", True),
        (1e9 + np.arange(3), 1e9 + np.arange(3), "ok", True),
    ],
)
def test_trouble_gives_a_status(control, treatment, status, has_test):
    row = result(two_arms(control, treatment))
    assert (row.status, pd.notna(row.p_value)) == (status, has_test)


@pytest.mark.parametrize(
    ("cluster", "status"),
    [([1, 1, 1, 2, 2, 2], "too_few_clusters"), ([1, 2, 3, 3, 4, 5], "split_cluster")],
)
def test_a_broken_cluster_design_has_no_test(cluster, status):
    frame = two_arms([1, 2, 3], [2, 4, 9], cluster=cluster)
    assert set(frame.status[frame.part.isin(["health", "result", "impact"])]) == {status}
    assert frame.p_value.isna().all()
    assert result(frame).effect == 3


@quick
@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.none() | st.integers(0, 1), *[any_numbers] * 4),
        min_size=1,
        max_size=14,
    ),
    st.sampled_from([(0,), (0, 1), (0, 2), (0, 1, 2, 3)]),
)
def test_any_input_gives_every_row_and_only_finite_numbers(rows, used):
    variant, cluster, *columns = zip(*rows, strict=True)
    names = ["value", "denominator", "pre_value", "pre_denominator"]
    clusters = [c and v + str(c) for v, c in zip(variant, cluster, strict=True)]
    traits = pd.DataFrame({"member_id": range(len(rows)), "segment_name": "s", "number_value": 0.0})
    frame = readout(
        variant,
        cluster=[c or None for c in clusters],
        traits=traits.assign(text_value=(traits.member_id % 2).astype(str)),
        settings=Settings(epsilons=(0.5, 1, 2)),
        **{names[i]: columns[i] for i in used},
    )
    compared = len(set(variant) - {"a"})
    whole = frame[frame.segment_name == "all"]
    assert len(whole) == compared * (4 if 2 in used else 3)
    assert (frame.part == "impact").sum() == compared * 6
    tests = frame[frame.part.isin(["result", "impact"])]
    assert tests.p_value[tests.status == "ok"].between(0, 1).all()


@quick
@given(
    st.lists(small_numbers, min_size=2, max_size=9), st.lists(small_numbers, min_size=2, max_size=9)
)
def test_outliers_are_found_as_by_leaving_each_member_out(control, treatment):
    frame = two_arms(control, treatment)
    effect = np.mean(treatment) - np.mean(control)
    changes = [np.mean(control) - np.delete(control, i).mean() for i in range(len(control))]
    changes += [np.delete(treatment, i).mean() - np.mean(treatment) for i in range(len(treatment))]
    outliers = frame[frame.part == "outlier"]
    assert outliers.effect_change.tolist() == approx([changes[int(m)] for m in outliers.member_id])
    clear = sorted((abs(c) for c in changes if abs(c) > 0.1 * abs(effect) + 1e-9), reverse=True)[:5]
    assert outliers.effect_change.abs().tolist()[: len(clear)] == approx(clear)
    assert (outliers.effect_change.abs() >= 0.1 * abs(effect) - 1e-9).all()


@pytest.mark.parametrize("make_id", [lambda i: i - 40, lambda i: i * 2**55, lambda i: f"m{i:03}"])
@pytest.mark.parametrize("is_shared", [False, True])
def test_row_order_and_kind_of_id_change_nothing(make_id, is_shared):
    rng = np.random.default_rng(0)
    variant, value = rng.choice(list("abc"), 90), rng.poisson(2, 90)
    order, ids = rng.permutation(90), [make_id(i) for i in range(90)]
    expected = readout(variant, value=value, pre_value=value % 3)
    expected["member_id"] = expected.member_id.map(lambda i: ids[int(i)], na_action="ignore")
    found = readout(
        variant[order],
        value=value[order],
        pre_value=value[order] % 3,
        ids=np.array(ids)[order],
        is_shared=is_shared,
    )
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, atol=1e-12)


@pytest.mark.parametrize(
    "wrong",
    [
        {"winsorize_at": 99.9},
        {"winsorize_at": "x"},
        {"epsilons": []},
        {"epsilons": [0]},
        {"sequential_tuned_n": 0},
    ],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(ValueError, match=f"netwake_{next(iter(wrong))} is"):
        Settings(**wrong)


def test_too_many_results_leave_only_a_health_row():
    variant = ["a", *(f"v{number}" for number in range(999))]
    traits = pd.DataFrame({"segment_name": list("abcdef")}).merge(
        pd.DataFrame({"member_id": range(1_000)}), "cross"
    )
    traits = traits.assign(text_value=(traits.member_id % 50).astype(str), number_value=np.nan)
    frame = readout(variant, value=np.ones(1_000), traits=traits)
    assert frame.status.tolist() == ["too_many_results"]
