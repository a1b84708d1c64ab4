from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import counted, quoted
from lu_lang.model.items import Item
from lu_lang.rules.gear import options_of


def find(context: Context) -> Iterator[Finding]:
    for hero in context.pack.heroes:
        for at, pick in enumerate(hero.chooses):
            by_tag = any(option.tag for option in pick.options)
            if by_tag and not (context.sure_of(Item, "tags") and context.sure(hero, "skills")):
                continue
            options = len(options_of(pick, hero, context.pack))
            if options < (1 if pick.repeats else pick.count):
                yield Finding(
                    f"{quoted(hero.name)} picks {pick.count}, but has "
                    f"{counted(options, 'option')}.",
                    context.places.of(hero, "chooses", at),
                    ("Add options, pick fewer, or end the choice with `with repeats`.",),
                )


CHECK = Check(
    code="too-few-options",
    severity="warning",
    summary="A hero has to pick more items than there are to pick from.",
    explanation="Each option can be picked once, unless the choice ends in `with repeats`.",
    bad="""\
potion "Tonic"
potion "Draft"
hero "Herbalist" { chooses: 12 of "Tonic" or "Draft" }
""",
    mended="""\
potion "Tonic"
potion "Draft"
hero "Herbalist" { chooses: 12 of "Tonic" or "Draft" with repeats }
""",
    find=find,
)
