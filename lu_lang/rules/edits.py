"""What differs between two versions of a pack, and which answers that can change.

An answer's grounds are noted when it is worked out. They hold until an edit touches them.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from lu_lang.model import aspects as a
from lu_lang.model.aspects import ASPECT_OF_KIND, Aspect, Thing
from lu_lang.model.base import LOOKS, Declared, Frozen
from lu_lang.model.claims import Claim
from lu_lang.model.components import PrintOnly
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import FieldSpec, specs
from lu_lang.model.figures import FigureCard, Hero, Monster, Status
from lu_lang.model.footprints import Runs, When
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import SHELVES, Pack
from lu_lang.model.rooms import Room
from lu_lang.model.scenarios import Scenario
from lu_lang.rules.bearing import FIGHTING, STATS_THAT_LAST, bearing_on
from lu_lang.rules.card_effects import CardEffect, card_effects
from lu_lang.rules.in_play import InPlay

_ABOUT_THE_GAME = Scenario | Claim
_NEVER_PLAYED = PrintOnly | Ability
"""What an ability comes to is on the cards that have it."""
_THERE_ONLY_IF_NAMED = FigureCard | Status | Item | Quest | Room | Mission | _ABOUT_THE_GAME
_OF_ONE_BLOW = frozenset({Aspect.ATTACK, Aspect.ROLL, Aspect.POSITION, Aspect.CONDUCT, Aspect.STAT})
"""The rest of `FIGHTING` can outlast a fight, as a hero's wounds do."""
_OF_A_MONSTERS_BLOW = _OF_ONE_BLOW | {Aspect.DAMAGE, Aspect.RESISTANCE}
"""A hero's resistance also counts against hazards, but a monster is gone by then."""


class Change(NamedTuple):
    old: Declared
    new: Declared
    attributes: list[str]
    """Those that differ, and that can matter in play."""


class Edit:
    def __init__(self, old: Pack, new: Pack) -> None:
        self.old, self.new = old, new
        self.changes: list[Change] = []
        self.is_sweeping = old.settings != new.settings or old.named_rooms != new.named_rooms
        """It can change any answer, as a card that comes or goes can."""
        for kind in SHELVES:
            if not issubclass(kind, _NEVER_PLAYED):
                self._compare(kind)

    def _compare(self, kind: type[Declared]) -> None:
        before, after = self.old.named(kind), self.new.named(kind)
        for name in {**before, **after}:
            old, new = before.get(name), after.get(name)
            if old and new:
                if attributes := _differing(old, new):
                    self.changes.append(Change(old, new, attributes))
            elif not issubclass(kind, _ABOUT_THE_GAME):
                self.is_sweeping = True
            elif old:
                self.changes.append(Change(old, old, ["name"]))


def _differing(old: Declared, new: Declared) -> list[str]:
    """`exits: none` isn't the same as no `exits`."""
    given = old.model_fields_set ^ new.model_fields_set
    if not given and vars(old) == vars(new):
        return []
    looks = {spec.attribute for spec in specs(type(old)) if LOOKS in spec.marks}
    played = (it for it in type(old).model_fields if it not in looks)
    return [it for it in played if it in given or vars(old)[it] != vars(new)[it]]


class Grounds(Hashable, Protocol):
    def are_touched_by(self, edit: Edit) -> bool: ...


class NamedCards(NamedTuple):
    """The grounds of what happens on a table without decks, as in a scenario or a duel."""

    names: frozenset[str]

    def are_touched_by(self, edit: Edit) -> bool:
        return edit.is_sweeping or any(
            it.old.name in self.names or not isinstance(it.old, _THERE_ONLY_IF_NAMED)
            for it in edit.changes
        )


class Names:
    """Which cards of a pack each declaration names, and those cards in turn."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._cards: dict[str, list[Declared]] = {}
        for card in pack.every(Declared):
            if isinstance(card, _THERE_ONLY_IF_NAMED) and not isinstance(card, _ABOUT_THE_GAME):
                self._cards.setdefault(card.name, []).append(card)
        self._written: dict[tuple[int, bool], set[str]] = {}

    def grounds_of(self, cards: Sequence[Declared]) -> NamedCards:
        """Heroes come without their gear, but for the armour of one whom a claim attacks."""
        with_gear = any(isinstance(it, Claim) for it in cards)
        return NamedCards(frozenset(self._reached(cards, with_gear) | self._on_every_table))

    @cached_property
    def _on_every_table(self) -> set[str]:
        pack, absent = self._pack, _THERE_ONLY_IF_NAMED | _NEVER_PLAYED
        always = [it for it in pack.every(Declared) if not isinstance(it, absent)]
        # A question that names no mission may mean the only one.
        return self._reached([*always, *(pack.missions if len(pack.missions) == 1 else ())], False)

    def _reached(self, start: Sequence[Declared], with_gear: bool) -> set[str]:
        names, waiting = {it.name for it in start}, list(start)
        while waiting:
            for name in self._written_on(waiting.pop(), with_gear) - names:
                names.add(name)
                waiting += self._cards[name]
        return names

    def _written_on(self, card: Declared, with_gear: bool) -> set[str]:
        if (key := (id(card), with_gear)) not in self._written:
            gear = () if with_gear or not isinstance(card, Hero) else _gear_fields()
            values = (value for field, value in vars(card).items() if field not in gear)
            self._written[key] = self._cards.keys() & _words_in(values)
        return self._written[key]


@cache
def _gear_fields() -> set[str]:
    marks = ((spec.attribute, spec.mark(Runs)) for spec in specs(Hero))
    return {field for field, runs in marks if runs and runs.when is When.SET_UP}


def _words_in(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple | Frozen):
            yield from _words_in(value if isinstance(value, tuple) else vars(value).values())


class Routes:
    """The grounds of every answer about the dungeon, all of which take fights as won."""

    def __init__(self, pack: Pack) -> None:
        in_play = InPlay(pack, (it for it in pack.every(Declared) if it.keyword in ASPECT_OF_KIND))
        asked = (a.DARKNESS, a.TURN, a.ENDING, Thing(Aspect.QUEST_END), Thing(Aspect.DECK))
        effects = bearing_on(asked, in_play, FIGHTING).effects
        read = {thing.aspect for effect in effects for thing in effect.footprint.reads}
        self._heed_blows = not read.isdisjoint(FIGHTING - {Aspect.FIGHT})
        """As with `after self hits: raise darkness by 1`."""

    def are_touched_by(self, edit: Edit) -> bool:
        return edit.is_sweeping or any(
            self._heed_blows or not _is_of_fights(edit, change, attribute)
            for change in edit.changes
            if not isinstance(change.old, _ABOUT_THE_GAME)
            for attribute in change.attributes
        )


def _is_of_fights(edit: Edit, change: Change, attribute: str) -> bool:
    """Whether a field's change shows only in how a fight goes."""
    old, new, _ = change
    spec = next((it for it in specs(type(old)) if it.attribute == attribute), None)
    if spec is None:
        return False
    if spec.holds_steps:
        return _beyond_fights(edit.old, old, spec) == _beyond_fights(edit.new, new, spec)
    decided = runs.decides if (runs := spec.mark(Runs)) else None
    is_finished = None not in (vars(old)[attribute], vars(new)[attribute])
    is_heros_health = decided == a.HEALTH and isinstance(old, Hero)
    return bool(decided and decided.aspect in FIGHTING and is_finished and not is_heros_health)


def _beyond_fights(pack: Pack, card: Declared, spec: FieldSpec) -> list[object]:
    def goes_beyond(effect: CardEffect) -> bool:
        """One that writes nothing can still be an action, which sets off others."""
        written = {write.thing.aspect for write in effect.footprint.writes}
        within = _OF_A_MONSTERS_BLOW if isinstance(card, Monster) else _OF_ONE_BLOW
        lasts = effect.footprint.brings or effect.footprint.writes_to(*STATS_THAT_LAST)
        return not written or not written <= within or bool(lasts)

    effects = (it for it in card_effects(pack, card) if it.attribute == spec.attribute)
    return [(it.at, it.phrase) for it in effects if goes_beyond(it)]
