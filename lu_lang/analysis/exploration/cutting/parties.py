"""The legal parties of a mission, with one for all that a question can't tell apart."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations, islice, permutations
from typing import NamedTuple

from lu_lang.analysis.exploration.dungeon import Dungeon

_MOST_PARTIES = 100

Sizes = Callable[[list[int]], list[int]]


class Parties(NamedTuple):
    names: list[tuple[str, ...]]
    are_all: bool
    """Every legal party plays like one of them."""


def parties_of(
    dungeon: Dungeon, telling: Collection[str], order_matters: bool, sizes: Sizes
) -> Parties:
    """The heroes who aren't `telling` are all alike. `sizes` picks among the legal ones."""
    found = list(islice(_every_party(dungeon, telling, order_matters, sizes), _MOST_PARTIES + 1))
    return Parties(found[:_MOST_PARTIES], len(found) <= _MOST_PARTIES)


def _every_party(
    dungeon: Dungeon, telling: Collection[str], order_matters: bool, sizes: Sizes
) -> Iterator[tuple[str, ...]]:
    mission, legal = dungeon.mission, dungeon.mission.party_size
    names = list(dict.fromkeys([*mission.party, *(hero.name for hero in dungeon.pack.heroes)]))
    special = [name for name in names if name in telling]
    plain = [name for name in names if name not in telling]
    for count in range(min(len(special), legal.high) + 1):
        for chosen in combinations(special, count):
            for size in sizes([it for it in legal.numbers() if count <= it <= count + len(plain)]):
                party = (*chosen, *plain[: size - count])
                orders = permutations(party) if order_matters else [party]
                alike = {tuple(it in telling and it for it in order): order for order in orders}
                yield from alike.values()
