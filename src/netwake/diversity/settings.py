"""The module's vars, checked."""

from typing import Any

MAX_VALUES = 100


def whole_numbers(name: str, value: Any, low: int, high: int) -> list[int]:
    """A var that holds one whole number or a list of them, sorted and without repeats."""
    values = list(value) if isinstance(value, list | tuple) else [value]
    if len(values) > MAX_VALUES or not all(
        str(number).isdecimal() and low <= int(number) <= high for number in values
    ):
        raise ValueError(
            f"{name} is {value!r}. Set it to a list of at most {MAX_VALUES} whole numbers from "
            f"{low} to {high}."
        )
    return sorted({int(number) for number in values})


def core_ks(further: Any) -> list[int]:
    return sorted({1, 2, *whole_numbers("netwake_diversity_ks", further, 1, 10_000)})


def engagement_degrees(degrees: Any) -> list[int]:
    return whole_numbers("netwake_engagement_degrees", degrees, 1, 1_000_000)
