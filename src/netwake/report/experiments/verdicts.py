"""What happened in an experiment, in a few sentences that claim no more than the tables do."""

from dataclasses import dataclass

from netwake.report import statuses
from netwake.report.experiments.experiment import Experiment
from netwake.report.source import Row, group
from netwake.report.text import (
    bounds,
    interval,
    lift,
    listing,
    name,
    names,
    paragraph,
    plural,
    say,
    signed,
)

MAX_VARIANTS = 4


@dataclass(frozen=True)
class Flag:
    order: int
    label: str
    tone: str


UNTRUSTED = Flag(0, "Do not use yet", "stop")
SPILLOVER = Flag(1, "Spillover", "stop")
FELL = Flag(2, "A metric fell", "warn")
LESS_EQUAL = Flag(3, "Less equal", "warn")
ONE_MEMBER = Flag(4, "Leans on one member", "warn")
UNTESTED = Flag(5, "No test", "warn")
ROSE = Flag(6, "Clear rise", "clear")
EARLY = Flag(7, "Too early", "quiet")
FLAT = Flag(8, "No clear change", "quiet")


@dataclass
class Verdict:
    """The gravest flag and the sentence that matters most come first."""

    flags: list[Flag]
    lines: list[str]

    @property
    def needs_attention(self) -> bool:
        return self.flags[0].order < ROSE.order


def verdict(experiment: Experiment) -> Verdict:
    if not experiment.is_trusted:
        why = statuses.words(experiment.health["status"])
        lines = [f"Draw no conclusion yet: {why}.", experiment.remedy]
        return Verdict([UNTRUSTED], list(filter(None, lines)))
    clear = [row for row in experiment.headlines if experiment.is_clear(row)]
    fragile = [row for row in clear if row["is_outlier_sensitive"]]
    notable = experiment.tables["notable_experiments"]
    spillover = _spillover(experiment)
    warnings = {
        SPILLOVER: spillover,
        FELL: any(row["effect"] < 0 for row in clear),
        LESS_EQUAL: any(row["direction"] == "less_equal" for row in notable),
        ONE_MEMBER: fragile,
        UNTESTED: all(row["adjusted_p_value"] is None for row in experiment.headlines),
    }
    calm = ROSE if clear else EARLY if experiment.is_open else FLAT
    changes, inequality = _changes(experiment), _inequality(experiment, notable)
    lines = [
        spillover,
        *([*changes, inequality] if clear else [inequality, *changes]),
        say("One member sways the result for {}.", names(_metrics(fragile))) if fragile else "",
        _unfinished(experiment) if experiment.is_open and not clear else "",
    ]
    flags = [flag for flag, is_raised in warnings.items() if is_raised]
    return Verdict(flags or [calm], list(filter(None, lines)))


def change(row: Row) -> str:
    """The lift where it has an interval, else the effect in the metric's unit."""
    if row["lift_ci_lower"] is None:
        return interval(bounds(row, "effect"))
    return interval(bounds(row, "lift"), lift)


def _metrics(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(row["metric"] for row in rows))


def _has_variants(experiment: Experiment) -> bool:
    return len({row["variant"] for row in experiment.headlines}) > 1


def _of_variant(experiment: Experiment, row: Row) -> str:
    return say(" under {}", name(row["variant"])) if _has_variants(experiment) else ""


def _spillover(experiment: Experiment) -> str:
    case = experiment.interference
    if case is None or case["status"] != "misleading":
        return ""
    others = case["misleading_results"] - 1
    return say(
        "Comparing members misleads: for {}{} it shows {} and misses about {} that passes "
        "through connections{}.",
        name(case["metric"]),
        _of_variant(experiment, case),
        signed(case["direct_effect"], 2),
        signed(case["missed_effect"], 2),
        f", and it misleads on {plural(others, 'more result')}" if others > 0 else "",
    )


def _changes(experiment: Experiment) -> list[str]:
    if not experiment.headlines:
        return ["There is no metric to compare the variants on."]
    variants = group(experiment.headlines, "variant")
    if len(variants) == 1:
        return [_moves(experiment, experiment.headlines)]

    def urgency(variant: str) -> tuple[bool, bool]:
        effects = [row["effect"] for row in variants[variant] if experiment.is_clear(row)]
        return min(effects, default=0) >= 0, not effects

    shown = sorted(variants, key=urgency)[:MAX_VARIANTS]
    lines: list[str] = [
        say("Variant {}. {}", name(variant), _moves(experiment, variants[variant]))
        for variant in shown
    ]
    hidden = len(variants) - len(shown)
    return lines + ([f"Open the panel for {plural(hidden, 'more variant')}."] if hidden else [])


def _moves(experiment: Experiment, results: list[Row]) -> str:
    tested = [row for row in results if row["adjusted_p_value"] is not None]
    if not tested:
        return f"No metric could be tested: {statuses.words(results[0]['status'])}."
    found = [row for row in tested if experiment.finds(row["adjusted_p_value"])]
    found.sort(key=lambda row: row["adjusted_p_value"])
    kinds = {
        "Down": [row for row in found if experiment.is_clear(row) and row["effect"] < 0],
        "Up": [row for row in found if experiment.is_clear(row) and row["effect"] >= 0],
        "Early signs only": [row for row in found if not experiment.is_clear(row)],
    }
    sentences: list[str] = [
        say("{}: {}.", kind, listing([say("{} {}", name(r["metric"]), change(r)) for r in rows], 2))
        for kind, rows in kinds.items()
        if rows
    ]
    untested = len(results) - len(tested)
    return paragraph(
        *sentences or [f"No average changed clearly, in {plural(len(tested), 'metric')}."],
        "" if found else "Small effects are not ruled out.",
        f"{plural(untested, 'metric')} could not be tested." if untested else "",
    )


def _inequality(experiment: Experiment, notable: list[Row]) -> str:
    sentences = []
    for (direction, is_hidden), rows in group(notable, "direction", "is_hidden_by_average").items():
        # A change of average often evens things out too; only one that the average hides is news.
        if direction == "less_equal" or is_hidden:
            cases = [say("{}{}", name(row["metric"]), _of_variant(experiment, row)) for row in rows]
            sentences.append(
                say(
                    "Members became {} in {}{}.",
                    direction.replace("_", " "),
                    listing(cases, 2),
                    ", which the average does not show" if is_hidden else "",
                )
            )
    return paragraph(*sentences)


def _unfinished(experiment: Experiment) -> str:
    state = (
        "It has no end date"
        if experiment.health["ended_at"] is None
        else "Its data is not complete"
    )
    return f"{state}, so a change must pass the stricter test for daily looks."
