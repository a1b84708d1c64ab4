"""Mistakes that show only once a declaration's fields are all read."""

from functools import cache
from typing import Any

from lu_lang.compile.fields import Values
from lu_lang.compile.own_numbers import with_numbers
from lu_lang.compile.places import Places, key_of
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import Diagnostic
from lu_lang.model.base import OWN, REQUIRED, Declared, construct
from lu_lang.model.fields import FieldSpec, specs
from lu_lang.model.formulas import field_word
from lu_lang.model.kinds import KINDS
from lu_lang.model.values import OwnValue


def card_mistakes(card: Declared, values: Values, places: Places) -> list[Diagnostic]:
    mistakes = []
    for spec in _required(type(card)):
        if getattr(card, spec.attribute) in (None, ()) and spec.attribute not in values.doubtful:
            message = f"The {key_of(card)} needs `{spec.name}`."
            hint = f"Add a line such as `{spec.name}: {spec.form.example}`."
            mistakes.append(Diagnostic("missing-field", message, places.of(card), (hint,)))
            values.doubtful.add(spec.attribute)
    if not values.doubtful:
        for attribute, fault in card.faults():
            span = places.of(card, attribute)
            mistakes.append(Diagnostic(fault.code, fault.message, span, (fault.hint,)))
            values.doubtful.add(attribute)
    return mistakes


def with_definitions(
    key: Key, values: Values, places: Places, diagnostics: list[Diagnostic]
) -> dict[str, Any]:
    """A card's values, with its abilities among its effects and its own fields gathered."""
    reader, given = places.reader, dict(values.given)
    if "abilities" in values.doubtful:
        values.doubtful.add("effect")
    for use in given.get("abilities", ()):
        if effects := reader.abilities.effects[KINDS[key.kind], use]:
            given["effect"] = given.get("effect", ()) + effects
    known = reader.table.of(key.kind)
    given["own_fields"] = tuple(
        construct(OwnValue, {"field": field.name, "value": given.pop(spec.attribute)})
        for name, field in reader.table.own.items()
        if (spec := known.get(name)) and OWN in spec.marks and spec.attribute in given
    )
    if not reader.reads_own_numbers:
        return given
    numbers = {it.field: it.value for it in given["own_fields"] if isinstance(it.value, int)}
    for attribute, value in list(given.items()):
        try:
            given[attribute] = with_numbers(value, numbers)
        except KeyError as error:
            del given[attribute]
            if field_word(name := error.args[0]) not in values.doubtful:
                message = f"The {key} reads its `{name}`, but has none."
                span, hint = places.of(key, attribute), f"Add a line such as `{name}: 2`."
                diagnostics.append(Diagnostic("missing-field", message, span, (hint,)))
            values.doubtful.add(attribute)
    return given


@cache
def _required(model: type[Declared]) -> list[FieldSpec]:
    return [spec for spec in specs(model) if REQUIRED in spec.marks]
