"""The stored form of a game: one JSON object to a line, the first of which is its head."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.log import PARAMETERS, LogEntry, entries_of
from lu_lang.saved_games.content import Content, content_of
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.reading import Unreadable, read_bytes

FORMAT = 2
_MARK = "lu log"


class Log(NamedTuple):
    pack: str
    mission: str
    party: tuple[str, ...]
    seed: int
    content: Content
    """What the game was played with. A log in format 1 has none."""
    entries: Sequence[LogEntry]

    def text(self) -> str:
        head = {_MARK: FORMAT, **self._asdict()}
        del head["entries"]
        return "".join(json.dumps(line) + "\n" for line in (head, *self.entries))


def log_of(game: Game) -> Log:
    setup, pack = game.setup, game.setup.book.pack
    if not pack.sources:
        raise UsageError("This pack wasn't read from files, so its games can't be saved.")
    party = tuple(hero.name for hero in setup.party)
    content, entries = content_of(pack.sources), list(entries_of(game))
    return Log(pack.name, setup.mission.name, party, game.seed, content, entries)


def read_log(path: PathLike) -> Log:
    """Raises `UsageError` for a file that is no log, or is damaged."""
    return parse_log(log_bytes(path), str(path))


def log_bytes(path: PathLike) -> bytes:
    try:
        return read_bytes(Path(path), Path(path), str(path), limits.LOG_BYTES)
    except Unreadable as unreadable:
        raise UsageError(f"{path}: {unreadable.diagnostic.message}") from None


def parse_log(data: bytes, called: str) -> Log:
    lines = [(at, line) for at, line in enumerate(data.splitlines(), 1) if line.strip()]
    head = _object(lines[0][1]) if lines else None
    if head is None or _MARK not in head:
        raise UsageError(f"{called} isn't a log of a game.", "Make one with `lu play --log FILE`.")
    if not isinstance(head[_MARK], int):
        raise _damaged(called, lines[0][0])
    if head[_MARK] not in range(1, FORMAT + 1):
        message = f"{called} is in log format {head[_MARK]}, but this lu reads up to {FORMAT}."
        raise UsageError(message, "Upgrade lu.")
    match {**head, "content": []} if head[_MARK] == 1 else head:
        case {
            "pack": str(pack),
            "mission": str(mission),
            "party": list(party),
            "seed": int(seed),
            "content": list(content),
        } if all(isinstance(each, str) for each in party + content):
            entries = [_entry(line, at, called) for at, line in lines[1:]]
            return Log(pack, mission, tuple(party), seed, tuple(content), entries)
    raise _damaged(called, lines[0][0])


def _entry(line: bytes, at: int, called: str) -> LogEntry:
    """An event may have gained details since it was logged, but never loses one."""
    entry = _object(line) or {}
    details = PARAMETERS.get(str(entry.get("event")))
    if details is None or not {"event"} < {*entry} <= {"event", *details}:
        raise _damaged(called, at)
    return entry


def _object(line: bytes) -> LogEntry | None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _damaged(called: str, line: int) -> UsageError:
    return UsageError(f"Line {line} of {called} is damaged.", "A log isn't meant to be edited.")
