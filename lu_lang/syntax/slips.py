"""Slips that designers often make in a value, each with its own cure."""

import re
from typing import NamedTuple

from lu_lang.syntax.lexing import Token


class Slip(NamedTuple):
    rules: str
    """The start rules in which it is made, or nothing for all of them."""
    pattern: str
    """Over the words, with N for a number and Q for quoted text. The parser stopped at `@`."""
    message: str
    hint: str


SENTENCES = ("effect", "steps")
_SENTENCES = " ".join(SENTENCES)
_COMPARISON = r"(?:[<>]=?|!?=)"
_SLIPS = [
    Slip("", r"@ / /", "A comment starts with `#`.", "Write `#` instead of `//`."),
    Slip("", r"/ @ /", "A comment starts with `#`.", "Write `#` instead of `//`."),
    Slip(
        "",
        r"(?:= @ [=<>]|< @ >)",
        "That isn't a comparison.",
        "Use `=`, `!=`, `<`, `<=`, `>` or `>=`.",
    ),
    Slip("range", r"N @ \+$", "A range needs both of its ends.", "For example: `15..20`."),
    Slip(
        _SENTENCES,
        r"^(?:@ Q|Q @)$",
        "An effect has no quotes: it is written in the language's own words.",
        "For example: `as an action: heal self by 3`. Free text goes in `flavour`.",
    ),
    Slip(
        _SENTENCES,
        r"(?:, @ \S+|@ , \S+)",
        "A comma doesn't join two things to do.",
        "Join steps with `;`. For several effects, put each on a line that starts with `- `.",
    ),
    Slip(
        "formula",
        r"@ if\b",
        "`if` goes inside brackets with its number.",
        "Like this: `(2 if turn > 9)`.",
    ),
    Slip(
        "formula",
        r"@ ,",
        "A formula has no commas between its parts.",
        "Join them with `+`, `and` or `or`.",
    ),
    Slip(
        "", r"N \w+ @ (?:dice|die)\b", "The die's name is enough.", "Leave out the word after it."
    ),
    Slip(
        "", r"N x @ \S+|N @ x\b", "Multiplying is written with `*`.", "For example: `10 * heroes`."
    ),
    Slip("", r"N @ d\d*\b|N d @ N", "Dice are written without a space.", "For example: `2d6`."),
    Slip(
        "",
        r"(?:darkness|turn|round) @ is (?:odd|even|a|divisible)\b",
        "Odd, even and multiples are said with `divides by`.",
        "For example: `round divides by 2` or `turn does not divide by 3`.",
    ),
    Slip(
        "",
        r"(?:darkness|turn|round|heroes) @ is\b",
        "`is` goes with a trait, and numbers are compared with signs.",
        "For example: `darkness = 9` or `darkness >= 9`.",
    ),
    Slip(
        "",
        rf"{_COMPARISON} [^()]+ @ {_COMPARISON}",
        "A comparison has only two sides.",
        "Join two of them with `and`: `darkness > 3 and darkness < 9`.",
    ),
]
_OTHER_WORDS = {
    r"^(?:@ at|at @) the\b": "An effect starts with its event: `after a round ends: ...`.",
    r"^every @ N": "Write `after a turn ends, if turn divides by 3: ...`.",
    r"@ slays?\b": "Write `after self defeats an enemy: ...`, or `after an enemy falls: ...`.",
    r"@ (?:dies?|is (?:defeated|killed))\b": "A figure `falls`: `after self falls: ...`.",
    r"@ (?:deals|wounds)\b": "Write `after self hits: ...` or `after self damages an enemy: ...`.",
    r"@ is (?:drawn|found)\b": "On an item, write `after a hero finds this: ...`. On a monster, "
    "`after self appears: ...`.",
    r"@ is (?:attacked|hit)\b": "Say who does it: `after an enemy attacks self: ...`.",
    r"is in @ play": 'Count them: `number of "Name" > 0`.',
    r"enters @ this\b": "On a room, `the party enters a room` means this one.",
    r"(?:double|halve) @": "Write `before X takes damage: double the damage`, or multiply.",
    r"half of @|@ half\b": "Divide: `full health of self / 2`.",
    r"resists? N @ [-+*/]": "An amount with a sum goes in brackets: `resist (5 - turn)`.",
    r"attack .* @ with\b": "On a weapon, `attack the target` already uses that weapon.",
    r"remove @ the top": "Write `discard 1 from the encounter deck`.",
}
_SLIPS += [
    Slip(_SENTENCES, pattern, "The language says this in other words.", hint)
    for pattern, hint in _OTHER_WORDS.items()
]


def familiar_slip(tokens: list[Token], at: int, rule: str) -> tuple[int, int, Slip] | None:
    """The slip that fits where the parser stopped, with the offsets of the word to mark."""
    classes = {"NUMBER": "N", "STRING": "Q"}
    words = [classes.get(token.type) or token.value.lower() for token in tokens]
    text = " ".join([*words[max(0, at - 6) : at], "@", *words[at : at + 2]])
    for slip in _SLIPS:
        if (not slip.rules or rule in slip.rules.split()) and re.search(slip.pattern, text):
            token = tokens[min(at, len(tokens) - 1)]
            return token.start_pos, token.end_pos, slip
    return None
