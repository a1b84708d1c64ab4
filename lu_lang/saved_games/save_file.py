"""Writes a game's log without losing another game."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from lu_lang import limits
from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.english import megabytes
from lu_lang.saved_games.log import Log, log_bytes, log_of, parse_log
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.ownership import ChangedMeanwhile, write_work


class SaveFile:
    """Where a game is kept as it goes on.

    If the file comes to hold something else, as when a game is resumed in two terminals, it is
    left alone, and `path` moves to a free name beside it.
    """

    def __init__(self, path: Path, force: bool = False) -> None:
        self.path, self._force = path, force
        self._seen: dict[Path, bytes] = {}

    def read(self) -> Log:
        """Later saves take the place of what was read."""
        self._seen = {self.path: log_bytes(self.path)}
        return parse_log(self._seen[self.path], str(self.path))

    def save(self, game: Game) -> None:
        data = _stored(game)
        seen = self._seen if os.path.lexists(self.path) else {}
        try:
            write_work({self.path: data}, seen=seen, force=self._force)
        except ChangedMeanwhile:
            self.step_aside()
            write_work({self.path: data})
        self._seen = {self.path: data}

    def step_aside(self) -> None:
        names = (f"{self.path.stem}-{number}{self.path.suffix}" for number in count(2))
        self.path = next(it for it in map(self.path.with_name, names) if not os.path.lexists(it))
        self._seen, self._force = {}, False


def save_game(game: Game, path: PathLike, force: bool = False) -> None:
    """Without `force`, a file that is there is kept, unless it holds this very game."""
    data = _stored(game)
    with suppress(UsageError):
        if log_bytes(path) == data:
            return
    write_work({Path(path): data}, force=force)


def _stored(game: Game) -> bytes:
    data = log_of(game).text().encode()
    if len(data) > limits.LOG_BYTES:
        raise UsageError(
            f"This game is larger than a log's limit of {megabytes(limits.LOG_BYTES)}."
        )
    return data
