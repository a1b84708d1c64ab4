"""Reads a pack's own fields and its abilities, which must be known before any card is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from operator import add
from typing import Any

from lu_lang.compile.abilities import Definition, in_order, with_keyword_hint
from lu_lang.compile.fields import FieldReader, Values, draft_values
from lu_lang.compile.layers import reserved_word
from lu_lang.compile.places import Places
from lu_lang.compile.scope import Key, written
from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.english import a, capitalised, did_you_mean, listed, quoted, ticked
from lu_lang.model.base import construct
from lu_lang.model.definitions import Ability, OwnField
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.model.markup import value_name
from lu_lang.model.own_fields import OWNER_KINDS, FieldTable
from lu_lang.model.values import AbilityUse
from lu_lang.names import bare_name, near_names
from lu_lang.source import Span
from lu_lang.syntax.tokens import keywords, tokenise

FIELD_NAME = re.compile(r"[^\W\d_][^\W_]*(?: [^\W_]+)*")
_TAKEN = ("name", "comments", "override", "own fields")
"""A spreadsheet or the model has these for every card."""
_MOST_USES_SHOWN = 2


def read_definitions(places: Places, diagnostics: list[Diagnostic]) -> dict[Key, Values]:
    """Also tells the reader of them."""
    return _own_fields(places, diagnostics) | _abilities(places, diagnostics)


def _own_fields(places: Places, diagnostics: list[Diagnostic]) -> dict[Key, Values]:
    reader = places.reader
    values = {
        key: draft_values(draft, reader, diagnostics)
        for key, draft in places.drafts.items()
        if key.kind == OwnField.keyword
    }
    sound = []
    for key in sorted(values):
        field = construct(OwnField, {"name": key.name, **values[key].given})
        mistakes = list(_field_mistakes(field, places))
        diagnostics += mistakes
        if mistakes or values[key].doubtful or not field.type:
            reader.unsound_fields.add(value_name(key.name))
            reader.scope.lose(key.name)
        else:
            sound.append(field)
    reader.table = FieldTable(sound)
    return values


def _field_mistakes(field: OwnField, places: Places) -> Iterator[Diagnostic]:
    name, span = value_name(field.name), places.of(field)
    for at, kind in enumerate(field.kinds):
        if kind not in OWNER_KINDS:
            hints = did_you_mean(ticked(near := near_names(kind, OWNER_KINDS))) or (
                f"The kinds of card are {listed(ticked(sorted(OWNER_KINDS)), most=50)}.",
            )
            message, place = f"`{kind}` isn't a kind of card.", places.of(field, "kinds", at)
            yield Diagnostic("unknown-name", message, place, hints, replacements=tuple(near))
    kinds = [kind for kind in field.kinds or OWNER_KINDS if kind in OWNER_KINDS]
    if not FIELD_NAME.fullmatch(" ".join(field.name.split())):
        message = "A field's name is made of words, and starts with a letter."
        yield Diagnostic("syntax-error", message, span, ('For example: `field "set number"`.',))
    elif taken := [it for it in kinds if name in _TAKEN or name in fields_by_name(KINDS[it])]:
        message = f"{capitalised(a(taken[0]))} already has a field called `{name}`."
        hint = "Pick another name, or list only other kinds under `kinds`."
        yield Diagnostic("duplicate-name", message, span, (hint,))


def _abilities(places: Places, diagnostics: list[Diagnostic]) -> dict[Key, Values]:
    reader = places.reader
    keys = {key.name: key for key in sorted(places.drafts) if key.kind == Ability.keyword}
    if not keys:
        return {}
    definitions = {name: _definition(key, places, diagnostics) for name, key in keys.items()}
    parts = {name: places.drafts[key].parts[0] for name, key in keys.items()}
    # With no definitions to fill in, this reader finds only which abilities a line names.
    names_only = FieldReader(reader.scope)
    included = {
        name: [
            use.ability
            for line in definitions[name].includes
            for use in names_only.read(reader.fields_of(part)["abilities"], line.text).items
        ]
        for name, part in parts.items()
    }
    reader.abilities.definitions = definitions
    values = {}
    for name in in_order(included, definitions, diagnostics):
        definition, found = definitions[name], list[Diagnostic]()
        own = values[keys[name]] = draft_values(places.drafts[keys[name]], reader, found)
        words = [it.word for it in definition.takes if it.word in keywords()]
        diagnostics += [with_keyword_hint(mistake, words) for mistake in found]
        definition.is_sound &= not own.doubtful - {"reminder", "also"}
        definition.reminder = own.given.get("reminder")
        own.given.update(_as_written(definition, reader.fields_of(parts[name]), reader))
    return values


def _as_written(
    definition: Definition, known: Mapping[str, FieldSpec], reader: FieldReader
) -> dict[str, Any]:
    """Its effects and the abilities that it includes, with its own words for the stand-ins."""

    def tidy(line: Span, spec: FieldSpec, start: int, end: int) -> list[str]:
        names = {use.start: written(*use.key) for use in reader.read(spec, line.text).uses}
        tokens = (it for it in tokenise(line.text) if start <= it.start_pos < end)
        return [names.get(it.start_pos) or bare_name(it.value) for it in tokens]

    effects = [
        _joined(tidy(line, known["effect"], *place))
        for line in definition.effects
        for place in reader.read(known["effect"], line.text).places
    ]
    uses = []
    for line in definition.includes:
        reading = reader.read(known["abilities"], line.text)
        for use, place in zip(reading.items, reading.places, strict=True):
            arguments = tuple(map(_joined, _values(tidy(line, known["abilities"], *place)[1:])))
            uses.append(construct(AbilityUse, {"ability": use.ability, "arguments": arguments}))
    return {"effect": tuple(effects), "abilities": tuple(uses)}


def _values(words: list[str]) -> Iterator[list[str]]:
    """Each is one word, a signed number or a formula in brackets."""
    value: list[str] = []
    for word in words:
        value.append(word)
        if value.count("(") == value.count(")") and word not in "+-":
            yield value
            value = []


def _joined(words: list[str]) -> str:
    spaces = (
        "" if last == "(" or word in ",:;)" else " " for last, word in pairwise(["(", *words])
    )
    return "".join(map(add, spaces, words))


def _definition(key: Key, places: Places, diagnostics: list[Diagnostic]) -> Definition:
    def lines(attribute: str) -> list[Span]:
        part, field = places.field(key, attribute) or (None, None)
        values = field.values if part and field else ()
        return [
            Span(part.source, start, start + len(text))
            for text, start in values
            if part and text.lower() != "none"
        ]

    definition = Definition(places.of(key), effects=lines("effect"), includes=lines("abilities"))
    if found := places.field(key, "takes"):
        definition.takes = places.reader.parameters_in(found[0])
    for part in places.drafts[key].parts:
        places.reader.parameters[part] = definition.takes
    words = [it.word for it in definition.takes]
    for at, word in enumerate(words):
        span = places.of(key, "takes", at)
        twice = Diagnostic("duplicate-name", f"It takes `{word}` twice.", span, ("Rename one.",))
        if mistake := twice if word in words[:at] else reserved_word(word, span):
            diagnostics.append(mistake)
            definition.is_sound = False
    return definition


def with_uses(diagnostics: list[Diagnostic], places: Places) -> list[Diagnostic]:
    """A mistake in an ability's definition also shows the first cards that it holds up."""
    definitions = places.reader.abilities.definitions
    unsound = {Key(Ability.keyword, name) for name, it in definitions.items() if not it.is_sound}
    uses: dict[Key, list[Label]] = {}
    for use in places.references if unsound else ():
        if use.target in unsound and use.owner.kind != Ability.keyword:
            label = Label(use.span, f"{quoted(use.target.name)} is used here.")
            uses.setdefault(use.target, []).append(label)
    by_line = {
        (part.source, line): labels[:_MOST_USES_SHOWN]
        for key, labels in uses.items()
        for part in places.drafts[key].parts
        for line in range(part.header.line, Span(part.source, part.end, part.end).line + 1)
    }
    return [
        replace(it, others=(*it.others, *by_line.get((it.span.source, it.span.line), ())))
        for it in diagnostics
    ]
