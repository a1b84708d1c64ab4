"""Quoted text, as keyboards and word processors write it."""

import re

from lu_lang.source import CONTROL
from lu_lang.syntax.characters import strange_character

QUOTES = '"“”„'
QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|["“”„](?:[^"“”\\\n]|\\.)*+["“”])"""

_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = dict.fromkeys(QUOTES, '"') | {"\\": "\\", "n": "\n"}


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
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), inside)


def flaw(token: str, *, is_name: bool = False) -> tuple[int, int, str, str] | None:
    """The first thing that quoted text may not hold: its offsets, a message and a hint."""
    if token.isprintable() and "\\" not in token:
        return None
    if (control := CONTROL.search(token)) and (strange := strange_character(control[0])):
        return control.start(), control.end(), strange[1], strange[2]
    for escape in _ESCAPE.finditer(token):
        if escape[1] not in _ESCAPED:
            message = 'Inside quotes, a backslash comes only before `"`, `n` or another backslash.'
        elif is_name and escape[1] == "n":
            message = "`\\n` starts a new line, but a name has only one."
        else:
            continue
        return escape.start(), escape.end(), message, "For a backslash itself, write `\\\\`."
    return None


UNCLOSED = "These quotes are never closed."
UNCLOSED_HINT = 'Put a `"` at the end of the text, on the same line. `\\n` writes a line break.'
