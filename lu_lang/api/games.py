"""Playing games: step by step, with a bot, or from a log."""

from lu_lang.bots.bot import Bot
from lu_lang.bots.choice import make_bot
from lu_lang.bots.hints import Hint, hint
from lu_lang.bots.random_bot import RandomBot
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.engine.game import Game
from lu_lang.engine.log import entries_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision, Player
from lu_lang.engine.state.table import Outcome, Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.questions.games import load_game, new_game, prepare, recorded_game, replay
from lu_lang.saved_games.log import Log, read_log
from lu_lang.saved_games.replaying import Divergence, Replay
from lu_lang.saved_games.save_file import save_game

__all__ = [
    "Action",
    "Bot",
    "Decision",
    "Divergence",
    "Game",
    "Hint",
    "Log",
    "Outcome",
    "Player",
    "RandomBot",
    "Replay",
    "SensibleBot",
    "Setup",
    "Table",
    "Watcher",
    "entries_of",
    "hint",
    "load_game",
    "make_bot",
    "new_game",
    "prepare",
    "read_log",
    "recorded_game",
    "replay",
    "save_game",
]
