from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.model.values import Card


def find(context: Context) -> Iterator[Finding]:
    for card in context.pack.every(Card):
        if card.art and context.is_own(card):
            place = context.places.of(card, "art")
            if fault := context.outside.picture_fault(card.art, place):
                yield Finding(fault.message, place, fault.hints)


CHECK = Check(
    code="missing-art",
    severity="warning",
    summary="A card's picture isn't where its `art` says.",
    explanation=(
        "`art` is the path of a PNG or a JPEG inside the pack's folder. The game plays without "
        "it, but `lu print` stops at such a card."
    ),
    bad='treasure "Lantern" { art: "lantern.png" }\n',
    mended='treasure "Lantern"\n',
    find=find,
)
