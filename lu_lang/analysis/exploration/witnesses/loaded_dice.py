"""Dice that make the boss come, or stay away."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from random import Random

from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.engine.state.context import EffectContext, Event
from lu_lang.engine.state.table import Table
from lu_lang.rules.attack import Face, face_value

_ROLLS_TRIED = 200


class LoadedDice(Chance):
    """Each die comes up so far along its faces, from the least, and then all over again."""

    def __init__(self, shares: Iterator[float]) -> None:
        self._shares = shares
        self.used: list[float] = []

    def pick(self, count: int) -> int:
        self.used.append(next(self._shares))
        return min(count - 1, int(self.used[-1] * count))

    def number(self, sides: int) -> int:
        return 1 + self.pick(sides)

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        return [sorted(die.sides, key=face_value)[self.pick(die.size)] for die in dice]


def dice_for(table: Table, appears: bool, bonus: int) -> list[float] | None:
    """Shares for `LoadedDice` with which the engine's roll for the boss comes out so, if any."""
    if table.coming_boss is None or table.coming_boss.appears is None:
        return None
    roll, chance = table.book.appearance(table.coming_boss), table.chance
    context = EffectContext(table, table.party, None, Event(amount=bonus))
    try:
        for shares in _ways_to_roll(appears):
            dice = table.chance = LoadedDice(shares)
            if bool(roll(context)) == appears:
                return dice.used or [0.0]
            if not dice.used:
                break
    finally:
        table.chance = chance
    return None


def _ways_to_roll(high_first: bool) -> Iterator[Iterator[float]]:
    yield repeat(float(high_first))
    yield repeat(float(not high_first))
    yield from repeat(iter(Random(0).random, None), _ROLLS_TRIED)
