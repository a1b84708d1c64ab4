"""The tiles on the table, and the ways between them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self, cast

from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import Piece, PieceMaker, Twins
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.settings import Settings
from lu_lang.rules.exploration import actual_traits, next_darkness, start_darkness
from lu_lang.rules.hexes import Hex, exit_sides, neighbour

EXIT_LETTERS = "ABCDEF"


@dataclass(slots=True, eq=False)
class Exit:
    number: int
    direction: int
    """The side of the tile, as an index into `rules.hexes.DIRECTIONS`."""
    leads_to: PlacedRoom | None = None


class PlacedRoom(Piece):
    """A tile on the table. Its `labels` are its traits, with those of the boss filled in."""

    __slots__ = ("darkness", "exits", "hex", "parent", "tile")

    def __init__(
        self, script: Script, place: Hex, heading: int, darkness: int, parent: PlacedRoom | None
    ) -> None:
        super().__init__(script, script.card.name)
        self.tile = cast(Tile, script.card)
        self.hex, self.darkness, self.parent = place, darkness, parent
        numbers = self.tile.exit_numbers
        sides = exit_sides(len(numbers))
        self.exits = [Exit(n, (heading + side) % 6) for n, side in zip(numbers, sides, strict=True)]

    def copy_from(self, other: Self, twins: Twins) -> None:
        Piece.copy_from(self, other, twins)
        self.tile, self.hex, self.darkness = other.tile, other.hex, other.darkness
        self.parent = twins[other.parent]
        self.exits = [Exit(it.number, it.direction, twins[it.leads_to]) for it in other.exits]

    def ways(self) -> list[Action]:
        """Taking each of its exits."""
        ways = []
        for at, way in enumerate(self.exits):
            action = _exit(at, way.number)
            if way.leads_to:
                action = action_of(("again", None, way.leads_to, at, action.text))
            ways.append(action)
        return ways


@cache
def _exit(at: int, number: int) -> Action:
    return Action("exit", number=at, text=f"exit {EXIT_LETTERS[at]} ({number:+})")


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
        self._add(maker.make(PlacedRoom, entrance, (0, 0), 0, start_darkness(settings), None))

    def copy(self, maker: PieceMaker, twins: Twins) -> Dungeon:
        twin = Dungeon.__new__(Dungeon)
        twin._maker, twin._scale, twin._boss_traits = maker, self._scale, self._boss_traits
        twin._taken = self._taken.copy()
        twin.rooms = twins.add_all(self.rooms)
        return twin

    def lay(self, tile: Script, start: PlacedRoom, way: Exit) -> PlacedRoom:
        place = self.hex_beyond(start, way)
        darkness = self.darkness_beyond(start, way, cast(Room, tile.card))
        room = self._maker.make(PlacedRoom, tile, place, way.direction, darkness, start)
        way.leads_to = self._add(room)
        return room

    def hex_beyond(self, start: PlacedRoom, way: Exit) -> Hex:
        """Touching the exit. Where that hex is taken, the tunnel runs on under it."""
        place = neighbour(start.hex, way.direction)
        while place in self._taken:
            place = neighbour(place, way.direction)
        return place

    def darkness_beyond(self, start: PlacedRoom, way: Exit, tile: Room) -> int:
        return next_darkness(start.darkness, way.number, tile.shift, self._scale)

    def unused_exits(self) -> Iterator[tuple[PlacedRoom, Exit]]:
        """Nearest the entrance first. Rooms that are laid meanwhile are included."""
        for room in self.rooms:
            yield from ((room, way) for way in room.exits if way.leads_to is None)

    def _add(self, room: PlacedRoom) -> PlacedRoom:
        room.labels = actual_traits(room.tile.traits, self._boss_traits)
        self.rooms.append(room)
        self._taken.add(room.hex)
        return room
