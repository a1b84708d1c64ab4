"""The tiles on the table, and the ways between them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import cast

from lu_lang.engine.state.decisions import Action
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import Piece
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

    def __init__(
        self, script: Script, place: Hex, heading: int, darkness: int, parent: PlacedRoom | None
    ) -> None:
        super().__init__(script, script.card.name)
        self.tile = cast(Tile, script.card)
        self.hex, self.darkness, self.parent = place, darkness, parent
        numbers = self.tile.exit_numbers
        sides = exit_sides(len(numbers))
        self.exits = [Exit(n, (heading + side) % 6) for n, side in zip(numbers, sides, strict=True)]
        self._ways: list[Action] = []

    def ways(self) -> list[Action]:
        """Taking each of its exits."""
        if not self._ways:
            self._ways = [
                Action("again", None, way.leads_to, at, _exit(at, way.number).text)
                if way.leads_to
                else _exit(at, way.number)
                for at, way in enumerate(self.exits)
            ]
        return self._ways

    def link(self, way: Exit, room: PlacedRoom) -> PlacedRoom:
        way.leads_to, self._ways = room, []
        return room


@cache
def _exit(at: int, number: int) -> Action:
    return Action("exit", number=at, text=f"exit {EXIT_LETTERS[at]} ({number:+})")


class Dungeon:
    def __init__(self, entrance: Script, settings: Settings, boss_traits: tuple[str, ...]) -> None:
        self._scale = settings.darkness_scale
        self._boss_traits = boss_traits
        self.rooms: list[PlacedRoom] = []
        """In the order laid, starting with the entrance."""
        self._taken: set[Hex] = set()
        self._add(PlacedRoom(entrance, (0, 0), 0, start_darkness(settings), None))

    def lay(self, tile: Script, start: PlacedRoom, way: Exit) -> PlacedRoom:
        place = self.hex_beyond(start, way)
        darkness = self.darkness_beyond(start, way, cast(Room, tile.card))
        return start.link(way, self._add(PlacedRoom(tile, place, way.direction, darkness, start)))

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
