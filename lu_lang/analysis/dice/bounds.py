"""Limits that a formula's value stays within, found without trying each roll."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import value_in
from lu_lang.rules.formulas import OPERATORS, NeedsGame
from lu_lang.rules.notated_dice import ends_of

Bounds = tuple[int, int]
Dice = Mapping[str, Die]
_EITHER = (0, 1)
_NO_DICE: Dice = {}


def bounds_of(formula: Any, variables: Mapping[str, Bounds], dice: Dice = _NO_DICE) -> Bounds:
    """The value is never outside these, but may not reach them. A room may have any traits.

    Raises `NeedsGame` for a `per`, a variable or die that isn't given, or a number from play.
    """
    match formula.type:
        case "number":
            return formula.value, formula.value
        case "number_dice":
            return formula.count, formula.count * formula.sides
        case "notated_dice":
            return ends_of(formula)
        case "pool" if formula.die in dice and dice[formula.die].faces:
            values = [value_in(formula, face.shown) for face in dice[formula.die].faces]
            fewest, most = bounds_of(formula.count, variables, dice)
            return _applied("times", (max(0, fewest), max(0, most)), (min(values), max(values)))
        case "variable" if formula.name in variables:
            return variables[formula.name]
        case "has_label" | "is_one_of" | "is_same" | "has_card":
            return _EITHER
        case "negative" | "negated":
            low, high = bounds_of(formula.operand, variables, dice)
            return (-high, -low) if formula.type == "negative" else (1 - high, 1 - low)
        case "extremum":
            lows, highs = zip(
                *(bounds_of(it, variables, dice) for it in formula.operands), strict=True
            )
            pick = min if formula.which == "min" else max
            return pick(lows), pick(highs)
        case "conditional":
            return _of_branches(formula, variables, dice)
        case "arithmetic" | "compare" | "logic":
            left, right = (
                bounds_of(formula.left, variables, dice),
                bounds_of(formula.right, variables, dice),
            )
            return _applied(formula.operator, left, right)
    raise NeedsGame


def doubtful_divisors(
    formula: f.Formula, variables: Mapping[str, Bounds], dice: Dice = _NO_DICE
) -> tuple[str, ...]:
    """The text of each divisor that isn't sure to keep clear of 0."""

    def may_be_zero(divisor: f.Formula) -> bool:
        with suppress(NeedsGame):
            low, high = bounds_of(divisor, variables, dice)
            return low <= 0 <= high
        return True

    sums = (part for part in phrases(formula) if isinstance(part, f.Arithmetic))
    divisors = (part.right for part in sums if part.operator == "over")
    return tuple(dict.fromkeys(map(spell, filter(may_be_zero, divisors))))


def _of_branches(formula: f.Conditional, variables: Mapping[str, Bounds], dice: Dice) -> Bounds:
    sure, possible = bounds_of(formula.condition, variables, dice)
    ends = [*bounds_of(formula.value, variables, dice)] if possible else []
    if not sure:
        ends += bounds_of(formula.otherwise, variables, dice) if formula.otherwise else [0]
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
