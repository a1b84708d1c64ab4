"""What the checks about maps and winning share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lu_lang import progress
from lu_lang.analysis.exploration.losing import can_be_lost
from lu_lang.checks.check import Context
from lu_lang.checks.exploring import explorer_of, sure_of_routes
from lu_lang.model.aspects import ENDING
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.rules.unfinished import missing_fields

if TYPE_CHECKING:
    from lu_lang.analysis.maps.verdicts import MapVerdicts


def has_doors(pack: Pack) -> bool:
    exits = (way for tile in pack.every(Tile) for way in tile.exits)
    ranges = (room.darkness for room in pack.rooms)
    return bool(pack.named_rooms) or any(ranges) or not all(way.is_plain for way in exits)


def _verdicts(context: Context) -> dict[str, "MapVerdicts"]:
    """For the missions that have an entrance, and that no mistake can have changed."""
    explorer, is_mapped, found = context.shared(explorer_of), has_doors(context.pack), {}
    for mission in context.pack.missions:
        if not (is_mapped or not missing_fields(mission, context.pack)):
            continue
        games = explorer.games(mission)
        if (
            games
            and (is_mapped or can_be_lost(games.dungeon))
            and sure_of_routes(context, mission, ENDING)
        ):
            # A pack that has no doors and no way to lose never waits for this import.
            from lu_lang.analysis.maps.verdicts import MapVerdicts

            found[mission.name] = MapVerdicts(explorer, games)
    return found


def losable_missions(context: Context) -> Iterator["MapVerdicts"]:
    """Those that say how they are won. The others are unfinished."""
    losable = [
        it
        for it in context.shared(_verdicts).values()
        if can_be_lost(it.dungeon) and not missing_fields(it.mission, context.pack)
    ]
    yield from progress.each("Trying missions", losable)


def every_map(context: Context) -> list["MapVerdicts"]:
    """None at all unless every mission can be judged, as any of them might use a room."""
    verdicts = context.shared(_verdicts) if has_doors(context.pack) else {}
    return list(verdicts.values()) if len(verdicts) == len(context.pack.missions) else []
