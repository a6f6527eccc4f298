"""Numbers and names as a reader sees them. Markup is safe HTML; any other string gets escaped."""

import math
from collections.abc import Callable, Sequence
from datetime import date

from markupsafe import Markup

from netwake.report.source import Row

LEVEL = 0.05
MISSING = "–"
Format = Callable[[float | None], str]


def say(template: str, *values: object) -> Markup:
    """Fills our own template; the values are escaped."""
    return Markup(template).format(*values)


def name(text: object) -> Markup:
    return say("<bdi>{}</bdi>", text)


def listing(items: Sequence[str], limit: int = 3) -> Markup:
    if len(items) > limit + 1:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    if len(items) < 2:
        return Markup("").join(items)
    return say("{} and {}", Markup(", ").join(items[:-1]), items[-1])


def names(texts: Sequence[str], limit: int = 3) -> Markup:
    return listing([name(text) for text in texts], limit)


def paragraph(*sentences: str) -> Markup:
    return Markup(" ").join(filter(None, sentences))


def number(value: float | None, digits: int = 3) -> str:
    """To that many significant digits, but with every digit before the point."""
    if value is None:
        return MISSING
    size = abs(value)
    if size == 0 or not 1e-5 <= size < 1e15:
        text = f"{size:.{digits}g}"
    else:
        size = float(f"{size:.{digits}g}") if size < 10**digits else size
        text = f"{size:,.{max(0, digits - 1 - math.floor(math.log10(size)))}f}"
    return "−" + text if value < 0 else text


def signed(value: float | None, digits: int = 3) -> str:
    return ("+" if value is not None and value > 0 else "") + number(value, digits)


def count(value: float | None) -> str:
    return MISSING if value is None else f"{round(value):,}".replace("-", "−")


def plural(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def share(value: float | None) -> str:
    if value is None:
        return MISSING
    if 0 < value < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= value < 1 else f"{value:.1%}"


def lift(value: float | None) -> str:
    return MISSING if value is None else signed(100 * value, 2) + "%"


def points(value: float | None) -> str:
    return MISSING if value is None else signed(100 * value, 2)


def p_value(value: float | None) -> str:
    if value is None:
        return MISSING
    # Rounded down, so that a value under the level never prints as the level.
    return "< 0.001" if value < 0.001 else f"{math.floor(value * 1000 + 1e-9) / 1000:.3f}"


def p_clause(value: float | None) -> str:
    text = p_value(value)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def is_significant(value: float | None) -> bool:
    return value is not None and value < LEVEL


def bounds(row: Row, column: str, prefix: str | None = None) -> tuple[float | None, ...]:
    """A value with the ends of its interval, which are `<column>_ci_*` unless a prefix is given."""
    prefix = f"{column}_" if prefix is None else prefix
    return row[column], row[f"{prefix}ci_lower"], row[f"{prefix}ci_upper"]


def interval(values: Sequence[float | None], style: Format = signed) -> str:
    value, low, high = values
    if value is None or low is None or high is None:
        return style(value)
    return f"{style(value)} ({style(low)} to {style(high)})"


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"
