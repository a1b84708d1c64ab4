"""Chances and means, as people read them."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

_LONGEST_FRACTION = 10**12


def percent(chance: Fraction | float) -> str:
    """Only what never happens is 0%, and only what always does is 100%."""
    if chance in (0, 1):
        return f"{100 * int(chance)}%"
    if chance < 0.001:
        return f"{float(chance) * 100:.2g}%" if chance >= 1e-6 else "<0.0001%"
    return f"{float(chance):.1%}" if chance < 0.9995 else ">99.9%"


def per_hundred(chance: Fraction | float) -> str:
    """A whole number, for a small cell. Nothing is rounded to impossible or to certain."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99" if rounded else "<1"
    return str(rounded)


def points(change: float) -> str:
    """A difference between two rates: `+12`, `-3` or `0`."""
    return f"{rounded:+}" if (rounded := round(100 * change)) else "0"


def percent_between(low: float, high: float) -> str:
    """Rounded outward, so that it still holds whatever the bracket held."""
    places = 1 if high >= 0.01 else 3
    unit = 10 ** (places + 2)
    ends = (floor(low * unit + 1e-9), ceil(high * unit - 1e-9))
    return " to ".join(f"{end / 10**places:g}%" for end in ends)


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
