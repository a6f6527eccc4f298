"""Where sessions come from, how soon they follow, and whether experiments agree."""

from netwake.report import charts, statuses
from netwake.report.parts import Block, Card, Section, Table
from netwake.report.source import Outputs, Row, group
from netwake.report.text import bounds, count, day, interval, lift, number, p_value, share

MOST_BARS = 20
NO_PRODUCT = "(no product)"


def section(outputs: Outputs) -> Section:
    days = [row for row in outputs.rows("session_ecosystem") if row.get("is_covered", True)]
    cards = [
        _sources([row for row in days if row["segment"] == "all"]),
        _delays(outputs.rows("response_times", "channel", "product")),
        _validations(outputs.rows("attribution_validations", "validation")),
    ]
    blocks: list[Block] = [card for card in cards if card]
    intro = (
        "A visit from a notification is credited to it. A visit through the app icon is split "
        "evenly over the recent badges."
    )
    return Section("Sessions", "Where sessions come from", intro, blocks)


def _sources(rows: list[Row]) -> Card | None:
    total = sum(row["sessions"] for row in rows)
    if not total:
        return None
    products = group((row for row in rows if row["is_attributed"]), "product")
    sizes = {name: sum(row["sessions"] for row in own) for name, own in products.items()}
    marks = [
        {
            "label": name or NO_PRODUCT,
            "series": channel,
            "value": sum(row["sessions"] for row in own) / total,
            "text": "" if position else share(sizes[name] / total),
        }
        for name in sorted(sizes, key=lambda name: -sizes[name])[:MOST_BARS]
        for position, (channel, own) in enumerate(sorted(group(products[name], "channel").items()))
    ]
    dates = [row["date"] for row in rows]
    text = (
        f"Notifications are credited with {share(sum(sizes.values()) / total)} of the "
        f"{count(total)} sessions from {day(min(dates))} to {day(max(dates))}."
    )
    notes = [f"The {MOST_BARS} largest products are shown."] if len(sizes) > MOST_BARS else []
    chart = charts.bars(marks, "Share of all sessions", "~%")
    return Card("By product and channel", text, chart, notes=notes)


def _delays(rows: list[Row]) -> Card | None:
    if not rows:
        return None
    shown = sorted(rows, key=lambda row: -row["sessions"])[:MOST_BARS]
    marks = [
        {
            "label": f"{row['channel']}: {row['product'] or NO_PRODUCT}",
            **{point: row[f"{point}_hours"] for point in ("p50", "p90", "p99")},
            "window": row["window_hours"],
            "text": share(row["share_in_window"]),
        }
        for row in rows
        if row in shown
    ]
    text = f"On the right, the share inside the badge window of {rows[0]['window_hours']:g} hours."
    key = "The dot is the median; the bar reaches 90% and the line 99%. Dashes mark the window."
    return Card("How soon members respond", text, charts.delays(marks), notes=[key])


def _validations(rows: list[Row]) -> Card | None:
    if not rows:
        return None
    marks = []
    for row in rows:
        ratio, low, high = values = bounds(row, "ratio")
        is_off = None not in values and not low <= 1 <= high  # type: ignore[operator]
        tone = charts.tone(None if ratio is None else ratio - 1, is_off)
        marks.append(charts.estimate(row["validation"], values, tone, lift(ratio).lstrip("+")))
    lines = [
        [
            row["validation"],
            row["product"],
            number(row["attributed"]),
            number(row["measured"]),
            interval(bounds(row, "difference")),
            p_value(row["p_value"]),
        ]
        for row in rows
    ]
    return Card(
        "Do experiments agree with the credit?",
        "Withholding notifications shows how many credited sessions they really caused. Near 100%, "
        "the credit is right; near 0%, members would have come anyway.",
        charts.intervals(marks, "Sessions caused, as a share of those credited", "~%", rule=1),
        Table(
            ["Validation", "Product", "Credited", "Lost", "Difference", "p"],
            lines,
            "Show the sessions per held-out member",
            text_columns=(0, 1),
        ),
        statuses.notes((row["validation"], row["status"]) for row in rows),
        is_wide=True,
    )
