"""A message as HTML."""

import re

from markupsafe import Markup, escape

_TICKED = re.compile(r'("(?:\\.|[^"\\])*")|`([^`]+)`')


def prose(text: str) -> Markup:
    """A message, with what it has between backticks as code. A quoted name is left as it is."""
    pieces, done = [], 0
    for found in _TICKED.finditer(text):
        if found[2]:
            pieces += [escape(text[done : found.start()]), Markup("<code>%s</code>") % found[2]]
            done = found.end()
    return Markup().join([*pieces, text[done:]])
