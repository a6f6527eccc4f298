"""The kinds of chart. Each spec is made once with Altair, and is given its rows in the browser."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt

from netwake.report.parts import Chart
from netwake.report.source import Row

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, VERMILION, INK, GREY, PALE = "#0072b2", "#d55e00", "#1c2733", "#5b6877", "#b4bdc8"
SERIES = [BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", VERMILION, INK]
TONES = {"up": BLUE, "down": VERMILION, "unclear": GREY, "aside": PALE}
ARROWS = {"up": "▲ ", "down": "▼ "}
SHAPES = ["circle", "diamond", "square", "triangle-up", "cross", "triangle-down", "triangle-left"]
HEIGHT = 190
CONFIG = {
    "font": "system-ui, sans-serif",
    "background": "transparent",
    "view": {"stroke": None},
    "axis": {
        "labelColor": GREY,
        "titleColor": GREY,
        "labelFontSize": 11,
        "titleFontSize": 11,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "gridColor": "#edf0f3",
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
    },
    "legend": {
        "orient": "top",
        "labelColor": INK,
        "labelFontSize": 11,
        "labelLimit": 110,
        "offset": 8,
        "columns": 3,
        "title": None,
    },
}


def tone(value: float | None, is_clear: bool) -> str:
    if not is_clear or not value:
        return "unclear"
    return "up" if value > 0 else "down"


def estimate(
    label: str, values: Sequence[float | None], tone: str, text: str = "", series: str = ""
) -> Row:
    """A row of `intervals`. An arrow repeats what the colour says."""
    value, low, high = values
    text = ARROWS.get(tone, "") + text
    return dict(label=label, series=series, value=value, low=low, high=high, tone=tone, text=text)  # noqa: C408


def intervals(rows: list[Row], title: str, style: str = "~g", rule: float = 0) -> Chart | None:
    """Estimates with their intervals, one under another, against a reference line."""
    rows = [row for row in rows if row["value"] is not None]
    has_series = any(row["series"] for row in rows)
    return Chart(_intervals(title, style, rule, has_series), rows) if rows else None


@cache
def _intervals(title: str, style: str, rule: float, has_series: bool) -> str:
    base = _base().encode(y=_labels())
    colour = alt.Color("tone:N").scale(domain=list(TONES), range=list(TONES.values())).legend(None)
    marks = base.encode(color=colour)
    tips = _tips(style, value="Estimate", low="From", high="To")
    dots = marks.mark_point(filled=True, size=55, opacity=1)
    if has_series:
        offset = alt.YOffset("series:N", sort=None)
        shape = alt.Shape("series:N", sort=None).scale(range=SHAPES).legend(symbolFillColor=GREY)
        marks, dots = marks.encode(yOffset=offset), dots.encode(yOffset=offset, shape=shape)
        tips = [alt.Tooltip("series:N", title="Kind"), *tips]
    layers = [
        _rule(x=alt.datum(rule)),
        marks.mark_rule(strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        dots.encode(x=alt.X("value:Q", title=title).axis(_ticks(style)), tooltip=tips),
        _values(base).encode(color=colour),
    ]
    return _spec(layers, {"step": 28, "for": "position"})


def bars(rows: list[Row], title: str, style: str, rule: float | None = None) -> Chart | None:
    """Rows have a label, a value, a text, and a series by which bars are stacked and coloured."""
    rows = [
        row | {"order": i, "rule": rule} for i, row in enumerate(rows) if row["value"] is not None
    ]
    # Vega stacks by name in a plain object, which a label such as `constructor` would break.
    rows = [row | {"label": row["label"] + "\N{ZERO WIDTH SPACE}"} for row in rows]
    return Chart(_bars(title, style), rows) if rows else None


@cache
def _bars(title: str, style: str) -> str:
    base = _base().encode(y=_labels())
    stack = base.mark_bar(size=16, stroke="white", strokeWidth=1).encode(
        x=alt.X("value:Q", title=title).axis(_ticks(style)),
        color=_series(),
        order="order:Q",
        tooltip=[alt.Tooltip("series:N", title="Kind"), *_tips(style, value="Value")],
    )
    return _spec([stack, _rule(x="rule:Q"), _values(base)], {"step": 26})


def delays(rows: list[Row]) -> Chart | None:
    """Rows have a label, p50, p90 and p99 in hours, a text, and the window in hours."""
    return Chart(_delays(), rows) if rows else None


@cache
def _delays() -> str:
    base = _base().encode(y=_labels())
    axis = alt.Axis(
        values=[0, 1 / 6, 1, 6, 24, 168, 720, 8760],
        labelExpr="datum.value == 0 ? '0' : datum.value < 1 ? round(datum.value * 60) + ' min' "
        ": datum.value <= 24 ? datum.value + ' h' : datum.value / 24 + ' d'",
        labelOverlap="greedy",
        labelSeparation=4,
    )
    x = alt.X("p50:Q", title="Time from notification to session", axis=axis)
    layers = [
        base.mark_rule(color=BLUE, strokeWidth=1).encode(x="p50:Q", x2="p99:Q"),
        base.mark_rule(color=BLUE, strokeWidth=5).encode(x="p50:Q", x2="p90:Q"),
        base.mark_circle(color=INK, size=70, opacity=1).encode(
            x=x.scale(type="symlog", constant=0.1, nice=False),
            tooltip=_tips(".3~r", p50="Median, hours", p90="90%, hours", p99="99%, hours"),
        ),
        _rule(x="window:Q"),
        _values(base),
    ]
    return _spec(layers, {"step": 26})


def over_time(rows: list[Row], title: str) -> Chart | None:
    """Rows have a date and a value, and may have a band from low to high."""
    rows = [row for row in rows if row["value"] is not None]
    return Chart(_over_time(title), rows) if rows else None


@cache
def _over_time(title: str) -> str:
    x = alt.X("date:T", title=None).scale(type="utc")
    ticks = alt.Axis(format="%-d %b", tickCount=4, tickMinStep=86_400_000, grid=False)
    base = _base().encode(x=x.axis(ticks))
    y = alt.Y("value:Q", title=title).axis(tickCount=5)
    date = alt.Tooltip("utcyearmonthdate(date):T", title="Date")
    layers = [
        base.mark_area(color=BLUE, opacity=0.16).encode(y="low:Q", y2="high:Q"),
        _rule(y=alt.datum(0)),
        base.mark_line(color=BLUE).encode(y=y),
        base.mark_circle(color=BLUE, size=18, opacity=1).encode(
            y=y, tooltip=[date, *_tips(",.5~r", value="Value")]
        ),
    ]
    return _spec(layers, HEIGHT)


def lorenz(rows: list[Row]) -> Chart | None:
    """Rows have a series, x and y; the control comes first."""
    return Chart(_lorenz(), rows) if rows else None


@cache
def _lorenz() -> str:
    x = alt.X("x:Q", title="Share of members, lowest first").axis(_ticks(".0%"))
    y = alt.Y("y:Q", title="Share of the total").axis(_ticks(".0%"))
    arms = alt.Color("series:N", sort=None).scale(range=[GREY, BLUE]).legend(symbolType="stroke")
    dashes = alt.StrokeDash("series:N", sort=None).scale(range=[[5, 3], [1, 0]])
    layers = [
        _base().mark_line(color=PALE, strokeWidth=1).encode(x="x:Q", y="x:Q"),
        _base().mark_line().encode(x=x, y=y, color=arms, strokeDash=dashes),
    ]
    return _spec(layers, HEIGHT - 24)


def curves(rows: list[Row], x_title: str, y_title: str, style: str) -> Chart | None:
    """Rows have a series, x and y, and may have an interval from low to high and a text."""
    rows = [row for row in rows if row["x"] is not None and row["y"] is not None]
    has_legend = any(row["series"] for row in rows)
    return Chart(_curves(x_title, y_title, style, has_legend), rows) if rows else None


@cache
def _curves(x_title: str, y_title: str, style: str, has_legend: bool) -> str:
    x = alt.X("x:Q", title=x_title).scale(zero=False, padding=12, nice=False)
    y = alt.Y("y:Q", title=y_title).axis(_ticks(style))
    colour = _series().legend(alt.Legend(symbolOpacity=1) if has_legend else None)
    base = _base().encode(x=x.axis(tickCount=5, tickMinStep=1, grid=False), color=colour)
    tips = _tips(",.4~g", x=x_title) + _tips(style.replace(".0", ".1"), y=y_title)
    layers = [
        base.mark_rule(opacity=0.4).encode(y="low:Q", y2="high:Q"),
        base.mark_line(strokeWidth=1.5).encode(y=y),
        base.mark_point(filled=True, size=50, opacity=1).encode(y=y, tooltip=tips),
        base.transform_filter("datum.text")
        .mark_text(align="left", dx=6, dy=12)
        .encode(y=y, text="text:N", color=alt.value(INK)),
    ]
    return _spec(layers, HEIGHT + 30)


def _base() -> alt.Chart:
    return alt.Chart()


def _labels() -> alt.Y:
    limit = alt.ExprRef("containerSize()[0] < 420 ? 115 : 190")
    axis = alt.Axis(labelColor=INK, labelFontSize=12, labelLimit=limit, labelPadding=10)
    return alt.Y("label:N", sort=None, title=None, axis=axis)


def _series() -> alt.Color:
    return alt.Color("series:N", sort=None).scale(range=SERIES)


def _ticks(style: str) -> alt.Axis:
    return alt.Axis(format=style, tickCount=4, labelOverlap="greedy", labelSeparation=6)


def _tips(style: str, **titles: str) -> list[alt.Tooltip]:
    return [alt.Tooltip(f"{key}:Q", title=title, format=style) for key, title in titles.items()]


def _rule(**position: Any) -> alt.Chart:
    line = _base().transform_sample(1).mark_rule(color=GREY, strokeDash=[3, 3])
    return line.encode(**position)


def _values(base: alt.Chart) -> alt.Chart:
    """Each row's text, in a column to the right of the plot."""
    column = base.transform_filter("datum.text").mark_text(align="left", dx=10, color=INK, size=12)
    return column.encode(x=alt.value("width"), text="text:N")


def _spec(layers: list[alt.Chart], height: Any) -> str:
    chart = alt.layer(*layers, data=alt.NamedData("rows")).properties(
        height=height, autosize={"type": "fit-x", "contains": "padding"}
    )
    spec = chart.to_dict() | {"config": CONFIG}
    del spec["$schema"]
    return json.dumps(spec)
