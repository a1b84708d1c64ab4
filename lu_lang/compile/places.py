"""The side table that leads from the model back to the text."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from lu_lang.compile.fields import FieldReader
from lu_lang.compile.layers import Draft
from lu_lang.compile.scope import Key
from lu_lang.model.base import Declared
from lu_lang.model.claims import Claim
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import specs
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
        self.defined_at: dict[Span, Span] = {}
        """For each place that `of` has given for an ability's effect, where that is defined."""
        self.addresses: dict[Span, tuple[Key, str | None, int | None]] = {}
        """What `of` was asked for each place, by which to find it again in edited text."""

    def of(
        self, card: Declared | Key, attribute: str | None = None, item: int | None = None
    ) -> Span:
        """A field's value or one item of it; the name if there is no such field in the text."""
        key = card if isinstance(card, Key) else key_of(card)
        span = self._span_of(key, attribute, item)
        self.addresses[span] = key, attribute, item
        return span

    def _span_of(self, key: Key, attribute: str | None, item: int | None) -> Span:
        if attribute == "effect" and (use := self._ability_giving(key, item)):
            return use
        found = self.field(key, attribute) if attribute else None
        if found is None:
            return self.drafts[key].parts[0].name_span
        declaration, field = found
        if item is not None:
            spec = self.reader.fields_of(declaration)[field.name]
            return self.reader.item_spans(declaration, field, spec)[item]
        if not field.values:
            return Span(declaration.source, field.start, field.name_end)
        return Span(declaration.source, field.values[0][1], field.end)

    def _ability_giving(self, key: Key, effect: int | None) -> Span | None:
        """Where a card names the ability that gives it an effect, if it isn't the card's own."""
        uses, own = self._items(key, "abilities"), self._items(key, "effect")
        left = (effect or 0) - len(own)
        for use, span in uses if left >= 0 else ():
            left -= use.effect_count
            if left < 0:
                self.defined_at[span] = self.of(Key(Ability.keyword, use.ability))
                return span
        return None

    def _items(self, key: Key, attribute: str) -> list[tuple[Any, Span]]:
        part, field = self.field(key, attribute) or (None, None)
        if not (part and field and (spec := self.reader.fields_of(part).get(field.name))):
            return []
        items = (item for text, _ in field.values for item in self.reader.read(spec, text).items)
        return list(zip(items, self.reader.item_spans(part, field, spec), strict=True))

    def field(self, key: Key, attribute: str) -> tuple[Declaration, Field] | None:
        """Where a field is written, if it is: in the last pack that gives it."""
        name = attribute.replace("_", " ")
        for declaration in reversed(self.drafts[key].parts):
            if field := declaration.field(name):
                return declaration, field
        return None

    def _uses(self) -> Iterator[tuple[Key, Declaration, Field, int, Key, int, int]]:
        for key, draft in self.drafts.items():
            for declaration in draft.parts:
                known = self.reader.fields_of(declaration)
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
