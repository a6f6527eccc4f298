"""How often netwake's tests reject when nothing differs. The nominal rate is 5%.

Game rounds are resampled from Cookie Cats (Tactile Entertainment) where NETWAKE_REFERENCE_DATA
holds it, and are a rounded lognormal of the same shape elsewhere.

    uv run python benchmarks/calibration.py [members] [clusters] [sequential] [--runs 2000]
"""

import argparse
import os
import zlib
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from netwake.core.intervals import ALPHA
from netwake.experiments.arms import Design, split
from netwake.experiments.caps import prepare
from netwake.experiments.compare import compare
from netwake.experiments.experiment import Settings
from netwake.experiments.results import effect_columns
from netwake.experiments.segments import heterogeneity
from netwake.inequality.impacts import impact, nonzero, rescaled

SETTINGS = Settings()
SPLITS = {"50/50": 0.5, "90/10": 0.1, "99/1": 0.01}


@cache
def game_rounds():
    path = Path(os.environ.get("NETWAKE_REFERENCE_DATA", ""), "cookie_cats/users.parquet")
    if path.exists():
        return pq.read_table(path)["sum_gamerounds"].to_numpy().astype(float)
    return np.floor(np.random.default_rng(0).lognormal(2.8, 1.55, 90_000))


# Each distribution's share of members who are not forced to zero, and their values.
DISTRIBUTIONS = {
    "pareto 1.1": (0.25, lambda rng, n: rng.pareto(1.1, n) + 1),
    "pareto 1.5": (0.25, lambda rng, n: rng.pareto(1.5, n) + 1),
    "pareto 2.5": (0.25, lambda rng, n: rng.pareto(2.5, n) + 1),
    "lognormal": (1.0, lambda rng, n: rng.lognormal(0, 1.5, n)),
    "game rounds": (1.0, lambda rng, n: rng.choice(game_rounds(), n)),
    "purchases": (0.05, lambda rng, n: rng.lognormal(3, 1, n).round(2)),
}


def draw(rng, distribution, size):
    """The members who are not zero, and their values."""
    share, values = DISTRIBUTIONS[distribution]
    member = np.flatnonzero(rng.random(size, dtype=np.float32) < share)
    return member, values(rng, len(member))


def rates(trial, runs, *cell):
    """Each test's share of rejections, among the runs in which it could be made."""
    rng = np.random.default_rng(zlib.crc32(repr(cell).encode()))
    made, rejected = Counter(), Counter()
    for _ in range(runs):
        for test, p_value in trial(rng, *cell).items():
            made[test] += p_value is not None
            rejected[test] += p_value is not None and p_value < ALPHA
    return {test: rejected[test] / count for test, count in made.items() if count}


def p_values(arms):
    tests = {}
    for estimator, scaled in rescaled(list(map(nonzero, arms)), SETTINGS.winsorize_at).items():
        prepared, _ = prepare(arms, estimator, SETTINGS.winsorize_at)
        tests[f"mean {estimator}"] = compare(*prepared).p_value
        for epsilon in SETTINGS.epsilons:
            tests[f"A({epsilon}) {estimator}"] = impact(*scaled, epsilon).get("p_value")
    return tests


@cache
def member_design(size, share):
    return Design.of((np.arange(size) < share * size).astype(np.int8), 2)


def member_trial(rng, distribution, size, ratio):
    design = member_design(size, SPLITS[ratio])
    member, value = draw(rng, distribution, size)
    return p_values(split(design, 2, design.everyone, member, {"value": value}))


def cluster_trial(rng, clusters, sizes, ratio):
    """Counts whose rate varies by member and by cluster, and is the same in an earlier period."""
    spread = {"equal": 0.0, "unequal": 0.7}[sizes]
    cluster = np.repeat(
        np.arange(clusters), np.ceil(rng.lognormal(3, spread, clusters)).astype(int)
    )
    design = Design.of((cluster < SPLITS[ratio] * clusters).astype(int), 2, cluster)
    size = len(cluster)
    rate = rng.lognormal(0.5, 0.3, clusters)[cluster] * rng.gamma(1, 1, size)
    value, earlier, views = (rng.poisson(r, size).astype(float) for r in (rate, rate, 3))

    def arms(is_in=None, **terms):
        member = np.arange(size) if is_in is None else np.flatnonzero(is_in)
        terms = {name: column[member] for name, column in {"value": value, **terms}.items()}
        return split(design, 2, design.headcount(member), member, terms)

    level = rng.integers(3, size=size)
    segments = [compare(*arms(level == number)) for number in range(3)]
    return p_values(arms()) | {
        "ratio": compare(*arms(denominator=views)).p_value,
        "cuped": compare(*arms(pre_value=earlier), cuped=True).p_value,
        "segments": heterogeneity(segments, relative=False).p_value,
    }


def sequential_trial(rng, distribution, entry, ratio, size=5_000, days=30):
    """A p-value of 0 where any of the daily intervals leaves out the true effect, zero."""
    design = Design.of((rng.random(size) < SPLITS[ratio]).astype(np.int8), 2)
    total, errs = np.zeros(size), {"raw": False, "winsorized": False}
    for day in range(1, days + 1):
        entered = size if entry == "at once" else size * day // days
        member, value = draw(rng, distribution, entered)
        total[member] += value
        member = np.flatnonzero(total)
        arms = split(design, 2, design.headcount(slice(entered)), member, {"value": total[member]})
        for estimator in errs:
            pair, _ = prepare(arms, estimator, SETTINGS.winsorize_at)
            row = effect_columns(*pair, compare(*pair), SETTINGS)
            if "sequential_ci_lower" in row:
                errs[estimator] |= not row["sequential_ci_lower"] <= 0 <= row["sequential_ci_upper"]
    return {estimator: float(not erred) for estimator, erred in errs.items()}


STUDIES = {
    "members": (member_trial, [*product(DISTRIBUTIONS, (2_000, 20_000, 200_000), SPLITS)]),
    "clusters": (
        cluster_trial,
        [
            *product((10, 20, 50, 200), ("equal", "unequal"), ["50/50"]),
            *product((50, 200), ("equal", "unequal"), ["90/10"]),
        ],
    ),
    "sequential": (
        sequential_trial,
        [*product(("pareto 1.5", "purchases"), ("at once", "staggered"), ("50/50", "90/10"))],
    ),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("studies", nargs="*", default=list(STUDIES))
    parser.add_argument("--runs", type=int, default=2_000)
    options = parser.parse_args()
    for study in options.studies:
        trial, cells = STUDIES[study]
        for cell in cells:
            found = rates(trial, options.runs, *cell)
            label = " ".join(f"{part!s:>6}" for part in cell)
            print(
                f"{label:28}", *(f"{t} {r:5.1%}" for t, r in found.items()), sep=" | ", flush=True
            )


if __name__ == "__main__":
    main()
