"""Who can use what, and what a hero may start with."""

from collections import Counter
from collections.abc import Iterable

from lu_lang.model.figures import Hero, Pick
from lu_lang.model.items import Item
from lu_lang.model.pack import Pack


def can_use(hero: Hero, item: Item) -> bool:
    return set(item.needs) <= set(hero.skills) and (not item.only_for or hero.name in item.only_for)


def total_price(items: Iterable[Item]) -> Counter[str]:
    """How much of each counter they cost."""
    total: Counter[str] = Counter()
    for item in items:
        for cost in item.price:
            total[cost.counter] += cost.amount
    return total


def options_of(pick: Pick, hero: Hero, pack: Pack) -> list[Item]:
    """The items on offer, by name. A tag offers only those with copies that the hero can use."""
    names = {option.item for option in pick.options}
    tags = {option.tag for option in pick.options if option.tag}
    offered = (
        item
        for item in pack.every(Item)
        if item.name in names
        or (item.copies and tags.intersection(item.tags) and can_use(hero, item))
    )
    return sorted(offered, key=lambda item: item.name)
