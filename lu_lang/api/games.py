"""Playing games: step by step, with a bot, or from a log."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.engine import log as logs
from lu_lang.engine import setup as setups
from lu_lang.engine.game import Game as Game
from lu_lang.engine.log import Log, Recorder, Replay
from lu_lang.engine.log import entries_of as entries_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import means_scene, prepare_scene
from lu_lang.engine.setup import NOBODY, Setup
from lu_lang.engine.state.decisions import Player
from lu_lang.engine.state.dungeon import Dungeon
from lu_lang.engine.state.watcher import Watcher as Watcher
from lu_lang.model.pack import Pack
from lu_lang.names import name_key
from lu_lang.playtest.random_bot import RandomBot as RandomBot
from lu_lang.playtest.sensible_bot import SensibleBot as SensibleBot
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.reading import Unreadable, read_source
from lu_lang.workspace.writing import write_file


def prepare(pack: Pack, mission: str | None = None, party: Sequence[str] | None = None) -> Setup:
    """A mission or a scene, and a party, ready for any number of games with `Setup.play`.

    Raises `ContentError` naming the cards that are too unfinished to play.
    """
    if means_scene(pack, mission):
        return prepare_scene(Rulebook(pack), mission, party)
    return setups.prepare(Rulebook(pack), mission, party)


def new_game(
    pack: Pack,
    mission: str | None = None,
    party: Sequence[str] | None = None,
    seed: int = 0,
    record: bool = False,
) -> Game:
    """A game that waits at its first decision. Only a recorded game can be saved."""
    return Game(prepare(pack, mission, party), seed, Recorder() if record else NOBODY)


def recorded_game(setup: Setup, player: Player, seed: int) -> Game:
    """A whole game by a bot, ready to be told or saved."""
    game = Game(setup, seed, Recorder())
    game.play_out(player)
    return game


def deal_dungeon(pack: Pack, mission: str | None = None, seed: int = 0) -> Dungeon:
    """The whole room deck, shuffled and laid out from the entrance."""
    return setups.deal_dungeon(Rulebook(pack), mission, seed)


def save_game(game: Game, path: PathLike, force: bool = False) -> None:
    """Without `force`, a file that is there is kept, unless it holds this very game."""
    text = logs.log_of(game).text()
    with suppress(UsageError):
        force = force or read_log(path).text() == text
    write_file(Path(path), text, overwrite=force)


def party_in(pack: Pack, text: str) -> list[str]:
    """The names in a list with commas. A hero's own name may have commas too."""
    known = {
        name_key(name).replace(", ", ",") for it in pack.heroes for name in (it.name, *it.also)
    }
    words, names = text.split(","), []
    while words:
        runs = range(min(len(words), 5), 0, -1)
        joined = {size: ",".join(map(name_key, words[:size])) for size in runs}
        size = next((size for size in runs if joined[size] in known), 1)
        names.append(",".join(words[:size]).strip())
        del words[:size]
    return [name for name in names if name]


def read_log(path: PathLike) -> Log:
    try:
        source = read_source(Path(path), Path(path), str(path))
    except Unreadable as unreadable:
        raise UsageError(f"{path}: {unreadable.diagnostic.message}") from None
    return logs.parse_log(source.text, str(path))


def replay(pack: Pack, log: Log | PathLike) -> Replay:
    """Plays a log again. `divergence` says where it no longer agrees with the pack."""
    log = log if isinstance(log, Log) else read_log(log)
    try:
        setup = prepare(pack, log.mission, log.party)
    except UsageError as error:
        hint = f"The log is of a game of {log.pack}." if log.pack != pack.name else None
        raise UsageError(error.message, *filter(None, [hint]), *error.hints) from None
    return logs.replay(setup, log)
