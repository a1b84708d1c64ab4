"""Which encounters and treasures a room brings."""

from lu_lang.analysis.exploration.draws import DrawOdds
from lu_lang.questions import draws
from lu_lang.workspace.loading import PackLike, loaded

__all__ = ["DrawOdds", "draw_odds"]


def draw_odds(
    pack: PackLike, darkness: int, room: str | None = None, mission: str | None = None
) -> DrawOdds:
    """As the game starts. `room` is a room's name, or traits with commas between them."""
    return draws.draw_odds(loaded(pack), darkness, room, mission)
