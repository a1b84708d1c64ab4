"""The most that a party could get to, if no key were ever used up and every roll went its way."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.bounds import Bounds, bounds_of
from lu_lang.analysis.exploration.conditions import rewritten
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.masks import highest, lowest, mask_of, union, values_of
from lu_lang.analysis.maps.needs import held_card, items_needed
from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Phrase, construct
from lu_lang.model.exits import Exit
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Arrival, Way, When
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.values import DeckCard
from lu_lang.model.vocabulary import Track, Trait
from lu_lang.rules.card_effects import CardEffect, brought_card, card_effects
from lu_lang.rules.doors import tile_named
from lu_lang.rules.exploration import drawn_at, room_fits
from lu_lang.rules.formulas import actual_trait
from lu_lang.rules.in_play import starting_cards

PLENTY = 10**6
CUT_OFF = "close the way back"
_OF_OTHERS = (f.Arithmetic, f.Compare, f.Logic, f.Negative, f.Negated, f.Extremum, f.Conditional)


class Door(NamedTuple):
    """A way from one room to another, or to the deck."""

    room: str | None
    """None where a step can make it wherever the party is."""
    way: Exit
    at: int | None = None
    """Its place among the room's printed exits."""
    made_by: CardEffect | None = None
    is_forced: bool = False
    """A step sends the party along it."""


class Opener(NamedTuple):
    """A step that opens, unlocks or closes exits."""

    effect: CardEffect
    verb: str
    room: str | None
    to: str | None
    both_ways: bool

    def works_on(self, door: Door) -> bool:
        ends = [(door.room, door.way.to), *[(door.way.to, door.room)] * self.both_ways]
        return any(
            (None in (self.room, here) or self.room == here)
            and (None in (self.to, there) or self.to == there)
            for here, there in ends
        )


def doors_of(card: Declared, effects: tuple[CardEffect, ...]) -> Iterator[Door]:
    if isinstance(card, Tile):
        yield from (Door(card.name, way, at) for at, way in enumerate(card.exits))
    for effect in effects:
        for step in phrases(effect.phrase):
            if isinstance(step, s.AddExit):
                way = {"number": step.number, "to": step.to, "spending": step.spending}
                yield Door(step.room or _own_room(card), construct(Exit, way), None, effect)
            elif isinstance(step, s.SendOn) or (isinstance(step, s.SendTo) and step.room):
                to = step.room if isinstance(step, s.SendTo) else None
                here = None if effect.attribute == "once_left" else _own_room(card)
                yield Door(here, construct(Exit, {"number": 0, "to": to}), None, effect, True)


def openers_of(effects: tuple[CardEffect, ...]) -> Iterator[Opener]:
    for effect in effects:
        own = _own_room(effect.card)
        for step in phrases(effect.phrase):
            if isinstance(step, s.WorkExits):
                exits = step.exits
                yield Opener(effect, step.verb, exits.room or own, exits.to, exits.both_ways)
            elif isinstance(step, s.WorkWayBack):
                yield Opener(effect, "open" if step.verb == "open" else CUT_OFF, own, None, False)


def wins(effect: CardEffect) -> bool:
    """Whether a step of it wins, or brings a boss to beat."""
    if effect.when in (When.CONSULTED, When.SET_UP):
        return False
    return bool(effect.footprint.writes_to(Thing(Aspect.ENDING, "win"))) or any(
        brought.kinds == ("boss",) for brought in effect.footprint.brings
    )


def _own_room(card: Declared) -> str | None:
    return card.name if isinstance(card, Room) else None


class Access:
    """What it leaves out is out of reach. It grows in waves: each opens with what the last found.

    With `ignores_locks`, every door is open.
    """

    def __init__(self, dungeon: Dungeon, ignores_locks: bool = False) -> None:
        self.dungeon, self._ignores_locks = dungeon, ignores_locks
        self.rooms: dict[str, int] = {}
        """Each with its wave, in the order found."""
        self.doors: list[Door] = []
        """Those of its rooms, whether or not they can be opened."""
        self.opened: dict[int, int] = {}
        """The wave of each door that can, by its place in `doors`."""
        self.openers: list[Opener] = []
        self.cards: dict[tuple[str, str], Declared] = {}
        """By kind and name, as a mission may be named after a room."""
        self.effects: list[CardEffect] = []
        self.most: Counter[str] = Counter()
        """How many of each card can be had."""
        self.draws_tiles = False
        self._ways: dict[Thing, set[Way]] = {}
        self._in_room_deck = {room.name: room for room in dungeon.rooms}
        self._darkness = {dungeon.entrance.name: 1 << dungeon.start}
        self._formulas: dict[int, tuple[f.Formula, dict[str, f.Formula], f.Formula]] = {}
        self._wave = 0
        self._grow()

    def tile(self, name: str) -> Tile:
        return tile_named(self.dungeon.pack, name)

    def has(self, card: Declared) -> bool:
        return (card.keyword, card.name) in self.cards

    def ways_of_writing(self, thing: Thing) -> set[Way]:
        return {way for it, ways in self._ways.items() if it.overlaps(thing) for way in ways}

    # Growing

    def _grow(self) -> None:
        dungeon = self.dungeon
        cards = starting_cards(dungeon.pack, dungeon.mission)
        self._undrawn = [it for it in cards if isinstance(it, DeckCard) and it.deck != "room"]
        for card in cards:
            if not isinstance(card, DeckCard | Tile):
                self._add(card)
        self._enter(dungeon.entrance)
        known = None
        while known != (
            known := (
                len(self.effects),
                len(self._undrawn),
                len(self.opened),
                *self._darkness.values(),
            )
        ):
            self._wave += 1
            shut = (it for it in enumerate(self.doors) if it[0] not in self.opened)
            for at in [at for at, door in shut if self._can_pass(door)]:
                self.opened[at] = self._wave
            self._walk_on()
            self._draw()

    def _walk_on(self) -> None:
        """Through every door that is open, and on through those that ask for nothing."""
        for at, door in enumerate(self.doors):
            way = door.way
            is_free = self._ignores_locks or not (way.condition or way.spending or way.closed)
            if at not in self.opened and not (is_free and self._can_pass(door)):
                continue
            self.opened.setdefault(at, self._wave)
            here = self.darkness_in(door.room)
            beyond = self.dungeon.scale.after(here, (way.number,))
            self.draws_tiles |= not way.to
            for tile in [self.tile(way.to)] if way.to else [*self._in_room_deck.values()]:
                if tile is self.dungeon.entrance or self._is_passed_first(tile, door):
                    continue
                fitting = beyond
                if isinstance(tile, Room):
                    if tile.darkness and not way.to:
                        fitting &= self.dungeon.scale.where(lambda it: room_fits(tile, it))  # noqa: B023
                    fitting = self.dungeon.scale.after(fitting, (tile.shift,))
                if fitting:
                    self._darkness[tile.name] = self._darkness.get(tile.name, 0) | fitting
                    self._enter(tile)

    def _is_passed_first(self, tile: Tile, door: Door) -> bool:
        """Then it is no new room, and keeps its Darkness."""
        if self._ignores_locks or not door.way.to or not door.room:
            return False
        return tile.name in self.unlocked.passed_first[door.room]

    def _enter(self, tile: Tile) -> None:
        if tile.name in self.rooms:
            return
        self.rooms[tile.name] = self._wave
        self._add(tile)
        if tile is self.dungeon.entrance:
            return
        for trait in sorted(self.dungeon.traits_of(tile)):
            self._add(self.dungeon.pack.named(Trait)[trait])

    def _draw(self) -> None:
        """The encounters and the treasure of the rooms so far."""
        dungeon = self.dungeon
        # The entrance gives no cards, unless a step draws them there.
        rooms = list(self.rooms)[not self.ways_of_writing(Thing(Aspect.DECK)) :]
        depths = union(map(self.darkness_in, rooms))
        is_plain = not self.ways_of_writing(Thing(Aspect.RANGES, "treasure"))
        for card in self._undrawn.copy() if rooms else ():
            if (
                is_plain
                and isinstance(card, Item | Quest)
                and not depths & mask_of(drawn_at(card, frozenset(), (), dungeon.mission))
            ):
                continue
            self._undrawn = [it for it in self._undrawn if it is not card]
            self.most[card.name] += card.copies
            self._add(card)

    def _add(self, card: Declared) -> None:
        if self.has(card):
            return
        self.cards[card.keyword, card.name] = card
        effects = tuple(card_effects(self.dungeon.pack, card))
        self.effects += effects
        self.doors += doors_of(card, effects)
        self.openers += openers_of(effects)
        for effect in effects:
            for write in effect.footprint.writes:
                self._ways.setdefault(write.thing, set()).add(write.way)
            for brought in effect.footprint.brings:
                other = brought_card(self.dungeon.pack, brought)
                if isinstance(other, Room) and brought.arrival is Arrival.IN_DECK:
                    self._in_room_deck[other.name] = other
                elif other and not isinstance(other, Tile):
                    is_one = effect.when is When.CONTENTS and card.name in self._only_one
                    self.most[other.name] += 1 if is_one else PLENTY
                    self._add(other)

    @cached_property
    def _only_one(self) -> set[str]:
        effects = self.dungeon.in_play.effects
        brought = (it for effect in effects for it in effect.footprint.brings)
        put_in = {it.name for it in brought if it.arrival is Arrival.IN_DECK}
        several = {room.name for room in self.dungeon.rooms if room.copies > 1}
        return {room.name for room in self.dungeon.every_room} - put_in - several

    def _can_pass(self, door: Door) -> bool:
        room = door.room
        if room is not None and room not in self.rooms:
            return False
        if self._ignores_locks:
            return True
        if room and self.ends_in(room):
            return False
        return not self.is_shut(door) and not self.lacks_key(door) and not self.is_barred(door)

    # What stands in the way

    def doors_into(self, room: str) -> list[Door]:
        """Those that can open."""
        return [door for at in self.opened if (door := self.doors[at]).way.to == room]

    def openers_for(self, door: Door, verb: str) -> list[Opener]:
        return [it for it in self.openers if it.verb == verb and it.works_on(door)]

    def is_shut(self, door: Door) -> bool:
        return door.way.closed and not self.openers_for(door, "open")

    def lacks_key(self, door: Door) -> bool:
        key = door.way.spending
        return bool(key and not self.most[key] and not self.openers_for(door, "unlock"))

    def is_barred(self, door: Door) -> bool:
        condition, room = door.way.condition, door.room
        if not condition or not room or self.truth(condition, room)[1]:
            return False
        return not self.openers_for(door, "unlock")

    def ends_in(self, room: str) -> bool:
        """Whether the game is sure to end on entering it."""
        is_entered = room != self.dungeon.entrance.name
        return is_entered and any(self.truth(it.formula, room)[0] for it in self.dungeon.endings)

    # Formulas

    def darkness_in(self, room: str | None) -> int:
        """As a mask. With no room, in any."""
        scale, ways = self.dungeon.scale, self._ways.get(a.DARKNESS, set())
        if room is None or self._ignores_locks or ways - {Way.RAISE, Way.LOWER}:
            return scale.everything
        mask = self._darkness[room]
        low = scale.range.low if Way.LOWER in ways else lowest(mask)
        high = scale.range.high if Way.RAISE in ways else highest(mask)
        return mask_of(range(low, high + 1)) if ways else mask

    def truth(self, formula: f.Formula, room: str) -> Bounds:
        """Whether it is sure to hold in a room, and whether it may."""
        if id(formula) not in self._formulas:
            self._formulas[id(formula)] = *_with_variables(formula), formula
        plain, terms, _ = self._formulas[id(formula)]
        known = {name: self._bounds(term, room) for name, term in terms.items()}
        if "darkness" not in terms:
            return bounds_of(plain, known)
        each = [
            bounds_of(plain, known | {"darkness": (darkness, darkness)})
            for darkness in values_of(self.darkness_in(room))
        ]
        return min(low for low, _ in each), max(high for _, high in each)

    def _bounds(self, term: f.Formula, room: str) -> Bounds:
        dungeon = self.dungeon
        if card := held_card(term):
            most = PLENTY if self._ignores_locks else self.most[card]
            return 0, min(most, 1) if isinstance(term, f.HasCard) else most
        match term:
            case f.RoomIs():
                return _exactly((room == (term.room or dungeon.entrance.name)) != term.negated)
            case f.HasLabel(subject=f.Pronoun(word="room")):
                trait = actual_trait(term.label, dungeon.boss_traits)
                return _exactly((trait in dungeon.traits_of(self.tile(room))) != term.negated)
            case f.TrackValue() if not self._ignores_locks:
                start = dungeon.pack.named(Track)[term.track].start
                ways = self.ways_of_writing(term.thing)
                return 0 if ways else start, PLENTY if ways - {Way.LOWER} else start
            case f.Variable(name="darkness" | "previous darkness"):
                return dungeon.scale.range.low, dungeon.scale.range.high
            case f.Variable(name="turn"):
                return 0, limits.GAME_MOVES
        return (0, 1) if term.gives == "truth" else (-PLENTY, PLENTY)

    # What must come first

    @cached_property
    def unlocked(self) -> "Access":
        """The whole map."""
        return self if self._ignores_locks else Access(self.dungeon, ignores_locks=True)

    @cached_property
    def passed_first(self) -> dict[str, frozenset[str]]:
        """For each room: itself, and the rooms that every route to it has been through."""
        everything, entrance = frozenset(self.rooms), self.dungeon.entrance.name
        first = dict.fromkeys(self.rooms, everything) | {entrance: frozenset({entrance})}
        into: dict[str, list[tuple[Door, list[list[str]]]]] = {name: [] for name in self.rooms}
        for at in self.opened:
            door = self.doors[at]
            needs = self.needs_of(door)
            for name in [door.way.to] if door.way.to else self._in_room_deck:
                into.get(name, []).append((door, needs))
        is_settled = False
        while not is_settled:
            is_settled = True
            for name, doors in into.items():
                common = first[name]
                for door, needs in doors:
                    before = first[door.room or entrance] | {name}
                    for sources in needs:
                        before |= everything.intersection(*(first[it] for it in sources))
                    common &= before
                if len(common) < len(first[name]):
                    first[name], is_settled = common, False
        return first

    def needs_of(self, door: Door) -> list[list[str]]:
        """For each thing that it asks for, the rooms of which one must have been entered."""
        way, needs = door.way, []
        if not self.openers_for(door, "unlock"):
            keys = [*items_needed(way.condition), *filter(None, [way.spending])]
            needs += [self.rooms_that_give(key) for key in keys]
        makers = [[door.made_by]] if door.made_by else []
        makers += [[it.effect for it in self.openers_for(door, "open")]] * way.closed
        for effects in makers:
            if all(isinstance(it.card, Room) for it in effects):
                needs.append([it.card.name for it in effects])
        return [rooms for rooms in needs if rooms]

    def givers_of(self, name: str) -> list[CardEffect]:
        return self._givers.get(name, [])

    def rooms_that_give(self, name: str) -> list[str]:
        """None are listed if there is any other way to it."""
        givers = [it.card for it in self.givers_of(name)]
        if name in self.in_decks or not all(isinstance(it, Room) for it in givers):
            return []
        return list(dict.fromkeys(it.name for it in givers))

    @cached_property
    def in_decks(self) -> set[str | None]:
        return {it.name for it in self.dungeon.in_play.in_decks}

    @cached_property
    def _givers(self) -> dict[str, list[CardEffect]]:
        givers: dict[str, list[CardEffect]] = {}
        for effect in self.effects:
            for brought in effect.footprint.brings:
                if brought.arrival is not Arrival.LAID:
                    givers.setdefault(brought.name, []).append(effect)
        return givers


access_of = lru_cache(maxsize=32)(Access)


def _exactly(truth: bool) -> Bounds:
    return int(truth), int(truth)


def _with_variables(formula: f.Formula) -> tuple[f.Formula, dict[str, f.Formula]]:
    """Each term gives way to a variable, so that `bounds_of` can be told its bounds."""
    terms: dict[str, f.Formula] = {}

    def variable(part: Phrase) -> Phrase | None:
        if isinstance(part, (f.Number, *_OF_OTHERS)):
            return None
        assert isinstance(part, f.Formula)
        name = part.name if isinstance(part, f.Variable) else str(len(terms))
        terms[name] = part
        return construct(f.Variable, {"name": name})

    return rewritten(formula, variable), terms
