"""Reads a file's declarations and fields. Every file gives a document, whatever its mistakes."""

from functools import lru_cache
from typing import Any

from lu_lang import limits
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from lu_lang.syntax.building import Builder, Production
from lu_lang.syntax.grammar import outline_tables
from lu_lang.syntax.headers import read_header
from lu_lang.syntax.lexing import END, scan
from lu_lang.syntax.recovery import Mender
from lu_lang.syntax.tree import Document, Field

_new = tuple.__new__
"""Twice as fast as a named tuple's own constructor."""


def parse_document(source: Source) -> Document:
    document = Document(source)
    if max(map(len, source.lines)) > limits.LINE_CHARACTERS:
        start = source.line_starts[source.lines.index(max(source.lines, key=len))]
        message = f"This line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
        span = Span(source, start, start + 1)
        hint = "Write one field a line, and a long list one item to a bullet."
        document.diagnostics.append(Diagnostic("too-large", message, span, (hint,)))
        document.lost_text.append(source.text)
        document.lost_declaration = True
        return document
    mender = Mender(document)

    def add_declaration(parts: list[Any]) -> None:
        _add_declaration(parts, document, damaged=parts[0].start_pos in mender.damaged)

    tables = outline_tables()
    builders: dict[Production, Builder] = {
        rule: add_declaration if rule.origin.name == "declaration" else _gather
        for rule in tables.productions
    }
    parser: Any = tables.parser("start", builders)
    for token in mender.mend(scan(tables.tokens, source.text)):
        parser.feed_token(token)
    parser.feed_token(END, is_end=True)
    return document


def _gather(parts: list[Any]) -> list[Any]:
    """For a repetition, which Lark writes as a rule that recurses on its left."""
    if parts and isinstance(parts[0], list):
        parts[0] += parts[1:]
        return parts[0]
    return parts


def _add_declaration(parts: list[Any], document: Document, damaged: bool) -> None:
    declaration = read_header(parts[0].value.rstrip(), parts[0].start_pos, document)
    if declaration is None:
        document.lost_declaration |= len(parts) > 1
        return
    if len(parts) > 1:
        declaration.fields = _fields(parts[2]) if len(parts) > 3 else []
        declaration.end = parts[-1].start_pos + len(parts[-1].value.rstrip())
    declaration.damaged |= damaged
    document.declarations.append(declaration)


def _fields(tokens: list[Any]) -> list[Field]:
    fields: list[Field] = []
    bullets: dict[int, list[tuple[str, int]]] = {}
    for token in tokens:
        if token.type == "BULLET":
            bullets.setdefault(len(fields) - 1, []).append(_bullet(token))
            continue
        at = token.start_pos
        for line in token.value.rstrip().split("\n"):
            if parts := _split_field(line):
                name, start, name_end, value, offset = parts
                fields.append(
                    _new(Field, (name, at + start, at + name_end, value, at + offset, ()))
                )
            at += len(line) + 1
    for above, items in bullets.items():
        fields[above] = fields[above]._replace(bullets=tuple(items))
    return fields


def _bullet(token: Any) -> tuple[str, int]:
    text = token.value[1:].strip()
    return text, token.start_pos + max(1, len(token.value.rstrip()) - len(text))


@lru_cache(maxsize=4096)
def _split_field(line: str) -> tuple[str, int, int, str, int] | None:
    name, colon, rest = line.partition(":")
    value = rest.strip()
    offset = len(line) - len(rest.lstrip()) if value else len(name) + 1
    start, end = len(name) - len(name.lstrip()), len(name.rstrip())
    return (" ".join(name.lower().split()), start, end, value, offset) if colon else None
