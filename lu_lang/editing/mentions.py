"""Every place where a name stands: in a header, as an alias or a symbol, or as a reference."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import Key, family
from lu_lang.editing.cursor import Cursor
from lu_lang.model.base import OWN
from lu_lang.model.definitions import OwnField
from lu_lang.model.kinds import CARD_KINDS, KINDS
from lu_lang.model.vocabulary import Face
from lu_lang.names import bare_name, name_key
from lu_lang.source import Span
from lu_lang.syntax import quotes
from lu_lang.syntax.tokens import tokenise
from lu_lang.syntax.tree import Declaration


class NameUse(NamedTuple):
    key: Key
    span: Span
    declares: bool

    @property
    def spelling(self) -> str:
        """The name or the alias that stands here, without its quotes."""
        text = self.span.text
        return quotes.unquoted(text) if text[0] in quotes.QUOTES else text


def mention_at(cursor: Cursor) -> NameUse | None:
    declaration = cursor.declaration
    mentions = _mentions(declaration, cursor.compilation) if declaration else ()
    return next((m for m in mentions if m.span.start <= cursor.offset <= m.span.end), None)


def mentions_of(key: Key, compilation: Compilation) -> list[NameUse]:
    """By its name or an alias, in the pack and in those that it extends."""
    kin, name = family(key.kind), name_key(key.name)
    return [
        mention
        for document in compilation.documents
        for declaration in document.declarations
        for mention in _mentions(declaration, compilation)
        if family(mention.key.kind) == kin and name_key(mention.key.name) == name
    ]


def definitions(key: Key, compilation: Compilation) -> list[Span]:
    """The declaration and each `change` of it or, for a symbol, the faces that show it."""
    draft = compilation.places.drafts.get(key)
    if draft:
        return [part.name_span for part in draft.parts]
    return [mention.span for mention in mentions_of(key, compilation) if mention.declares]


def owner_of(declaration: Declaration, compilation: Compilation) -> Key:
    """The card that a declaration makes or alters, under its declared spelling."""
    kind, name = declaration.kind, declaration.name or ""
    return next(iter(compilation.places.reader.scope.lookup(name, _kin(kind))), Key(kind, name))


def _mentions(declaration: Declaration, compilation: Compilation) -> Iterator[NameUse]:
    kind, name, source = declaration.kind, declaration.name, declaration.source
    if kind not in KINDS:
        return
    reader = compilation.places.reader
    owner = owner_of(declaration, compilation)
    if name and kind in CARD_KINDS:
        yield NameUse(owner, declaration.name_span, declares=True)
    known = reader.fields_of(declaration)
    for field in declaration.fields:
        if field.name in known and OWN in known[field.name].marks:
            key = Key(OwnField.keyword, reader.table.own[field.name].name)
            yield NameUse(key, Span(source, field.start, field.name_end), declares=False)
        for text, start in field.values if field.name in known else ():
            reading = reader.read(known[field.name], text)
            for use in reading.uses:
                yield NameUse(use.key, Span(source, start + use.start, start + use.end), False)
            for item, (low, high) in zip(reading.items, reading.places, strict=True):
                if field.name == "also":
                    yield NameUse(owner, Span(source, start + low, start + high), declares=True)
                elif isinstance(item, Face):
                    yield from _symbols(item, Span(source, start + low, start + high))


def _symbols(face: Face, span: Span) -> Iterator[NameUse]:
    for token in tokenise(span.text):
        if (symbol := bare_name(token.value)) in face.symbols:
            place = span.part(token.start_pos, token.end_pos)
            yield NameUse(Key("symbol", symbol), place, declares=True)


@cache
def _kin(kind: str) -> tuple[str, ...]:
    return tuple(other for other in CARD_KINDS if family(other) == family(kind))
