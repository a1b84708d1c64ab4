"""Sets of Darkness values, held as the bits of a number."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from lu_lang import limits
from lu_lang.model.values import Range
from lu_lang.rules.exploration import clamp, next_darkness


def mask_of(values: Iterable[int]) -> int:
    return sum(1 << value for value in set(values) if value >= 0)


def values_of(mask: int) -> Iterator[int]:
    return (value for value in range(mask.bit_length()) if mask >> value & 1)


def union(masks: Iterable[int]) -> int:
    joined = 0
    for mask in masks:
        joined |= mask
    return joined


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def _gap_between(mask: int, other: int) -> int:
    """The least distance between two sets. It is greater than any other if one is empty."""
    if not mask or not other:
        return limits.DARKNESS + 1
    gap = 0
    while not mask & other:
        other, gap = other | other << 1 | other >> 1, gap + 1
    return gap


class Scale:
    """Moves whole sets along the Darkness scale. `after` and `before` take several changes."""

    def __init__(self, scale: Range) -> None:
        self.range = scale
        self.everything = mask_of(scale.numbers())
        self.after = lru_cache(maxsize=1 << 16)(self._after)
        self.before = lru_cache(maxsize=1 << 16)(self._before)
        self.arrivals = lru_cache(maxsize=1 << 16)(self._arrivals)
        self.shortfall = lru_cache(maxsize=1 << 16)(self._shortfall)

    def _shortfall(self, darkness: int, exits: tuple[int, ...], wanted: int) -> int:
        """How far a room's best exit falls short of a set."""
        return _gap_between(self.after(1 << darkness, exits), wanted)

    def _arrivals(self, darkness: int, exits: tuple[int, ...], shift: int) -> list[tuple[int, int]]:
        """Each different exit, with the Darkness of a room behind it."""
        return [(n, next_darkness(darkness, n, shift, self.range)) for n in dict.fromkeys(exits)]

    def where(self, holds: Callable[[int], object]) -> int:
        return sum(1 << darkness for darkness in self.range.numbers() if holds(darkness))

    def _after(self, mask: int, changes: tuple[int, ...]) -> int:
        return mask_of(clamp(d + change, self.range) for d in values_of(mask) for change in changes)

    def _before(self, mask: int, changes: tuple[int, ...]) -> int:
        if len(changes) == 1:
            return self.where(lambda darkness: mask >> clamp(darkness + changes[0], self.range) & 1)
        return union(self.before(mask, (change,)) for change in changes)


@cache
def scale_of(scale: Range) -> Scale:
    return Scale(scale)
