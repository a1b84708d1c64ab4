"""Gives fields other values without touching a file: `health of "Rat King"` or `hero health`.

The values become `change` declarations in one more layer of source. So the compiler checks them,
and a saved game carries them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from lu_lang.compile.fields import located
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.compile.packs import Compilation, compile_pack
from lu_lang.compile.places import MANIFEST, SETTINGS, key_of
from lu_lang.compile.scope import Key, written
from lu_lang.diagnostics import UsageError, in_reading_order
from lu_lang.english import a, capitalised, did_you_mean, listed, quoted, ticked
from lu_lang.formatter.layout import INDENT
from lu_lang.model.base import Declared
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.missions import Mission
from lu_lang.model.own_fields import value_in
from lu_lang.model.pack import Pack
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell
from lu_lang.names import name_key, near_names
from lu_lang.playtest.variants import AS_WRITTEN, Variant
from lu_lang.source import Source, Span
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.quotes import QUOTES, unquoted
from lu_lang.syntax.tree import Document
from lu_lang.workspace.loading import without_collection

Values = Mapping[str, object]
"""By field, each as a file would have it: `{'health of "Rat King"': 12, "fleeing": "no"}`."""


class Address(NamedTuple):
    """One field of one declaration."""

    owner: Key
    spec: FieldSpec
    is_setting: bool = False
    """It was named with no card, and belongs to the mission that is played."""

    def __str__(self) -> str:
        return self.spec.name if self.is_setting else f"{self.spec.name} of {written(*self.owner)}"


def varied(pack: Pack, values: Values | None, mission: str | None = None) -> Pack:
    """A setting is changed for that mission or the only one, and else for the pack."""
    card = pack.mission(mission) if values and (mission or len(pack.missions) == 1) else None
    return Varier(pack).variant_of(values or {}, card).of(pack)


class Varier:
    """Parses a pack once for any number of variants, and not at all for none."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def variant_of(self, values: Values, mission: Mission | None) -> Variant:
        return self.variant([(self.address(name, mission), it) for name, it in values.items()])

    def variant(self, values: Iterable[tuple[Address, object]]) -> Variant:
        texts = [(address, _text(value)) for address, value in values]
        if not texts:
            return AS_WRITTEN
        for at, (address, text) in enumerate(texts):
            if any(address[:2] == other[:2] for other, _ in texts[:at]):
                raise UsageError(f"`{address}` is given twice.", "Give each one once.")
            self.read(address, text)
        layer = [*self._manifest, parse_document(Source("the change", change_text(texts)))]
        base = self._compiled
        with without_collection():
            after = compile_pack([*base.layers, layer], earlier=base.places.reader.readings)
        if after.diagnostics:
            mistakes = in_reading_order(after.diagnostics)
            raise UsageError("The pack can't take this change.", diagnostics=mistakes)
        pairs = zip(base.pack.every(Declared), after.pack.every(Declared), strict=True)
        return Variant(
            tuple((str(address), text) for address, text in texts),
            tuple(document.source.text for document in layer),
            tuple(new for old, new in pairs if vars(old) != vars(new)),
            after.pack.settings if after.pack.settings != base.pack.settings else None,
        )

    def read(self, address: Address, text: str) -> tuple[object, ...]:
        """The items of a value, as the model has them. Each line of the text is a bullet."""
        items: tuple[object, ...] = ()
        for line in text.split("\n"):
            reading = self._compiled.places.reader.read(address.spec, line)
            if reading.problems:
                start = Span(Source(f"the {address}", line), 0, 0)
                mistakes = [located(problem, start) for problem in reading.problems]
                raise UsageError(f"The {address} has a mistake.", diagnostics=mistakes)
            items += reading.items
        return items

    def text_of(self, address: Address) -> str | None:
        """The value that a field has now, as it is written if it is."""
        if found := self._compiled.places.field(address.owner, address.spec.attribute):
            return "\n".join(text for text, _ in found[1].values)
        kind, name = address.owner
        card = self.pack.named(CARD_KINDS[kind])[name] if name else self.pack.settings
        value = value_in(card, address.spec.name)
        return None if value is None or value == () else spell(value)

    def address(self, text: str, mission: Mission | None) -> Address:
        text = " ".join(text.split())
        # A field's name and a card's may both hold an "of".
        splits = [(text[: it.start()], text[it.end() :]) for it in re.finditer("(?i) of ", text)]
        for field, name in splits:
            if cards := list(self._cards_called(name)):
                return self._field_of(cards, _field_name(field))
        if splits:
            name = splits[0][1]
            self.pack.find(Declared, name[max(0, *map(name[:-1].find, QUOTES)) :].strip(QUOTES))
        known, name = fields_by_name(Settings), _field_name(text)
        if name not in known:
            hints = did_you_mean(ticked(near_names(name, known))) or (
                f"The settings are {listed(ticked(known), most=len(known))}.",
            )
            card_hint = 'For a card\'s field, write: health of "Name"'
            raise UsageError(f"There is no setting called `{text}`.", *hints, card_hint)
        if mission is None:
            return Address(SETTINGS, known[name], is_setting=True)
        return Address(key_of(mission), fields_by_name(Mission)[name], is_setting=True)

    def _cards_called(self, text: str) -> Iterator[Declared]:
        """The name may follow its kind: `boss "Rat King"`."""
        kind, _, rest = text.partition(" ")
        for name, kinds in ((text, CARD_KINDS), (rest, CARD_KINDS.keys() & {kind.lower()})):
            if len(name) > 1 and name[0] in QUOTES and name[-1] in QUOTES:
                name = unquoted(name)
            elif len(name) > 1 and name[0] == name[-1] == "'":
                name = name[1:-1]
            yield from filter(None, (self.pack.lookup(CARD_KINDS[it], name) for it in kinds))

    def _field_of(self, cards: list[Declared], name: str) -> Address:
        places = self._compiled.places
        keys = dict.fromkeys(map(key_of, cards))
        known = {key: places.reader.fields_of(places.drafts[key].parts[0]) for key in keys}
        owners = [key for key in keys if name in known[key]]
        if len(owners) > 1:
            message = f"This could mean the {listed(map(str, owners), 'or the')}."
            raise UsageError(message, f"Say which: {name} of {owners[0]}")
        if owners:
            return Address(owners[0], known[owners[0]][name])
        key, fields = next(iter(known.items()))
        hints = did_you_mean(ticked(near_names(name, fields))) or (
            f"The fields of {quoted(key.name)} are {listed(ticked(sorted(fields)), most=40)}.",
        )
        raise UsageError(f"{capitalised(a(key.kind))} has no field called `{name}`.", *hints)

    @cached_property
    def _compiled(self) -> Compilation:
        if not self.pack.sources:
            message = "Only a pack that was loaded from its files can have values changed."
            raise UsageError(message, "Use `lu_lang.load`.")
        with without_collection():
            return compile_pack(
                [
                    [parse_document(Source(MANIFEST_FILE, text)) for text in texts]
                    for texts in self.pack.sources
                ]
            )

    @cached_property
    def _manifest(self) -> list[Document]:
        """The last layer names the pack."""
        draft = self._compiled.places.drafts.get(MANIFEST)
        texts = (it.source.text[it.header.start : it.end] for it in (draft.parts if draft else ()))
        return [parse_document(Source(MANIFEST_FILE, text)) for text in texts]


def change_text(values: Iterable[tuple[Address, str]]) -> str:
    """The declarations by which an expansion would give these values."""
    fields: dict[Key, str] = defaultdict(str)
    for address, text in values:
        bullets = "".join(f"\n{INDENT * 2}- {line}" for line in text.split("\n"))
        value = bullets if "\n" in text else f" {text}"
        fields[address.owner] += f"{INDENT}{address.spec.name}:{value}\n"
    return "\n".join(f"{_header(key)} {{\n{body}}}\n" for key, body in fields.items())


def _header(key: Key) -> str:
    return key.kind if key == SETTINGS else f"change {key.kind} {written(*key)}"


def _field_name(text: str) -> str:
    return name_key(text.replace("_", " ").replace("-", " ")).removeprefix("the ")


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "\n".join(filter(None, map(str.strip, str(value).splitlines())))
