"""What the catalogue shows of each card."""

from collections.abc import Iterable
from typing import NamedTuple

from lu_lang.model.definitions import Ability
from lu_lang.model.exits import EXIT_LETTERS
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.markup import Run, runs_of
from lu_lang.model.rooms import Tile
from lu_lang.report.contents import WrittenCard
from lu_lang.wording.card_text import worded_fields
from lu_lang.wording.glossary import rules_with_meanings
from lu_lang.wording.palette import signed

_SHOWN_APART = {"flavour", "art", "traits", "text", "reminder"}


class CatalogueCard(NamedTuple):
    kind: str
    name: str
    traits: tuple[str, ...]
    facts: dict[str, list[str]]
    rules: list[tuple[Run, ...]]
    flavour: str | None


def face_of(written: WrittenCard) -> CatalogueCard:
    """Every field shows once: in the rules text where that words it, and otherwise as written."""
    card, fields = written
    rules, known = rules_with_meanings(card), fields_by_name(type(card))

    def is_worded(spec: FieldSpec | None) -> bool:
        if not (spec and rules) or isinstance(card, Ability):
            return False
        without = card.model_copy(update={spec.attribute: spec.default})
        is_replaced = spec.holds_steps and getattr(card, "text", None) is not None
        return is_replaced or worded_fields(card) != worded_fields(without)

    facts = {
        name: fields[name]
        for name in {**known, **fields}
        if name in fields and name not in _SHOWN_APART and not is_worded(known.get(name))
        if name != "abilities" or isinstance(card, Ability)
    }
    if isinstance(card, Tile) and card.exits and "exits" not in facts:
        # The rules text leaves the numbers, and the plain exits, to a printed tile's badges.
        badges = zip(EXIT_LETTERS, card.exits, strict=False)
        facts["exits"] = [", ".join(f"{letter} {signed(way.number)}" for letter, way in badges)]
    traits, flavour = getattr(card, "traits", ()), getattr(card, "flavour", None)
    return CatalogueCard(card.keyword, card.name, traits, facts, list(map(runs_of, rules)), flavour)


def worth_showing(cards: Iterable[WrittenCard]) -> list[WrittenCard]:
    """Cards come first. A bare word, such as a tag, has nothing to show."""
    shown = (it for it in cards if it.card.quoted or it.fields)
    return sorted(shown, key=lambda it: not it.card.quoted or isinstance(it.card, Ability))
