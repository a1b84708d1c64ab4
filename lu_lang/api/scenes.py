"""Checks, challenges and scenes: their exact odds, and simulated play."""

from lu_lang.analysis.dice.check_odds import CheckOdds as CheckOdds
from lu_lang.playtest.scenes import SceneSimulation as SceneSimulation
from lu_lang.questions.dice_checks import OddsTable as OddsTable
from lu_lang.questions.dice_checks import challenge_odds as challenge_odds
from lu_lang.questions.dice_checks import check_odds as check_odds
from lu_lang.questions.dice_checks import check_table as check_table
from lu_lang.questions.simulation import simulate_scene as simulate_scene
