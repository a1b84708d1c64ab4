"""Limits that a formula's value stays within, found without trying each roll."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.spelling import spell
from lu_lang.rules.formulas import OPERATORS, NeedsGame

Bounds = tuple[int, int]
_EITHER = (0, 1)


def bounds_of(formula: Any, variables: Mapping[str, Bounds]) -> Bounds:
    """The value is never outside these, but may not reach them. A room may have any traits.

    Raises `NeedsGame` for a `per`, a variable that isn't given, or a number from the table.
    """
    match formula.type:
        case "number":
            return formula.value, formula.value
        case "number_dice":
            return formula.count, formula.count * formula.sides
        case "pool":
            return 0, max(0, bounds_of(formula.count, variables)[1])
        case "variable" if formula.name in variables:
            return variables[formula.name]
        case "has_label" | "is_one_of" | "is_same" | "has_card":
            return _EITHER
        case "negative" | "negated":
            low, high = bounds_of(formula.operand, variables)
            return (-high, -low) if formula.type == "negative" else (1 - high, 1 - low)
        case "extremum":
            lows, highs = zip(*(bounds_of(it, variables) for it in formula.operands), strict=True)
            pick = min if formula.which == "min" else max
            return pick(lows), pick(highs)
        case "conditional":
            return _of_branches(formula, variables)
        case "arithmetic" | "compare" | "logic":
            left, right = bounds_of(formula.left, variables), bounds_of(formula.right, variables)
            return _applied(formula.operator, left, right)
    raise NeedsGame


def doubtful_divisors(formula: f.Formula, variables: Mapping[str, Bounds]) -> tuple[str, ...]:
    """The text of each divisor that isn't sure to keep clear of 0."""

    def may_be_zero(divisor: f.Formula) -> bool:
        with suppress(NeedsGame):
            low, high = bounds_of(divisor, variables)
            return low <= 0 <= high
        return True

    sums = (part for part in phrases(formula) if isinstance(part, f.Arithmetic))
    divisors = (part.right for part in sums if part.operator == "over")
    return tuple(dict.fromkeys(map(spell, filter(may_be_zero, divisors))))


def _of_branches(formula: f.Conditional, variables: Mapping[str, Bounds]) -> Bounds:
    sure, possible = bounds_of(formula.condition, variables)
    ends = [*bounds_of(formula.value, variables)] if possible else []
    if not sure:
        ends += bounds_of(formula.otherwise, variables) if formula.otherwise else [0]
    return min(ends), max(ends)


def _applied(operator: str, left: Bounds, right: Bounds) -> Bounds:
    if operator == "plus":
        return left[0] + right[0], left[1] + right[1]
    overlap = left[0] <= right[1] and right[0] <= left[1]
    if operator in ("equal", "unequal") and overlap and len({*left, *right}) > 1:
        return _EITHER
    if operator in ("multiple", "no multiple") and (left[0] < left[1] or right[0] < right[1]):
        return _EITHER
    # Everything else is at its extremes at the ends, or beside a division by zero.
    rights = [*right, *(n for n in (-1, 0, 1) if operator == "over" and right[0] < n < right[1])]
    apply = OPERATORS[operator]
    ends = [apply(one, two) for one in left for two in rights]
    return int(min(ends)), int(max(ends))
