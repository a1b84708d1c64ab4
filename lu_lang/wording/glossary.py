"""What each named ability means, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from lu_lang.model.base import Declared, construct
from lu_lang.model.definitions import Ability
from lu_lang.model.markup import Run, Styled, joined, styled, value_name
from lu_lang.model.pack import Pack
from lu_lang.model.values import AbilityUse, Card
from lu_lang.wording.card_text import Voice, ability_name, argument_text, own_effects, rules_text

_LETTERS = "XYZUVW"


class Meaning(NamedTuple):
    name: str
    text: Styled


def rules_with_meanings(card: Declared) -> list[str]:
    """For a screen, where there is room and no booklet at hand."""
    general = in_general(card) if isinstance(card, Ability) else None
    meanings = [general] if general else meanings_on(card)
    return rules_text(card) + [
        Styled.of([Run(f"{name}: ", bold=True), *text.runs]) for name, text in meanings if text
    ]


def meanings_on(card: Declared) -> Iterator[Meaning]:
    """Of each of a card's abilities, with that card's values."""
    if not isinstance(card, Card) or not card.abilities:
        return
    effects = vars(card).get("effect", ())[len(own_effects(card)) :]
    for use in card.abilities:
        given, effects = effects[: use.effect_count], effects[use.effect_count :]
        worded = Styled.of([Run(" ".join(map(Voice(card).effect, given)))])
        yield Meaning(ability_name(use), _reminder(use) or worded)


def glossary(pack: Pack) -> list[Meaning]:
    """One entry for an ability that has a reminder, and otherwise one for each use that differs."""
    entries: dict[str, Meaning] = {}
    for card in pack.every(Card):
        for use, meaning in zip(card.abilities, meanings_on(card), strict=True):
            entry = in_general(pack.named(Ability)[use.ability]) or meaning
            entries.setdefault(entry.name, entry)
    return [entries[name] for name in sorted(entries, key=str.casefold)]


def in_general(ability: Ability) -> Meaning | None:
    """Its reminder, with a letter for each value, as in "Pierce X"."""
    words = tuple(it.word for it in ability.takes)
    parts = {"takes": words, "arguments": tuple(_LETTERS[: len(words)])}
    use = construct(AbilityUse, {"ability": ability.name, "reminder": ability.reminder, **parts})
    return Meaning(ability_name(use), text) if (text := _reminder(use)) else None


def _reminder(use: AbilityUse) -> Styled | None:
    values = {"name": use.ability} | {
        value_name(word): argument_text(argument)
        for word, argument in zip(use.takes, use.arguments, strict=True)
    }
    return joined(styled(use.reminder, values.__getitem__)) if use.reminder else None
