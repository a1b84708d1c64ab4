"""Checks, challenges and scenes: their exact odds, and simulated play."""

from lu_lang.analysis.dice.challenge_odds import HeroOdds
from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.playtest.scenes import SceneSimulation
from lu_lang.questions.dice_checks import OddsTable, challenge_odds, check_odds, check_table
from lu_lang.questions.simulation import simulate_scene

__all__ = [
    "CheckOdds",
    "HeroOdds",
    "OddsTable",
    "SceneSimulation",
    "challenge_odds",
    "check_odds",
    "check_table",
    "simulate_scene",
]
