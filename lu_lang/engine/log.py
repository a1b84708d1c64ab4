"""The record of a game: every choice, roll and event, one JSON object to a line."""

import json
from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any, NamedTuple

from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.decisions import Action
from lu_lang.engine.state.watcher import Watcher

FORMAT = 1
Entry = dict[str, Any]
"""`event` is the name of a `Watcher` method, and the other keys are its parameters."""

PARAMETERS = {
    name: list(signature(method).parameters)[1:]
    for name, method in vars(Watcher).items()
    if not name.startswith("_")
}


class Recorder(Watcher):
    """Keeps every event as plain data, with cards by name."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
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
    if hasattr(value, "name"):
        return value.name
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


class Log(NamedTuple):
    pack: str
    mission: str
    party: tuple[str, ...]
    seed: int
    entries: Sequence[Entry]

    def text(self) -> str:
        head = {"lu log": FORMAT, **self._asdict()}
        del head["entries"]
        return "".join(json.dumps(line) + "\n" for line in (head, *self.entries))


def entries_of(game: Game) -> list[Entry]:
    recorder = game.state.watcher
    if not isinstance(recorder, Recorder):
        raise UsageError("This game wasn't recorded.", "Start it with `record=True`.")
    return recorder.entries


def log_of(game: Game) -> Log:
    setup = game.setup
    party = tuple(hero.name for hero in setup.party)
    return Log(setup.book.pack.name, setup.mission.name, party, game.seed, list(entries_of(game)))


def parse_log(text: str, called: str) -> Log:
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    head = _object(lines[0][1]) if lines else None
    if head is None or "lu log" not in head:
        raise UsageError(f"{called} isn't a log of a game.", "Make one with `lu play --log FILE`.")
    if head["lu log"] != FORMAT:
        message = f"{called} is in log format {head['lu log']}, but this lu reads format {FORMAT}."
        raise UsageError(message, "Replay it with the version of lu that wrote it.")
    pack, mission, party, seed = map(head.get, Log._fields[:4])
    if not (
        isinstance(pack, str)
        and isinstance(mission, str)
        and isinstance(seed, int)
        and isinstance(party, list)
        and all(isinstance(name, str) for name in party)
    ):
        raise _damaged(called, lines[0][0])
    entries = []
    for at, line in lines[1:]:
        entry = _object(line)
        if entry is None or {*entry} != {"event", *PARAMETERS.get(str(entry.get("event")), "?")}:
            raise _damaged(called, at)
        entries.append(entry)
    return Log(pack, mission, tuple(party), seed, entries)


def _object(line: str) -> Entry | None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _damaged(called: str, line: int) -> UsageError:
    return UsageError(f"Line {line} of {called} is damaged.", "A log isn't meant to be edited.")


class Divergence(NamedTuple):
    position: int
    """How many entries agree."""
    turn: int
    logged: Entry | None
    """None where the log stops short."""
    now: Entry | None
    """None where the game now waits for a choice, or is over."""

    @property
    def line(self) -> int:
        return self.position + 2


class Replay(NamedTuple):
    game: Game
    """As far as it could be played. If the log was saved midway, it can be played on."""
    divergence: Divergence | None


def replay(setup: Setup, log: Log) -> Replay:
    """Plays the logged choices again, and compares every roll and event."""
    recorder = Recorder()
    game = Game(setup, log.seed, recorder)
    agreed = turn = 0
    while True:
        logged = log.entries[agreed] if agreed < len(log.entries) else None
        now = recorder.entries[agreed] if agreed < len(recorder.entries) else None
        if now is None and logged is None:
            return Replay(game, None)
        if now is None and logged and logged["event"] == "chose":
            matching = (each for each in game.legal_actions() if str(each) == logged["action"])
            if action := next(matching, None):
                game.apply(action)
                continue
        if now is None or now != logged:
            return Replay(game, Divergence(agreed, turn, logged, now))
        turn = now.get("turn", turn)
        agreed += 1
