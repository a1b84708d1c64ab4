"""Every random result of a game comes from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor
from random import Random
from typing import Any

from lu_lang.rules.attack import Face


@dataclass(frozen=True, slots=True)
class SymbolDie:
    name: str
    sides: tuple[Face, ...]
    size: int


class Chance:
    """Uses only `Random.random`, whose results are the same in every version of Python.

    Each deck and the boss have a stream of their own, so two games with one seed are dealt
    the same dungeon however their fights go.
    """

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._random = Random(f"{seed} dice").random
        self._streams: dict[str, Random] = {}

    @cached_property
    def of_boss(self) -> "Chance":
        return Chance(f"{self._seed} boss")

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        random, faces = self._random, []
        for die in dice:
            faces.append(die.sides[floor(random() * die.size)])
        return faces

    def number(self, sides: int) -> int:
        return 1 + floor(self._random() * sides)

    def pick(self, count: int) -> int:
        return floor(self._random() * count)

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        if deck not in self._streams:
            self._streams[deck] = Random(f"{self._seed} {deck}")
        random = self._streams[deck].random
        places = [random() for _ in cards]
        cards[:] = [cards[at] for at in sorted(range(len(cards)), key=places.__getitem__)]
