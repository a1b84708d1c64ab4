"""Attack formulas and changes to dice, compiled, and the pools that they make together."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.hooks import Compiled
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import (
    Face,
    Roll,
    build_roll,
    counting_every_die,
    face_value,
    questions,
    reroll_order,
    settled,
)
from lu_lang.rules.made_formulas import number
from lu_lang.rules.notated_dice import rough_mean
from lu_lang.rules.past_limits import PastLimit

NOTHING = number(0)
_MOST_POOLS = 20_000
"""Parts combine in so many ways that keeping every pool would grow with the number of games."""


class SettledPart:
    """A part once its counts and conditions are known. Pools are cached by these."""

    __slots__ = ("bonus", "extra", "replaces", "rest", "step")

    def __init__(
        self,
        step: s.RollModifier,
        rest: Compiled[int] | None,
        bonus: int | None,
        extra: tuple[Compiled[int], str] | None,
        replaces: bool,
    ) -> None:
        self.step, self.rest, self.extra = step, rest, extra
        self.replaces = replaces
        """It takes the place of the attack's own part."""
        self.bonus = bonus
        """What the `rest` comes to, if it is all plain numbers."""


Settlements = dict[tuple[s.RollModifier, bool], SettledPart]
"""By step, and whether it replaces. Cards that come to the same share one, and so their pools."""


class RollPart:
    """An attack's own formula, or one change to it."""

    def __init__(
        self,
        step: s.RollModifier,
        compile_value: Callable[[f.Expression], Compiled[int]],
        compile_terms: Callable[[Iterable[f.Expression]], Compiled[int] | None],
        shared: Settlements,
    ) -> None:
        self._shared = shared
        self._replaces = isinstance(step, s.SetDice)
        if isinstance(step, s.SetDice):
            step = construct(s.AddToRoll, {"amount": step.amount})
        step = counting_every_die(step)
        self._step, self._compile_value, self._compile_terms = step, compile_value, compile_terms
        self._questions = questions(step)
        self._answers = [compile_value(question) for question in self._questions]
        self._known: dict[tuple[int, ...], SettledPart] = {}
        self.fixed = None if self._questions else self._settle(())

    def settle(self, context: object, card: str) -> SettledPart:
        answers = tuple([answer(context) for answer in self._answers])
        try:
            return self._known.get(answers) or self._settle(answers)
        except PastLimit as refusal:
            raise refusal.on(card) from None

    def as_it_stands(self, context: object, card: str) -> "RollPart":
        """The same with its counts and conditions answered now."""
        known = copy(self)
        known.fixed = self.settle(context, card)
        return known

    def _settle(self, answers: tuple[int, ...]) -> SettledPart:
        known = dict(zip(map(id, self._questions), answers, strict=True))
        step = settled(self._step, lambda question: known[id(question)])
        rest = (
            build_roll(NOTHING, [step], {}, _value_of).rest if isinstance(step, s.AddToRoll) else ()
        )
        extra = None
        if isinstance(step, s.AddDamage):
            extra = (self._compile_value(step.amount), step.damage_type)
        is_known = all(isinstance(term, f.Number) for term in rest)
        bonus = sum(map(_value_of, rest)) if is_known else None
        found = SettledPart(step, self._compile_terms(rest), bonus, extra, self._replaces)
        found = self._known[answers] = self._shared.setdefault((step, self._replaces), found)
        return found


def _value_of(formula: f.Expression) -> int:
    assert isinstance(formula, f.Number)
    return formula.value


@dataclass(slots=True, eq=False)
class AttackPool:
    dice: tuple[SymbolDie, ...]
    numbers: tuple[int, ...]
    per: tuple[tuple[str, int], ...]
    worth: Mapping[Face, int]
    rerolls: tuple[tuple[str, int], ...]
    reroll_order: list[int]
    mean: float
    """Of its dice alone, before rerolls."""
    bonus: int
    """The sum of its parts' known bonuses."""
    needs_contexts: bool
    """Some part has another bonus, or extra damage."""
    notated: tuple[f.NotatedDice, ...]
    roll: Roll


class Pools(dict[tuple[SettledPart, ...], AttackPool]):
    """The pool for an attack's own part, followed by the parts that change it."""

    def __init__(self, models: Mapping[str, Die], dice: Mapping[str, SymbolDie]) -> None:
        self._models, self._dice = models, dice
        self._values = cache(self._values_with)
        self.reroll_order = lru_cache(maxsize=4096)(partial(reroll_order, dice=models))

    def __missing__(self, parts: tuple[SettledPart, ...]) -> AttackPool:
        own = parts[0].step
        assert isinstance(own, s.AddToRoll)
        roll = build_roll(own.amount, [part.step for part in parts[1:]], self._models, _value_of)
        dice = tuple([self._dice[name] for name in roll.dice])
        worth, means = self._values(roll.per)
        order = self.reroll_order(roll.dice) if roll.rerolls else []
        mean = sum(map(means.__getitem__, roll.dice)) + sum(n + 1 for n in roll.numbers) / 2
        mean += sum(map(rough_mean, roll.notated))
        if len(self) >= _MOST_POOLS:
            self.clear()
        bonus = sum(part.bonus or 0 for part in parts)
        needs_contexts = any(part.bonus is None or part.extra for part in parts)
        pool = self[parts] = AttackPool(
            dice,
            roll.numbers,
            roll.per,
            worth,
            roll.rerolls,
            order,
            mean,
            bonus,
            needs_contexts,
            roll.notated,
            roll,
        )
        return pool

    def _values_with(
        self, per: tuple[tuple[str, int], ...]
    ) -> tuple[dict[Face, int], dict[str, float]]:
        """What each face is worth with these bonuses, and each die on average."""
        dice = self._dice.values()
        worth = {face: face_value(face, per) for die in dice for face in die.sides}
        return worth, {die.name: sum(map(worth.__getitem__, die.sides)) / die.size for die in dice}
