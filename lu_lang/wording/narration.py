"""The entries of a game's log, as sentences."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from lu_lang.engine.effects.steps import NO
from lu_lang.engine.game import Game
from lu_lang.engine.log import LogEntry, entries_of
from lu_lang.english import capitalised, counted, listed, plural
from lu_lang.model.exits import EXIT_LETTERS
from lu_lang.model.formulas import BLANK
from lu_lang.model.pack import Pack
from lu_lang.rules.attack import is_numbered
from lu_lang.wording import check_narration, plot_narration
from lu_lang.wording.effect_words import EffectWords

ENDINGS = {
    "boss defeated": "The boss is defeated",
    "mission won": "The mission's goal is met",
    "mission lost": "The mission has failed",
    "all heroes down": "Every hero is down",
    "card": "A card ends the game",
    "fight too long": "Neither side can finish the fight",
    "game too long": "The boss never comes",
    "no boss": "The boss can't come",
    **check_narration.ENDINGS,
}
_RESULTS = {"won": "you win", "lost": "you lose", "stalemate": "it is a stalemate"}
_WHY_BOSS = {
    "roll": "The roll brings {}.",
    "last turn": "Time is up, and {} comes.",
    "no tiles": "No tile is left, and {} comes.",
    "no way on": "There is no way on, and {} comes.",
    "called": "{} comes, as a card says.",
}
_QUEST_NEWS = {
    "taken": "The party takes up the quest {quest}.",
    "advanced": "This room meets stage {stage} of {quest}.",
    "met": "Stage {stage} of {quest} is met.",
    "completed": "The quest {quest} is complete.",
    "failed": "The quest {quest} has failed.",
}
_FIGHT_ENDS = {
    "won": "The fight is won.",
    "forfeited": "The fight ends, with no reward.",
    "fled": "The party flees.",
}
_DEPTHS = {
    **dict.fromkeys(("started", "opened", "entered", "ended"), 0),
    **dict.fromkeys(("fight_started", "round_started", "fight_ended"), 1),
}
_UNTOLD = frozenset({"chose", "picked", "activated"})


def story(entries: Iterable[LogEntry], pack: Pack | None = None) -> str:
    narrator = Narrator(pack)
    return "\n".join(line for entry in entries for line in narrator.lines(entry))


def game_json(game: Game) -> dict[str, object]:
    table = game.state
    return {
        "mission": game.setup.mission.name,
        "party": [hero.name for hero in game.setup.party],
        "seed": game.seed,
        "result": table.outcome and table.outcome.result,
        "reason": table.outcome and table.outcome.reason,
        "turn": table.turn,
        "darkness": table.darkness,
        "events": entries_of(game),
    }


class Narrator:
    """Indents what happens under its turn and its round.

    With the pack it tells an effect in its card's words, and without it as the designer wrote it.
    """

    def __init__(self, pack: Pack | None = None) -> None:
        self._effect_words = pack and EffectWords(pack)
        self._in_fight = False
        self._started = self._in_scene = False

    def lines(self, entry: LogEntry) -> list[str]:
        event = entry["event"]
        self._started |= event in ("started", "opened")
        self._in_scene |= event == "opened"
        declined = event == "chose" and entry.get("action") == str(NO)
        if not self._started or (event in _UNTOLD and not declined) or _rolls_nothing(entry):
            return []
        self._in_fight = {"fight_started": True, "fight_ended": False}.get(event, self._in_fight)
        depth = _DEPTHS.get(event, 1 + self._in_fight)
        depth += self._in_fight and event in (
            "rolled",
            "rerolled",
            "turned",
            "rolled_number",
            "kept",
            "scored",
            "damaged",
        )
        is_new_part = event in ("entered", "ended") or (self._in_scene and event == "challenged")
        indent = "" if is_new_part else "  " * depth
        if event == "triggered" and self._effect_words:
            entry = self._effect_words.told(entry)
        said = "The players decline the option." if declined else sentence(entry)
        return [""] * is_new_part + [indent + line for line in said.split("\n")]


def _rolls_nothing(entry: LogEntry) -> bool:
    """The engine logs a roll of symbol dice even for an attack that has none."""
    return entry["event"] == "rolled" and not entry.get("dice")


def sentence(entry: LogEntry) -> str:
    values = {key: value for key, value in entry.items() if key != "event"}
    say = _SENTENCES[entry["event"]]
    try:
        return capitalised(say.format(**values) if isinstance(say, str) else say(**values))
    except (TypeError, ValueError, LookupError, AttributeError):  # A log can have been edited.
        return "Something that can't be read."


def _faces(dice: list[str], faces: list[list[str]]) -> str:
    by_die = groupby(zip(dice, faces, strict=True), key=lambda pair: pair[0])
    shown = (
        f"{die}: {', '.join(' and '.join(face) for _, face in rolls)}" for die, rolls in by_die
    )
    return "; ".join(shown) or "no symbol dice"


def _scored(score: int, faces: list[list[str]], per: list[list[Any]]) -> str:
    faces = [face for face in faces if not is_numbered(face)]
    showing = sum(BLANK not in face for face in faces)
    parts = [(showing, f"{showing} for the faces that aren't blank")] if faces else []
    for symbol, each in per:
        if count := sum(face.count(symbol) for face in faces):
            parts.append((each * count, f"{each * count} for {counted(count, symbol)}"))
    if other := score - sum(worth for worth, _ in parts):
        parts.append((other, f"{other} from numbers and bonuses"))
    if score <= 0:
        return "A miss."
    return f"That makes {score}" + (f": {listed(text for _, text in parts)}." if parts[1:] else ".")


def _damaged(
    target: str, amount: int, resisted: int, damage_type: str | None, source: str, health: int
) -> str:
    what = " ".join(filter(None, [str(amount or "no"), damage_type, "damage"]))
    held_off = f" ({resisted} resisted)" if resisted else ""
    return f"{target} takes {what} from {source}{held_off}, and has {health} health."


def _entered(turn: int, room: str, darkness: int, way: str, number: int) -> str:
    ways = {"new": f"takes the {number:+} exit into", "again": "returns to", "sent": "is sent to"}
    how = ways.get(way, "goes back to")
    return f"Turn {turn}: the party {how} {room}, at Darkness {darkness}."


def _drew(deck: str, card: str | None, passed_over: int) -> str:
    if card is None:
        return f"No {deck} card fits this Darkness."
    after = f", after {counted(passed_over, 'card')} out of range" if passed_over else ""
    return f"The {deck} deck gives {card}{after}."


def _revealed(deck: str, cards: list[str | None]) -> str:
    if deck == "room":
        return f"The next room is {cards[0]}." if cards[0] else "No tile is left."
    beyond = [f"{card} beyond exit {EXIT_LETTERS[at]}" for at, card in enumerate(cards) if card]
    return f"The next {deck} is {listed(beyond, 'or') or 'not to be seen'}."


def _moved(figure: str, hexes: int, how: str) -> str:
    verb = {"push": "is pushed", "pull": "is pulled", "swap": "changes places, over"}.get(
        how, plural(how)
    )
    return f"{figure} {verb} {counted(hexes, 'hex')}."


def _used(figure: str | None, card: str, target: str | None) -> str:
    what = "an ability" if card == figure else card
    return f"{figure or 'the party'} uses {what}" + (f" on {target}." if target else ".")


def _triggered(card: str, effect: str | list[str] | None = None) -> str:
    if not effect:  # The first release's logs don't say which.
        return f"An effect of {card} is triggered."
    said = effect if isinstance(effect, str) else "; ".join(effect)
    return f"{card}: {capitalised(said).removesuffix('.')}."


_SENTENCES: dict[str, str | Callable[..., str]] = {
    "chose": "The players choose: {action}.",
    "rolled": lambda dice, faces: f"Rolls {_faces(dice, faces)}.",
    "rerolled": lambda dice, faces: f"Rerolls {_faces(dice, faces)}.",
    "turned": lambda die, old, new: (
        f"Turns a {die} die from {' and '.join(old)} to {' and '.join(new)}."
    ),
    "rolled_number": "Rolls a d{sides}: {number}.",
    "picked": lambda position, count: f"Chance picks number {position + 1} of {count}.",
    "shuffled": "The {deck} deck is shuffled.",
    "started": lambda room, darkness, heroes: (
        f"{listed(heroes)} set{'s' * (len(heroes) == 1)} out from {room}, at Darkness {darkness}."
    ),
    "entered": _entered,
    **plot_narration.SENTENCES,
    "drew": _drew,
    "revealed": _revealed,
    "deck_changed": lambda deck, card, copies: (
        f"The {deck} deck {'loses' if copies < 0 else 'gains'} {abs(copies)} of {card}."
    ),
    "boss_rolled": lambda boss, appears, why: (
        _WHY_BOSS[why].format(boss) if appears else f"That isn't enough to bring {boss}."
    ),
    "boss_roll_changed": lambda by, again: (
        "The roll for the boss is made again." if again else f"The roll for the boss gets {by:+}."
    ),
    "quest_changed": lambda quest, how, stage: _QUEST_NEWS[how].format(quest=quest, stage=stage),
    "ended": lambda result, reason: f"{ENDINGS.get(reason, reason)}: {_RESULTS[result]}.",
    "appeared": lambda figure, health: (
        f"{figure} appears, with {health} health." if health else f"{figure} is sprung."
    ),
    "fight_started": lambda monsters: f"A fight starts against {listed(monsters)}.",
    "round_started": "Round {number}.",
    "activated": "{figure} activates.",
    "moved": _moved,
    "attacked": lambda attacker, source, target: (
        f"{attacker} attacks {target}" + ("." if source == attacker else f" with {source}.")
    ),
    "scored": _scored,
    "damaged": _damaged,
    "healed": "{figure} heals {amount}, to {health} health.",
    "fell": "{figure} falls.",
    "rose": "{figure} gets up, with {health} health.",
    "reloaded": lambda figure, weapon, still_needed: (
        f"{figure} reloads {weapon}"
        + (f", and needs {counted(still_needed, 'more action')}." if still_needed else ".")
    ),
    "fight_ended": lambda result: _FIGHT_ENDS[result],
    "redirected": "It goes to {new} instead of {old}.",
    "kept": lambda totals, kept: f"Of {listed(map(str, totals))}, {kept} is kept.",
    "remembered": lambda card, what: (
        f"{card} remembers {listed(what)}." if what else f"{card} forgets."
    ),
    **check_narration.SENTENCES,
    "used": _used,
    "triggered": _triggered,
    "gained": "{holder} gains {card}.",
    "equipped": "{item} goes on {host}.",
    "discarded": lambda card, holder: f"{holder} loses {card}." if holder else f"{card} is gone.",
    "changed": lambda what, holder, value: (
        f"{holder} now has {value} {what}." if holder else f"{what} is now {value}."
    ),
}
