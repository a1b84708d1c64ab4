"""The exact odds of dice, attacks and builds."""

from lu_lang.analysis.attacks.summary import BestBuilds, Odds, OddsComparison
from lu_lang.questions.odds import Situation, best_builds, compare, odds

__all__ = ["BestBuilds", "Odds", "OddsComparison", "Situation", "best_builds", "compare", "odds"]
