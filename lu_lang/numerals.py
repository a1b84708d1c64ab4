"""Chances and means, as people read them. Every percentage that lu shows is written here."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor, log10

_LONGEST_FRACTION = 10**12
_LEAST_SHOWN = 1e-6


def percent(chance: Fraction | float) -> str:
    """Only what never happens is 0%, and only what always does is 100%."""
    if 0 < chance < _LEAST_SHOWN:
        return f"<{_per_cent(_LEAST_SHOWN, round)}%"
    shown = _per_cent(chance, round)
    return ">99.9%" if shown == "100" and chance < 1 else f"{shown}%"


def percent_between(low: float, high: float) -> str:
    """Rounded outward, so that it still holds whatever the bracket held."""
    return f"{_per_cent(low, floor)}% to {_per_cent(high, ceil)}%"


def percent_within(share: float, low: float, high: float) -> str:
    """An estimate and its interval, which holds it as printed: `54.0% (50.9 to 57.1)`."""
    return f"{percent(share)} ({interval(low, high)})"


def interval(low: float, high: float) -> str:
    """`50.9 to 57.1`, to stand beside a percentage."""
    return percent_between(low, high).replace("%", "")


def _per_cent(chance: Fraction | float, rounding: Callable[[float], int]) -> str:
    """To a tenth or, below a tenth, to two figures."""
    amount = 100 * float(chance)
    if chance < _LEAST_SHOWN:
        amount = 100 * _LEAST_SHOWN * rounding(chance / _LEAST_SHOWN)
    places = 1 - floor(log10(amount)) if 0 < amount < 0.1 else 1
    amount = _rounded(amount, places, rounding)
    return f"{amount:g}" if amount < 0.1 or amount == 100 else f"{amount:.1f}"


def _rounded(amount: float, places: int, rounding: Callable[[float], int]) -> float:
    # The last digits of a float are noise, which mustn't push a bound a step outward.
    return rounding(round(amount * 10**places, 6)) / 10.0**places


def per_hundred(chance: Fraction | float) -> str:
    """A whole number, for a small cell. Nothing is rounded to impossible or to certain."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99" if rounded else "<1"
    return str(rounded)


def points(change: float, rounding: Callable[[float], int] = round) -> str:
    """A difference between two rates: `+12.5`, `-3.0` or `0`."""
    return f"{shown:+.1f}" if (shown := _rounded(100 * change, 1, rounding)) else "0"


def points_between(low: float, high: float) -> str:
    return f"{points(low, floor)} to {points(high, ceil)}"


def is_short(number: Fraction) -> bool:
    return 1 < number.denominator < _LONGEST_FRACTION


def exact_percent(chance: Fraction) -> str:
    """`44.4% (4/9)`."""
    return percent(chance) + f" ({chance})" * is_short(chance)


def decimal(number: Fraction) -> str:
    return str(number) if number.denominator == 1 else f"{float(number):.2f}"


def exact_decimal(number: Fraction) -> str:
    """`2.67 (8/3)`."""
    return decimal(number) + f" ({number})" * is_short(number)


def division_notes(divisors: Iterable[str]) -> list[str]:
    return [f"Where `{divisor}` is 0, dividing by it gives 0." for divisor in divisors]
