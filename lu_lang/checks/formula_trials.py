"""Tries the formulas that could go wrong at every turn, Darkness and party size."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, product
from operator import attrgetter
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.bounds import Bounds, bounds_of
from lu_lang.analysis.dice.distributions import TooManyOutcomes, weights_of
from lu_lang.analysis.dice.weights import RollCombiner
from lu_lang.checks.check import Context
from lu_lang.english import runs
from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import FieldSpec, phrases, specs
from lu_lang.model.figures import Boss, Encounter
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.settings import Settings
from lu_lang.model.vocabulary import Die
from lu_lang.rules.exploration import drawn_at
from lu_lang.rules.formulas import NeedsGame, Place
from lu_lang.source import Span

Guards = tuple[tuple[f.Formula, bool], ...]
"""The conditions under which a formula is used, each with the truth that it must have."""

_MOST_PLACES = 20_000


class Suspect(NamedTuple):
    formula: f.Formula
    at_least: int | None
    is_divisor: bool
    guards: Guards
    at_most: int | None = None


class Domain(NamedTuple):
    turn: range
    darkness: range
    heroes: range


class Extremes(NamedTuple):
    lowest: int
    highest: int
    when: str


@dataclass(eq=False)
class Outcomes:
    """The values of a formula, place by place. Cards with the same text share them."""

    suspect: Suspect
    domain: Domain
    pack: Pack

    @cached_property
    def _values(self) -> list[tuple[Place, list[int]]]:
        formula, guards = self.suspect.formula, self.suspect.guards
        parts = list(phrases((formula, *(guard for guard, _ in guards))))
        named = {part.name for part in parts if isinstance(part, f.Variable)}
        labels = sorted({part.label for part in parts if isinstance(part, f.HasLabel)})
        axes = [
            values if name in named else values[:1]
            for name, values in self.domain._asdict().items()
        ]
        rooms = [frozenset(), *(frozenset({label}) for label in labels), frozenset(labels)]
        places = (
            Place(darkness, turn, traits, (f.BOSS_PRIMARY, f.BOSS_SECONDARY), darkness, heroes)
            for turn, darkness, heroes in product(*axes)
            for traits in dict.fromkeys(rooms)
        )
        combiner = RollCombiner()
        try:
            return [
                (place, list(weights_of(formula, self.pack, place, combiner)))
                for place in islice(places, _MOST_PLACES)
                if all(self._can_be(guard, truth, place) for guard, truth in guards)
            ]
        except (NeedsGame, TooManyOutcomes):
            return []

    def _can_be(self, guard: f.Formula, truth: bool, place: Place) -> bool:
        try:
            return truth in weights_of(guard, self.pack, place)
        except NeedsGame:
            return True

    @cached_property
    def _bounds(self) -> Bounds | None:
        ends = {name: (at.start, at.stop - 1) for name, at in self.domain._asdict().items()}
        try:
            return bounds_of(self.suspect.formula, ends, self.pack.named(Die))
        except NeedsGame:
            return None

    def where(self, low: float, high: float) -> Extremes | None:
        """Where the formula can be from `low` to `high`."""
        if self._bounds and (self._bounds[0] > high or self._bounds[1] < low):
            return None
        failures = [(at, v) for at, values in self._values for v in values if low <= v <= high]
        if not failures:
            return None
        when = ""
        for axis, words in (
            ("turn", "on turn{s} {}"),
            ("darkness", "at Darkness {}"),
            ("heroes", "with a party of {}"),
        ):
            failing = {getattr(place, axis) for place, _ in failures}
            if failing != {getattr(place, axis) for place, _ in self._values}:
                when += " " + words.format(runs(failing), s="s" * (len(failing) > 1))
        values = [value for _, value in failures]
        return Extremes(min(values), max(values), when)


class TriedFormula(NamedTuple):
    card: Declared
    attribute: str
    item: int
    outcomes: Outcomes

    @property
    def suspect(self) -> Suspect:
        return self.outcomes.suspect

    def span(self, context: Context) -> Span:
        return context.places.of(self.card, self.attribute, self.item)


def trials(context: Context) -> list[TriedFormula]:
    pack, found = context.pack, []
    suspects: dict[tuple[int, FieldSpec], list[Suspect]] = {}
    outcomes: dict[tuple[int, Domain], Outcomes] = {}
    usual = _domain(pack.missions or (pack.settings,))
    for card in pack.every(Declared):
        for spec in _formula_fields(type(card)):
            value = getattr(card, spec.attribute)
            if not value or type(value) is f.Number:
                continue
            for at, item in enumerate(value if spec.many else (value,)):
                if (id(item), spec) not in suspects:
                    suspects[id(item), spec] = list(_suspects(item, spec, ()))
                for suspect in suspects[id(item), spec]:
                    domain = _domain_of(card, pack, usual)
                    shared = outcomes.setdefault(
                        (id(suspect), domain), Outcomes(suspect, domain, pack)
                    )
                    found.append(TriedFormula(card, spec.attribute, at, shared))
    return found


@cache
def _formula_fields(model: type[Declared]) -> list[FieldSpec]:
    fields = (spec for spec in specs(model) if spec.form.rule in ("formula", "effect", "steps"))
    return [spec for spec in fields if spec.holds_steps or spec.form.rule == "formula"]


def _suspects(value: object, spec: FieldSpec, guards: Guards) -> Iterator[Suspect]:
    if isinstance(value, tuple):
        for item in value:
            yield from _suspects(item, spec, guards)
    if not isinstance(value, Phrase) or isinstance(value, f.Number | f.NumberDice | f.Pronoun):
        return
    gives = spec.gives
    least = gives.at_least if gives else None
    if isinstance(value, f.Formula) and least is not None and (least > 0 or _subtracts(value)):
        yield Suspect(value, least, False, guards)
    match value:
        case f.Pool() if not isinstance(value.count, f.Number):
            yield Suspect(value.count, None, False, guards, limits.DICE)
        case f.Arithmetic(operator="over") if not (
            isinstance(value.right, f.Number) and value.right.value
        ):
            yield Suspect(value.right, None, True, guards)
    for inner in specs(type(value)):
        part = getattr(value, inner.attribute)
        if isinstance(part, tuple | Phrase):
            yield from _suspects(part, inner, guards + _guard_of(value, inner.attribute))


def _subtracts(formula: f.Formula) -> bool:
    return any(
        isinstance(p, f.Negative | f.NotatedDice) or getattr(p, "operator", "") == "minus"
        for p in phrases(formula)
    )


def _guard_of(phrase: Phrase, attribute: str) -> Guards:
    if isinstance(phrase, f.Logic) and attribute == "right":
        return ((phrase.left, phrase.operator == "and"),)
    condition = vars(phrase).get("condition")
    if isinstance(condition, f.Formula) and attribute in ("value", "steps", "otherwise"):
        return ((condition, attribute != "otherwise"),)
    return ()


def _domain(settings: tuple[Settings, ...]) -> Domain:
    scales = [each.darkness_scale for each in settings]
    sizes = [each.party_size for each in settings]
    return Domain(
        range(1, max(each.last_turn for each in settings) + 1),
        range(min(scale.low for scale in scales), max(scale.high for scale in scales) + 1),
        range(min(size.low for size in sizes), max(size.high for size in sizes) + 1),
    )


def _domain_of(card: Declared, pack: Pack, usual: Domain) -> Domain:
    if isinstance(card, Mission):
        return _domain((card,))
    if isinstance(card, Boss) and (own := tuple(m for m in pack.missions if m.boss == card.name)):
        return _domain(own)
    if isinstance(card, Encounter) and card.darkness:
        # It is at its widest in a room that shares a trait, in the mission that widens most.
        traits = frozenset(card.traits)
        widest = max((pack.settings, *pack.missions), key=attrgetter("encounter_widening"))
        drawn = drawn_at(card, traits, (f.BOSS_PRIMARY, f.BOSS_SECONDARY), widest)
        low, high = max(drawn[0], usual.darkness[0]), min(drawn[-1], usual.darkness[-1])
        return usual._replace(darkness=range(low, high + 1))
    return usual
