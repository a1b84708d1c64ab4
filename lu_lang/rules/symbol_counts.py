"""Which dice a `per` counts, for play and for the odds alike.

It counts every die of its roll. A roll is a whole formula, or an argument of `min` or `max` that
rolls dice. A `per` that decides which dice are rolled, as in `(1 per star) blue`, can't count
those: it counts the first dice, which no `per` decides.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Generic, TypeVar

from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.attack import Face
from lu_lang.rules.formulas import compile_formula

World = TypeVar("World")


def symbols_counted(formula: f.Formula) -> set[str]:
    """By the `per`s in it that count the dice around it."""
    if isinstance(formula, f.Per):
        return {formula.symbol}
    apart = isinstance(formula, f.Extremum)
    inner = (part for part in _parts(formula) if not (apart and rolls_dice(part)))
    return set().union(*map(symbols_counted, inner))


def is_own_roll(argument: f.Formula) -> bool:
    """Whether an argument of `min` or `max` has a `per` that counts only its own dice."""
    return rolls_dice(argument) and bool(symbols_counted(argument))


def is_decided_by_symbols(formula: f.Formula) -> bool:
    """Whether a `per` says how many dice with symbols this pool or this `if` rolls."""
    if isinstance(formula, f.Conditional):
        branches = phrases((formula.value, formula.otherwise))
        rolls = any(isinstance(part, f.Pool) for part in branches)
        return rolls and bool(symbols_counted(formula.condition))
    return isinstance(formula, f.Pool) and bool(symbols_counted(formula.count))


def _parts(formula: f.Formula) -> Iterator[f.Formula]:
    for field in vars(formula).values():
        for part in field if isinstance(field, tuple) else (field,):
            if isinstance(part, f.Formula):
                yield part


class _Pass(Enum):
    FIRST_DICE = auto()
    LATER_DICE = auto()
    ADDING_UP = auto()


class _Throw(Generic[World]):
    """One roll, while it is gone through."""

    def __init__(self, world: World, faces: list[Face]) -> None:
        self.world, self.faces = world, faces
        self.first_faces: Sequence[Face] = ()
        self.now = _Pass.FIRST_DICE
        self.known: dict[object, int] = {}


class SymbolRoll(Generic[World]):
    """Rolls and adds up some terms. `roll` gives the faces of so many of a pool's dice."""

    def __init__(
        self,
        terms: Sequence[f.Formula],
        leaf: Callable[[f.Formula], Callable[[World], int]],
        roll: Callable[[World, f.Pool, int], tuple[int, Sequence[Face]]],
    ) -> None:
        self._leaf, self._roll = leaf, roll
        self._terms = [self._compiled(term, deciding=False) for term in terms]
        waits = any(
            isinstance(p, f.Formula) and is_decided_by_symbols(p) for p in phrases((*terms,))
        )
        self._passes = [it for it in _Pass if waits or it is not _Pass.LATER_DICE]

    def value(self, world: World, faces: list[Face]) -> int:
        """`faces` has any that were rolled before and count too. The new ones join them."""
        throw = _Throw(world, faces)
        for throw.now in self._passes:
            if throw.now is _Pass.LATER_DICE:
                throw.first_faces = tuple(faces)
            total = sum([term(throw) for term in self._terms])
        return total

    def _compiled(self, formula: f.Formula, deciding: bool) -> Callable[[_Throw[World]], int]:
        def leaf(part: f.Formula) -> Callable[[_Throw[World]], int]:
            match part:
                case f.Per(each=each, symbol=symbol):
                    return lambda throw: (
                        each
                        * sum(
                            [
                                it.count(symbol)
                                for it in (throw.first_faces if deciding else throw.faces)
                            ]
                        )
                    )
                case f.Extremum():
                    return self._extremum(part, deciding)
                case f.Conditional():
                    return self._conditional(part, deciding)
                case f.Pool():
                    return self._pool(part, deciding)
            value = self._leaf(part)
            return _once(lambda throw: value(throw.world))

        return compile_formula(formula, leaf, also_leaves=(f.Extremum, f.Conditional))

    def _extremum(self, formula: f.Extremum, deciding: bool) -> Callable[[_Throw[World]], int]:
        pick = min if formula.which == "min" else max
        arguments = [
            self._apart(it) if is_own_roll(it) else self._compiled(it, deciding)
            for it in formula.operands
        ]
        return lambda throw: pick([argument(throw) for argument in arguments])

    def _apart(self, argument: f.Formula) -> Callable[[_Throw[World]], int]:
        own = SymbolRoll([argument], self._leaf, self._roll)

        def rolled(throw: _Throw[World]) -> int:
            faces: list[Face] = []
            value = own.value(throw.world, faces)
            throw.faces += faces
            return value

        return _once(rolled)

    def _conditional(
        self, formula: f.Conditional, deciding: bool
    ) -> Callable[[_Throw[World]], int]:
        decides = is_decided_by_symbols(formula)
        holds = self._compiled(formula.condition, deciding or decides)
        then = self._compiled(formula.value, deciding)
        otherwise = self._compiled(formula.otherwise, deciding) if formula.otherwise else None
        too_soon: tuple[_Pass, ...] = ()
        if symbols_counted(formula.condition):
            too_soon = (_Pass.FIRST_DICE,) + (_Pass.LATER_DICE,) * (not (deciding or decides))

        def chosen(throw: _Throw[World]) -> int:
            branch = then if holds(throw) else otherwise
            return branch(throw) if branch and throw.now not in too_soon else 0

        return chosen

    def _pool(self, pool: f.Pool, deciding: bool) -> Callable[[_Throw[World]], int]:
        waits = is_decided_by_symbols(pool)
        count = self._compiled(pool.count, deciding or waits)

        def rolled(throw: _Throw[World]) -> int:
            value, faces = self._roll(throw.world, pool, count(throw))
            throw.faces += faces
            return value

        once = _once(rolled)
        if not waits:
            return once
        return lambda throw: 0 * count(throw) if throw.now is _Pass.FIRST_DICE else once(throw)


def _once(value: Callable[[_Throw[World]], int]) -> Callable[[_Throw[World]], int]:
    def remembered(throw: _Throw[World]) -> int:
        if value not in throw.known:
            throw.known[value] = value(throw)
        return throw.known[value]

    return remembered
