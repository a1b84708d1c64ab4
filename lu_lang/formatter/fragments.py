"""Cuts a document into the fragments that each get a line, and finds what stops formatting."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from lu_lang.compile.fields import FieldReader, wanted_by
from lu_lang.compile.layers import settle
from lu_lang.compile.scope import Key, Scope
from lu_lang.diagnostics import Diagnostic
from lu_lang.formatter.values import clean_value, straight_quotes
from lu_lang.model.base import Ref
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import FieldSpec, spec_of
from lu_lang.model.kinds import CARD_KINDS, KINDS
from lu_lang.model.values import WORD, Text, Whole
from lu_lang.syntax.quotes import is_plainly_quoted
from lu_lang.syntax.tree import Declaration, Document, Field, Node
from lu_lang.syntax.values import parse_value

_UP_TO_BRACE = re.compile(r"(?:[\s,]++|#[^\n]*+)*+\{")
_OWN_VALUES = [spec_of("own", it) for it in (Whole, Text, Annotated[str, WORD])]


@dataclass(slots=True)
class Fragment:
    """A header with its `{`, a field, a bullet or a `}`, and where it stood in the file."""

    text: str
    depth: int
    start: int
    end: int
    above: tuple[str, ...] = ()
    """The comments and the empty lines before it."""
    beside: str = ""


class Block(NamedTuple):
    """One declaration."""

    header: Fragment
    body: list[Fragment]
    close: Fragment | None
    brief: bool
    """It is vocabulary with one field, which may share the header's line."""


def blocks_of(document: Document, mistakes: list[Diagnostic]) -> list[Block]:
    """Adds the document's syntax errors to `mistakes`. With any, the blocks aren't whole."""
    mistakes += document.diagnostics
    mistakes += [d for d in settle([[document]]).diagnostics if d.code == "syntax-error"]
    blocks = []
    reader = FieldReader(_AnyName())
    for declaration in document.declarations:
        if declaration.kind not in KINDS:
            continue
        if block := _block(declaration, reader.fields_of(declaration)):
            blocks.append(block)
        else:
            found: list[Diagnostic] = []
            reader.values(declaration, found)
            unreadable = [d for d in found if d.code in ("syntax-error", "too-large")]
            mistakes += unreadable or found
    return blocks


class _AnyName(Scope):
    """One file can't tell which names its pack declares."""

    def resolve(self, name: str, ref: Ref) -> Key:
        return Key(ref.kinds[0], name)


def _block(declaration: Declaration, known: dict[str, FieldSpec]) -> Block | None:
    """None if a value doesn't parse."""
    text, kind, span = declaration.source.text, declaration.kind, declaration.header
    if kind == Ability.keyword and declaration.verb == "change" and not declaration.field("takes"):
        known = {name: known[name] for name in ("also", "reminder")}  # Its words are in the base.
    body: list[Fragment] = []
    for field in declaration.fields:
        if not (fragments := _field(field, known.get(field.name), text)):
            return None
        body += fragments
    name = straight_quotes(declaration.name_span.text) if declaration.quoted else declaration.name
    header = Fragment(
        " ".join(filter(None, (declaration.verb, kind, name))), 0, span.start, span.end
    )
    brace = _UP_TO_BRACE.match(text, span.end, declaration.end)
    if brace is None:
        return Block(header, [], None, brief=False)
    header.end = brace.end()
    close = Fragment("}", 0, text.rfind("}", 0, declaration.end), declaration.end)
    vocabulary = kind in CARD_KINDS and not CARD_KINDS[kind].quoted
    brief = vocabulary and len(body) == 1 and declaration.fields[0].name in known
    return Block(header, body, close, brief)


def _field(field: Field, spec: FieldSpec | None, text: str) -> list[Fragment] | None:
    """An unknown field keeps its spelling, unless it holds what a pack's own field can."""
    values = field.values
    if not spec and not field.bullets:
        spec = next((it for it in _OWN_VALUES if tidy_value(field.value, it)), None)
    if spec and (not values or (len(values) > 1 and not spec.many)):
        return None
    cleaned = [tidy_value(value, spec) if spec else value for value, _ in values]
    if None in cleaned:
        return None
    name = field.name if spec else text[field.start : field.name_end]
    line_end = field.value_start + len(field.value)
    if not field.bullets:
        return [Fragment(" ".join([f"{name}:", *filter(None, cleaned)]), 1, field.start, line_end)]
    return [
        Fragment(f"{name}:", 1, field.start, line_end),
        *(
            Fragment(f"- {clean}", 2, start, start + len(value))
            for clean, (value, start) in zip(cleaned, values, strict=True)
        ),
    ]


@lru_cache(maxsize=8192)
def tidy_value(value: str, spec: FieldSpec) -> str | None:
    """None if it doesn't parse."""
    if spec.is_free_text and is_plainly_quoted(value):
        return value
    parsed = parse_value(value, wanted_by(spec), spec.arguments)
    items = [item for item in parsed if isinstance(item, Node)]
    return clean_value(value, items) if len(items) == len(parsed) else None
