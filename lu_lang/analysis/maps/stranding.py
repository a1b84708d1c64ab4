"""Whether doors could ever leave a party with no way on."""

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.maps.access import CUT_OFF, Access, Door, access_of
from lu_lang.model import steps as s
from lu_lang.model.footprints import When
from lu_lang.model.rooms import Tile
from lu_lang.rules.exploration import can_go_back_from


def can_strand(dungeon: Dungeon) -> bool:
    """If not, each room has a way that is always open. A deck may still run out."""
    access = access_of(dungeon)
    return not all(_has_a_sure_way(access, access.tile(room)) for room in access.rooms)


def _has_a_sure_way(access: Access, tile: Tile) -> bool:
    is_cut_off = any(it.verb == CUT_OFF and it.room in (None, tile.name) for it in access.openers)
    if can_go_back_from(tile, access.dungeon.mission) and not is_cut_off:
        return True
    came_from = {
        it.room
        for it in access.doors
        if it.way.to == tile.name or (not it.way.to and tile.name in access.in_decks)
    }

    def is_sure(door: Door) -> bool:
        way = door.way
        on_entering = (
            it.effect.card is tile
            and it.effect.when is When.HAZARD
            and isinstance(it.effect.phrase, s.WorkExits)
            for it in access.openers_for(door, "open")
        )
        may_lead_back = way.to is not None and not came_from.isdisjoint((None, way.to))
        return not (
            way.condition
            or way.spending
            or (way.closed and not any(on_entering))
            or (is_cut_off and may_lead_back)
            or access.openers_for(door, "close")
        )

    return any(is_sure(Door(tile.name, way, at)) for at, way in enumerate(tile.exits))
