"""Plays something once for every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from lu_lang import limits
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.model.formulas import BLANK
from lu_lang.rules.attack import Face, is_numbered

T = TypeVar("T")
Outcomes = Sequence[tuple[Any, Fraction]]


class Watched(NamedTuple):
    """What the cards in play can tell about a roll. Rolls that they can't tell apart are one."""

    symbols: frozenset[str] | None
    """None for all of them."""
    rerolled: frozenset[str]
    by_die: bool = False
    """Which kind of die shows a face matters for every face."""


class Branches(Chance):
    def __init__(self, watched: Watched) -> None:
        self._watched = watched
        self._pools: dict[tuple[str, ...], Outcomes] = {}
        self._path: list[tuple[Outcomes, int]] = []
        self._depth = 0
        self.of_boss = self

    def each(self, play: Callable[[], T]) -> Iterator[tuple[T, Fraction]]:
        """`play` must start afresh each time, and take all its chance from this object."""
        self._path = []
        while True:
            self._depth = 0
            result, chance = play(), Fraction(1)
            for outcomes, taken in self._path:
                chance *= outcomes[taken][1]
            yield result, chance
            while self._path and self._path[-1][1] + 1 == len(self._path[-1][0]):
                self._path.pop()
            if not self._path:
                return
            self._path[-1] = (self._path[-1][0], self._path[-1][1] + 1)

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        names = tuple(die.name for die in dice)
        if names not in self._pools:
            self._pools[names] = self._rolls_of(dice)
        return list(self._next(self._pools[names]))

    def number(self, sides: int) -> int:
        return 1 + self.pick(sides)

    def pick(self, count: int) -> int:
        chance = Fraction(1, count)
        picked: int = self._next([(at, chance) for at in range(count)])
        return picked

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        pass

    def _next(self, outcomes: Outcomes) -> Any:
        if self._depth == len(self._path):
            self._path.append((outcomes, 0))
        self._depth += 1
        return outcomes[self._path[self._depth - 1][1]][0]

    def _rolls_of(self, dice: Sequence[SymbolDie]) -> Outcomes:
        rolls: dict[tuple[Any, ...], tuple[tuple[Face, ...], int]] = {(): ((), 1)}
        whole = 1
        for at, die in enumerate(dice):
            whole *= die.size
            looks = Counter(map(self._look, die.sides))
            example = dict(zip(map(self._look, die.sides), die.sides, strict=True))
            again = [look for look in looks if self._watched.rerolled.intersection(look)]
            kind = die.name if self._watched.by_die else ""
            longer: dict[tuple[Any, ...], tuple[tuple[Face, ...], int]] = {}
            for seen, (faces, weight) in rolls.items():
                for look, sides in looks.items():
                    # A reroll cares which die shows a face and, if two faces fit, the order.
                    where = (die.name, at * (len(again) > 1)) if look in again else (kind, 0)
                    key = tuple(sorted((*seen, (where, look))))
                    first, so_far = longer.get(key, ((*faces, example[look]), 0))
                    longer[key] = (first, so_far + weight * sides)
            rolls = longer
            if len(rolls) > limits.ATTACKS_PLAYED:
                raise TooManyOutcomes
        return [(faces, Fraction(weight, whole)) for faces, weight in rolls.values()]

    def _look(self, face: Face) -> Face:
        symbols = self._watched.symbols
        if symbols is None or is_numbered(face):
            return face
        return tuple(s for s in face if s in symbols or s == BLANK)
