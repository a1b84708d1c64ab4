from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.english import listed, quoted
from lu_lang.model.fields import phrases
from lu_lang.model.formulas import BOSS_PRIMARY, BOSS_SECONDARY, Conditional, HasLabel


def find(context: Context) -> Iterator[Finding]:
    for boss in context.pack.bosses:
        if not boss.traits or not context.sure(boss, "traits"):
            continue
        bonuses = (
            part.condition for part in phrases(boss.appears) if isinstance(part, Conditional)
        )
        asked = {
            test.label for bonus in bonuses for test in phrases(bonus) if isinstance(test, HasLabel)
        }
        if foreign := sorted(asked - {*boss.traits, BOSS_PRIMARY, BOSS_SECONDARY}):
            yield Finding(
                f"{quoted(boss.name)} has a bonus in {listed(foreign)} rooms, but is "
                f"{listed(boss.traits)}.",
                context.places.of(boss, "appears"),
                ("Use one of its own traits, or give it that trait.",),
                (Label(context.places.of(boss, "traits"), "Its traits are here."),),
            )


CHECK = Check(
    code="foreign-trait",
    severity="warning",
    summary="A boss's formula asks for a trait that the boss lacks.",
    explanation=(
        "A boss's own traits fill the `boss primary` and `boss secondary` rooms, so a bonus for "
        "another trait is usually left over from an earlier draft."
    ),
    bad="""\
trait damp
trait draughty
boss "Rat King" {
  traits: damp
  appears: d6 + darkness + (2 if room is draughty) > 19
}
""",
    mended="""\
trait damp
trait draughty
boss "Rat King" {
  traits: damp
  appears: d6 + darkness + (2 if room is damp) > 19
}
""",
    find=find,
)
