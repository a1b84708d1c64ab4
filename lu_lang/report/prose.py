"""A message as HTML."""

import re
from collections.abc import Callable

from markupsafe import Markup, escape

_MARKED = re.compile(r'("(?:\\.|[^"\\])*")|`([^`]+)`')


def prose(text: str, name: Callable[[str], Markup] = escape) -> Markup:
    """A message, with what it has between backticks as code. `name` is given what it quotes."""
    pieces, done = [], 0
    for found in _MARKED.finditer(text):
        marked = name(found[1]) if found[1] else Markup("<code>%s</code>") % found[2]
        pieces += [escape(text[done : found.start()]), marked]
        done = found.end()
    return Markup().join([*pieces, text[done:]])
