"""Which cards can come into play, by whatever way."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Arrival
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.model.scenes import Scene
from lu_lang.model.values import DeckCard
from lu_lang.model.vocabulary import Trait
from lu_lang.rules.card_effects import CardEffect, brought_card, card_effects
from lu_lang.rules.exploration import actual_traits, boss_traits, deck_cards, entrance_of

CardKey = tuple[str, str]
"""A kind and a name."""


class InPlay:
    """Some cards, and all that they can bring in turn. It doesn't ask whether they will."""

    def __init__(
        self, pack: Pack, from_the_start: Iterable[Declared], of_boss: tuple[str, ...] = ()
    ) -> None:
        self.cards: list[Declared] = []
        """Those that are there from the start come first."""
        self.effects: list[CardEffect] = []
        self.in_decks: set[Thing] = set()
        """The cards that a deck starts with, or that an effect can put into one."""
        self._bringers: dict[CardKey, list[CardEffect]] = {}
        for card in from_the_start:
            self._add(card)
            if isinstance(card, DeckCard):
                self.in_decks.add(presence(card))
        for card in self.cards:
            for effect in card_effects(pack, card):
                self.effects.append(effect)
                for brought in effect.footprint.brings:
                    if other := brought_card(pack, brought):
                        self._add(other).append(effect)
                        if brought.arrival is Arrival.IN_DECK:
                            self.in_decks.add(presence(other))
            if isinstance(card, Room):
                for trait in sorted(actual_traits(card.traits, of_boss)):
                    self._add(pack.named(Trait)[trait])

    def _add(self, card: Declared) -> list[CardEffect]:
        key = (card.keyword, card.name)
        if key not in self._bringers:
            self._bringers[key] = []
            self.cards.append(card)
        return self._bringers[key]

    def __contains__(self, card: Declared) -> bool:
        return (card.keyword, card.name) in self._bringers

    def writing(self, *things: Thing) -> list[CardEffect]:
        """The effects that change any of them, in the order of `effects`."""
        found: set[int] = set()
        for aspect, name in things:
            by_name = self._writers[aspect]
            names = by_name if name is None else (name, None)
            found.update(*[by_name.get(it, ()) for it in names])
        return [self.effects[at] for at in sorted(found)]

    @cached_property
    def _writers(self) -> dict[Aspect, dict[str | None, list[int]]]:
        writers: dict[Aspect, dict[str | None, list[int]]] = defaultdict(dict)
        for at, effect in enumerate(self.effects):
            for (aspect, name), *_ in effect.footprint.writes:
                writers[aspect].setdefault(name, []).append(at)
        return writers

    def bringers(self, card: Declared) -> list[CardEffect]:
        """The effects that bring it, other than an ordinary draw."""
        return self._bringers.get((card.keyword, card.name), [])


def cards_in_play(pack: Pack, mission: Mission, party: Iterable[Hero] | None = None) -> InPlay:
    """Without a party, any of the pack's heroes may play."""
    return InPlay(pack, starting_cards(pack, mission, party), boss_traits(pack, mission))


def cards_in_scene(pack: Pack, scene: Scene, party: Iterable[Hero] | None = None) -> InPlay:
    return InPlay(pack, [scene, *_in_every_game(pack, party)])


def starting_cards(
    pack: Pack, mission: Mission, party: Iterable[Hero] | None = None
) -> list[Declared]:
    """Those on the table and in the decks, before any has brought another."""
    entrance = entrance_of(pack, mission)
    decks = deck_cards(pack, mission, DeckCard)
    return [mission, *([entrance] if entrance else []), *_in_every_game(pack, party), *decks]


def _in_every_game(pack: Pack, party: Iterable[Hero] | None) -> list[Declared]:
    return [*(pack.heroes if party is None else party), *pack.rules, *pack.tracks]
