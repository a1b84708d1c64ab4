"""Quoted text, as keyboards and word processors write it."""

import re

from lu_lang.source import CONTROL
from lu_lang.syntax.characters import strange_character

QUOTES = '"“”„'
QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|["“”„](?:[^"“”\\\n]|\\.)*+["“”])"""

_ESCAPE = re.compile(r"\\(.)")


def is_plainly_quoted(text: str) -> bool:
    """One text in straight quotes, with no escape and nothing invisible."""
    return (
        text[:1] == text[-1:] == '"'
        and text.count('"') == 2
        and "\\" not in text
        and text.isprintable()
    )


def unquoted(token: str) -> str:
    inside = token[1:-1]
    if "\\" not in inside:
        return inside
    return _ESCAPE.sub(lambda escape: '"' if escape[1] in QUOTES else escape[1], inside)


def flaw(token: str) -> tuple[int, int, str, str] | None:
    """The first thing that quoted text may not hold: its offsets, a message and a hint."""
    if token.isprintable() and "\\" not in token:
        return None
    if (control := CONTROL.search(token)) and (strange := strange_character(control[0])):
        return control.start(), control.end(), strange[1], strange[2]
    for escape in _ESCAPE.finditer(token):
        if escape[1] not in QUOTES + "\\":
            message = 'Inside quotes, a backslash comes only before `"` or another backslash.'
            return escape.start(), escape.end(), message, "For a backslash itself, write `\\\\`."
    return None


UNCLOSED = "These quotes are never closed."
UNCLOSED_HINT = 'Put a `"` at the end of the text, on the same line: a text stays on one.'
