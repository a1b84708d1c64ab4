"""Which encounters and treasures a room brings."""

from lu_lang.analysis.exploration.draws import DrawOdds, Draws
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.model.pack import Pack
from lu_lang.questions import situations


def draw_odds(pack: Pack, darkness: int, room: str | None, mission: str | None) -> DrawOdds:
    game = pack.mission(mission) if pack.missions else situations.mission_or_plain(pack, mission)
    tile, traits = situations.room_of(pack, game, room)
    return Draws(Explorer(pack), game).odds(traits, situations.on_scale(darkness, game), tile)
