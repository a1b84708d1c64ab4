"""What the catalogue shows of each card."""

from collections.abc import Iterable
from typing import NamedTuple

from lu_lang.model.fields import fields_by_name
from lu_lang.model.items import Quest
from lu_lang.render.card_text import rules_text
from lu_lang.render.report.contents import WrittenCard

_SHOWN_APART = {"flavour", "art", "traits"}
_IN_THE_RULES = {"effect", "time modifier", "hazard", "success", "failure", "escalation"}
_IN_THE_RULES |= {"appears", "only for", "needs", "trap"}
_OF_A_QUEST = {"find", "within", "reward"}


class Face(NamedTuple):
    kind: str
    name: str
    traits: tuple[str, ...]
    facts: dict[str, list[str]]
    rules: list[str]
    flavour: str | None


def face_of(written: WrittenCard) -> Face:
    """Every field shows once: in the rules text where that words it, and otherwise as written."""
    card, fields = written
    worded = _SHOWN_APART | _IN_THE_RULES
    if isinstance(card, Quest) and card.find:
        worded |= _OF_A_QUEST
    if card.keyword == "mission":
        worded |= {"win", "lose"}
    facts = {
        name: fields[name] for name in fields_by_name(type(card)) if name in fields.keys() - worded
    }
    traits, flavour = getattr(card, "traits", ()), getattr(card, "flavour", None)
    return Face(card.keyword, card.name, traits, facts, rules_text(card), flavour)


def worth_showing(cards: Iterable[WrittenCard]) -> list[WrittenCard]:
    """Cards come first. A bare word, such as a tag, has nothing to show."""
    shown = (it for it in cards if it.card.quoted or it.fields)
    return sorted(shown, key=lambda it: not it.card.quoted)
