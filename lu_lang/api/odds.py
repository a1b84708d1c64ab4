"""The exact odds of dice, attacks and builds."""

from lu_lang.analysis.attacks.summary import BestBuilds, Comparison, Odds
from lu_lang.questions.odds import Situation, best_builds, compare, odds

__all__ = ["BestBuilds", "Comparison", "Odds", "Situation", "best_builds", "compare", "odds"]
