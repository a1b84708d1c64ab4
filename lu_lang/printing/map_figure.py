"""A mission's drawn map, for its page of the booklet."""

from importlib.util import find_spec

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.maps.access import access_of
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.printing.lettering import Face


def rooms_to_draw(pack: Pack, mission: Mission) -> int:
    """Without Graphviz there are none. The tiles still say where each exit leads."""
    dungeon = Dungeon.of(pack, mission) if pack.named_rooms else None
    doors = access_of(dungeon, True).doors if dungeon and find_spec("pygraphviz") else []
    return len({door.way.to for door in doors} - {None})


def map_figure(pack: Pack, mission: Mission) -> Face:
    from lu_lang.graphs.drawn_map import LEGEND, drawn_map
    from lu_lang.graphs.views import Picture

    dungeon = Dungeon.of(pack, mission)
    assert dungeon
    picture = Picture(drawn_map(access_of(dungeon, True), {}, titled=False))
    return {"picture": picture.svg(), "note": LEGEND}
