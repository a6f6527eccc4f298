"""A metric's effects: every variant, estimator and segment."""

import math
from collections.abc import Iterable, Iterator, Sequence

from netwake.core import intervals
from netwake.experiments.arms import Arm
from netwake.experiments.caps import Estimator
from netwake.experiments.compare import Comparison, compare, mean_of
from netwake.experiments.experiment import ESTIMATORS, Experiment, Metric, Row, Settings
from netwake.experiments.outliers import is_outlier_sensitive
from netwake.experiments.segments import Family, heterogeneity


def result_rows(
    experiment: Experiment,
    metric: Metric,
    settings: Settings,
    families: Sequence[Family] = (),
    estimators: Sequence[str] = ESTIMATORS,
) -> Iterator[Row]:
    primary = metric.definition["primary_estimator"]
    fitted = {}
    for name in estimators:
        if name != "cuped":
            arms = [arm.without_earlier() for arm in metric.arms]
            fitted[name] = Estimator.of(name, arms, settings.winsorize_at)
        elif "pre_value" in metric.series or primary == "cuped":
            fitted[name] = Estimator.of(metric.base_estimator, metric.arms, settings.winsorize_at)

    def compared(name: str, arms: Sequence[Arm]) -> list[tuple[Comparison, Row]]:
        is_cuped, estimator = name == "cuped", fitted[name]
        arms = [estimator.apply(arm if is_cuped else arm.without_earlier()) for arm in arms]
        labels = {
            "estimator": name,
            "is_primary": name == primary,
            "cap": estimator.caps.value,
            "denominator_cap": estimator.caps.denominator,
        }
        found = _comparisons(experiment, metric, arms, is_cuped, settings)
        return [(comparison, row | labels) for comparison, row in found]

    for name in fitted:
        for _, row in compared(name, metric.arms):
            yield row | {"segment_name": "all", "segment_value": "all"}
    for family in families:
        segments = family.cut(metric)
        for name in fitted:
            for of_variant in zip(*(compared(name, arms) for arms in segments), strict=True):
                tests = _heterogeneity_columns([comparison for comparison, _ in of_variant])
                for value, (_, row) in zip(family.values, of_variant, strict=True):
                    yield row | tests | {"segment_name": family.name, "segment_value": value}


def adjust(family: Iterable[Row]) -> None:
    """Gives the rows of one family their Benjamini-Hochberg p-values."""
    tested = [row for row in family if row.get("p_value") is not None]
    adjusted = intervals.benjamini_hochberg([row["p_value"] for row in tested])
    for row, p_value in zip(tested, adjusted, strict=True):
        row["adjusted_p_value"] = p_value


def effect_columns(control: Arm, treatment: Arm, comparison: Comparison, settings: Settings) -> Row:
    """What the readout and its daily history both say of a comparison."""
    effect, se = comparison.effect, comparison.se
    row = {
        "control_n": control.size,
        "treatment_n": treatment.size,
        "control_mean": comparison.control_mean,
        "treatment_mean": comparison.treatment_mean,
        "effect": effect,
        "effect_se": se,
        "status": comparison.status,
    }
    if effect is not None and se is not None:
        # Over many looks, a huge value will land in the small arm and fool the pooled variance.
        # It does not fool Welch's, so the larger of the two is used.
        se = max(se, comparison.welch_se)
        row["sequential_ci_lower"], row["sequential_ci_upper"] = intervals.sequential_interval(
            effect, se, control.size + treatment.size, settings.sequential_tuned_n, comparison.df
        )
    return row


def _comparisons(
    experiment: Experiment, metric: Metric, arms: Sequence[Arm], is_cuped: bool, settings: Settings
) -> Iterator[tuple[Comparison, Row]]:
    for number in experiment.treatments:
        treatment = arms[number]
        row: Row = {"variant": experiment.variants[number], "treatment_units": treatment.units}
        if experiment.control is None:
            mean = mean_of([treatment]) if metric.status == "ok" else None
            row |= {"treatment_n": treatment.size, "treatment_mean": mean}
            yield Comparison("control_unknown"), row | {"status": "control_unknown"}
            continue
        control = arms[experiment.control]
        comparison = Comparison(metric.status)
        if metric.status == "ok":
            comparison = compare(control, treatment, cuped=is_cuped)
        row |= effect_columns(control, treatment, comparison, settings)
        row |= _test_columns(comparison) | _lift_columns(comparison)
        row["control_units"] = control.units
        row["is_outlier_sensitive"] = is_outlier_sensitive(control, treatment, comparison)
        if is_cuped and "pre_value" not in metric.series and row["status"] == "ok":
            row["status"] = "no_earlier_value"
        yield comparison, row


def _test_columns(comparison: Comparison) -> Row:
    effect, se, df = comparison.effect, comparison.se, comparison.df
    if effect is None or se is None:
        return {}
    lower, upper = intervals.interval(effect, se, df)
    return {
        "effect_ci_lower": lower,
        "effect_ci_upper": upper,
        "degrees_of_freedom": df,
        "p_value": comparison.p_value,
        "minimum_detectable_effect": intervals.minimum_detectable_effect(se, df),
    }


def _lift_columns(c: Comparison) -> Row:
    """Lift and Fieller's interval, which excludes zero just where the test is significant."""
    if c.control_mean is None or c.treatment_mean is None:
        return {}
    row: Row = {}
    ratio = c.treatment_mean / c.control_mean if c.control_mean else math.inf
    if not math.isfinite(ratio):
        problem = "zero_baseline"
    elif c.control_mean < 0:
        problem = "negative_baseline"
    else:
        problem, row["lift"] = "noisy_baseline", ratio - 1
        bounds = c.se and intervals.fieller_interval(
            c.treatment_mean, c.control_mean, c.treatment_variance, c.control_variance, df=c.df
        )
        if bounds:
            return row | {"lift_ci_lower": bounds[0] - 1, "lift_ci_upper": bounds[1] - 1}
    return row | {"status": problem} if c.status == "ok" else row


def _heterogeneity_columns(comparisons: Sequence[Comparison]) -> Row:
    relative = heterogeneity(comparisons, relative=True)
    return {
        "heterogeneity_p_value": heterogeneity(comparisons, relative=False).p_value,
        "lift_heterogeneity_p_value": relative.p_value,
        "lift_heterogeneity_f": relative.statistic,
    }
