"""One experiment's rows from every table, and the rule for calling a change clear."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from netwake.report.source import Outputs, Row, group
from netwake.report.text import is_significant

# Each table's order within an experiment.
ORDERS = {
    "experiment_results": ("variant", "metric", "estimator", "segment_value"),
    "experiment_daily": ("date", "variant", "metric"),
    "inequality_impacts": ("epsilon", "estimator"),
    "lorenz_points": ("population_share",),
    "notable_experiments": ("rank",),
    "spillover_effects": ("effect_type",),
    "interference_tests": (),
    "interference_health": (),
}


@dataclass
class Experiment:
    health: Row
    remedy: str
    tables: dict[str, list[Row]]
    built_at: datetime

    def __post_init__(self) -> None:
        self._by_metric = {
            name: group(rows, "variant", "metric") for name, rows in self.tables.items()
        }

    def rows(self, table: str, variant: str, metric: str) -> list[Row]:
        return self._by_metric[table].get((variant, metric), [])

    @property
    def name(self) -> str:
        return self.health["experiment_id"]

    @property
    def is_trusted(self) -> bool:
        return self.health["status"] == "ok"

    @property
    def interference(self) -> Row | None:
        return next(iter(self.tables["interference_health"]), None)

    @cached_property
    def headlines(self) -> list[Row]:
        """The primary result of each variant and metric, over all members."""
        results = self.tables["experiment_results"]
        return [row for row in results if row["is_primary"] and row["segment_name"] == "all"]

    @cached_property
    def is_open(self) -> bool:
        """Whether its figures may still grow, so that this readout is one look among several."""
        days, end = self.tables["experiment_daily"], self.health["ended_at"]
        if not days:
            # Ready outcomes have no days. With no times at all, they are taken as final.
            return end > self.built_at if end else self.health["started_at"] is not None
        last_days = [rows[-1] for rows in self._by_metric["experiment_daily"].values()]
        return (
            end is None
            or days[-1]["date"] < (end - timedelta(microseconds=1)).date()
            or not all(row["is_complete"] for row in last_days)
        )

    def finds(self, adjusted_p_value: float | None) -> bool:
        return self.is_trusted and is_significant(adjusted_p_value)

    def is_clear(self, result: Row) -> bool:
        """While the experiment is open, the interval that allows for daily looks must agree."""
        low, high = result["sequential_ci_lower"], result["sequential_ci_upper"]
        is_outside_band = low is not None and high is not None and (low > 0 or high < 0)
        return self.finds(result["adjusted_p_value"]) and (is_outside_band or not self.is_open)


def read_experiments(outputs: Outputs) -> Iterator[Experiment]:
    problems = outputs.rows("experiment_problems")
    remedies = {row["name"]: row["remedy"] for row in problems if row["kind"] == "experiment"}
    tables = {
        name: group(outputs.rows(name, *order), "experiment_id") for name, order in ORDERS.items()
    }
    run = outputs.runs.get("experiment_health")
    built_at = datetime.fromisoformat(run[0]) if run else datetime.max
    for health in outputs.rows("experiment_health", "experiment_id"):
        key = health["experiment_id"]
        own = {name: rows.get(key, []) for name, rows in tables.items()}
        yield Experiment(health, remedies.get(key) or "", own, built_at)
