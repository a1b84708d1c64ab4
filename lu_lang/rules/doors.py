"""The rules of exits that lead to named rooms, and of their locks."""

from collections.abc import Sequence

from lu_lang.model.exits import SIDES, Exit
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.model.values import Range


def tile_named(pack: Pack, name: str) -> Tile:
    return pack.named(Tile)[name]


def are_one_lock(here: Tile, way: Exit, there: Tile, back: Exit) -> bool:
    """Two exits that lead to each other's rooms and spend the same item open together."""
    face_each_other = way.to == there.name and back.to == here.name
    return face_each_other and way.spending is not None and way.spending == back.spending


def has_room_for(exits: Sequence[Exit], added: Exit) -> bool:
    """A tile has a side for each exit, and one secret passage to a room is enough."""
    return len(exits) < SIDES and not (added.to and any(it.to == added.to for it in exits))


def moved_number(number: int, by: int, scale: Range) -> int:
    """An exit's number stops where it would already cross the whole scale."""
    return max(-scale.high, min(scale.high, number + by))
