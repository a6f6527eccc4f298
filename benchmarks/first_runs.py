"""What a new user waits for: the demo, before and after its kernels compile, and a small A/B test.

uv run --group bench python benchmarks/first_runs.py
"""

import os
import tempfile
from pathlib import Path

import pandas as pd
from dbt_runs import run_dbt


def demo(folder):
    for title in ("the demo, first run", "the demo again"):
        cost = run_dbt(folder, "build", env={"NUMBA_CACHE_DIR": folder / "kernels"})
        print(f"{title}: {cost.seconds:.0f} s, {cost.gigabytes:.1f} GB", flush=True)


def cookie_cats(folder, source):
    """Tactile Entertainment's test on 90,189 players, from CSV files into a new database."""
    players = pd.read_parquet(source / "cookie_cats/users.parquet")
    players = players.rename(columns={"userid": "member_id", "version": "variant"})
    (folder / "data").mkdir()
    assignments = players[["member_id", "variant"]].assign(experiment_id="gate")
    assignments.to_csv(folder / "data/assignments.csv", index=False)
    players.drop(columns="variant").to_csv(folder / "data/outcomes.csv", index=False)
    settings = {"netwake_data_dir": "data", "netwake_control_variant": "gate_30"}
    words = "build", "--select", "+tag:experiments"
    cost = run_dbt(folder, *words, settings=settings, env={"NUMBA_CACHE_DIR": folder / "kernels"})
    print(f"Cookie Cats, first run: {cost.seconds:.1f} s, {cost.gigabytes:.1f} GB")


def main():
    with tempfile.TemporaryDirectory() as name:
        demo(Path(name))
    if source := os.environ.get("NETWAKE_REFERENCE_DATA"):
        with tempfile.TemporaryDirectory() as name:
            cookie_cats(Path(name), Path(source))


if __name__ == "__main__":
    main()
