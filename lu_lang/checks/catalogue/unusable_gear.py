from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model.figures import Hero
from lu_lang.model.items import Item
from lu_lang.rules.gear import can_use

_HINT = "Compare the item's `needs` and `only for` with the hero's `skills`."


def find(context: Context) -> Iterator[Finding]:
    yield from _at_the_start(context)
    yield from _in_the_deck(context)


def _in_the_deck(context: Context) -> Iterator[Finding]:
    pack = context.pack
    if pack.heroes and context.sure_of(Hero, "skills"):
        for item in pack.every(Item):
            if (
                item.darkness
                and item.needs
                and context.sure(item, "needs", "only_for")
                and not any(can_use(hero, item) for hero in pack.heroes)
            ):
                span = context.places.of(item, "needs")
                yield Finding(f"No hero can use {quoted(item.name)}.", span, (_HINT,))


def _at_the_start(context: Context) -> Iterator[Finding]:
    items = context.pack.named(Item)
    for hero in context.pack.heroes:
        named = [("starts_with", at, stack.item) for at, stack in enumerate(hero.starts_with)]
        for at, pick in enumerate(hero.chooses):
            named += [("chooses", at, option.item) for option in pick.options if option.item]
        for attribute, at, name in named if context.sure(hero, "skills") else ():
            if not can_use(hero, items[name]) and context.sure(items[name], "only_for"):
                yield Finding(
                    f"{quoted(hero.name)} can't use {quoted(name)}.",
                    context.places.of(hero, attribute, at),
                    (_HINT,),
                )


CHECK = Check(
    code="unusable-gear",
    severity="warning",
    summary="A hero starts with gear that they can't use, or no hero can use a find.",
    explanation=(
        "An item's `needs` must all be among the hero's `skills`, and an item with `only for` "
        "must name the hero."
    ),
    bad="""\
tag firearms
weapon "Blunderbuss" {
  attack: d6
  needs: firearms
}
hero "Poacher" {
  starts with: "Blunderbuss"
}
""",
    mended="""\
tag firearms
weapon "Blunderbuss" {
  attack: d6
  needs: firearms
}
hero "Poacher" {
  skills: firearms
  starts with: "Blunderbuss"
}
""",
    find=find,
)
