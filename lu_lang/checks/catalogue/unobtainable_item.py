from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.remembering import about_routes
from lu_lang.compile.places import key_of
from lu_lang.model.base import Declared
from lu_lang.model.figures import Creature, Status
from lu_lang.model.items import Item
from lu_lang.rules.in_play import InPlay


@about_routes
def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    loose = [item for item in pack.every(Item) if item.darkness is None] if pack.missions else []
    if not loose:
        return
    # A card that no game has yet is another check's affair, so what it gives counts as given.
    others = [card for card in pack.every(Declared) if not _waits_to_be_brought(card, context)]
    given = InPlay(pack, others)
    for item in loose:
        if (
            item.copies
            and item not in given
            and context.sure(item, "darkness", "tags")
            and not context.may_be_meant(item)
        ):
            hint = (
                "Give it a `darkness` to put it in the deck, or make it a reward or starting gear."
            )
            yield Finding(f"Nobody can get the {key_of(item)}.", context.places.of(item), (hint,))


def _waits_to_be_brought(card: Declared, context: Context) -> bool:
    is_loose = isinstance(card, Item) and card.darkness is None and context.sure(card, "darkness")
    return (is_loose or isinstance(card, Status | Creature)) and not context.may_be_meant(card)


CHECK = Check(
    code="unobtainable-item",
    severity="warning",
    summary="Nobody can get an item.",
    explanation=(
        "An item is in the treasure deck if it has a `darkness`. Without one it has to be "
        "starting gear, a choice, a quest's reward or the gift of a card that can itself be had."
    ),
    bad="""\
armour "Oilskin"
mission "Descent"
""",
    mended="""\
armour "Oilskin" { darkness: 1..8 }
mission "Descent"
""",
    find=find,
)
