"""Conditions on the party's place: at which Darkness one holds, and how likely a boss's roll is."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar, cast

from lu_lang.analysis.dice.distributions import terms_of, weights_of
from lu_lang.analysis.dice.weights import RollCombiner, TooManyOutcomes
from lu_lang.analysis.exploration.masks import Scale, union
from lu_lang.model import formulas as f
from lu_lang.model.base import Phrase, construct
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.spelling import spell
from lu_lang.model.variables import variables_in
from lu_lang.rules.attack import first_die, keeping
from lu_lang.rules.formulas import NeedsGame, Place, actual_trait, compile_formula, place_leaf
from lu_lang.rules.made_formulas import number

Traits = frozenset[str]
NO_TRAITS: Traits = frozenset()
Readings = tuple[tuple[str, int], ...]
"""The value of each term that only the table can give, such as a track, by its spelling."""

P = TypeVar("P", bound=Phrase)
_OF_OTHERS = (f.Arithmetic, f.Compare, f.Logic, f.Negative, f.Negated, f.Extremum, f.Conditional)
_USUAL_COUNTS = range(21)


def table_terms(formula: f.Formula) -> Iterator[f.Formula]:
    """The parts that Darkness, the turn, the room's traits and the dice don't decide."""
    if isinstance(formula, (f.Number, *_OF_OTHERS)) or "dice" in formula.needs():
        for inner in _inner(formula):
            yield from table_terms(inner)
        return
    try:
        place_leaf(formula)
    except NeedsGame:
        yield formula


def _inner(formula: f.Formula) -> Iterator[f.Formula]:
    for part in formula.__dict__.values():
        for inner in part if isinstance(part, tuple) else (part,):
            if isinstance(inner, f.Formula):
                yield inner


def rewritten(phrase: P, change: Callable[[Phrase], Phrase | None]) -> P:
    """With each part that `change` gives another for replaced, outermost first."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        if not isinstance(value, Phrase):
            return value
        return change(value) or construct(
            type(value), {name: visit(part) for name, part in value.__dict__.items()}
        )

    found: P = visit(phrase)
    return found


def filled_in(formula: f.Formula, readings: Readings) -> f.Formula:
    """True and false are 1 and 0, so any term can give way to its value."""
    if not readings:
        return formula
    values = dict(readings)
    terms = {id(term): number(values[spell(term)]) for term in table_terms(formula)}
    return rewritten(formula, lambda part: terms.get(id(part)))


def room_traits_in(value: object, of_boss: tuple[str, ...]) -> Traits:
    """Those that it asks about. An empty one stands for a trait that the boss lacks."""
    tests = (part for part in phrases(value) if isinstance(part, f.HasLabel))
    return frozenset(actual_trait(test.label, of_boss) or "" for test in tests)


class Condition:
    """A formula with no dice, for the missions whose boss has certain traits."""

    def __init__(self, formula: f.Formula, of_boss: tuple[str, ...], scale: Scale) -> None:
        self.formula, self._of_boss, self._scale = formula, of_boss, scale
        self.traits = room_traits_in(formula, of_boss)
        self.terms = list(table_terms(formula))
        names = variables_in(phrases(formula))
        self.uses_turn, self.uses_previous = "turn" in names, "previous darkness" in names
        self._masks: dict[tuple[Traits, int, int, Readings], int] = {}
        self._compiled: dict[Readings, Callable[[Place], int]] = {}

    def holds_at(
        self, traits: Traits, turn: int, previous: int = 0, readings: Readings = ()
    ) -> int:
        """The Darkness at which it is true."""
        traits, readings = traits & self.traits, readings if self.terms else ()
        key = (traits, turn * self.uses_turn, previous * self.uses_previous, readings)
        if key not in self._masks:
            if readings not in self._compiled:
                formula = filled_in(self.formula, readings)
                self._compiled[readings] = compile_formula(formula, place_leaf)
            holds = self._compiled[readings]
            self._masks[key] = self._scale.where(
                lambda darkness: holds(Place(darkness, turn, traits, self._of_boss, previous))
            )
        return self._masks[key]

    def might_hold_at(self, traits: Traits, turn: int) -> int:
        """For any previous Darkness. With `terms` it is a guess, from their usual values."""
        earlier = self._scale.range.numbers() if self.uses_previous else (0,)
        return union(
            self.holds_at(traits, turn, previous, readings)
            for readings in self._usual_readings()
            for previous in earlier
        )

    def _usual_readings(self) -> Iterable[Readings]:
        values = {
            spell(term): (0, 1) if term.gives == "truth" else _USUAL_COUNTS for term in self.terms
        }
        if len(values) > 2:
            return [tuple((name, value) for name in values) for value in (0, 1)]
        return [tuple(zip(values, each, strict=True)) for each in product(*values.values())]


condition_of = lru_cache(maxsize=1024)(Condition)


class RollOdds:
    """The chance that a boss's `appears` is true. `at` raises `TooManyOutcomes`."""

    def __init__(self, appears: f.Formula, pack: Pack, boss_traits: tuple[str, ...]) -> None:
        self.appears, self._pack, self._boss_traits = appears, pack, boss_traits
        self.traits = room_traits_in(appears, boss_traits) - {""}
        """Those that the formula asks about."""
        self.terms = list(table_terms(appears))
        names = variables_in(phrases(appears))
        self.uses_turn, self.uses_darkness = "turn" in names, "darkness" in names
        self._givens = [] if self.terms else _givens(appears)
        self._known: dict[tuple[int, ...], Fraction] = {}
        self._changed: dict[tuple[int, frozenset[str], Readings], RollOdds] = {}
        self._combiner = RollCombiner()

    def at(self, darkness: int, turn: int, traits: Traits = NO_TRAITS) -> Fraction:
        """One with `terms` must first be `changed`."""
        place = Place(darkness, turn, traits, self._boss_traits)
        key = tuple([given(place) for given in self._givens])
        chance = self._known.get(key)
        if chance is None:
            weights = weights_of(self.appears, self._pack, place, self._combiner)
            chance = self._known[key] = Fraction(weights.get(1, 0), sum(weights.values()))
        return chance

    def changed(self, bonus: int, keeps: frozenset[str], readings: Readings) -> "RollOdds":
        """With what effects do to its first die, and what the table gives for its `terms`."""
        key = (bonus, keeps, readings if self.terms else ())
        if not any(key):
            return self
        if key not in self._changed:
            formula = filled_in(self.appears, key[2])
            new = die = first_die(cast(f.Expression, formula))
            if keep := keeping(keeps):
                if any(isinstance(part, f.Per) for part in phrases(formula)):
                    # Only the symbols of the roll that is kept count, which no formula can say.
                    raise TooManyOutcomes
                new = construct(f.Extremum, {"which": keep.__name__, "operands": (die, die)})
            raised = construct(
                f.Arithmetic, {"left": new, "operator": "plus", "right": number(bonus)}
            )
            formula = rewritten(formula, lambda part: raised if part is die else None)
            self._changed[key] = RollOdds(formula, self._pack, self._boss_traits)
        return self._changed[key]


def _givens(formula: f.Formula) -> list[Callable[[Place], int]]:
    """The parts without dice. Places where they come out the same have the same chance."""
    terms = terms_of(formula)
    plain = [it for it in terms if not rolls_dice(it) and it.type != "number"]
    fixed = [compile_formula(term, place_leaf) for term in plain]
    givens = [lambda place: sum([term(place) for term in fixed])] if len(fixed) > 1 else fixed
    for term in filter(rolls_dice, terms):
        for inner in _inner(term):
            givens = givens + _givens(inner)
    return givens
