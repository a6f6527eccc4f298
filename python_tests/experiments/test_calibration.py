"""A few cells of benchmarks/calibration.py. The limits allow for the small number of runs."""

import runpy

import pytest
from harness import PROJECT

study = runpy.run_path(PROJECT / "benchmarks/calibration.py")


@pytest.mark.parametrize(
    "cell",
    [("pareto 1.5", 2_000, "50/50"), ("lognormal", 2_000, "99/1"), ("purchases", 20_000, "90/10")],
)
def test_false_positives_stay_near_five_percent(cell):
    rates = study["rates"](study["member_trial"], 800, *cell)
    assert len(rates) == 6
    assert all(0.02 <= rate <= 0.09 for rate in rates.values()), rates


def test_cluster_tests_stay_near_five_percent():
    rates = study["rates"](study["cluster_trial"], 600, 50, "unequal", "50/50")
    assert len(rates) == 9
    assert all(0.025 <= rate <= 0.08 for rate in rates.values()), rates


def test_thirty_daily_looks_err_at_most_five_percent_of_the_time():
    rates = study["rates"](study["sequential_trial"], 200, "purchases", "staggered", "50/50")
    assert max(rates.values()) <= 0.05, rates
