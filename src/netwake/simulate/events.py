"""Events in sessions, and the experiments that change them.

Purchases happen at a rate per session. Everything else has a rate per active week, spread over
that week's sessions, so an experiment that adds sessions leaves those totals alone. Effects add
to the rate, so neither does one experiment change the effect of another.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import (
    MINUTE,
    NONE,
    WEEK,
    labels,
    repeat_index,
    stable_order,
    timestamps,
)
from netwake.simulate.experiments import Experiment
from netwake.simulate.graph import Graph
from netwake.simulate.population import Population
from netwake.simulate.scenario import Scenario
from netwake.simulate.sessions import Sessions

PURCHASES_PER_SESSION = 0.04
APPLY_CHANCE, EASY_APPLY_GAIN = 0.2, 0.1


@dataclass(frozen=True)
class _Change:
    """What the second arm adds to the weekly rate of its members, and of their connections."""

    experiment: Experiment
    direct: np.ndarray | float
    spillover: float = 0.0


@dataclass(frozen=True)
class Events:
    table: pa.Table
    effects: list[dict[str, object]]
    member_effects: pa.Table


class _Diary:
    """Draws events into sessions, and notes the true effects on them."""

    def __init__(
        self,
        people: Population,
        graph: Graph,
        sessions: Sessions,
        end: int,
        rng: np.random.Generator,
    ) -> None:
        self.people, self.graph, self.sessions, self.rng = people, graph, sessions, rng
        member_week = sessions.time // WEEK * len(people) + sessions.member
        # The last week may be cut short, and then holds only its part of a week's events.
        length = np.minimum(end / WEEK - sessions.time // WEEK, 1)
        self.share_of_week = length / np.bincount(member_week)[member_week]
        self.effects: list[dict[str, object]] = []
        self.member_effects: list[pa.Table] = []

    def exposure(self, experiment: Experiment) -> np.ndarray:
        """Return each member's active weeks in the experiment's window."""
        is_in = experiment.covers(self.sessions.member, self.sessions.time)
        return np.bincount(self.sessions.member, self.share_of_week * is_in, len(self.people))

    def draw(self, event: str, base: np.ndarray, *changes: _Change) -> np.ndarray:
        """Return the session of each event."""
        member = self.sessions.member
        added = [self._added(change) for change in changes]
        rate = base[member]
        for change, own in zip(changes, added, strict=True):
            rate += own[member] * change.experiment.covers(member, self.sessions.time)
            self._note(event, change, base + sum(added) - own)
        return repeat_index(self.rng.poisson(rate * self.share_of_week))

    def _added(self, change: _Change) -> np.ndarray:
        is_treated = change.experiment.arm == 1
        added = change.direct * is_treated
        if change.spillover:
            added = added + change.spillover * self.graph.neighbor_mean(is_treated)
        return added

    def _note(self, event: str, change: _Change, untreated: np.ndarray) -> None:
        experiment = change.experiment
        weeks = self.exposure(experiment)
        baseline, direct = untreated * weeks, change.direct * weeks
        spillover = np.zeros(len(weeks))
        if change.spillover:
            spillover = change.spillover * weeks * (self.graph.degree > 0)
        effects = {"direct": direct, "spillover": spillover, "total": direct + spillover}
        effects = {name: values[experiment.is_enrolled] for name, values in effects.items()}
        is_whole = experiment.cluster != NONE
        if is_whole.any():
            inside = self.graph.share_inside(self.people.community)
            effects["between_clusters"] = (direct + spillover * inside)[is_whole]
        mean = baseline[experiment.is_enrolled].mean()
        self.effects += [
            experiment.effect(f"{event}s", effect_type, values.mean(), mean)
            for effect_type, values in effects.items()
        ]
        if np.ndim(change.direct):
            columns = {
                "experiment_id": pa.repeat(experiment.name, len(weeks)),
                "metric": pa.repeat(f"{event}s", len(weeks)),
                "member_id": np.arange(len(weeks)),
                "baseline": baseline,
                "effect": direct,
            }
            self.member_effects.append(pa.table(columns))


def _from_light_to_heavy(rate: np.ndarray, weeks: np.ndarray, share: float) -> np.ndarray:
    """Return changes that hand a share of the light users' events to the heaviest fifth."""
    is_heavy = rate > np.quantile(rate, 0.8)
    light, heavy = np.bincount(is_heavy, rate * weeks, 2)
    return rate * share * np.where(is_heavy, light / heavy, -1) if heavy else rate * 0


def record(
    people: Population,
    graph: Graph,
    sessions: Sessions,
    experiments: dict[str, Experiment],
    end: int,
    scenario: Scenario,
    rng: np.random.Generator,
) -> Events:
    """Draw the events. `graph` is as of the experiments' start."""
    diary = _Diary(people, graph, sessions, end, rng)
    direct, spillover = scenario.direct, scenario.spillover

    def habit(mean: float, spread: float, local_spread: float = 0.15) -> np.ndarray:
        """Return weekly rates that last, and are alike within a community."""
        local = rng.normal(0, local_spread, people.communities)[people.community]
        rate = np.exp(rng.normal(local, spread))
        return mean * rate / rate.mean()

    likes, job_views = habit(1.3, 0.7), habit(0.6, 0.6) * (1 + people.is_seeker)
    tools, icebreakers, jobs = (
        experiments[name] for name in ("power_tools", "icebreakers", "job_search")
    )
    unequal = _from_light_to_heavy(likes, diary.exposure(tools), 0.4 * scenario.inequality)
    is_isolated = graph.degree <= np.quantile(graph.degree, 0.3)

    found = {
        "like": diary.draw("like", likes, _Change(tools, unequal)),
        "comment": diary.draw(
            "comment",
            habit(0.5, 0.5),
            _Change(icebreakers, 0.5 * scenario.low_capital * is_isolated),
            _Change(experiments["group_threads"], 0.15 * direct, 0.25 * spillover),
        ),
        "share": diary.draw(
            "share",
            habit(0.3, 0.4),
            _Change(experiments["share_button"], 0.2 * direct),
            _Change(experiments["share_prompt"], 0.2 * direct, 0.8 * spillover),
        ),
        "follow": diary.draw(
            "follow",
            habit(0.3, 0.4),
            _Change(experiments["follow_suggestions"], 0.2 * direct, 0.6 * spillover),
        ),
        "job_view": diary.draw("job_view", job_views, _Change(jobs, 0.4 * direct * job_views)),
        "purchase": repeat_index(rng.poisson(PURCHASES_PER_SESSION, len(sessions.time))),
    }

    viewed = found["job_view"]
    viewer = sessions.member[viewed]
    is_easy = (jobs.arm[viewer] == 2) & jobs.covers(viewer, sessions.time[viewed])
    gain = EASY_APPLY_GAIN * direct
    found["job_apply"] = viewed[rng.random(len(viewed)) < APPLY_CHANCE + gain * is_easy]
    diary.effects += [
        jobs.effect("apply_rate", effect_type, effect, APPLY_CHANCE, arm=2)
        for effect_type, effect in {"direct": gain, "spillover": 0, "total": gain}.items()
    ]

    session = np.concatenate(list(found.values()))
    order = stable_order(session)
    session = session[order]
    name = repeat_index(np.array([len(each) for each in found.values()]))[order]
    value = np.ones(len(session))
    is_purchase = name == list(found).index("purchase")
    value[is_purchase] = rng.lognormal(2.8, 0.9, is_purchase.sum()).round(2)
    time = sessions.time[session] + rng.integers(MINUTE, size=len(session))
    table = {
        "member_id": sessions.member[session],
        "event_name": labels(list(found), name),
        "occurred_at": timestamps(np.minimum(time, end - 1)),
        "value": value,
        "session_id": session,
    }
    return Events(pa.table(table), diary.effects, pa.concat_tables(diary.member_effects))
