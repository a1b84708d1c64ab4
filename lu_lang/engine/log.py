"""Records every choice, roll and event of a game as plain data."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.base import Phrase
from lu_lang.model.spelling import spell

LogEntry = dict[str, Any]
"""`event` is the name of a `Watcher` method, and the other keys are its parameters."""

PARAMETERS = {
    name: list(signature(method).parameters)[1:]
    for name, method in vars(Watcher).items()
    if not name.startswith("_")
}


class Recorder(Watcher):
    """Keeps every event as plain data, with cards by name."""

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        for event in PARAMETERS:
            setattr(self, event, self._recording(event))

    def _recording(self, event: str) -> Callable[..., None]:
        names = PARAMETERS[event]

        def record(*values: object) -> None:
            self.entries.append(
                {"event": event, **dict(zip(names, map(_plain, values), strict=True))}
            )

        return record


def _plain(value: object) -> object:
    if isinstance(value, Action):
        return str(value)
    if isinstance(value, Phrase):
        return spell(value)
    if hasattr(value, "name"):
        return value.name
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def entries_of(game: Game) -> list[LogEntry]:
    """A recorded game gives the list that it goes on adding to. Any other is played again."""
    if game.deals:
        message = "This game was dealt afresh on the way, so its seed doesn't give it."
        raise UsageError(message, "Save the game that it was dealt from.")
    recorder = game.state.watcher
    if not isinstance(recorder, Recorder):
        recorder = Recorder()
        game.copy(recorder)
    return recorder.entries
