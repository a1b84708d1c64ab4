"""A pack's own fields in formulas."""

from collections.abc import Iterable, Mapping
from typing import Any

from lu_lang.compile.phrases import FAILED, STAND_IN, Converter, Problem, Use
from lu_lang.model.base import Fault, Phrase, construct
from lu_lang.model.definitions import OwnField
from lu_lang.model.fields import phrases
from lu_lang.model.formulas import FieldIs, FieldOf, Negative, Number
from lu_lang.model.looks import unknown_word
from lu_lang.model.markup import value_name
from lu_lang.model.own_fields import FieldTable


def names_a_field(uses: Iterable[Use]) -> bool:
    return any(use.key.kind == OwnField.keyword for use in uses)


def rightly_read(value: Any, table: FieldTable, converter: Converter) -> Any:
    """The value, unless it asks of a field what that field doesn't hold."""
    for part in phrases(value):
        if not isinstance(part, FieldOf | FieldIs):
            continue
        field = table.own.get(value_name(part.field))
        if field and (fault := _fault(part, field)):
            use = next(it for it in converter.uses if it.key == (field.keyword, field.name))
            converter.problems.append(
                Problem(fault.code, use.start, use.end, fault.message, (fault.hint,))
            )
            return FAILED
    return value


def _fault(part: FieldOf | FieldIs, field: OwnField) -> Fault | None:
    word = part.word
    if field.type == "text":
        hint = "To ask about it, give it `type: word`."
        return Fault(f"`{word}` holds text, which a formula can't read.", hint)
    if isinstance(part, FieldOf):
        example = next(iter(field.choices), "rare") if field.type == "word" else "yes"
        hint = f"Ask about it: `{word} of this = {example}`."
        return None if field.type == "number" else Fault(f"`{word}` isn't a number.", hint)
    if field.type == "number":
        return Fault(f"`{word}` is a number.", f"Compare it: `{word} of this = 2`.")
    choices = field.choices if field.type == "word" else ("yes", "no")
    if not choices or part.value == STAND_IN:
        return None
    return unknown_word(part.value, f"something that `{word}` can be", choices)


def with_numbers(value: Any, numbers: Mapping[str, int]) -> Any:
    """With a card's own numbers in its formulas. Raises `KeyError` for one that it lacks."""
    if isinstance(value, FieldOf) and value.holder is None:
        size = construct(Number, {"value": abs(numbers[value.field])})
        return construct(Negative, {"operand": size}) if numbers[value.field] < 0 else size
    if not isinstance(value, tuple | Phrase):
        return value
    parts = value if isinstance(value, tuple) else tuple(vars(value).values())
    filled = tuple(with_numbers(part, numbers) for part in parts)
    if all(new is old for new, old in zip(filled, parts, strict=True)):
        return value  # Cards that read alike go on sharing one value.
    if isinstance(value, tuple):
        return filled
    return construct(type(value), dict(zip(vars(value), filled, strict=True)))
