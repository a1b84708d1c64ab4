"""The small pack for a question about the map. It does without Darkness and turns if it can."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from lu_lang.analysis.exploration.cutting.bearing import Bearing
from lu_lang.analysis.exploration.cutting.focus import ROOM_DECK, Focus
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.maps.access import Access
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import Way, Write, footprint_of, footprints
from lu_lang.model.formulas import Formula, Pronoun
from lu_lang.model.items import Item
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.model.values import DeckCard
from lu_lang.rules.card_effects import CardEffect

CLOCK = (a.TURN, Thing(Aspect.SETTING, "last turn"))
_DRAWN_DECKS = (Thing(Aspect.DECK, "encounter"), Thing(Aspect.DECK, "treasure"))


class MapBearing(Bearing):
    """It follows nothing back from what is `given`, nor from a card that is out of reach."""

    def __init__(self, access: Access, dungeon: Dungeon, focus: Focus, given: set[Thing]) -> None:
        self.access, self.given = access, given
        super().__init__(dungeon, focus)

    def _is_considered(self, effect: CardEffect) -> bool:
        if a.HEALTH in self.given and _waits_for_a_hero_to_fall(effect):
            return False
        return self.access.unlocked.has(effect.card) and super()._is_considered(effect)

    def _is_followed(self, thing: Thing) -> bool:
        return thing not in self.given and super()._is_followed(thing)

    def _is_assumed_away(self, effect: CardEffect, write: Write) -> bool:
        thing = write.thing
        if thing == ROOM_DECK:
            return False
        if thing.name is None and write.way is Way.RAISE and _only_draws(effect, thing):
            in_decks = self.in_play.in_decks
            if not any(it.aspect is thing.aspect and self.hangs_on(it) for it in in_decks):
                return True
        return super()._is_assumed_away(effect, write)


def _asks_about_health(bearing: Bearing) -> bool:
    """In a formula. A trigger on a fall reads it too, but every fight is won."""
    terms = footprints(tuple(it.phrases for it in bearing.kept))
    return any(isinstance(term, Formula) and own.reads_any(a.HEALTH) for term, own in terms)


def _waits_for_a_hero_to_fall(effect: CardEffect) -> bool:
    event = effect.phrase.event if isinstance(effect.phrase, e.Trigger) else None
    if not isinstance(event, e.Deed) or event.verb != "fall":
        return False
    is_its_holder = isinstance(effect.card, Item) and isinstance(event.who, Pronoun)
    return is_its_holder or all(it.aspect is Aspect.HERO for it in event.who.means(effect.card))


def _only_draws(effect: CardEffect, thing: Thing) -> bool:
    steps = [step for step, own in footprints(effect.phrase, effect.card) if own.writes_to(thing)]
    return bool(steps) and all(isinstance(step, s.Draw) for step in steps)


class MapPack(SmallPack):
    """The engine has its tiles, and lays them."""

    def __init__(
        self,
        access: Access,
        dungeon: Dungeon,
        focus: Focus,
        spared: Sequence[Thing] = (),
        asked: Sequence[Formula] = (),
    ) -> None:
        """What is `spared` isn't followed, unless an effect that bears, or a formula, reads it."""
        self.access, given = access, set(spared)
        if not access.unlocked.draws_tiles:
            given |= {ROOM_DECK, Thing(Aspect.FORESIGHT, "room")}
        elif any(room.darkness for room in dungeon.every_room):
            given.discard(a.DARKNESS)
        while True:
            bearing = MapBearing(access, dungeon, focus, given)
            reads = footprint_of((tuple(asked), tuple(it.phrases for it in bearing.kept)))
            needed = {thing for thing in (a.DARKNESS, a.TURN) if reads.reads_any(thing)}
            needed |= {a.DARKNESS} if any(map(bearing.hangs_on, _DRAWN_DECKS)) else set()
            needed |= {a.HEALTH} if a.HEALTH in given and _asks_about_health(bearing) else set()
            if not needed & given:
                break
            given = given - needed
        self.follows_darkness, self.follows_turn = a.DARKNESS not in given, a.TURN not in given
        super().__init__(bearing)
        self._tiles: dict[str, Hashable] = {}

    @cached_property
    def holds_tiles(self) -> bool:
        return self.access.unlocked.draws_tiles

    def remembers(self, deck: str) -> bool:
        return deck == "room" or super().remembers(deck)

    def discards_matter(self, deck: str) -> bool:
        return deck != "room" and super().discards_matter(deck)

    def entrance(self) -> Entrance:
        return self.book.pack.named(Entrance)[self.dungeon.entrance.name]

    def likeness(self, card: DeckCard) -> Hashable:
        return self.likeness_of_tile(card) if isinstance(card, Room) else super().likeness(card)

    def likeness_of_tile(self, tile: Tile) -> Hashable:
        if tile.name not in self._tiles:
            self._tiles[tile.name] = tile.name
            if isinstance(tile, Room) and not self.bearing.tells(tile) and not self.is_moved(tile):
                depth = (tile.exit_numbers, tile.shift, tile.darkness)
                shape = depth if self.follows_darkness else len(tile.exits)
                self._tiles[tile.name] = (shape, tile.one_way, tile.traits, tile.own_fields)
        return self._tiles[tile.name]
