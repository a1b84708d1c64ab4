"""Which encounters and treasures a room brings."""

from lu_lang.analysis.exploration.draws import DrawOdds
from lu_lang.questions.draws import draw_odds

__all__ = ["DrawOdds", "draw_odds"]
