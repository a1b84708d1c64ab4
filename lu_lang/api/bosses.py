"""When a boss comes, and how strong it is by then."""

from lu_lang.analysis.bosses.summary import BossOdds
from lu_lang.questions import bosses
from lu_lang.workspace.loading import PackLike, loaded

__all__ = ["BossOdds", "boss_odds"]


def boss_odds(
    pack: PackLike,
    boss: str | None = None,
    mission: str | None = None,
    plan: str = "dive",
    room: str | None = None,
    heroes: int = 1,
) -> BossOdds:
    """Name the boss, the mission or both. Without `room`, rooms come from the shuffled deck."""
    return bosses.boss_odds(loaded(pack), boss, mission, plan, room, heroes)
