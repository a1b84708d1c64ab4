"""Simulated playtests: bots play seeded games through the engine, and the games are counted."""

from collections.abc import Mapping

from lu_lang.api.games import Game
from lu_lang.bots.policies import Policy, parse_policy
from lu_lang.engine.log import Recorder
from lu_lang.playtest.batches import Interrupted
from lu_lang.playtest.results import Score, Simulation, Study
from lu_lang.playtest.skill import SkillStudy
from lu_lang.playtest.statistics import Difference, paired_difference
from lu_lang.questions.simulation import (
    Party,
    bot_of_batch,
    compare_bots,
    every_party,
    simulate,
    study,
    sweep,
)
from lu_lang.workspace.loading import PackLike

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


def simulated_game(
    pack: PackLike,
    seed: int,
    mission: str | None = None,
    party: Party = None,
    policy: str = "best",
    settings: Mapping[str, object] | None = None,
    *,
    bot: str = "sensible",
) -> Game:
    """One game of a batch again, by a seed from its `telling_games`, ready to be told or saved."""
    player = bot_of_batch(pack, mission, party, policy, settings, bot)
    game = Game(player.setup, seed, Recorder())
    game.play_out(player.player_of(game))
    return game
