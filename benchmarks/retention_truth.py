"""Retention's estimates against the simulator's truth.

uv run python benchmarks/retention_truth.py levers [--worlds 200] [--members 3000] [--null]
uv run python benchmarks/retention_truth.py ranking [--worlds 5] [--members 20000]
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
from retention_replay import SAMPLE, SNAPSHOTS, Replay
from threadpoolctl import threadpool_limits

from netwake.retention import activeness, deltas, levers
from netwake.retention.trees import Fit
from netwake.simulate import DEMO, Scenario, simulate

SLOTS = 5
ALPHAS = (0, 0.5, 1, 2)


def read(connection, *names):
    return [connection.table(f"int_netwake__{name}").to_arrow_table() for name in names]


def lever_rows(_, connection, world):
    connection.execute(
        "update int_netwake__features set is_actionable = true where source = 'notification'"
    )
    sample = read(connection, "sampled_snapshots", "features", "sampled_cohorts")
    found = levers.lever_effects(*sample).to_pandas()
    # Levers are examined from the second week to the last but one.
    truth = world.truth["lever_effects"].to_pandas()
    truth = truth[truth.week.isin(sorted(truth.week.unique())[1:11])]
    gains = (truth.effect * truth.treated).groupby(truth.feature).sum() / 10
    # Only a connection to an active member does anything.
    gains["active_connections"] = gains["connections"]
    found["truth"] = found.feature.map(gains).fillna(0) / found.treated_per_week
    return found[found.estimator != "placebo"]


def summarize_levers(rows):
    return (
        rows.assign(
            bias=rows.effect - rows.truth,
            covers=rows.truth.between(rows.effect_ci_lower, rows.effect_ci_upper),
            ranked=rows["rank"].notna(),
            failed_placebo=rows.status == "failed_placebo",
        )
        .groupby(["estimator", "feature"])[
            ["truth", "bias", "effect_se", "covers", "ranked", "failed_placebo"]
        ]
        .mean()
    )


def ranking_rows(replay, connection, world):
    """What each way of ranking truly gains, where every member is shown their top candidates."""
    snapshots, features, cohorts = read(
        connection, "sampled_snapshots", "features", "sampled_cohorts"
    )
    fit = Fit.of(activeness.fit_and_judge(snapshots, features, cohorts, seed=1))
    connection.register("predictions", activeness.predict(*read(connection, "snapshots"), fit))
    connection.execute(
        "create table netwake.main.netwake__activeness_predictions as from predictions"
    )
    for view in ("scored_snapshots", "connection_examples", "candidate_pairs"):
        replay.build(connection, f"int_netwake__{view}")
    examples, pairs = read(connection, "connection_examples", "candidate_pairs")

    truth = world.truth["candidate_deltas"].to_pandas().set_index(["member_id", "candidate_id"])
    table = world.inputs["candidates"].to_pandas().set_index(truth.index.names)
    table["truth"] = truth.sum(axis=1)
    for label in ("corrected", "plain"):
        fit = Fit.of(deltas.fit_deltas(snapshots, features, examples, label == "corrected"))
        scored = deltas.score_pairs(pairs, fit).to_pandas().set_index(truth.index.names)
        table[label] = scored.member_delta + scored.candidate_delta

    rows = []
    for label in ("corrected", "plain", "truth"):
        for alpha in ALPHAS:
            score = table.p_connect + alpha * table[label]
            shown = table[score.groupby("member_id").rank(method="first", ascending=False) <= SLOTS]
            rows.append(
                {
                    "label": label,
                    "alpha": alpha,
                    "connections": shown.p_connect.sum(),
                    "true_gain": shown.p_connect @ shown.truth,
                    "claimed_gain": shown.p_connect @ shown[label],
                    "correlation": table[label].corr(table.truth),
                    "rms_error": ((table[label] - table.truth) ** 2).mean() ** 0.5,
                }
            )
    return pd.DataFrame(rows)


def summarize_ranking(rows):
    return rows.groupby(["label", "alpha"]).mean()


STUDIES = {
    "levers": (lever_rows, summarize_levers, 200, 3_000),
    "ranking": (ranking_rows, summarize_ranking, 5, DEMO.members),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--worlds", type=int)
    parser.add_argument("--members", type=int)
    parser.add_argument("--null", action="store_true", help="plant no effect")
    parser.add_argument("--recent-selection", type=float, default=0)
    parser.add_argument("--folder", type=Path, help="keep the demo's build here")
    options = parser.parse_args()
    threadpool_limits(1)
    study, summarize, worlds, members = STUDIES[options.study]
    scenario = Scenario.null(decoy=1, self_selection=1) if options.null else Scenario()
    scenario = replace(scenario, recent_selection=options.recent_selection)
    with tempfile.TemporaryDirectory() as name:
        replay = Replay.of_demo(options.folder or Path(name))
    rows = []
    for seed in range(100, 100 + (options.worlds or worlds)):
        world = simulate(options.members or members, seed, DEMO.days, scenario)
        with replay.connect() as connection:
            connection.execute("set threads = 1")
            replay.stage(connection, world.inputs)
            replay.build(connection, *SNAPSHOTS, *SAMPLE)
            rows.append(study(replay, connection, world))
    print(summarize(pd.concat(rows, ignore_index=True)).round(4).to_string())


if __name__ == "__main__":
    main()
