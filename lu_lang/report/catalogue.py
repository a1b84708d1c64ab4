"""What the catalogue shows of each card."""

from collections.abc import Iterable
from typing import NamedTuple

from lu_lang.model.fields import fields_by_name
from lu_lang.report.contents import WrittenCard
from lu_lang.wording.card_text import rules_text

_SHOWN_APART = {"flavour", "art", "traits"}


class CatalogueCard(NamedTuple):
    kind: str
    name: str
    traits: tuple[str, ...]
    facts: dict[str, list[str]]
    rules: list[str]
    flavour: str | None


def face_of(written: WrittenCard) -> CatalogueCard:
    """Every field shows once: in the rules text where that words it, and otherwise as written."""
    card, fields = written
    rules = rules_text(card)
    facts = {
        name: fields[name]
        for name, spec in fields_by_name(type(card)).items()
        if name in fields and name not in _SHOWN_APART
        if not rules or rules == rules_text(card.model_copy(update={spec.attribute: spec.default}))
    }
    traits, flavour = getattr(card, "traits", ()), getattr(card, "flavour", None)
    return CatalogueCard(card.keyword, card.name, traits, facts, rules, flavour)


def worth_showing(cards: Iterable[WrittenCard]) -> list[WrittenCard]:
    """Cards come first. A bare word, such as a tag, has nothing to show."""
    shown = (it for it in cards if it.card.quoted or it.fields)
    return sorted(shown, key=lambda it: not it.card.quoted)
