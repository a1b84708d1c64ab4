"""Which encounters and treasures a room brings."""

from lu_lang.analysis.exploration.draws import DrawOdds, Draws
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.questions import situations
from lu_lang.workspace.loading import PackLike, loaded


def draw_odds(
    pack: PackLike, darkness: int, room: str | None = None, mission: str | None = None
) -> DrawOdds:
    """As the game starts. `room` is a room's name, or traits with commas between them."""
    pack = loaded(pack)
    game = pack.mission(mission) if pack.missions else situations.mission_or_plain(pack, mission)
    tile, traits = situations.room_of(pack, game, room)
    return Draws(Explorer(pack), game).odds(traits, situations.on_scale(darkness, game), tile)
