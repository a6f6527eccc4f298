"""What a rise in each actionable feature did to activity in the week after it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from netwake.core.intervals import interval, two_sided_p
from netwake.retention.did import Estimate, difference_in_differences, doubly_robust
from netwake.retention.encoding import Feature, linear_terms
from netwake.retention.panel import Panel, Windows

ESTIMATORS = ("did", "doubly_robust", "placebo")
MIN_MEMBERS = 30  # treated, and untreated
RANKED_P = 0.001
PLACEBO_P = 0.05
PLACEBO_SHARE = 1 / 3  # a placebo smaller than this share of the effect cannot explain it
PLACEBO_GAP = 2.5  # standard errors; a placebo that is merely imprecise clears nothing
PLACEBO_DAYS = 35
# Active connections also rise when old ones wake up, which no recommendation brings about.
RISE_COLUMNS = {
    "connections": "new_connections_7d",
    "active_connections": "new_active_connections_7d",
}

SCHEMA = pa.schema(
    dict.fromkeys(["cohort", "feature", "estimator"], pa.string())
    | dict.fromkeys(["effect", "effect_se", "effect_ci_lower", "effect_ci_upper"], pa.float64())
    | dict.fromkeys(["p_value", "treated_per_week", "wau_effect"], pa.float64())
    | dict.fromkeys(["dates", "rank"], pa.int64())
    | {"status": pa.string()}
)

Row = dict[str, Any]


def lever_effects(snapshots: pa.Table, features: pa.Table, cohorts: pa.Table) -> pa.Table:
    study = _Study(Panel(snapshots, features))
    levers = [feature for feature in study.panel.catalog if feature.is_actionable]
    rows = []
    for cohort, is_in in study.panel.cohorts(cohorts):
        results = {lever.feature: study.examine(lever, is_in) for lever in levers}
        rank(list(results.values()))
        rows += [
            {"cohort": cohort, "feature": feature, "estimator": estimator, **row}
            for feature, result in results.items()
            for estimator, row in result.items()
        ]
    return pa.Table.from_pylist(rows, SCHEMA)


def rank(results: list[dict[str, Row]]) -> None:
    """Numbers the sound, helpful levers by their effect on weekly active members."""
    for result in results:
        main, placebo = result["doubly_robust"], result["placebo"]
        if main["status"] != "ok":
            continue
        if placebo["status"] != "ok":
            main["status"] = "no_placebo"
        elif placebo["p_value"] < PLACEBO_P and (
            abs(placebo["effect"]) > PLACEBO_SHARE * abs(main["effect"])
        ):
            main["status"] = "failed_placebo"
        elif main["p_value"] >= RANKED_P:
            main["status"] = "no_clear_effect"
        elif main["effect"] < 0:
            main["status"] = "negative_effect"
        elif main["effect"] - placebo["effect"] < PLACEBO_GAP * math.hypot(
            main["effect_se"], placebo["effect_se"]
        ):
            main["status"] = "close_to_placebo"
    sound = [row for result in results if (row := result["doubly_robust"])["status"] == "ok"]
    # Rounded, so that two levers with the same treated members stay in the order of their names.
    for place, row in enumerate(sorted(sound, key=lambda row: -round(row["wau_effect"], 6)), 1):
        row["rank"] = place


@dataclass
class _Study:
    panel: Panel

    def __post_init__(self) -> None:
        self.windows = Windows(self.panel)
        # The week just before the features' four. If members differ in a lasting way that the
        # features miss, it shows there as much as in the week after.
        is_too_new = self.panel.values("tenure_days") < PLACEBO_DAYS
        earlier = np.sign(self.panel.values("sessions_4_weeks_ago", -1))
        self.earlier = np.where(is_too_new, np.nan, earlier)

    @cached_property
    def terms(self) -> np.ndarray:
        """The features, and the trees' forecast from them, which carries what is not linear."""
        windows, is_known = self.windows, self.windows.is_known
        terms = linear_terms(windows.matrix, windows.features, windows.after, is_known)
        expected = windows.expected_after(is_known)
        return np.column_stack([terms, (4 * expected).astype(np.float32)])

    def examine(self, lever: Feature, is_in: np.ndarray) -> dict[str, Row]:
        if status := self._obstacle(lever):
            return {estimator: {"status": status} for estimator in ESTIMATORS}
        column = str(lever.column_name)
        level = self.panel.values(column)
        if lever.source == "built_in" and column in RISE_COLUMNS:
            rise = self.panel.values(RISE_COLUMNS[column], 1)
        else:
            rise = self.panel.values(column, 1) - level
        # In doubles, 0.3 - 0.2 falls just short of 0.1.
        is_treated = rise >= lever.min_change * (1 - 1e-9)
        is_seen = self.windows.is_known & ~np.isnan(rise)
        if lever.known_until:
            last = np.datetime64(lever.known_until) - np.timedelta64(7, "D")
            is_seen &= (self.panel.mondays <= last)[self.panel.date]
        is_used = is_in & is_seen
        # Weeks without a rise count too, or one week's campaign would pass for every week's.
        weeks = max(np.count_nonzero(np.bincount(self.panel.date[is_seen])), 1)
        per_week = self.panel.values("stands_for")[is_used & is_treated].sum() / weeks
        # Someone who already has the app cannot install it, and is no control for those who do.
        is_used &= level <= np.nanmax(level[is_used & is_treated], initial=-np.inf)
        outcomes = self.windows.after, self.windows.after, self.earlier
        return {
            estimator: self._estimate(estimator, outcome, is_treated, is_used, per_week)
            for estimator, outcome in zip(ESTIMATORS, outcomes, strict=True)
        }

    def _obstacle(self, lever: Feature) -> str | None:
        if not lever.column_name:
            return "unknown_feature"
        if lever.is_category:
            return "not_a_number"
        if lever.min_change <= 0:
            return "min_change_not_positive"
        return None if self.windows.is_known.any() else "too_few_weeks"

    def _estimate(
        self,
        estimator: str,
        outcome: np.ndarray,
        is_treated: np.ndarray,
        is_used: np.ndarray,
        treated_per_week: float,
    ) -> Row:
        change = outcome - self.windows.before
        if np.isnan(change).all():
            return {"status": "too_few_weeks"}
        date, member = self.panel.date, self.panel.member
        is_used = is_used & ~np.isnan(change)
        if len(np.unique(member[is_used & is_treated])) < MIN_MEMBERS:
            return {"status": "too_few_treated"}
        dates = np.intersect1d(date[is_used & is_treated], date[is_used & ~is_treated])
        rows = np.flatnonzero(is_used & np.isin(date, dates))
        change, is_treated, date, member = change[rows], is_treated[rows], date[rows], member[rows]
        fewer = min(len(np.unique(member[side])) for side in (is_treated, ~is_treated))
        if fewer < MIN_MEMBERS:
            return {"status": "too_few_controls"}
        if np.ptp(outcome[rows]) == 0:
            return {"status": "one_class"}

        found: Estimate | None
        if estimator == "did":
            found = difference_in_differences(change, is_treated, date, member)
        else:
            terms = np.column_stack(
                [self.terms[rows], (date[:, None] == dates[1:]) * np.float32(3)]
            )
            found = doubly_robust(change, is_treated, terms, member)
        if found is None:
            return {"status": "no_overlap"}
        lower, upper = interval(found.effect, found.se, fewer - 1)
        return {
            "effect": found.effect,
            "effect_se": found.se,
            "effect_ci_lower": lower,
            "effect_ci_upper": upper,
            "p_value": two_sided_p(found.effect / max(found.se, 1e-12), fewer - 1),
            "treated_per_week": treated_per_week,
            "dates": len(dates),
            "wau_effect": None if estimator == "placebo" else found.effect * treated_per_week,
            "status": "ok",
        }
