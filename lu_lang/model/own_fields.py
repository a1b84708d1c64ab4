"""A pack's own fields, described as the built-in ones are."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from lu_lang.model.base import OWN, Choices, Form, Frozen
from lu_lang.model.definitions import OwnField, ValueType
from lu_lang.model.fields import FieldSpec, fields_by_name, spec_of
from lu_lang.model.kinds import KINDS
from lu_lang.model.markup import value_name
from lu_lang.model.values import Card, Text, Whole, YesNo

OWNER_KINDS = tuple(kind for kind, model in KINDS.items() if issubclass(model, Card))
_WRITTEN_AS: dict[ValueType, Any] = {"number": Whole, "text": Text, "yes or no": YesNo}


class FieldTable:
    """The fields of each kind, the pack's own among them."""

    def __init__(self, own: Iterable[OwnField] = ()) -> None:
        self.own = {value_name(field.name): field for field in own if field.type}
        self._by_kind: dict[str, dict[str, FieldSpec]] = {}

    def of(self, kind: str) -> dict[str, FieldSpec]:
        if kind not in self._by_kind:
            built_in = fields_by_name(KINDS[kind])
            own = {
                name: _spec(name, field.type, field.choices)
                for name, field in self.own.items()
                if kind in (field.kinds or OWNER_KINDS) and name not in built_in
            }
            self._by_kind[kind] = built_in | own if own else built_in
        return self._by_kind[kind]


@lru_cache(maxsize=1024)
def _spec(name: str, holds: ValueType, choices: tuple[str, ...]) -> FieldSpec:
    word = Form("word", "a word without quotes", next(iter(choices), "rare"))
    annotation = Annotated[_WRITTEN_AS.get(holds, Annotated[str, word]), OWN, Choices(choices)]  # type: ignore[valid-type]
    return spec_of(name.replace(" ", "_"), annotation, "A field of this pack's own.")


def value_in(card: Frozen, name: str) -> Any:
    """That of a built-in field or an own one, by the name that a file uses. None if not given."""
    if spec := fields_by_name(type(card)).get(name):
        return getattr(card, spec.attribute)
    own = card.own_fields if isinstance(card, Card) else ()
    return next((it.value for it in own if value_name(it.field) == name), None)


def own_value(card: Frozen, field: str) -> bool | int | str | None:
    """By the field's declared name."""
    own = card.own_fields if isinstance(card, Card) else ()
    return next((it.value for it in own if it.field == field), None)


def holds_word(card: Frozen, field: str, word: str) -> bool:
    """A card that leaves out a field of yes or no says no."""
    value = own_value(card, field)
    return word == (value if isinstance(value, str) else "yes" if value else "no")
