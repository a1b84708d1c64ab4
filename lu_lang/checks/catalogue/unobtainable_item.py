from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of
from lu_lang.compile.places import key_of
from lu_lang.model.items import Item
from lu_lang.rules.gear import options_of


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    loose = [item for item in pack.every(Item) if item.darkness is None] if pack.missions else []
    if not loose:
        return
    picks = [(pick, hero) for hero in pack.heroes for pick in hero.chooses]
    given = {
        *context.shared(explorer_of).influences.brought_in,
        *(name for quest in pack.quests for name in quest.reward),
        *(stack.item for hero in pack.heroes for stack in hero.starts_with),
        *(item.name for pick, hero in picks for item in options_of(pick, hero, pack)),
    }
    for item in loose:
        if (
            item.copies
            and item.name not in given
            and context.sure(item, "darkness", "tags")
            and not context.may_be_meant(item)
        ):
            hint = (
                "Give it a `darkness` to put it in the deck, or make it a reward or starting gear."
            )
            yield Finding(f"Nobody can get the {key_of(item)}.", context.places.of(item), (hint,))


CHECK = Check(
    code="unobtainable-item",
    severity="warning",
    summary="Nobody can get an item.",
    explanation=(
        "An item is in the treasure deck if it has a `darkness`. Without one it has to be "
        "starting gear, a choice, a quest's reward or the gift of an effect."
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
