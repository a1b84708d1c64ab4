"""Plays a log's choices again, and compares every roll and event."""

from collections import Counter
from typing import NamedTuple

from lu_lang.diagnostics import LuError, UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.log import LogEntry, Recorder, entries_of
from lu_lang.engine.preparing import prepare
from lu_lang.english import listed
from lu_lang.model.pack import Pack
from lu_lang.saved_games.log import Log
from lu_lang.wording.narration import sentence


class Divergence(NamedTuple):
    """Where a log and the game as it is played now part ways."""

    position: int
    """How many entries agree."""
    turn: int
    logged: LogEntry | None
    """None where the log stops short."""
    now: LogEntry | None
    """None where the game now waits for a choice, is over, or can't go on."""
    refusal: str | None = None
    """Why it can't go on."""

    @property
    def line(self) -> int:
        return self.position + 2

    def lines(self) -> list[str]:
        logged, now = self.logged, self.now
        head = f"The game diverges from the log on turn {self.turn}, at line {self.line}."
        if logged and now and (change := _deck_change(logged, now)):
            return [head, f"  {change}"]
        then = sentence(logged) if logged else "It stops here, cut short."
        if now:
            said = sentence(now)
        elif logged and logged["event"] == "chose":
            said = self.refusal or "That isn't a legal choice."
        else:
            said = self.refusal or "Nothing more happens before a choice."
        return [head, f"  In the log: {then}", f"  Now:        {said}"]


class Replay(NamedTuple):
    game: Game
    """At the end of the log or, if they diverge, at the last choice up to which they agree."""
    divergence: Divergence | None


def replay(pack: Pack, log: Log) -> Replay:
    """Raises `LuError` if the pack can't even start the logged game."""
    try:
        setup = prepare(pack, log.mission, log.party)
    except UsageError as error:
        hint = f"The log is of a game of {log.pack}." if log.pack != pack.name else None
        raise UsageError(error.message, *filter(None, [hint]), *error.hints) from None
    game = Game(setup, log.seed, Recorder())
    played = entries_of(game)
    agreed = turn = choices = 0
    refusal = divergence = None
    while agreed < max(len(log.entries), len(played)):
        logged = log.entries[agreed] if agreed < len(log.entries) else None
        if agreed == len(played) and logged and logged["event"] == "chose" and not refusal:
            choices = len(game.choices)
            refusal = _choose(game, logged.get("action"))
        now = played[agreed] if agreed < len(played) else None
        if not (logged and now and _agree(logged, now)):
            divergence = Divergence(agreed, turn, logged, now, refusal)
            break
        turn = now.get("turn", turn)
        agreed += 1
    # A game that a card stopped with an error is logged up to there, and stops there again.
    if divergence or refusal:
        game = game.undo(len(game.choices) - choices, Recorder())
    return Replay(game, divergence)


def _agree(logged: LogEntry, now: LogEntry) -> bool:
    """An older log says less. How an effect is written may change, if what it does is the same."""
    return all(key in now and (now[key] == it or key == "effect") for key, it in logged.items())


def _choose(game: Game, logged: object) -> str | None:
    """Takes the logged action if it is legal. Gives the message of an error that it runs into."""
    try:
        if action := next((each for each in game.legal_actions() if str(each) == logged), None):
            game.apply(action)
    except LuError as error:
        return error.message
    return None


def _deck_change(logged: LogEntry, now: LogEntry) -> str | None:
    if not (logged["event"] == now["event"] == "shuffled" and type(logged.get("cards")) is list):
        return None
    before, after = (Counter(map(str, each["cards"])) for each in (logged, now))
    changes = (("gained", after - before), ("lost", before - after))
    said = [f"{verb} {listed(cards)}" for verb, cards in changes if cards]
    return f"The {now['deck']} deck has {' and '.join(said)} since then." if said else None
