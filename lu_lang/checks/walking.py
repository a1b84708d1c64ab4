"""One walk over every effect of a pack, for the checks to share."""

from lu_lang.checks.check import Context
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import effects_of, phrases


def effect_phrases(context: Context) -> list[tuple[Declared, Phrase]]:
    """Every part of every effect, with its card."""
    cards = context.pack.every(Declared)
    return [
        (card, part) for card in cards for effect in effects_of(card) for part in phrases(effect)
    ]
