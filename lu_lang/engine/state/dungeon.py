"""The tiles on the table, and the ways between them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, cast

from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import Piece, PieceMaker, Twins
from lu_lang.model import exits
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.settings import Settings
from lu_lang.rules.doors import has_room_for
from lu_lang.rules.exploration import actual_traits, next_darkness, start_darkness
from lu_lang.rules.hexes import Hex, exit_sides, neighbour

PASSAGE = -1
"""The `number` of the action that takes the party where a step has sent it."""


@dataclass(slots=True, eq=False)
class PlacedExit:
    """An exit in play."""

    printed: exits.Exit
    number: int
    """With what effects have done to it."""
    direction: int
    """The side of the tile, as an index into `rules.hexes.DIRECTIONS`."""
    leads_to: PlacedRoom | None = None
    """The room beyond it, once that is on the table."""
    is_used: bool = False
    is_closed: bool = False
    is_paid: bool = False
    is_unlocked: bool = False
    """An effect has done away with its `if` and its `spending`."""
    darkness: int | None = None
    """Where a step sends the party to a given Darkness, in place of the number."""

    def copy(self, twins: Twins) -> PlacedExit:
        twin = object.__new__(PlacedExit)
        twin.printed, twin.number, twin.direction = self.printed, self.number, self.direction
        twin.leads_to, twin.darkness = self.leads_to and twins[self.leads_to], self.darkness
        twin.is_used, twin.is_closed = self.is_used, self.is_closed
        twin.is_paid, twin.is_unlocked = self.is_paid, self.is_unlocked
        return twin

    @property
    def key(self) -> str | None:
        """The item that taking it would spend."""
        return None if self.is_paid or self.is_unlocked else self.printed.spending

    @property
    def draws_a_tile(self) -> bool:
        return self.leads_to is None and self.printed.to is None

    @property
    def destination(self) -> str | None:
        return self.leads_to.name if self.leads_to else self.printed.to

    def action(self, at: int) -> Action:
        """`exit` leads to a new room, and `again` to one that is on the table."""
        if not (self.leads_to or self.printed.to or self.printed.spending):
            return _drawing_a_tile(at, self.number)
        words = _exit_words(at, self.number, self.destination, self.is_used, self.key)
        return action_of(("again" if self.leads_to else "exit", None, self.leads_to, at, words))


def unprinted_exit(number: int = 0) -> PlacedExit:
    """A way into a room that is on no tile."""
    return PlacedExit(exits.plain_exit(number), number, 0)


@lru_cache(maxsize=4096)
def _drawing_a_tile(at: int, number: int) -> Action:
    return Action("exit", number=at, text=_exit_words(at, number, None, False, None))


@lru_cache(maxsize=4096)
def _exit_words(at: int, number: int, to: str | None, is_used: bool, key: str | None) -> str:
    if at == PASSAGE:
        return f"the only way, to {to or 'a new room'}"
    words = f"exit {exits.EXIT_LETTERS[at]} ({number:+}){' again,' * is_used}"
    return words + (f" to {to}" if to else "") + (f", spending {key}" if key else "")


class PlacedRoom(Piece):
    """A tile on the table. Its `labels` are its traits, with those of the boss filled in."""

    __slots__ = ("darkness", "exits", "has_contents", "hex", "is_cut_off", "parent", "tile")

    def __init__(
        self, script: Script, place: Hex, heading: int, darkness: int, parent: PlacedRoom | None
    ) -> None:
        super().__init__(script, script.card.name)
        self.tile = tile = cast(Tile, script.card)
        self.hex, self.darkness, self.parent = place, darkness, parent
        self.exits = _printed_exits(tile, heading)
        self.is_cut_off = False
        """An effect has closed the way back."""
        self.has_contents = isinstance(tile, Room) and bool(tile.contains)
        """What it `contains` is still there."""

    def copy_from(self, other: Self, twins: Twins) -> None:
        Piece.copy_from(self, other, twins)
        self.tile, self.hex, self.darkness = other.tile, other.hex, other.darkness
        self.parent, self.has_contents = twins[other.parent], other.has_contents
        self.exits, self.is_cut_off = [], other.is_cut_off
        for way in other.exits:
            self.exits.append(way.copy(twins))


def _printed_exits(tile: Tile, heading: int) -> list[PlacedExit]:
    return [
        PlacedExit(way, way.number, (heading + side) % 6, None, False, way.closed)
        for way, side in zip(tile.exits, exit_sides(len(tile.exits)), strict=True)
    ]


class Dungeon:
    def __init__(
        self, entrance: Script, settings: Settings, boss_traits: tuple[str, ...], maker: PieceMaker
    ) -> None:
        self._maker = maker
        self._scale = settings.darkness_scale
        self._boss_traits = boss_traits
        self.rooms: list[PlacedRoom] = []
        """In the order laid, starting with the entrance."""
        self._taken: set[Hex] = set()
        self._names_rooms = False
        self.waiting: dict[str, list[PlacedExit]] = {}
        """The exits of rooms that aren't laid yet, where an effect has reached them."""
        self.lingering: list[PlacedRoom] = []
        """The rooms with effects that hold `once left`."""
        self._add(maker.make(PlacedRoom, entrance, (0, 0), 0, start_darkness(settings), None))

    def copy(self, maker: PieceMaker, twins: Twins) -> Dungeon:
        twin = Dungeon.__new__(Dungeon)
        twin._maker, twin._scale, twin._boss_traits = maker, self._scale, self._boss_traits
        twin._taken, twin._names_rooms = self._taken.copy(), self._names_rooms
        twin.rooms = twins.add_all(self.rooms)
        twin.lingering = twins.of(self.lingering)
        twin.waiting = {
            name: [way.copy(twins) for way in ways] for name, ways in self.waiting.items()
        }
        return twin

    def lay(self, tile: Script, start: PlacedRoom, way: PlacedExit) -> PlacedRoom:
        place = self.hex_beyond(start, way)
        darkness = self.darkness_beyond(start, way, cast(Tile, tile.card))
        room = self._maker.make(PlacedRoom, tile, place, way.direction, darkness, start)
        room.from_deck = way.printed.to is None
        if room.name in self.waiting:
            room.exits = self.waiting.pop(room.name)
            for own in room.exits:
                own.direction = (own.direction + way.direction) % 6
        if isinstance(room.tile, Room) and room.tile.once_left:
            self.lingering.append(room)
        way.leads_to = self._add(room)
        return room

    def hex_beyond(self, start: PlacedRoom, way: PlacedExit) -> Hex:
        """Touching the exit. Where that hex is taken, the tunnel runs on under it."""
        place = neighbour(start.hex, way.direction)
        while place in self._taken:
            place = neighbour(place, way.direction)
        return place

    def darkness_beyond(self, start: PlacedRoom, way: PlacedExit, tile: Tile | None) -> int:
        """With no tile, before any shift."""
        shift = tile.shift if isinstance(tile, Room) else 0
        number = way.number if way.darkness is None else way.darkness - start.darkness
        return next_darkness(start.darkness, number, shift, self._scale)

    def exits_of(self, tile: Tile) -> list[list[PlacedExit]]:
        """Those of each copy on the table or, if there is none, of the first that will be."""
        if laid := [room.exits for room in self.rooms if room.tile is tile]:
            return laid
        return [self.waiting.setdefault(tile.name, self.exits_to_come(tile))]

    def exits_to_come(self, tile: Tile) -> list[PlacedExit]:
        """Those that a tile will have when it is laid."""
        return self.waiting.get(tile.name) or _printed_exits(tile, 0)

    def add_exit(self, ways: list[PlacedExit], printed: exits.Exit) -> bool:
        """On the first free side. Gives False if there is no room for it."""
        if not has_room_for([way.printed for way in ways], printed):
            return False
        side = min({*range(6)} - {way.direction for way in ways})
        ways.append(PlacedExit(printed, printed.number, side))
        self._join_up()
        return True

    def room_named(self, name: str) -> PlacedRoom | None:
        return next((room for room in self.rooms if room.name == name), None)

    def unused_exits(self) -> Iterator[tuple[PlacedRoom, PlacedExit]]:
        """Nearest the entrance first. Rooms that are laid meanwhile are included."""
        for room in self.rooms:
            yield from ((room, way) for way in room.exits if way.leads_to is None)

    def _add(self, room: PlacedRoom) -> PlacedRoom:
        room.labels = actual_traits(room.tile.traits, self._boss_traits)
        self.rooms.append(room)
        self._taken.add(room.hex)
        for way in room.exits:
            self._names_rooms |= way.printed.to is not None
        if self._names_rooms:
            self._join_up()
        return room

    def _join_up(self) -> None:
        """An exit that names a room leads to it from the moment that both are on the table."""
        self._names_rooms = True
        laid = {room.name: room for room in self.rooms}
        for room in self.rooms:
            for way in room.exits:
                if way.printed.to and not way.leads_to:
                    way.leads_to = laid.get(way.printed.to)
