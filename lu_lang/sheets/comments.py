"""A card's comments as one cell, and back.

One about the whole card is plain text. Any other follows what it is about, as in a file:
`health: # too high?`, or for a bullet `effect: heal self by 1 # too weak?`.
"""

import re
from collections.abc import Container, Iterable

from lu_lang.sheets.written import BELOW, Anchor, Comment
from lu_lang.syntax.quotes import QUOTED, QUOTES
from lu_lang.terminal.diagnostics import harmless

_LONGEST = 4_000
_ANCHORED = re.compile(rf"([a-z ]+):((?:[^#{QUOTES}]++|{QUOTED})*+)(#.*)")


def comments_cell(comments: Iterable[Comment], fields: Container[str]) -> str:
    return "\n".join(harmless(_line(comment, fields)) for comment in comments)


def _line(comment: Comment, fields: Container[str]) -> str:
    text, (field, bullet) = comment
    if field:
        return " ".join(filter(None, (f"{field}:", bullet, text)))
    return text[2:] if _comment(text[2:].strip(), fields) == comment else text


def comments_in(cell: str, fields: Container[str]) -> list[Comment]:
    """The inverse of `comments_cell`."""
    return [_comment(line, fields) for line in _lines(cell)]


def plain_comments(text: str) -> list[Comment]:
    """Text that was never a comment in a file."""
    return [Comment(f"# {line}".rstrip()) for line in _lines(text)]


def adrift(comment: Comment) -> Comment:
    """What it was about is gone. In this form, a `lu-ignore` silences nothing else instead."""
    return Comment(f"# {_line(comment, '')}")


def _comment(line: str, fields: Container[str]) -> Comment:
    found = _ANCHORED.fullmatch(line)
    if found and (found[1] == BELOW or found[1] in fields):
        return Comment(found[3], Anchor(found[1], found[2].strip()))
    return Comment(line if line.startswith("#") else f"# {line}".rstrip())


def _lines(text: str) -> list[str]:
    return [
        line[start : start + _LONGEST].rstrip()
        for line in harmless(text).split("\n")
        for start in range(0, len(line) or 1, _LONGEST)
    ]
