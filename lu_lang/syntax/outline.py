"""Reads a file's declarations and fields. Every file gives a document, whatever its mistakes."""

import re
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer

from lu_lang import limits
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from lu_lang.syntax.grammar import outline_grammar
from lu_lang.syntax.headers import read_header
from lu_lang.syntax.recovery import Mender
from lu_lang.syntax.tree import Document, Field

_LONG_LINE = re.compile(rf"^.{{{limits.LINE_CHARACTERS + 1}}}", re.MULTILINE)


def parse_document(source: Source) -> Document:
    document = Document(source)
    if long_line := _LONG_LINE.search(source.text):
        message = f"This line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
        span = Span(source, long_line.start(), long_line.start() + 1)
        hint = "Write one field a line, and a long list one item to a bullet."
        document.diagnostics.append(Diagnostic("too-large", message, span, (hint,)))
        document.lost_text.append(source.text)
        document.lost_declaration = True
        return document
    mender = Mender(document)
    parser = _parser().parse_interactive(source.text)
    tokens = mender.mend(parser.lexer_thread.lex(parser.parser_state))
    feed = parser.parser_state.feed_token
    for token in tokens:
        feed(token)
    for parts in parser.feed_eof():
        _add_declaration(parts, document, damaged=parts[0].start_pos in mender.damaged)
    return document


class _Flat(Transformer[Token, list[Any]]):
    def start(self, children: list[Any]) -> list[Any]:
        return children

    declaration = start


@cache
def _parser() -> Lark:
    return Lark(outline_grammar(), parser="lalr", lexer="basic", transformer=_Flat())


def _add_declaration(parts: list[Any], document: Document, damaged: bool) -> None:
    declaration = read_header(parts[0].value, parts[0].start_pos, document)
    if declaration is None:
        document.lost_declaration |= len(parts) > 1
        return
    fields = declaration.fields
    bullets: list[tuple[str, int]] = []
    for token in parts[2:]:
        start = token.start_pos
        if token.type == "BULLET":
            text = token.value[1:].lstrip()
            bullets.append((text.rstrip(), start + len(token.value) - len(text)))
            continue
        if bullets:
            fields[-1] = fields[-1]._replace(bullets=tuple(bullets))
            bullets = []
        if token.type == "FIELD":
            name, name_length, value, offset = _split_field(token.value)
            fields.append(Field(name, start, start + name_length, value, start + offset))
        else:
            declaration.end = token.end_pos
    declaration.damaged |= damaged
    document.declarations.append(declaration)


@lru_cache(maxsize=4096)
def _split_field(text: str) -> tuple[str, int, str, int]:
    name, _, rest = text.partition(":")
    value = rest.strip()
    offset = len(text) - len(rest.lstrip()) if value else len(name) + 1
    return " ".join(name.lower().split()), len(name.rstrip()), value, offset
