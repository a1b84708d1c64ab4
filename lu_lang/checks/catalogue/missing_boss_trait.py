from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.english import counted, quoted
from lu_lang.model.formulas import BOSS_PRIMARY, BOSS_SECONDARY
from lu_lang.rules.exploration import boss_of, starts_in_deck
from lu_lang.rules.formulas import actual_trait


def find(context: Context) -> Iterator[Finding]:
    following = [
        room for room in context.pack.rooms if {BOSS_PRIMARY, BOSS_SECONDARY} & {*room.traits}
    ]
    for mission in context.pack.missions:
        boss = boss_of(context.pack, mission)
        if boss is None or len(boss.traits) > 1 or not context.sure(boss, "traits"):
            continue
        for room in following:
            unfilled = [trait for trait in room.traits if not actual_trait(trait, boss.traits)]
            if unfilled and starts_in_deck(context.pack, mission, room):
                has = counted(len(boss.traits), "trait")
                yield Finding(
                    f"{quoted(boss.name)} has {has}, so `{unfilled[0]}` stands for nothing.",
                    context.places.of(boss, "traits"),
                    ("Give the boss a primary and a secondary trait.",),
                    (Label(context.places.of(room, "traits"), "This room follows the boss."),),
                )
                break


CHECK = Check(
    code="missing-boss-trait",
    severity="warning",
    summary="A card follows a trait that a mission's boss doesn't have.",
    explanation=(
        "`boss primary` and `boss secondary` stand for the boss's first and second trait. Where "
        "the boss has too few, such rooms have no trait at all."
    ),
    bad="""\
trait damp
room "Lair" {
  traits: boss secondary
  exits: +1
}
boss "Rat King" { traits: damp }
mission "Descent" { boss: "Rat King" }
""",
    mended="""\
trait damp
trait haunted
room "Lair" {
  traits: boss secondary
  exits: +1
}
boss "Rat King" { traits: damp, haunted }
mission "Descent" { boss: "Rat King" }
""",
    find=find,
)
