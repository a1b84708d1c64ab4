"""Starts a game from the names of a mission and a party, or plays one again from its log."""

from collections.abc import Sequence

from lu_lang.engine import preparing
from lu_lang.engine.game import Game
from lu_lang.engine.log import Recorder
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.decisions import Player
from lu_lang.engine.state.watcher import NOBODY
from lu_lang.saved_games import opening, replaying
from lu_lang.saved_games.log import Log, read_log
from lu_lang.saved_games.replaying import Replay
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.loading import PackLike, loaded


def prepare(
    pack: PackLike, mission: str | None = None, party: Sequence[str] | None = None
) -> Setup:
    """A mission or a scene, and a party, ready for any number of games with `Setup.play`.

    Raises `ContentError` naming the cards that are too unfinished to play.
    """
    return preparing.prepare(loaded(pack), mission, party)


def new_game(
    pack: PackLike,
    mission: str | None = None,
    party: Sequence[str] | None = None,
    seed: int = 0,
    record: bool = False,
) -> Game:
    """A game that waits at its first decision. A recorded one keeps its events as it goes."""
    return Game(prepare(pack, mission, party), seed, Recorder() if record else NOBODY)


def recorded_game(setup: Setup, player: Player, seed: int) -> Game:
    """A whole game by a bot, ready to be told or saved."""
    game = Game(setup, seed, Recorder())
    game.play_out(player)
    return game


def load_game(log: Log | PathLike, pack: PackLike = None) -> Replay:
    """Plays a log again, with the content that it was played with.

    Only a log in format 1 of a game that isn't bundled needs its `pack`.
    """
    return opening.as_played(_read(log), pack)


def replay(pack: PackLike, log: Log | PathLike) -> Replay:
    """Plays a log again with today's pack. `divergence` says where they no longer agree."""
    return replaying.replay(loaded(pack), _read(log))


def _read(log: Log | PathLike) -> Log:
    return log if isinstance(log, Log) else read_log(log)
