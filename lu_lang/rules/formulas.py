"""The value of a formula. Formulas become plain functions once, and never go through `eval`."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from lu_lang.model import formulas as f

World = TypeVar("World")


def divide(dividend: int, divisor: int) -> int:
    """Rounds toward minus infinity. Dividing by zero gives 0, and the checker reports it."""
    return dividend // divisor if divisor else 0


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "over": divide,
    "below": operator.lt,
    "at most": operator.le,
    "equal": operator.eq,
    "unequal": operator.ne,
    "at least": operator.ge,
    "above": operator.gt,
    "multiple": lambda number, of: number == of * divide(number, of),
    "no multiple": lambda number, of: number != of * divide(number, of),
    "and": lambda left, right: left and right,
    "or": lambda left, right: left or right,
    "min": min,
    "max": max,
}
"""True and false are 1 and 0."""


def compile_formula(
    formula: f.Formula,
    leaf: Callable[[f.Formula], Callable[[World], int]],
    also_leaves: tuple[type[f.Formula], ...] = (),
) -> Callable[[World], int]:
    """`leaf` compiles the parts that depend on the game: variables, dice and tests of labels."""

    def part(inner: f.Formula) -> Callable[[World], int]:
        return compile_formula(inner, leaf, also_leaves)

    if isinstance(formula, also_leaves):
        return leaf(formula)
    match formula:
        case f.Number(value=value):
            return lambda _: value
        case f.Arithmetic(right=f.Number(value=value)) | f.Compare(right=f.Number(value=value)):
            apply, left = OPERATORS[formula.operator], part(formula.left)
            return lambda world: apply(left(world), value)
        case f.Arithmetic(left=f.Number(value=value)):
            apply, right = OPERATORS[formula.operator], part(formula.right)
            return lambda world: apply(value, right(world))
        case f.Arithmetic() | f.Compare() | f.Logic():
            apply = OPERATORS[formula.operator]
            left, right = part(formula.left), part(formula.right)
            return lambda world: apply(left(world), right(world))
        case f.Negative() | f.Negated():
            flip = operator.neg if isinstance(formula, f.Negative) else operator.not_
            operand = part(formula.operand)
            return lambda world: flip(operand(world))
        case f.Extremum():
            pick = min if formula.which == "min" else max
            operands = [part(operand) for operand in formula.operands]
            return lambda world: pick([operand(world) for operand in operands])
        case f.Conditional():
            holds = part(formula.condition)
            then = part(formula.value)
            if formula.otherwise is None:
                return lambda world: then(world) if holds(world) else 0
            otherwise = part(formula.otherwise)
            return lambda world: then(world) if holds(world) else otherwise(world)
    return leaf(formula)


class Place(NamedTuple):
    """A moment of exploration, as formulas see it."""

    darkness: int
    turn: int
    traits: frozenset[str] = frozenset()
    """The room's traits, with those that follow the boss filled in."""
    boss_traits: tuple[str, ...] = ()
    previous_darkness: int = 0
    """For a quest: the Darkness at which its last stage was met, or at which it was drawn."""
    heroes: int = 0


class NeedsGame(Exception):
    """The formula speaks of figures or counters, so only a game in progress gives its value."""


def actual_trait(trait: str, boss_traits: tuple[str, ...]) -> str | None:
    """`boss primary` and `boss secondary` are the boss's first and second trait, if it has one."""
    if trait not in (f.BOSS_PRIMARY, f.BOSS_SECONDARY):
        return trait
    position = 0 if trait == f.BOSS_PRIMARY else 1
    return boss_traits[position] if position < len(boss_traits) else None


def place_leaf(formula: f.Formula) -> Callable[[Place], int]:
    """The leaves that a `Place` decides. Raises `NeedsGame` for the others."""
    match formula:
        case f.Variable(name="darkness" | "turn" | "heroes" | "previous darkness" as name):
            return operator.attrgetter(name.replace(" ", "_"))
        case f.HasLabel(subject=f.Pronoun(word="room"), label=label, negated=negated):
            return lambda place: (actual_trait(label, place.boss_traits) in place.traits) != negated
    raise NeedsGame
