"""A whole pack: every declaration of it and of the packs that it extends."""

from collections.abc import Mapping
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any, TypeVar, cast, get_args, get_origin

from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, listed, plural, quoted
from lu_lang.model.base import Declared, Frozen
from lu_lang.model.claims import Claim
from lu_lang.model.components import Component, PrintOnly
from lu_lang.model.definitions import Ability, OwnField
from lu_lang.model.dice_checks import DiceCheck, NumberedPool, Outcome
from lu_lang.model.exits import Exit
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.figures import Boss, Creature, Encounter, Hero, Status
from lu_lang.model.items import Armour, Attachment, Bomb, Gadget, Potion, Quest, Treasure, Weapon
from lu_lang.model.manifest import FORMAT
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.plain_cards import PlainCard
from lu_lang.model.print_looks import Back, Font, OwnIcon, Section
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.model.scenarios import Scenario
from lu_lang.model.scenes import Challenge, Detail, Scene
from lu_lang.model.settings import Settings
from lu_lang.model.steps import AddExit
from lu_lang.model.vocabulary import Counter, Damage, Die, Slot, Tag, Track, Trait
from lu_lang.names import name_key, near_names

D = TypeVar("D", bound=Declared)
SourceTexts = tuple[tuple[str, ...], ...]
"""The text of each file, pack by pack, the bases first."""


class Pack(Frozen):
    """Each kind is sorted by name, and every reference holds the declared spelling."""

    format: int = FORMAT
    name: str = ""
    credits: str | None = None
    settings: Settings
    traits: tuple[Trait, ...] = ()
    tags: tuple[Tag, ...] = ()
    damage_types: tuple[Damage, ...] = ()
    dice: tuple[Die, ...] = ()
    slots: tuple[Slot, ...] = ()
    counters: tuple[Counter, ...] = ()
    tracks: tuple[Track, ...] = ()
    fields: tuple[OwnField, ...] = ()
    abilities: tuple[Ability, ...] = ()
    entrances: tuple[Entrance, ...] = ()
    rooms: tuple[Room, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    creatures: tuple[Creature, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    armours: tuple[Armour, ...] = ()
    gadgets: tuple[Gadget, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    potions: tuple[Potion, ...] = ()
    quests: tuple[Quest, ...] = ()
    cards: tuple[PlainCard, ...] = ()
    heroes: tuple[Hero, ...] = ()
    statuses: tuple[Status, ...] = ()
    bosses: tuple[Boss, ...] = ()
    missions: tuple[Mission, ...] = ()
    rules: tuple[Rule, ...] = ()
    pools: tuple[NumberedPool, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    checks: tuple[DiceCheck, ...] = ()
    details: tuple[Detail, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    scenes: tuple[Scene, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    claims: tuple[Claim, ...] = ()
    components: tuple[Component, ...] = ()
    backs: tuple[Back, ...] = ()
    fonts: tuple[Font, ...] = ()
    icons: tuple[OwnIcon, ...] = ()
    sections: tuple[Section, ...] = ()

    def every(self, kind: type[D]) -> tuple[D, ...]:
        """The declarations of a kind, or of all the kinds under a class such as `Item`."""
        cards: tuple[D, ...] = ()
        for shelf in _shelves_of(kind):
            cards += self.__dict__[shelf]
        return cards

    def named(self, kind: type[D]) -> Mapping[str, D]:
        """The same by declared name, for following references."""
        if kind not in self._by_name:
            self._by_name[kind] = {card.name: card for card in self.every(kind)}
        return cast("Mapping[str, D]", MappingProxyType(self._by_name[kind]))

    def lookup(self, kind: type[D], name: str) -> D | None:
        """The declaration that a person means by a name or an alias, however it is typed."""
        key = name_key(name)
        for card in self.every(kind):
            if key in map(name_key, (card.name, *getattr(card, "also", ()))):
                return card
        return None

    def find(self, kind: type[D], name: str) -> D:
        """The same, but an unknown name raises `UsageError`."""
        if card := self.lookup(kind, name):
            return card
        family = "" if kind is Declared else kind.__name__.removesuffix("Card").lower()
        what = getattr(kind, "keyword", family or "card")
        names = self.named(kind)
        hints = did_you_mean([quoted(near) for near in near_names(name, names)])
        if names and not hints:
            hints = (f"The {plural(what)} are {listed(map(quoted, names))}.",)
        raise UsageError(f"This pack has no {what} called {quoted(name)}.", *hints)

    def pick(self, kind: type[D], name: str | None) -> D:
        """The named one, or the only one. The command line's option is called as the kind is."""
        if name is not None:
            return self.find(kind, name)
        cards, what = self.every(kind), kind.keyword
        if len(cards) == 1:
            return cards[0]
        if not cards:
            raise UsageError(f"This pack has no {what}.", f'Add one: `{what} "Name" {{ ... }}`.')
        choices = listed((quoted(card.name) for card in cards), "or")
        hint = f"Pick one with --{what}: {choices}."
        raise UsageError(f"This pack has several {plural(what)}.", hint)

    def mission(self, name: str | None = None) -> Mission:
        return self.pick(Mission, name)

    @cached_property
    def named_rooms(self) -> frozenset[str]:
        """The tiles that an exit leads to. Each is in no deck, and there is one of it."""
        ways: list[object] = [way for tile in self.every(Tile) for way in tile.exits]
        for card in self.every(Declared):
            ways += () if isinstance(card, Scenario) else phrases(tuple(effects_of(card)))
        return frozenset(way.to for way in ways if isinstance(way, Exit | AddExit) and way.to)

    @cached_property
    def sources(self) -> SourceTexts:
        """What it was compiled from, for a saved game to carry. This is no part of its value."""
        return ()

    def by_layer(self, kind: type[D]) -> list[list[D]]:
        """The declarations of a kind, pack by pack, the bases first."""
        layers: dict[int, list[D]] = {}
        for card in self.every(kind):
            layers.setdefault(self.first_layers.get((card.keyword, card.name), 0), []).append(card)
        return [layers[layer] for layer in sorted(layers)]

    @cached_property
    def first_layers(self) -> Mapping[tuple[str, str], int]:
        """Which pack declared each kind and name. This is no part of its value."""
        return {}

    @cached_property
    def origin(self) -> str | None:
        """The path that it was loaded from. This is no part of its value either."""
        return None

    @cached_property
    def _by_name(self) -> dict[type, dict[str, Any]]:
        return {}


SHELVES: dict[type[Declared], str] = {
    get_args(field.annotation)[0]: shelf
    for shelf, field in Pack.model_fields.items()
    if get_origin(field.annotation) is tuple
}
"""The field of `Pack` that holds each kind."""
PRINT_ONLY = frozenset(model.keyword for model in SHELVES if issubclass(model, PrintOnly))


@cache
def _shelves_of(kind: type) -> list[str]:
    return [shelf for model, shelf in SHELVES.items() if issubclass(model, kind)]
