"""The parts of a formula that a game in progress gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter

from lu_lang import limits
from lu_lang.engine.effects.selectors import NOUNS, One, Selectors
from lu_lang.engine.rules.rolling import roll_notated
from lu_lang.engine.rules.stats import read_stat, stat_holders
from lu_lang.engine.state.base_rulebook import BaseRulebook
from lu_lang.engine.state.context import EffectContext, Event, Value
from lu_lang.engine.state.pieces import HeldQuest, Piece
from lu_lang.engine.state.pools import NOTHING, RollPart, SettledPart, Settlements
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.own_fields import holds_word, own_value
from lu_lang.rules.attack import Face, Keep, dice_of, matching_dice, plus, value_in
from lu_lang.rules.formulas import actual_trait, compile_formula
from lu_lang.rules.past_limits import PastLimit, dice_in_pool
from lu_lang.rules.symbol_counts import SymbolRoll

_VARIABLES: dict[str, Value] = {
    "darkness": attrgetter("table.room.darkness"),
    "turn": attrgetter("table.turn"),
    "round": attrgetter("table.round"),
    "heroes": lambda context: len(context.table.setup.party),
    "damage": attrgetter("event.amount"),
    "healing": attrgetter("event.amount"),
    "previous darkness": attrgetter("this.previous_darkness"),
    "matching dice": lambda context: matching_dice(context.event.faces),
    "number of dice": lambda context: _dice_rolled(context.event),
}


_THIS = construct(f.Pronoun, {"word": "this"})
_GROWING = (f.Arithmetic, f.Per, f.Pool, f.StatOf, f.CounterOf, f.FieldOf)
"""The terms that can come to more than any number that is typed."""


class Formulas:
    def __init__(
        self,
        book: BaseRulebook,
        turn_is_fixed: bool = False,
        nudged: f.Formula | None = None,
        keep: Keep | None = None,
    ) -> None:
        self.book = book
        self.selectors = Selectors(self.amount)
        self._turn_is_fixed, self._nudged, self._keep = turn_is_fixed, nudged, keep
        self._recalled = cache(self.value)
        self._settlements: Settlements = {}

    def value(self, formula: f.Expression) -> Value:
        parts = list(phrases(formula))
        if any(isinstance(part, f.Per) for part in parts):
            joins_attack = not any(isinstance(part, f.Pool) for part in parts)
            value = self._tallied([formula], joins_attack)
        else:
            value = compile_formula(formula, self._nudged_leaf)
        can_grow = formula.gives == "number" and any(type(it) in _GROWING for it in parts)
        return _within_limit(value) if can_grow else value

    def amount(self, formula: f.Expression) -> Value:
        """Stops at 0."""
        value = self.value(formula)
        if isinstance(formula, f.Number | f.NumberDice):
            return value
        return lambda context: 0 if (it := value(context)) < 0 else it

    def attack(self, formula: f.Expression) -> RollPart:
        return self.part(construct(s.AddToRoll, {"amount": formula}))

    def part(self, step: s.RollModifier) -> RollPart:
        self.book.replaces_dice |= isinstance(step, s.SetDice)
        if isinstance(step, s.AddToRoll | s.SetDice) and f.RecalledDice in map(type, phrases(step)):
            return _Recalling(step, self._plain_part)
        return self._plain_part(step)

    def _plain_part(self, step: s.RollModifier) -> RollPart:
        return RollPart(step, self.value, self._terms, self._settlements)

    def _terms(self, terms: Iterable[f.Expression]) -> Value | None:
        """The terms of an attack that aren't in its pool."""
        terms = tuple(terms)
        if any(isinstance(part, f.Per | f.Pool) for part in phrases(terms)):
            return self._tallied(terms, joins_attack=True)
        values = [self.value(term) for term in terms]
        if len(values) < 2:
            return values[0] if values else None
        return lambda context: sum([value(context) for value in values])

    def _tallied(self, terms: Iterable[f.Expression], joins_attack: bool) -> Value:
        roll = SymbolRoll(list(terms), self._nudged_leaf, self._roll_pool)

        def tallied(context: EffectContext) -> int:
            known = context.event.faces if joins_attack else ()
            faces = list(known)
            total = roll.value(context, faces)
            if joins_attack and len(faces) > len(known):
                context.event.faces = faces
            return total

        return tallied

    def _nudged_leaf(self, formula: f.Formula) -> Value:
        if isinstance(formula, f.Pool):
            if formula is not self._nudged and (plain := self._plain_pool(formula)):
                return plain
            count = compile_formula(formula.count, self._nudged_leaf)
            return lambda context: self._roll_pool(context, formula, count(context))[0]
        value = self._leaf(formula)
        if formula is self._nudged:
            return lambda context: self._kept(context, lambda: (value(context), []))[0]
        return value

    def _plain_pool(self, pool: f.Pool) -> Value | None:
        """Most pools have a number for their count, and can be laid out beforehand."""
        if not isinstance(pool.count, f.Number) or not 0 < pool.count.value <= limits.DICE:
            return None
        die = self.book.dice[pool.die]
        dice, values = (die,) * pool.count.value, {it: value_in(pool, it) for it in die.sides}
        return lambda context: sum([values[face] for face in context.table.roll(dice)])

    def _kept(
        self, context: EffectContext, roll: Callable[[], tuple[int, list[Face]]]
    ) -> tuple[int, list[Face]]:
        """The die that effects on the boss's roll change."""
        total, faces = roll()
        if self._keep:
            rolls = [(total, faces), roll()]
            totals = [it for it, _ in rolls]
            total, faces = rolls[totals.index(self._keep(*totals))]
            context.table.watcher.kept(totals, total)
        return total + context.event.amount, faces

    def _roll_pool(
        self, context: EffectContext, pool: f.Pool, count: int
    ) -> tuple[int, list[Face]]:
        count = dice_in_pool(count, pool.die, context.this.card.name)

        def roll() -> tuple[int, list[Face]]:
            faces = context.table.roll([self.book.dice[pool.die]] * count)
            return sum([value_in(pool, face) for face in faces]), faces

        return self._kept(context, roll) if pool is self._nudged else roll()

    def _leaf(self, formula: f.Formula) -> Value:
        selectors = self.selectors
        match formula:
            case f.NumberDice(count=1, sides=sides):
                return lambda context: context.table.roll_number(sides)
            case f.NumberDice(count=count, sides=sides):
                return lambda context: sum(map(context.table.roll_number, (sides,) * count))
            case f.NotatedDice():
                return lambda context: roll_notated(context.table, formula)
            case f.Variable(name="turn") if self._turn_is_fixed:
                return _turn_of_appearance
            case f.Variable():
                return _VARIABLES[formula.name]
            case f.TrackValue(track=track):
                return lambda context: context.table.tracks[track]
            case f.StatOf(stat=stat):
                select = selectors.select(formula.holder)
                return lambda context: sum(
                    [
                        read_stat(context.table, it, stat)
                        for it in stat_holders(context, select, stat)
                    ]
                )
            case f.CounterOf(counter=counter, holder=f.Pronoun() as holder):
                one = selectors.one(holder)
                return lambda context: it.counters.get(counter, 0) if (it := one(context)) else 0
            case f.CounterOf(counter=counter):
                select = selectors.select(formula.holder)
                return lambda context: sum([it.counters.get(counter, 0) for it in select(context)])
            case f.StageOf():
                one = selectors.one(formula.quest)
                return lambda context: _stage(one(context))
            case f.FieldOf(field=field):
                select = selectors.select(formula.holder or _THIS)
                return lambda context: sum(
                    [int(own_value(it.card, field) or 0) for it in select(context)]
                )
            case f.FieldIs(field=field, negated=negated):
                select = selectors.select(formula.holder)
                return lambda context: (
                    any(holds_word(it.card, field, formula.value) for it in select(context))
                    != negated
                )
            case f.HeadCount():
                select = selectors.select(formula.group)
                return lambda context: len(select(context))
            case f.CardCount(card=name):
                one = selectors.one(formula.subject)
                return lambda context: sum(
                    getattr(it, "count", 1)
                    for it in _cards_of(context, one(context))
                    if it.card.name == name
                )
            case f.Distance():
                other = selectors.one(formula.other)
                return lambda context: _distance(context, other(context))
            case f.Rolled(symbol=symbol):
                return lambda context: sum([face.count(symbol) for face in context.event.faces])
            case f.RecalledDice():
                return lambda context: self._recalled(_recall(context, formula) or NOTHING)(context)
            case f.HasMoved(negated=negated):
                one = selectors.one(formula.subject)
                return lambda context: _has_moved(context, one(context)) != negated
            case f.HasLabel():
                return self._has_label(formula)
            case f.IsOneOf(negated=negated):
                one, is_kind = selectors.one(formula.subject), NOUNS[formula.noun]
                return lambda context: (
                    bool((it := one(context)) and is_kind(context.this, it)) != negated
                )
            case f.IsSame(negated=negated):
                one, is_it = selectors.one(formula.subject), selectors.test(formula.other)
                return lambda context: bool((it := one(context)) and is_it(context, it)) != negated
            case f.RoomIs(room=None, negated=negated):
                return lambda context: (context.table.room.parent is None) != negated
            case f.RoomIs(room=room, negated=negated):
                return lambda context: (context.table.room.name == room) != negated
            case f.HasCard(card=name):
                one = selectors.one(formula.subject)
                return lambda context: any(
                    it.card.name == name for it in _cards_of(context, one(context))
                )
        raise AssertionError(f"No value for {formula!r}")

    def _has_label(self, test: f.HasLabel) -> Value:
        label, negated = test.label, test.negated
        word = getattr(test.subject, "word", None)
        one = self.selectors.one(test.subject)
        follows_boss = label in (f.BOSS_PRIMARY, f.BOSS_SECONDARY)

        if label == f.REMEMBERED:
            return lambda context: _is_of_remembered_type(context, word, one) != negated

        def has_label(context: EffectContext) -> bool:
            wanted = actual_trait(label, context.table.setup.boss_traits) if follows_boss else label
            if word == "party":
                return _any_hero_is(context, wanted) != negated
            it = context.event.packet if word == "attack" else one(context)
            return (it is not None and wanted in it.labels) != negated

        return has_label


class _Recalling(RollPart):
    """Recalled dice join the pool, so it is another part for each set of them."""

    def __init__(
        self, step: s.AddToRoll | s.SetDice, part_of: Callable[[s.RollModifier], RollPart]
    ) -> None:
        self.fixed, self._amount = None, step.amount
        self._with = cache(lambda amount: part_of(step.model_copy(update={"amount": amount})))
        self._nothing = part_of(construct(s.AddToRoll, {"amount": NOTHING}))

    def settle(self, context: object, card: str) -> SettledPart:
        assert isinstance(context, EffectContext)
        amount = _with_recalled(self._amount, context)
        return (self._with(amount) if amount else self._nothing).settle(context, card)


def _with_recalled(formula: f.Expression, context: EffectContext) -> f.Expression | None:
    """None if there are no dice to recall."""
    match formula:
        case f.RecalledDice():
            return _recall(context, formula)
        case f.Arithmetic(operator="plus"):
            left, right = (_with_recalled(it, context) for it in (formula.left, formula.right))
            return left and right and plus(left, right)
    return formula


def _recall(context: EffectContext, dice: f.RecalledDice) -> f.Expression | None:
    if dice.which == "remembered":
        return context.this.memory.dice
    return context.event.roll and dice_of(context.event.roll)


def _dice_rolled(event: Event) -> int:
    if (roll := event.roll) is None:
        return 0
    symbol_dice = max(len(roll.dice), len(event.faces))  # Some may have exploded.
    return symbol_dice + len(roll.numbers) + sum(it.count for it in roll.notated)


def _has_moved(context: EffectContext, it: Piece | None) -> bool:
    return bool(it and it.holder and it.holder.moved_in == context.table.clock["round"])


def _within_limit(value: Value) -> Value:
    most = limits.NUMBER

    def checked(context: EffectContext) -> int:
        if -most <= (amount := value(context)) <= most:
            return amount
        raise PastLimit("a formula", amount, most, context.this.card.name)

    return checked


def _stage(quest: Piece | None) -> int:
    return quest.stage + 1 if isinstance(quest, HeldQuest) and not quest.gone else 0


def _is_of_remembered_type(context: EffectContext, word: str | None, one: One) -> bool:
    it = context.event.packet if word == "attack" else one(context)
    return it is not None and context.this.memory.damage_type in it.labels


def _any_hero_is(context: EffectContext, label: str | None) -> bool:
    return any(label in hero.labels for hero in context.table.heroes_left())


def _turn_of_appearance(context: EffectContext) -> int:
    return context.me.appeared_on if context.me else context.table.turn


def _distance(context: EffectContext, other: Piece | None) -> int:
    if context.me is None or other is None or other.holder is None:
        return 0
    return context.table.board.apart[context.me.hex][other.holder.hex]


def _cards_of(context: EffectContext, it: Piece | None) -> list[Piece]:
    table = context.table
    if it is table.party:
        heroes = table.heroes_left()
        return [*table.quests, *(card for hero in heroes for card in _cards_of(context, hero))]
    return [*it.statuses, *getattr(it, "items", it.parts)] if it else []
