"""Cuts text into tokens, with the terminals of a grammar in the order that Lark tries them.

Lark's own tokens count lines and columns, which nothing here uses, at five times the cost.
"""

import re
from collections.abc import Iterable

from lark import Lark
from lark.common import LexerConf
from lark.lexer import BasicLexer

STRAY = "STRAY"
"""The type of a character that starts no terminal."""


class Token:
    __slots__ = ("end_pos", "start_pos", "type", "value")

    def __init__(self, type: str, value: str, start_pos: int, end_pos: int) -> None:
        self.type, self.value, self.start_pos, self.end_pos = type, value, start_pos, end_pos

    def read_as(self, type: str, value: str | None = None) -> "Token":
        return Token(type, value or self.value, self.start_pos, self.end_pos)


END = Token("$END", "", 0, 0)


def token_pattern(parser: Lark, leaving_out: Iterable[str]) -> str:
    """Matches what is ignored, and then one token in the group of its terminal's name."""
    skipped = {*leaving_out, *parser.ignore_tokens}
    ordered = BasicLexer(LexerConf(parser.terminals, re, skip_validation=True)).terminals
    ignored = "|".join(t.pattern.to_regexp() for t in ordered if t.name in parser.ignore_tokens)
    kept = (f"(?P<{t.name}>{t.pattern.to_regexp()})" for t in ordered if t.name not in skipped)
    return rf"(?:{ignored})*+(?:{'|'.join(kept)}|(?P<{STRAY}>(?s:.))|\Z)"


def scan(pattern: re.Pattern[str], text: str) -> list[Token]:
    return [
        Token(name, found[name], found.start(name), found.end())
        for found in pattern.finditer(text)
        if (name := found.lastgroup)
    ]
