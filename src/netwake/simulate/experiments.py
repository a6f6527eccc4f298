"""The experiments: who is in which arm, and when. Each is randomized apart from the others."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import NONE, WEEK, ids, labels, timestamps
from netwake.simulate.population import Population
from netwake.simulate.scenario import Scenario

MAX_WEEKS = 4


@dataclass(frozen=True)
class Experiment:
    name: str
    shares: dict[str, float]  # by variant, the control first
    arm: np.ndarray  # per member, a position in `shares` or NONE
    assigned_at: np.ndarray
    cluster: np.ndarray
    started_at: int
    ended_at: int

    @property
    def is_enrolled(self) -> np.ndarray:
        return self.arm != NONE

    def covers(self, member: np.ndarray, time: np.ndarray) -> np.ndarray:
        """Return whether each time lies in its member's window."""
        return (time >= self.assigned_at[member]) & (time < self.ended_at)

    def effect(
        self, metric: str, effect_type: str, effect: float, baseline: float, arm: int = 1
    ) -> dict[str, object]:
        """Return a row of the true effects."""
        return {
            "experiment_id": self.name,
            "variant": list(self.shares)[arm],
            "metric": metric,
            "effect_type": effect_type,
            "effect": round(float(effect), 12) + 0.0,  # a null is exactly 0
            "baseline": float(baseline),
        }


def design(
    people: Population, whole_weeks: int, scenario: Scenario, rng: np.random.Generator
) -> dict[str, Experiment]:
    """Run every experiment over the last whole weeks, with at least as long a time before it."""
    members = len(people)
    end = whole_weeks * WEEK
    start = end - min(whole_weeks // 2, MAX_WEEKS) * WEEK
    at_start, no_cluster = np.full(members, start), np.full(members, NONE)

    def by_member(name: str, **shares: float) -> Experiment:
        shares = shares or {"control": 0.5, "treatment": 0.5}
        arm = rng.choice(len(shares), members, p=list(shares.values()))
        return Experiment(name, shares, arm, at_start, no_cluster, start, end)

    def by_cluster(experiment: Experiment, parts: int = 1) -> Experiment:
        """Randomize one in `parts` of the communities whole, half of them to each arm."""
        place = rng.permutation(people.communities)[people.community]
        is_whole = place // 2 % parts == 0
        return replace(
            experiment,
            arm=np.where(is_whole, place % 2, experiment.arm),
            cluster=np.where(is_whole, people.community, NONE),
        )

    def partly(experiment: Experiment) -> Experiment:
        is_in = rng.permutation(members) < scenario.enrolled_share * members
        return replace(experiment, arm=np.where(is_in, experiment.arm, NONE))

    jobs = by_member("job_search", control=0.4, more_jobs=0.3, easy_apply=0.3)
    experiments = [
        by_member("aa"),
        by_member("invitation_holdout", control=0.5, holdout=0.5),
        by_member("digest_holdout", control=0.5, holdout=0.5),
        by_member("message_actors"),
        by_member("message_recipients"),
        by_member("power_tools"),
        by_member("icebreakers"),
        replace(jobs, assigned_at=rng.integers(start, (start + end) // 2, members)),
        partly(by_member("share_button")),
        partly(by_member("share_prompt")),
        by_cluster(by_member("group_threads")),
        by_cluster(by_member("follow_suggestions"), parts=2),
    ]

    composer = by_member("composer")
    if scenario.composer_by_cluster:
        composer = by_cluster(composer)
    elif scenario.influencers:
        # The unlucky draw that winsorizing is for, on every seed.
        composer = replace(composer, arm=np.where(people.is_influencer, 0, composer.arm))
    return {experiment.name: experiment for experiment in [composer, *experiments]}


def _assignments(experiment: Experiment) -> pa.Table:
    member = np.flatnonzero(experiment.is_enrolled)
    return pa.table(
        {
            "experiment_id": pa.repeat(experiment.name, len(member)),
            "member_id": member,
            "variant": labels(list(experiment.shares), experiment.arm[member]),
            "assigned_at": timestamps(experiment.assigned_at[member]),
            "cluster_id": ids(experiment.cluster[member]),
        }
    )


def experiment_tables(experiments: dict[str, Experiment]) -> dict[str, pa.Table]:
    listed = experiments.values()
    return {
        "assignments": pa.concat_tables(_assignments(experiment) for experiment in listed),
        "experiments": pa.table(
            {
                "experiment_id": list(experiments),
                "control_variant": [next(iter(experiment.shares)) for experiment in listed],
                "started_at": timestamps(np.array([each.started_at for each in listed])),
                "ended_at": timestamps(np.array([each.ended_at for each in listed])),
            }
        ),
        "variants": pa.Table.from_pylist(
            [
                {"experiment_id": experiment.name, "variant": variant, "expected_share": share}
                for experiment in listed
                for variant, share in experiment.shares.items()
            ]
        ),
    }
