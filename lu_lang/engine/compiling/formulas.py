"""The parts of a formula that a game in progress gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

from lu_lang import limits
from lu_lang.engine.compiling.selectors import NOUNS, Selectors
from lu_lang.engine.hooks import Scene, Value
from lu_lang.engine.pieces import Piece
from lu_lang.engine.pools import Part
from lu_lang.engine.stats import read_stat, stat_holders
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.rules.attack import Face, face_value, matching_dice
from lu_lang.rules.formulas import actual_trait, compile_formula

if TYPE_CHECKING:
    from lu_lang.engine.rulebook import Rulebook

_VARIABLES: dict[str, Value] = {
    "darkness": attrgetter("table.room.darkness"),
    "turn": attrgetter("table.turn"),
    "round": attrgetter("table.round"),
    "heroes": lambda scene: len(scene.table.setup.party),
    "damage": attrgetter("event.amount"),
    "healing": attrgetter("event.amount"),
    "previous darkness": attrgetter("this.previous_darkness"),
    "matching dice": lambda scene: matching_dice(scene.event.faces),
}


class Formulas:
    def __init__(
        self, book: Rulebook, turn_is_fixed: bool = False, nudged: f.Formula | None = None
    ) -> None:
        self.book = book
        self.selectors = Selectors(self.amount)
        self._turn_is_fixed, self._nudged = turn_is_fixed, nudged

    def value(self, formula: f.Expression) -> Value:
        parts = list(phrases(formula))
        if not any(isinstance(part, f.Per) for part in parts):
            return compile_formula(formula, lambda it: self._nudging(it, self._leaf(it)))
        return self._tallied([formula], joins_attack=not any(isinstance(p, f.Pool) for p in parts))

    def amount(self, formula: f.Expression) -> Value:
        """Stops at 0."""
        value = self.value(formula)
        if isinstance(formula, f.Number | f.NumberDice):
            return value
        most = limits.NUMBER
        return lambda scene: 0 if (it := value(scene)) < 0 else it if it < most else most

    def attack(self, formula: f.Expression) -> Part:
        return self.part(construct(s.AddToRoll, {"amount": formula}))

    def part(self, step: s.RollModifier) -> Part:
        return Part(step, self.value, self._terms)

    def _terms(self, terms: Iterable[f.Expression]) -> Value | None:
        """The terms of an attack that aren't in its pool."""
        terms = tuple(terms)
        if any(isinstance(part, f.Per | f.Pool) for part in phrases(terms)):
            return self._tallied(terms, joins_attack=True)
        values = [self.value(term) for term in terms]
        if len(values) < 2:
            return values[0] if values else None
        return lambda scene: sum([value(scene) for value in values])

    def _tallied(self, terms: Iterable[f.Expression], joins_attack: bool) -> Value:
        """`per` counts every die of a formula, so one pass rolls them and a second adds up."""
        faces: list[Face] = []
        rolled: dict[Value, int] = {}

        def leaf(formula: f.Formula) -> Value:
            if isinstance(formula, f.Per):
                return lambda _: formula.each * sum(face.count(formula.symbol) for face in faces)
            if isinstance(formula, f.Pool):
                roll = self._pool(formula, compile_formula(formula.count, leaf), faces.extend)
            else:
                roll = self._leaf(formula)
            roll = self._nudging(formula, roll)
            return lambda scene: (
                rolled[roll] if roll in rolled else rolled.setdefault(roll, roll(scene))
            )

        values = [compile_formula(term, leaf) for term in terms]

        def tallied(scene: Scene) -> int:
            known = scene.event.faces if joins_attack else ()
            faces[:] = known
            rolled.clear()
            for value in values:
                value(scene)
            if joins_attack and len(faces) > len(known):
                scene.event.faces = faces.copy()
            return sum(value(scene) for value in values)

        return tallied

    def _nudging(self, formula: f.Formula, value: Value) -> Value:
        if formula is self._nudged:
            return lambda scene: value(scene) + scene.event.amount
        return value

    def _pool(self, pool: f.Pool, count: Value, note: Callable[[list[Face]], object]) -> Value:
        die = self.book.dice[pool.die]
        worth = {face: face_value(face) for face in die.sides}.__getitem__

        def roll(scene: Scene) -> int:
            faces = scene.table.roll([die] * min(count(scene), limits.DICE))
            note(faces)
            return sum(map(worth, faces))

        return roll

    def _leaf(self, formula: f.Formula) -> Value:
        selectors = self.selectors
        match formula:
            case f.NumberDice(count=1, sides=sides):
                return lambda scene: scene.table.roll_number(sides)
            case f.NumberDice(count=count, sides=sides):
                return lambda scene: sum(map(scene.table.roll_number, (sides,) * count))
            case f.Pool():
                return self._pool(formula, self.value(formula.count), len)
            case f.Variable(name="turn") if self._turn_is_fixed:
                return _turn_of_appearance
            case f.Variable():
                return _VARIABLES[formula.name]
            case f.TrackValue(track=track):
                return lambda scene: scene.table.tracks[track]
            case f.StatOf(stat=stat):
                select = selectors.select(formula.holder)
                return lambda scene: sum(
                    [read_stat(scene.table, it, stat) for it in stat_holders(scene, select, stat)]
                )
            case f.CounterOf(counter=counter, holder=f.Pronoun() as holder):
                one = selectors.one(holder)
                return lambda scene: it.counters.get(counter, 0) if (it := one(scene)) else 0
            case f.CounterOf(counter=counter):
                select = selectors.select(formula.holder)
                return lambda scene: sum([it.counters.get(counter, 0) for it in select(scene)])
            case f.HeadCount():
                select = selectors.select(formula.group)
                return lambda scene: len(select(scene))
            case f.CardCount(card=name):
                one = selectors.one(formula.subject)
                return lambda scene: sum(
                    getattr(it, "count", 1)
                    for it in _cards_of(scene, one(scene))
                    if it.card.name == name
                )
            case f.Distance():
                other = selectors.one(formula.other)
                return lambda scene: _distance(scene, other(scene))
            case f.Rolled(symbol=symbol):
                return lambda scene: sum([face.count(symbol) for face in scene.event.faces])
            case f.HasLabel():
                return self._has_label(formula)
            case f.IsOneOf(negated=negated):
                one, is_kind = selectors.one(formula.subject), NOUNS[formula.noun]
                return lambda scene: bool((it := one(scene)) and is_kind(scene.this, it)) != negated
            case f.IsSame(negated=negated):
                one, is_it = selectors.one(formula.subject), selectors.test(formula.other)
                return lambda scene: bool((it := one(scene)) and is_it(scene, it)) != negated
            case f.HasCard(card=name):
                one = selectors.one(formula.subject)
                return lambda scene: any(
                    it.card.name == name for it in _cards_of(scene, one(scene))
                )
        raise AssertionError(f"No value for {formula!r}")

    def _has_label(self, test: f.HasLabel) -> Value:
        label, negated = test.label, test.negated
        word = getattr(test.subject, "word", None)
        one = self.selectors.one(test.subject)
        follows_boss = label in (f.BOSS_PRIMARY, f.BOSS_SECONDARY)

        def has_label(scene: Scene) -> bool:
            wanted = actual_trait(label, scene.table.setup.boss_traits) if follows_boss else label
            if word == "party":
                return _any_hero_is(scene, wanted) != negated
            it = scene.event.packet if word == "attack" else one(scene)
            return (it is not None and wanted in it.labels) != negated

        return has_label


def _any_hero_is(scene: Scene, label: str | None) -> bool:
    return any(label in hero.labels for hero in scene.table.heroes)


def _turn_of_appearance(scene: Scene) -> int:
    return scene.me.appeared_on if scene.me else scene.table.turn


def _distance(scene: Scene, other: Piece | None) -> int:
    if scene.me is None or other is None or other.holder is None:
        return 0
    return scene.table.board.apart[scene.me.hex][other.holder.hex]


def _cards_of(scene: Scene, it: Piece | None) -> list[Piece]:
    table = scene.table
    if it is table.party:
        heroes = table.heroes_left()
        return [*table.quests, *(card for hero in heroes for card in _cards_of(scene, hero))]
    return [*it.statuses, *getattr(it, "items", it.parts)] if it else []
