"""The rules of exits that lead to named rooms, and of their locks."""

from lu_lang.model.exits import Exit
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile


def tile_named(pack: Pack, name: str) -> Tile:
    return pack.named(Tile)[name]


def are_one_lock(here: Tile, way: Exit, there: Tile, back: Exit) -> bool:
    """Two exits that lead to each other's rooms and spend the same item open together."""
    face_each_other = way.to == there.name and back.to == here.name
    return face_each_other and way.spending is not None and way.spending == back.spending
