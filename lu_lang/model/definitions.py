"""What a pack defines for its own cards: named abilities and own fields."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import MaxLen

from lu_lang.model.base import (
    AS_WRITTEN,
    DISTINCT,
    LOOKS,
    REQUIRED,
    Declared,
    Fault,
    Form,
    Phrase,
    Supplies,
    about,
)
from lu_lang.model.context import TABLE
from lu_lang.model.effects import EFFECT
from lu_lang.model.sorts import THIS_IS_QUEST, THIS_IS_STATUS
from lu_lang.model.values import CARD, WORD, AbilityUses, Wording

Sort = Literal["number", "word", "name"]
ValueType = Literal["number", "text", "word", "yes or no"]
_ANY_CARD = Supplies(TABLE | {"this", "self", THIS_IS_STATUS, THIS_IS_QUEST})
"""What some card supplies. Each use is held to what its own card does."""


class Parameter(Phrase):
    says = "{word} as a {sort}"
    type: Literal["parameter"] = "parameter"
    word: str
    sort: Sort = "number"


class Ability(Declared):
    """Effects with a name, for any card to list under `abilities`."""

    keyword = "ability"

    also: Annotated[tuple[str, ...], CARD] = about("Other names for it.", ())
    takes: Annotated[
        tuple[Parameter, ...], Form("parameter", "a word to stand for a value", "amount"), MaxLen(6)
    ] = about("What each card fills in: a number, unless `as a word` or `as a name` follows.", ())
    effect: Annotated[tuple[str, ...], EFFECT, _ANY_CARD, AS_WRITTEN] = about(
        "What it does. The words that it `takes` stand for a card's values.", ()
    )
    abilities: AbilityUses = about("Other abilities that it includes.", ())
    reminder: Annotated[Wording | None, LOOKS] = about(
        "Its entry in the glossary. Without it, its effects are worded."
    )


class OwnField(Declared):
    """A field that the pack adds to its cards, such as a cost or a rarity."""

    keyword = "field"

    kinds: Annotated[tuple[str, ...], Form("owner_kind", "a kind of card", "weapon"), DISTINCT] = (
        about("The kinds of card that have it. Without this, they all do.", ())
    )
    type: Annotated[
        ValueType | None,
        Form("value_type", "`number`, `text`, `word` or `yes or no`", "number"),
        REQUIRED,
    ] = about("What it holds.")
    choices: Annotated[tuple[str, ...], WORD, DISTINCT] = about(
        "The only words that a field of the type `word` can hold.", ()
    )

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if self.choices and self.type != "word":
            hint = "Write `type: word`, or take `choices` out."
            yield "choices", Fault("Only a field of words has `choices`.", hint)
