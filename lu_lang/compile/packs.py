"""Compiles the files of a pack, and of the packs that it extends, to one model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from lu_lang.compile.card_sets import with_cards_of_packs
from lu_lang.compile.definitions import read_definitions, with_uses
from lu_lang.compile.fields import FieldReader, Readings, Values, draft_values
from lu_lang.compile.layers import Draft, Layer, SettledLayers, reserved_word, settle
from lu_lang.compile.places import MANIFEST, SETTINGS, Places
from lu_lang.compile.scale import WITH_SETTINGS, check_scales
from lu_lang.compile.scope import Key, Scope
from lu_lang.compile.whole_cards import card_mistakes, with_definitions
from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.model.base import Declared, construct
from lu_lang.model.definitions import OwnField
from lu_lang.model.fields import fields_by_name
from lu_lang.model.formulas import BLANK, field_word
from lu_lang.model.kinds import CARD_KINDS, KINDS
from lu_lang.model.manifest import Manifest
from lu_lang.model.missions import Mission
from lu_lang.model.own_fields import OWNER_KINDS
from lu_lang.model.pack import SHELVES, Pack
from lu_lang.model.rooms import Entrance
from lu_lang.model.settings import Settings
from lu_lang.model.vocabulary import Die
from lu_lang.names import name_key
from lu_lang.source import Span
from lu_lang.syntax.quotes import QUOTES
from lu_lang.syntax.tree import Declaration, Document


@dataclass
class Compilation:
    """With diagnostics, `pack` holds what compiled: a faulty field is left at its default."""

    pack: Pack
    diagnostics: list[Diagnostic]
    places: Places
    manifest: Manifest | None
    layers: Sequence[Layer]
    doubtful: dict[Key, set[str]]
    """The attributes of each declaration that a mistake may have changed or lost."""
    lost_kinds: set[str]
    """The kinds of which a whole declaration may have been lost."""
    lost_text: list[str]
    misnamed: dict[str, str] = field(default_factory=dict)
    """Files such as rooms.lu.txt, which weren't read, each with the name that was meant."""

    @property
    def documents(self) -> list[Document]:
        return [document for layer in self.layers for document in layer]


def compile_pack(
    layers: Sequence[Layer], lost_text: Sequence[str] = (), earlier: Readings | None = None
) -> Compilation:
    """`layers` has the bases first. `lost_text` is that of files that couldn't be read."""
    settled = settle(layers)
    settled.lost_text += lost_text
    diagnostics = settled.diagnostics
    reader = FieldReader(_declare_names(settled, earlier), earlier)
    drafts = {draft.key: draft for draft in settled.drafts.values()}
    if settled.settings:
        drafts[SETTINGS] = Draft(SETTINGS, settled.settings, len(layers) - 1)
    places = Places(drafts, reader)
    defined = read_definitions(places, diagnostics)
    values = {
        key: defined.get(key) or draft_values(draft, reader, diagnostics)
        for key, draft in drafts.items()
    }
    for draft in settled.rejected:
        draft_values(draft, reader, diagnostics)
    if defined and diagnostics:
        diagnostics = with_uses(diagnostics, places)
        if any("abilities" in found.doubtful for found in values.values()):
            # What a card has lost may be anything that a definition says.
            parts_of = (part for key in defined for part in drafts[key].parts)
            settled.lost_text += [it.source.text[it.header.start : it.end] for it in parts_of]
    if settled.removed:
        diagnostics = [_blaming_removal(mistake, settled) for mistake in diagnostics]
    check_scales(values, places, diagnostics)

    settings = values.get(SETTINGS, Values({}, set()))
    entrances = [draft for key, draft in drafts.items() if key.kind == Entrance.keyword]
    shelves: dict[str, list[Declared]] = defaultdict(list)
    for key in sorted(values.keys() - {SETTINGS}):
        model, (given, doubtful) = CARD_KINDS[key.kind], values[key]
        if key.kind in WITH_SETTINGS:
            doubtful |= settings.doubtful - given.keys()
            given = settings.given | given
        if model is Mission and "entrance" not in given.keys() | doubtful:
            given = given | _own_entrance(drafts[key], entrances)
        if model is Mission:
            given = with_cards_of_packs(given, settled)
        if defined and key.kind in OWNER_KINDS:
            given = with_definitions(key, Values(given, doubtful), places, diagnostics)
        card = construct(model, {"name": key.name, **given})
        diagnostics += card_mistakes(card, values[key], places)
        shelves[SHELVES[model]].append(card)

    manifest = read_manifest(settled.manifest, diagnostics) if settled.manifest else None
    parts: dict[str, Any] = {shelf: tuple(cards) for shelf, cards in shelves.items()}
    if manifest and settled.manifest:
        drafts[MANIFEST] = Draft(MANIFEST, [settled.manifest], len(layers) - 1)
        parts |= {"name": manifest.name, "credits": manifest.credits}
    pack = construct(Pack, {"settings": construct(Settings, settings.given), **parts})
    vars(pack)["first_layers"] = {key: draft.first_layer for key, draft in drafts.items()}
    vars(pack)["sources"] = tuple(tuple(it.source.text for it in layer) for layer in layers)
    lost_kinds = settled.lost_kinds | {draft.key.kind for draft in settled.rejected}
    doubts = {key: found.doubtful for key, found in values.items() if found.doubtful}
    return Compilation(
        pack, diagnostics, places, manifest, layers, doubts, lost_kinds, settled.lost_text
    )


def _own_entrance(mission: Draft, entrances: list[Draft]) -> dict[str, str]:
    """A mission keeps the only entrance that its own pack has, when an expansion adds another."""
    known = [entrance for entrance in entrances if entrance.first_layer <= mission.first_layer]
    return {"entrance": known[0].key.name} if len(known) == 1 < len(entrances) else {}


def read_manifest(declaration: Declaration, diagnostics: list[Diagnostic]) -> Manifest:
    given = FieldReader(Scope()).values(declaration, diagnostics).given
    return construct(Manifest, {"name": declaration.name or "", **given})


def _blaming_removal(mistake: Diagnostic, settled: SettledLayers) -> Diagnostic:
    """A base pack that names a removed card is fine in itself: the `remove` is the cause."""
    removal = settled.removed.get(name_key(mistake.span.text.strip(QUOTES)))
    if mistake.code != "unknown-name" or removal is None:
        return mistake
    message = f"{mistake.span.text} is removed here, but something still needs it."
    hint = "`change` or `remove` that declaration too, or keep this one."
    others = (Label(mistake.span, "It is named here."),)
    return Diagnostic(mistake.code, message, removal.name_span, (hint,), others)


def _declare_names(settled: SettledLayers, earlier: Readings | None) -> Scope:
    scope = Scope(settled.lost_text)
    for name in settled.pack_layers:
        scope.declare(Key("pack", name), name, None)
    drafts = list(settled.drafts.values())
    for draft in drafts:
        scope.declare(draft.key, draft.key.name, draft.parts[0].name_span)
    # Aliases and symbols name nothing else, so they can be read before the scope is whole.
    reader = FieldReader(scope, earlier)
    for draft in settled.rejected:
        for given in draft.parts[0].fields:
            if given.name in ("also", "faces"):
                scope.lose(" ".join(text for text, _ in given.values))
    for draft in drafts:
        for name, span in _words_of(draft, "also", reader):
            mistake = scope.declare(draft.key, name, span)
            if not CARD_KINDS[draft.key.kind].quoted:
                mistake = reserved_word(name, span) or mistake
            settled.diagnostics += [mistake] if mistake else []
        if draft.key.kind == OwnField.keyword:
            scope.declare(draft.key, field_word(draft.key.name), None)
        if draft.key.kind == Die.keyword:
            for face, span in _words_of(draft, "faces", reader):
                for symbol in face.symbols:
                    scope.declare(Key("symbol", symbol), symbol, None)
                    if symbol != BLANK and (mistake := reserved_word(symbol, span)):
                        settled.diagnostics.append(mistake)
    return scope


def _words_of(draft: Draft, name: str, reader: FieldReader) -> list[tuple[Any, Span]]:
    """The items of a field that declares names. What can't be read counts as lost text."""
    for declaration in reversed(draft.parts):
        field = declaration.field(name)
        spec = fields_by_name(KINDS[draft.key.kind]).get(name) if field else None
        if field and spec:
            readings = [reader.read(spec, text) for text, _ in field.values]
            if not all(reading.whole for reading in readings):
                reader.scope.lose(" ".join(text for text, _ in field.values))
            items = [item for reading in readings for item in reading.items]
            return list(zip(items, reader.item_spans(declaration, field, spec), strict=True))
    if not CARD_KINDS[draft.key.kind].quoted:
        # The field's own name may be what is misspelt.
        first = draft.parts[0]
        known = fields_by_name(KINDS[draft.key.kind])
        if first.damaged or any(field.name not in known for field in first.fields):
            reader.scope.lose(first.source.text[first.header.end : first.end])
    return []
