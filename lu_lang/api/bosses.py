"""When a boss comes, and how strong it is by then."""

from lu_lang.analysis.bosses.summary import BossOdds
from lu_lang.questions.bosses import boss_odds

__all__ = ["BossOdds", "boss_odds"]
