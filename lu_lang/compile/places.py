"""The side table that leads from the model back to the text."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lu_lang.compile.fields import FieldReader
from lu_lang.compile.layers import Draft
from lu_lang.compile.scope import Key
from lu_lang.model.base import Declared
from lu_lang.model.claims import Claim
from lu_lang.model.fields import fields_by_name, specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.scenarios import Scenario
from lu_lang.source import Span
from lu_lang.syntax.tree import Declaration, Field


class Reference(NamedTuple):
    target: Key
    span: Span
    owner: Key
    field: str


def key_of(card: Declared) -> Key:
    return Key(card.keyword, card.name)


SETTINGS = Key("settings", "")
MANIFEST = Key("pack", "")


class Places:
    def __init__(self, drafts: dict[Key, Draft], reader: FieldReader) -> None:
        self.drafts = drafts
        self.reader = reader

    def of(
        self, card: Declared | Key, attribute: str | None = None, item: int | None = None
    ) -> Span:
        """A field's value or one item of it; the name if there is no such field in the text."""
        key = card if isinstance(card, Key) else key_of(card)
        found = self.field(key, attribute) if attribute else None
        if found is None:
            return self.drafts[key].parts[0].name_span
        declaration, field = found
        if item is not None:
            spec = fields_by_name(KINDS[key.kind])[field.name]
            return self.reader.item_spans(declaration, field, spec)[item]
        if not field.values:
            return Span(declaration.source, field.start, field.name_end)
        return Span(declaration.source, field.values[0][1], field.end)

    def field(self, key: Key, attribute: str) -> tuple[Declaration, Field] | None:
        """Where a field is written, if it is: in the last pack that gives it."""
        name = attribute.replace("_", " ")
        for declaration in reversed(self.drafts[key].parts):
            if field := declaration.field(name):
                return declaration, field
        return None

    def _uses(self) -> Iterator[tuple[Key, Declaration, Field, int, Key, int, int]]:
        for key, draft in self.drafts.items():
            known = fields_by_name(KINDS[key.kind])
            for declaration in draft.parts:
                for field in declaration.fields:
                    if spec := known.get(field.name):
                        for text, start in field.values:
                            for use in self.reader.read(spec, text).uses:
                                yield key, declaration, field, start, *use

    @cached_property
    def references(self) -> list[Reference]:
        """Every use of a name."""
        return [
            Reference(target, Span(part.source, start + low, start + high), owner, field.name)
            for owner, part, field, start, target, low, high in self._uses()
        ]

    @cached_property
    def used(self) -> set[Key]:
        """What the game itself refers to: a mention in a scenario or a claim doesn't count."""
        return self.reader.used(outside={*specs(Scenario), *specs(Claim)})
