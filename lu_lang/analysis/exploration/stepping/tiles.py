"""The room deck, as kinds of tile that the question can't tell apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.model.base import construct
from lu_lang.model.exits import plain_exit
from lu_lang.model.rooms import Room, Tile


@dataclass(frozen=True, eq=False)
class Interior:
    """What happens in a tile, whatever its exits and its shift."""

    room: Room
    """It stands for the tile in the small pack."""
    traits: Traits
    """Those that the goal, the boss or the mission's endings ask about."""


class TileKind(NamedTuple):
    interior: Interior
    exits: tuple[int, ...]
    shift: int
    one_way: bool


class Tiles:
    """What has been drawn is one number, in which each kind has some bits for its count."""

    def __init__(self, small: SmallPack, asked: Traits | None, exits_tell: bool = True) -> None:
        """`asked` is None if the question tells all traits apart."""
        dungeon = self._dungeon = small.dungeon
        self._small, self._asked, self._exits_tell = small, asked, exits_tell
        self._interiors: dict[tuple[int, Traits], Interior] = {}
        self.vary = small.tiles_are_moved and small.focus.detail is Detail.GENEROUS
        """Effects change the deck, so it may hold plenty of what they add, or run out early."""
        self.entrance = self._kind(dungeon.entrance)
        self.kind_of = {room.name: self._kind(room) for room in dungeon.every_room}
        copies: dict[TileKind, int] = {}
        for room in dungeon.rooms:
            copies[self.kind_of[room.name]] = copies.get(self.kind_of[room.name], 0) + room.copies
        self.size = sum(copies.values())
        for room in dungeon.every_room if self.vary else ():
            if small.bearing.in_play.bringers(room):
                copies[self.kind_of[room.name]] = limits.GAME_MOVES
        self.kinds, self.copies = list(copies), list(copies.values())
        self._bits = max(self.copies, default=0).bit_length()
        self.left = cache(self._left)

    def _kind(self, tile: Tile) -> TileKind:
        traits, telling = self._dungeon.traits_of(tile), self._small.traits_that_tell
        if not isinstance(tile, Room):
            # Its traits have no hazards, as it is never a new room.
            telling = None
        room = self._small.room_for(
            tile, traits if telling is None else traits & telling, self._exits_tell
        )
        asked = traits if self._asked is None else traits & self._asked
        interior = self._interiors.setdefault((id(room), asked), Interior(room, asked))
        if not self._exits_tell:
            return TileKind(interior, (0,), 0, False)
        exits = tuple(sorted(tile.exit_numbers))
        if isinstance(tile, Room):
            return TileKind(interior, exits, tile.shift, tile.one_way)
        return TileKind(interior, exits, 0, True)

    def plain_kind(self, traits: Traits) -> TileKind:
        """A tile of no deck, with nothing but these traits."""
        return self._kind(
            construct(Room, {"name": "", "traits": tuple(traits), "exits": (plain_exit(0),)})
        )

    def _left(self, drawn: int) -> list[tuple[int, TileKind, int]]:
        """How many there are of each kind that is left, and what is drawn once one is taken."""
        bits = self._bits
        return [
            (left, kind, drawn + (1 << at * bits))
            for at, (kind, copies) in enumerate(zip(self.kinds, self.copies, strict=True))
            if (left := copies - (drawn >> at * bits & (1 << bits) - 1))
        ]

    def sets_gone(self) -> int:
        """How many different sets of tiles could be gone before the last turn."""
        last = self._dungeon.mission.last_turn
        sizes = [1] + [0] * last
        for copies in self.copies:
            sizes = [sum(sizes[max(0, size - copies) : size + 1]) for size in range(last + 1)]
        return sum(sizes[:-1])

    def extremes(self, drawn: int, low: int, high: int) -> tuple[int, int]:
        """Bounds on the Darkness after any later exit, from those after the open exits."""
        scale = self._dungeon.scale.range
        passable = [(count, kind) for count, kind, _ in self.left(drawn) if kind.exits]
        # A shift that is cut short at an end of the scale lets the exit after it count in full.
        low = min([low, *(scale.high + it.exits[0] for _, it in passable if it.shift > 0)])
        high = max([high, *(scale.low + it.exits[-1] for _, it in passable if it.shift < 0)])
        lighter = sum(count * min(0, it.shift + it.exits[0]) for count, it in passable)
        darker = sum(count * max(0, it.shift + it.exits[-1]) for count, it in passable)
        return low + lighter, high + darker


def merged(kinds: Iterable[TileKind]) -> dict[TileKind, TileKind]:
    """For each kind, one with the exits of all that have its interior and its shift."""
    groups: dict[tuple[Interior, int], list[TileKind]] = {}
    for kind in kinds:
        groups.setdefault((kind.interior, kind.shift), []).append(kind)
    return {kind: _with_every_exit(group) for group in groups.values() for kind in group}


def _with_every_exit(kinds: Sequence[TileKind]) -> TileKind:
    exits = tuple(sorted({number for kind in kinds for number in kind.exits}))
    return kinds[0]._replace(exits=exits, one_way=all(kind.one_way for kind in kinds))
