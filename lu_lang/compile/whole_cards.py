"""Mistakes that show only once a declaration's fields are all read."""

from functools import cache

from lu_lang.compile.fields import Values
from lu_lang.compile.places import Places, key_of
from lu_lang.diagnostics import Diagnostic
from lu_lang.model.base import REQUIRED, Declared
from lu_lang.model.fields import FieldSpec, specs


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


@cache
def _required(model: type[Declared]) -> list[FieldSpec]:
    return [spec for spec in specs(model) if REQUIRED in spec.marks]
