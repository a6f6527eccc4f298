"""Structural diversity and ties."""

from netwake.report import charts, statuses
from netwake.report.parts import Block, Card, Choice, Section
from netwake.report.source import Outputs, Row, group
from netwake.report.text import bounds, count, interval, is_significant, points, signed

MOST_CURVES = 5
MEASURES = {
    "components": "separate groups",
    "core2_components": "groups with a cycle (2-core)",
    "aggregate": "diversity, from 0 to 1",
    "mean_degree": "connections per candidate",
}
TERMS = {
    "simmelian": "Mutual, with a common third",
    "sole_symmetric": "Mutual, alone",
    "asymmetric": "A answered B",
    "asymmetric_reverse": "B answered A",
}
PREFIXES = {"same_": "Same ", "absdiff_": "Gap in "}


def diversity(outputs: Outputs) -> Section:
    trends = outputs.rows("diversity_trends")
    rates = outputs.rows("invitation_rates", "set_size", "measure_value")
    invitations: dict[str, list[Block]] = {}
    for source, rows in group((r for r in rates if r["population"] == "all"), "source").items():
        own = [t for t in trends if t["outcome"] == "invitation" and t["source"] == source]
        invitations[source] = _curves(rows, own, "set_size", "invitation_rate", "Invitation rate")
    engaged = outputs.rows("engagement_by_diversity", "degree", "measure_value")
    own = [trend for trend in trends if trend["outcome"] == "engagement"]
    blocks: list[Block] = [Choice("Recommendations from", invitations)] if invitations else []
    blocks += _curves(engaged, own, "degree", "engaged_rate", "Engaged share")
    blocks += [
        Card("Engaged share", statuses.sentence(row["status"]))
        for row in engaged
        if row["measure"] is None
    ]
    intro = (
        "Whether people know one another, among the candidates that a member is shown and among "
        "a member's connections. These are associations at a fixed size, not effects."
    )
    return Section("Diversity", "Separate circles, invitations and engagement", intro, blocks)


def _curves(rows: list[Row], trends: list[Row], size: str, rate: str, title: str) -> list[Block]:
    noun = "connections" if size == "degree" else "candidates"
    by_measure = group(rows, "measure")
    cards: list[Block] = []
    for measure in [measure for measure in MEASURES if measure in by_measure][:2]:
        sound = group((row for row in by_measure[measure] if row["status"] == "ok"), size)
        largest = sorted(sound, key=lambda key: -sum(row["members"] for row in sound[key]))
        marks = [
            dict(zip(("y", "low", "high"), bounds(row, rate), strict=True))
            | {"series": f"{key} {noun}", "x": row["measure_value"]}
            for key in sorted(largest[:MOST_CURVES])
            for row in sound[key]
        ]
        pooled = [
            trend
            for trend in trends
            if trend["measure"] == measure
            and trend["size"] is None
            and trend["population"] in ("all", None)
        ]
        label = MEASURES[measure]
        chart = charts.curves(marks, label.capitalize(), title, ".0%")
        note = "Bars are 95% intervals. Points with few members are left out."
        cards.append(Card(f"{title} by {label}", _trend(pooled), chart, notes=[note]))
    return cards


def _trend(trends: list[Row]) -> str:
    if not trends:
        return ""
    trend = trends[0]
    if trend["adjusted_p_value"] is None:
        return statuses.sentence(trend["status"])
    found = "A clear trend" if is_significant(trend["adjusted_p_value"]) else "No clear trend"
    return f"{found}: {interval(bounds(trend, 'slope'), points)} percentage points for each unit."


def ties(outputs: Outputs) -> Section:
    rows = [row for row in outputs.rows("tie_regressions", "term") if row["is_primary"]]
    contexts = sorted(
        group(rows, "tie_context", "outcome_context").items(),
        key=lambda item: (item[0] != ("all", "all"), item[0]),
    )
    options: dict[str, list[Block]] = {
        f"{tie} ties, {outcome} responses": [_coefficients(own)] for (tie, outcome), own in contexts
    }
    intro = (
        "How much more member A answers member B in the later period, given their tie in the "
        "earlier one, allowing for how active each of them is."
    )
    blocks: list[Block] = [Choice("Context", options)] if options else []
    return Section("Ties", "Which ties bring answers", intro, blocks)


def _coefficients(rows: list[Row]) -> Card:
    by_term = {row["term"]: row for row in rows}
    labels = {term: label for term, label in TERMS.items() if term in by_term} | {
        term: words + term.removeprefix(prefix)
        for prefix, words in PREFIXES.items()
        for term in by_term
        if term.startswith(prefix)
    }
    if not labels:
        return Card("Later responses", statuses.sentence(rows[0]["status"]), is_wide=True)
    marks = [
        charts.estimate(
            label,
            bounds(row, "coefficient", ""),
            charts.tone(row["coefficient"], row["is_significant"]),
            signed(row["coefficient"], 2),
        )
        for term, label in labels.items()
        if (row := by_term[term])
    ]
    return Card(
        "Later responses",
        f"Over {count(rows[0]['n_dyads'])} ordered pairs. ▲ or ▼ marks a term that both the "
        "permutation test and the interval support.",
        charts.intervals(marks, "Responses from A to B"),
        notes=statuses.notes((label, by_term[term]["status"]) for term, label in labels.items()),
        is_wide=True,
    )
