from collections.abc import Iterator
from functools import cache, partial

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model.base import Declared, Fault
from lu_lang.model.fields import phrases, specs
from lu_lang.model.items import Item, Quest
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.model.sorts import misuse_of_name
from lu_lang.model.steps import InsertCard, RemoveCard
from lu_lang.rules.decks import DECKS, card_of_deck


@cache
def _fields_with_steps(kind: type[Declared]) -> frozenset[str]:
    return frozenset(
        spec.attribute for spec in specs(kind) if spec.holds_steps or spec.attribute == "stages"
    )


def find(context: Context) -> Iterator[Finding]:
    # Cards with the same line share one object for it.
    known: dict[int, list[Fault]] = {}
    for card in context.pack.every(Declared):
        for field in sorted(_fields_with_steps(type(card)) & card.model_fields_set):
            for at, line in enumerate(getattr(card, field) or ()):
                if id(line) not in known:
                    known[id(line)] = list(_faults(context, line))
                for fault in known[id(line)]:
                    span = context.places.of(card, field, at if context.sure(card, field) else None)
                    yield Finding(fault.message, span, (fault.hint,))


def _faults(context: Context, line: object) -> Iterator[Fault]:
    sort_of = partial(_sort_of, context.pack)
    for part in phrases(line):
        if isinstance(part, InsertCard | RemoveCard):
            yield from _in_deck(context, part)
        elif fault := misuse_of_name(part, sort_of):
            yield fault


def _sort_of(pack: Pack, name: str) -> str:
    if name in pack.named(Item):
        return "an item"
    return "this card" if name in pack.named(Quest) else "a figure"


def _in_deck(context: Context, step: InsertCard | RemoveCard) -> Iterator[Fault]:
    card, name = card_of_deck(context.pack, step.deck, step.card), quoted(step.card)
    if card is None:
        for deck in (deck for deck in DECKS if card_of_deck(context.pack, deck, step.card)):
            yield Fault(
                f"{name} isn't a card of the {step.deck} deck.", f"Write `the {deck} deck`."
            )
    elif isinstance(card, Room):
        if card.name in context.pack.named_rooms:
            hint = "Use another room, or take its name off the exits that lead to it."
            yield Fault(f"An exit leads to {name}, so it is in no deck.", hint)
    elif getattr(card, "darkness", True) is None and context.sure(card, "darkness"):
        hint = "Give it a `darkness`, and `set aside: yes` to keep it out of the deck at first."
        yield Fault(f"{name} has no `darkness`, so it can't be drawn from a deck.", hint)


_PACK = """\
treasure "Lamp" {{ darkness: 1..20 }}
rule "Windfall" {{
  effect: after a fight ends: shuffle "Lamp" into the {} deck
}}
"""

CHECK = Check(
    code="wrong-card",
    severity="error",
    summary="An effect names a card of a kind that won't do there.",
    explanation=(
        "Rooms go in the room deck, encounters in the encounter deck, and items and quests in the "
        "treasure deck, where they need a Darkness range to be drawn by. Likewise an item can't "
        "be healed or pushed, and a figure has no uses."
    ),
    bad=_PACK.format("encounter"),
    mended=_PACK.format("treasure"),
    find=find,
)
