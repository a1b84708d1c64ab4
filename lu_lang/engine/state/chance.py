"""Every random result of a game comes from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor
from random import Random
from typing import Any, NoReturn, Protocol

from lu_lang.model.values import DeckCard
from lu_lang.rules.attack import Face


@dataclass(frozen=True, slots=True)
class SymbolDie:
    name: str
    sides: tuple[Face, ...]
    size: int


class FaceDown(Protocol):
    """A deck, as chance sees it."""

    name: str
    pile: list[DeckCard]

    @property
    def unseen(self) -> int: ...


class Chance:
    """Uses only `Random.random`, whose results are the same in every version of Python.

    Each deck and the boss have a stream of their own, so two games with one seed are dealt
    the same dungeon however their fights go.
    """

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._dice = Random(f"{seed} dice")
        self._random: Callable[[], float] | None = self._dice.random
        """None while a copy holds the same dice. Each forks them when it first rolls."""
        self._streams: dict[str, Random] = {}
        self._shared: frozenset[str] = frozenset()
        """The decks whose streams a copy also holds. Few are ever shuffled again."""

    def copy(self) -> "Chance":
        """With the same results to come. A subclass that stacks or lists them is shared."""
        if type(self) is not Chance:
            return self
        twin = Chance.__new__(Chance)
        twin._seed, twin._dice = self._seed, self._dice
        twin._random = self._random = None
        twin._streams = self._streams.copy()
        twin._shared = self._shared = frozenset(self._streams)
        if "of_boss" in vars(self):
            twin.of_boss = self.of_boss.copy()
        return twin

    @cached_property
    def of_boss(self) -> "Chance":
        return Chance(f"{self._seed} boss")

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        random, faces = self._random or self._fork_dice(), []
        for die in dice:
            faces.append(die.sides[floor(random() * die.size)])
        return faces

    def number(self, sides: int) -> int:
        return 1 + floor((self._random or self._fork_dice())() * sides)

    def pick(self, count: int) -> int:
        return floor((self._random or self._fork_dice())() * count)

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        if deck not in self._streams:
            self._streams[deck] = Random(f"{self._seed} {deck}")
        elif deck in self._shared:
            self._streams[deck] = _forked(self._streams[deck])
            self._shared -= {deck}
        random = self._streams[deck].random
        cards.sort(key=lambda _: random())

    def uncover(
        self, deck: FaceDown, count: int, wanted: Callable[[DeckCard], bool] | None = None
    ) -> None:
        """The top cards are about to be seen: so many, or as far as the first that is wanted.

        A shuffle has settled them already. A subclass can settle them now instead, by
        rearranging `deck.pile[: deck.unseen]`.
        """

    def _fork_dice(self) -> Callable[[], float]:
        self._dice = _forked(self._dice)
        self._random = self._dice.random
        return self._random


def _forked(stream: Random) -> Random:
    twin = Random.__new__(Random)
    twin.setstate(stream.getstate())
    return twin


class NeedsChance(Exception):
    """What was to be worked out hangs on a roll."""


class NoChance(Chance):
    """For working something out without a roll."""

    def __init__(self) -> None:
        self.of_boss = self

    def faces(self, dice: Sequence[Any]) -> NoReturn:
        raise NeedsChance

    def number(self, sides: int) -> NoReturn:
        raise NeedsChance

    def pick(self, count: int) -> NoReturn:
        raise NeedsChance

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        pass
