"""Attribution against an experiment that withholds notifications.

Every loss is control minus treatment, in sessions per held-out recipient. Credited sessions are a
part of all sessions, so the two losses are correlated, and the test is on each recipient's sessions
less their credit.
"""

import math
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netwake.core.intervals import fieller_interval, interval, satterthwaite_df, two_sided_p
from netwake.experiments.arms import Arm, Design, split
from netwake.experiments.compare import Comparison, compare

SCHEMA = pa.schema(
    {
        "validation": pa.string(),
        "held_out_recipients": pa.int64(),
        **dict.fromkeys(("attributed", "measured", "p_value"), pa.float64()),
        **{
            name + suffix: pa.float64()
            for name in ("difference", "ratio")
            for suffix in ("", "_ci_lower", "_ci_upper")
        },
        "status": pa.string(),
    }
)


class _Side:
    """The recipients or the actors, in a control and a treated arm."""

    def __init__(self, values: pa.Table, side: str) -> None:
        self._rows = values.filter(pc.field("side") == side).sort_by("member_id")
        self.is_treated = ~self["is_control"]
        self.treated = int(self.is_treated.sum())
        self.controls = len(self._rows) - self.treated
        clusters = self._rows["cluster_id"].combine_chunks().dictionary_encode().indices
        arm, cluster = self.is_treated, clusters.fill_null(-1).to_numpy()
        self._design = Design.of(arm.astype(np.int64), 2, cluster.astype(np.int64))

    def __getitem__(self, column: str) -> np.ndarray:
        return self._rows[column].to_numpy()

    def arms(self, value: np.ndarray) -> list[Arm]:
        design = self._design
        return split(design, 2, design.everyone, np.arange(len(value)), {"value": value})

    def loss(self, value: np.ndarray) -> float:
        return float(value[~self.is_treated].mean() - value[self.is_treated].mean())

    def covariance(self, first: np.ndarray, second: np.ndarray) -> float:
        """Welch's covariance of two losses, by unit of randomization."""
        total = 0.0
        for arms in zip(self.arms(first), self.arms(second), strict=True):
            a, b = (arm.totals(arm.value - arm.value.mean(), 0.0).listed for arm in arms)
            units, size = arms[0].units, arms[0].size
            total += float(np.einsum("i,i", a, b)) * units / (units - 1) / size**2
        return total


@dataclass(frozen=True)
class _Errors:
    """The variances of the difference and of the attributed loss, and their covariance."""

    difference: float
    attributed: float
    covariance: float
    df: float

    def with_actors(self, reach: Comparison, scale: float) -> _Errors:
        """Adds the error from which actors happened to be treated.

        The control actors' credit stands in for what the treated ones lost. The attributed loss
        has the error of the control mean, and the difference that of both means.
        """
        control = reach.control_variance * scale**2
        both = control + reach.treatment_variance * scale**2
        df = satterthwaite_df([self.difference, both], [self.df, reach.df])
        return _Errors(
            self.difference + both, self.attributed + control, self.covariance + control, df
        )


def validate(values: pa.Table) -> pa.Table:
    """One validation's row, from its rows of int_netwake__validation_values."""
    recipients, actors = _Side(values, "recipient"), _Side(values, "actor")
    row = _estimate(recipients, actors if actors.treated else None)
    row |= {
        "validation": values["validation"][0].as_py(),
        "held_out_recipients": recipients.treated,
    }
    return pa.Table.from_pylist([row], SCHEMA)


def _estimate(recipients: _Side, actors: _Side | None) -> dict[str, object]:
    sessions, credit = recipients["sessions"], recipients["credit"]
    if actors:
        # The actor side's loss, laid out by held-out recipient: what the treated actors earned
        # there, less what as many control actors did.
        everyone_per_control = 1 + actors.treated / actors.controls
        credit = (
            credit - everyone_per_control * recipients["control_credit"]
        ) * recipients.is_treated
    attributed, measured = recipients.loss(credit), recipients.loss(sessions)
    difference = attributed - measured
    row: dict[str, object] = {
        "attributed": attributed,
        "measured": measured,
        "difference": difference,
    }

    uncredited = sessions - credit
    test = compare(*recipients.arms(uncredited))
    if test.se is None:
        return row | {"status": test.status}
    # Where the test pools its variance, the covariance keeps Welch's correlation.
    stretch = test.se / math.sqrt(recipients.covariance(uncredited, uncredited))
    errors = _Errors(
        test.se**2,
        recipients.covariance(credit, credit),
        -recipients.covariance(uncredited, credit) * stretch,
        test.df,
    )
    if actors:
        # Pooled, since no treatment changes what an actor earns from control recipients.
        reach = compare(*actors.arms(actors["credit"]), always_pool=True)
        if reach.se is None and reach.status != "no_variance":
            return row | {"status": reach.status}
        errors = errors.with_actors(reach, actors.treated / recipients.controls)

    se = math.sqrt(errors.difference)
    row["difference_ci_lower"], row["difference_ci_upper"] = interval(difference, se, errors.df)
    row["p_value"] = two_sided_p(difference / se, errors.df)
    over_credit = fieller_interval(
        difference, attributed, errors.difference, errors.attributed, errors.covariance, errors.df
    )
    if over_credit is None or attributed < 0:
        return row | {"status": "no_credit_lost"}
    return row | {
        "ratio": measured / attributed,
        "ratio_ci_lower": 1 - over_credit[1],
        "ratio_ci_upper": 1 - over_credit[0],
        "status": test.status,
    }
