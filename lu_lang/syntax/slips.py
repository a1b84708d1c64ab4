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


_SENTENCES = "effect steps"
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
        "face",
        r"^N @$",
        "A face shows a symbol, not a number.",
        "Write `3 pip, 3 blank`. Numbered dice such as `d6` need no declaration.",
    ),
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
        r"(?:darkness|turn|heroes) @ is\b",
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
