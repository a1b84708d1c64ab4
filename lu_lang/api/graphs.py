"""Pictures of a pack."""

from lu_lang.diagnostics import ContentError
from lu_lang.graphs.views import Picture as Picture
from lu_lang.graphs.views import darkness_graph as darkness_graph
from lu_lang.graphs.views import game_graph
from lu_lang.graphs.views import map_graph as map_graph
from lu_lang.graphs.views import quest_graph as quest_graph
from lu_lang.graphs.views import rooms_graph as rooms_graph
from lu_lang.graphs.views import weapon_graph as weapon_graph
from lu_lang.model.pack import Pack
from lu_lang.workspace.finding import PathLike


def played_map_graph(pack: Pack, log: PathLike) -> Picture:
    """The dungeon of a recorded game. Raises `ContentError` if the pack no longer plays it so."""
    from lu_lang.api.games import read_log, replay

    record = read_log(log)
    game, divergence = replay(pack, record)
    if divergence:
        message = f"This pack no longer plays the game in {log} as it was recorded."
        raise ContentError(message, f"`lu replay {log}` says where they part.")
    return game_graph(pack, record.mission, record.party, game)
