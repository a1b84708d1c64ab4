from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.steps import InsertCard, RemoveCard
from lu_lang.rules.decks import card_of_deck

_FIELDS = ("effect", "time_modifier", "hazard", "success", "failure", "escalation")


def find(context: Context) -> Iterator[Finding]:
    for card in context.pack.every(Declared):
        for field in _FIELDS:
            for at, line in enumerate(card.__dict__.get(field) or ()):
                for step in phrases(line):
                    if isinstance(step, InsertCard | RemoveCard) and (why := _fault(context, step)):
                        span = context.places.of(
                            card, field, at if context.sure(card, field) else None
                        )
                        yield Finding(why[0], span, why[1:])


def _fault(context: Context, step: InsertCard | RemoveCard) -> tuple[str, str] | None:
    card, name = card_of_deck(context.pack, step.deck, step.card), quoted(step.card)
    if card is None:
        decks = [
            d for d in ("room", "encounter", "treasure") if card_of_deck(context.pack, d, step.card)
        ]
        if decks:
            return f"{name} isn't a card of the {step.deck} deck.", f"Write `the {decks[0]} deck`."
    elif getattr(card, "darkness", True) is None and context.sure(card, "darkness"):
        hint = "Give it a `darkness`, and `set aside: yes` to keep it out of the deck at first."
        return f"{name} has no `darkness`, so it can't be drawn from a deck.", hint
    return None


_PACK = """\
treasure "Lamp" {{ darkness: 1..20 }}
rule "Windfall" {{
  effect: after a fight ends: shuffle "Lamp" into the {} deck
}}
"""

CHECK = Check(
    code="wrong-deck",
    severity="error",
    summary="An effect puts a card in a deck that can't hold it.",
    explanation=(
        "Rooms go in the room deck, encounters in the encounter deck, and items and quests in the "
        "treasure deck. A card is drawn by its Darkness, so it needs a range."
    ),
    bad=_PACK.format("encounter"),
    mended=_PACK.format("treasure"),
    find=find,
)
