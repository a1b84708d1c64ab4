"""The graphs of a mission that has doors or a drawn map."""

from lu_lang.analysis.exploration.survey import Survey
from lu_lang.analysis.maps.verdicts import MapVerdicts
from lu_lang.graphs.locks import has_a_map
from lu_lang.graphs.map_views import keys_diagram, rooms_diagram
from lu_lang.graphs.views import Picture


def map_pictures(survey: Survey) -> dict[str, Picture]:
    """By title. There are none for a mission whose rooms are all dealt from the deck."""
    mission = survey.dungeon.mission
    games = survey.explorer.games(mission)
    if not (games and has_a_map((verdicts := MapVerdicts(survey.explorer, games)).access)):
        return {}
    return {
        f"Map of {mission.name}": Picture(rooms_diagram(verdicts, False, None, False)),
        f"Keys of {mission.name}": Picture(
            keys_diagram(verdicts.access, verdicts.out_of_reach.rooms)
        ),
    }
