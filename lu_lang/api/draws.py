"""Which encounters and treasures a room brings."""

from lu_lang.analysis import draws
from lu_lang.analysis.draws import DrawOdds
from lu_lang.model.pack import Pack
from lu_lang.questions import situations


def draw_odds(
    pack: Pack, darkness: int, room: str | None = None, mission: str | None = None
) -> DrawOdds:
    """From freshly shuffled decks. `room` is a room's name, or traits with commas between them."""
    game = pack.mission(mission) if pack.missions else situations.mission_or_plain(pack, mission)
    traits = situations.room_of(pack, game, room)[1]
    return draws.draw_odds(pack, game, traits, situations.on_scale(darkness, game))
