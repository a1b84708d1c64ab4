"""Simulated playtests: bots play seeded games through the engine, and the games are counted."""

from collections.abc import Mapping

from lu_lang.api.games import Game, recorded_game
from lu_lang.model.pack import Pack
from lu_lang.playtest.batches import Interrupted as Interrupted
from lu_lang.playtest.policies import parse_policy as parse_policy
from lu_lang.playtest.results import Score as Score
from lu_lang.playtest.results import Simulation as Simulation
from lu_lang.playtest.results import Study as Study
from lu_lang.playtest.statistics import paired_difference as paired_difference
from lu_lang.questions.simulation import Party as Party
from lu_lang.questions.simulation import bot_of_game
from lu_lang.questions.simulation import every_party as every_party
from lu_lang.questions.simulation import simulate as simulate
from lu_lang.questions.simulation import study as study
from lu_lang.questions.simulation import sweep as sweep


def simulated_game(
    pack: Pack,
    seed: int,
    mission: str | None = None,
    party: Party = None,
    policy: str = "best",
    settings: Mapping[str, object] | None = None,
) -> Game:
    """One game of a batch again, by a seed from its `telling_games`, ready to be told or saved."""
    bot = bot_of_game(pack, seed, mission, party, policy, settings)
    return recorded_game(bot.setup, bot, seed)
