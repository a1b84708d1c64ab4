from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.model.print_looks import Back, OwnIcon
from lu_lang.model.values import Card


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    pictured: list[Card | Back | OwnIcon] = [*pack.every(Card), *pack.backs, *pack.icons]
    for card in pictured:
        if card.art and context.is_own(card):
            place = context.places.of(card, "art")
            if fault := context.outside.picture_fault(card.art, place):
                yield Finding(fault.message, place, fault.hints)


CHECK = Check(
    code="missing-art",
    severity="warning",
    summary="A picture isn't where its `art` says.",
    explanation=(
        "`art` is the path of a PNG, a JPEG or an SVG inside the pack's folder. The game plays "
        "without it, but `lu print` stops there, unless it prints a `--draft`."
    ),
    bad='treasure "Lantern" { art: "lantern.png" }\n',
    mended='treasure "Lantern"\n',
    find=find,
)
