"""The demo and its null twin as pandas frames, read with textbook statistics only."""

from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from netwake.simulate import DEMO, Scenario, simulate


class Estimate(NamedTuple):
    value: float
    se: float

    @property
    def z(self):
        return self.value / self.se

    def covers(self, truth):
        return abs(self.value - truth) < 3.5 * self.se

    def finds(self, truth):
        """The truth is so many errors from zero that a test finds it on any seed."""
        return self.covers(truth) and abs(truth) > 6 * self.se


class Frames:
    def __init__(self, world):
        vars(self).update({name: table.to_pandas() for name, table in world.inputs.items()})
        self.truth = {name: table.to_pandas() for name, table in world.truth.items()}
        self.everyone = pd.Index(self.members.member_id)

    @staticmethod
    def fit(formula, data, term, groups=None):
        errors = {"cov_type": "HC1"}
        if groups:
            errors = {"cov_type": "cluster", "cov_kwds": {"groups": data[groups]}}
        result = smf.ols(formula, data).fit(**errors)
        return Estimate(result.params[term], result.bse[term])

    def true_effect(self, experiment, metric, effect_type="direct"):
        effects = self.truth["experiment_effects"]
        by_key = effects.set_index(["experiment_id", "metric", "effect_type"]).effect
        return by_key[experiment, metric, effect_type]

    def occurrences(self, metric):
        """Return the member and time of each session, caused session or event."""
        if metric == "sessions":
            return self.sessions.member_id, self.sessions.started_at
        if metric == "downstream_sessions":
            sent_at = self.notifications.groupby("notification_id").sent_at.first()
            causes = self.truth["session_causes"]
            return causes.actor_id, causes.notification_id.map(sent_at)
        events = self.events[self.events.event_name == metric.removesuffix("s")]
        return events.member_id, events.occurred_at

    def count(self, member, time, experiment):
        """Return the experiment's members, each with the count `y` in their window."""
        arms = self.assignments[self.assignments.experiment_id == experiment].set_index("member_id")
        ended_at = self.experiments.set_index("experiment_id").ended_at[experiment]
        is_in = (time >= member.map(arms.assigned_at)) & (time < ended_at)
        counts = member[is_in].value_counts().reindex(arms.index, fill_value=0)
        return arms.assign(y=counts, treated=(arms.variant != "control") * 1.0)

    def arms(self, experiment, metric):
        return self.count(*self.occurrences(metric), experiment)

    def difference(self, arms, groups=None):
        return self.fit("y ~ treated", arms, "treated", groups)

    def neighbors(self, as_of):
        """Return each connection both ways."""
        edges = self.connections[self.connections.connected_at < as_of].iloc[:, :3]
        swap = {"member_id": "other_member_id", "other_member_id": "member_id"}
        return pd.concat([edges, edges.rename(columns=swap)], ignore_index=True)

    @cached_property
    def at_start(self):
        return self.neighbors(self.experiments.started_at.min())

    @cached_property
    def graph(self):
        return nx.from_pandas_edgelist(self.connections, "member_id", "other_member_id")

    @cached_property
    def mondays(self):
        dates = np.sort(self.member_snapshots.snapshot_date.unique())
        return pd.to_datetime(dates, utc=True)

    def week_of(self, time):
        return self.mondays.searchsorted(time, "right") - 1

    @cached_property
    def weekly_sessions(self):
        """An array of weeks × members."""
        counts = np.zeros((len(self.mondays), len(self.everyone)))
        np.add.at(counts, (self.week_of(self.sessions.started_at), self.sessions.member_id), 1)
        return counts


@pytest.fixture(scope="package")
def planted():
    return Frames(simulate(*DEMO))


@pytest.fixture(scope="package")
def null():
    return Frames(simulate(10_000, 2, 57, Scenario.null()))


@pytest.fixture(scope="package")
def frames_of():
    return lambda *arguments: Frames(simulate(*arguments))
