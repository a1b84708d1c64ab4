"""How many of each card a game can call for from outside the decks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from lu_lang.compile.places import key_of
from lu_lang.compile.scope import Key
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Hero, Monster
from lu_lang.model.formulas import Number
from lu_lang.model.items import Consumable, Item
from lu_lang.model.pack import Pack
from lu_lang.model.scenarios import Scenario
from lu_lang.model.steps import GainCard, InsertCard, Summon
from lu_lang.printing.table import most_heroes
from lu_lang.rules.decks import card_of_deck
from lu_lang.rules.gear import options_of


class Spares(NamedTuple):
    taken: Counter[Key]
    """Those that go straight to a hero or into a fight."""
    shuffled_in: Counter[Key]


def spares_of(pack: Pack) -> Spares:
    """Enough for any party of different heroes, and for each effect to happen once."""
    spares = Spares(_starting_gear(pack), Counter())
    for quest in pack.quests:
        for name in quest.reward:
            spares.taken[key_of(pack.named(Item)[name])] += quest.copies
    summoned: set[Key] = set()
    for step, times in _steps(pack):
        if isinstance(step, Summon):
            summoned.add(key_of(pack.named(Monster)[step.figure]))
        elif isinstance(step, GainCard) and (card := card_of_deck(pack, "treasure", step.card)):
            spares.taken[key_of(card)] += times
        elif isinstance(step, InsertCard) and (card := card_of_deck(pack, step.deck, step.card)):
            count = step.count.value if isinstance(step.count, Number) else 1
            spares.shuffled_in[key_of(card)] += times * count
    spares.taken.update(summoned)  # One card serves all its figures.
    return spares


def _steps(pack: Pack) -> Iterator[tuple[object, int]]:
    for owner in pack.every(Declared):
        if not isinstance(owner, Scenario):
            yield from ((step, getattr(owner, "copies", 1)) for step in phrases(owner))


def _starting_gear(pack: Pack) -> Counter[Key]:
    wants: dict[Key, list[int]] = defaultdict(list)
    for hero in pack.heroes:
        for key, count in _most_gear(hero, pack).items():
            wants[key].append(count)
    seats = most_heroes(pack)
    return Counter({key: sum(nlargest(seats, counts)) for key, counts in wants.items()})


def _most_gear(hero: Hero, pack: Pack) -> Counter[Key]:
    gear: Counter[Key] = Counter()
    for stack in hero.starts_with:
        gear[key_of(pack.named(Item)[stack.item])] += stack.count
    for pick in hero.chooses:
        for item in options_of(pick, hero, pack):
            # Repeats of a bomb or a potion are only more uses, so they share a card.
            several = pick.repeats and not isinstance(item, Consumable)
            gear[key_of(item)] += pick.count if several else 1
    return gear
