"""Simulated playtests: bots play seeded games through the engine, and the games are counted."""

from lu_lang.bots.policies import Policy, parse_policy
from lu_lang.engine.game import Game
from lu_lang.playtest.batches import Interrupted
from lu_lang.playtest.results import Score, Simulation, Study
from lu_lang.playtest.skill import SkillStudy
from lu_lang.playtest.statistics import Difference, paired_difference
from lu_lang.questions.simulation import (
    Party,
    compare_bots,
    every_party,
    simulate,
    simulated_game,
    study,
    sweep,
)

__all__ = [
    "Difference",
    "Game",
    "Interrupted",
    "Party",
    "Policy",
    "Score",
    "Simulation",
    "SkillStudy",
    "Study",
    "compare_bots",
    "every_party",
    "paired_difference",
    "parse_policy",
    "simulate",
    "simulated_game",
    "study",
    "sweep",
]
