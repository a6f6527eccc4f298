"""Everything that is said of one experiment, from one pass over its data."""

import math
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from netwake.experiments.daily import daily_rows, days_of
from netwake.experiments.experiment import Experiment, Row, Settings
from netwake.experiments.health import health_row
from netwake.experiments.outliers import outlier_rows
from netwake.experiments.results import adjust, result_rows
from netwake.experiments.segments import find_segments
from netwake.inequality.impacts import impact_rows, lorenz_rows

_COLUMNS = {
    pa.string(): """part experiment_id variant metric estimator segment_name segment_value
        member_variant status""",
    pa.int64(): """control_n treatment_n control_units treatment_units unmeasured members units
        members_in_several_variants""",
    pa.bool_(): "is_primary is_outlier_sensitive is_clustered is_split_assumed",
    pa.date32(): "date",
    pa.float64(): """control_mean treatment_mean effect effect_se effect_ci_lower effect_ci_upper
        lift lift_ci_lower lift_ci_upper degrees_of_freedom p_value adjusted_p_value
        sequential_ci_lower sequential_ci_upper minimum_detectable_effect heterogeneity_p_value
        lift_heterogeneity_p_value lift_heterogeneity_f cap denominator_cap srm_p_value value
        effect_change relative_change change_in_se epsilon control_top_share treatment_top_share
        population_share""",
}


def schema(id_type: pa.DataType) -> pa.Schema:
    """The columns of all parts. `part` is result, health, outlier, daily, impact or lorenz."""
    fields = [(name, type_) for type_, names in _COLUMNS.items() for name in names.split()]
    return pa.schema([*fields, ("member_id", id_type)])


def read_out(
    arms: pa.Table,
    members: pa.Table,
    series: pa.Table,
    own_outcomes: pa.Table,
    shared_outcomes: pa.Table,
    activity: pa.Table,
    traits: pa.Table,
    *,
    settings: Settings,
) -> pa.Table:
    experiment = Experiment(arms, members, series, own_outcomes, shared_outcomes, activity)
    families = find_segments(experiment, traits)
    segments = 1 + sum(len(family.values) for family in families)
    is_too_big = experiment.has_too_many_results(segments, len(days_of(experiment)))
    rows = [health_row(experiment, is_too_big) | {"part": "health"}]
    with np.errstate(all="ignore"):
        for metric in () if is_too_big else experiment.metrics():
            parts = {
                "result": result_rows(experiment, metric, settings, families),
                "outlier": outlier_rows(experiment, metric),
                "daily": daily_rows(experiment, metric, settings),
                "impact": impact_rows(experiment, metric, settings),
                "lorenz": lorenz_rows(experiment, metric),
            }
            labels = {"metric": metric.name, "unmeasured": len(metric.unmeasured)}
            rows += [{"part": part} | labels | row for part in parts for row in parts[part]]

    primary = [row for row in rows if row.get("is_primary")]
    results = [row for row in primary if row["part"] == "result"]
    adjust(row for row in results if row["segment_name"] == "all")
    adjust(row for row in results if row["segment_name"] != "all")
    adjust(row for row in primary if row["part"] == "impact")
    labelled = (row | {"experiment_id": experiment.id} for row in rows)
    return to_table(labelled, schema(members["member_id"].type))


def to_table(rows: Iterable[Row], columns: pa.Schema) -> pa.Table:
    """A number that overflowed becomes NULL, and its row's status says so."""

    def finite(row: Row) -> Row:
        lost = [k for k, v in row.items() if isinstance(v, float) and not math.isfinite(v)]
        return row | dict.fromkeys(lost) | {"status": "too_large"} if lost else row

    return pa.Table.from_pylist([finite(row) for row in rows], columns)
