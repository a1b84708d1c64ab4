"""The page of the booklet that follows a mission's, with its drawn map."""

from importlib.util import find_spec

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.maps.access import access_of
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.printing.lettering import Face


def has_map_page(pack: Pack, mission: Mission) -> bool:
    """Without Graphviz there is none. The tiles still say where each exit leads."""
    dungeon = Dungeon.of(pack, mission) if pack.named_rooms else None
    doors = access_of(dungeon, True).doors if dungeon else []
    return any(door.way.to for door in doors) and find_spec("pygraphviz") is not None


def map_page(pack: Pack, mission: Mission) -> Face:
    from lu_lang.graphs.drawn_map import LEGEND, drawn_map
    from lu_lang.graphs.views import Picture

    dungeon = Dungeon.of(pack, mission)
    assert dungeon
    picture = Picture(drawn_map(access_of(dungeon, True), {}, titled=False))
    return {"layout": "mission-map", "title": mission.name, "map": picture.svg(), "note": LEGEND}
