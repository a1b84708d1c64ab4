"""The tiles that are left, and how far they could move Darkness."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lu_lang.model.rooms import Room
from lu_lang.model.values import Range


class Shape(NamedTuple):
    """All that a route can tell about a tile."""

    exits: tuple[int, ...]
    shift: int
    lets_back: bool
    traits: frozenset[str]


class Supply:
    """What has been drawn is one number, in which each shape has some bits for its count."""

    def __init__(self, alike: dict[Shape, list[Room]], scale: Range, few: bool) -> None:
        """With `few`, only the shapes of each kind that lead darkest, lightest and most level."""
        self.shapes = shapes = list(dict.fromkeys(_extremes(alike)) if few else alike)
        self.rooms = [alike[shape] for shape in shapes]
        self._scale = scale
        self._copies = [sum(room.copies for room in rooms) for rooms in self.rooms]
        self._bits = max(self._copies, default=0).bit_length()
        passable = [(at, shape) for at, shape in enumerate(shapes) if shape.exits]
        self._darker = sorted(((s.shift + s.exits[-1], at) for at, s in passable), reverse=True)
        self._lighter = sorted(((-s.shift - s.exits[0], at) for at, s in passable), reverse=True)
        # A shift that is cut short at an end of the scale lets the exit after it count in full.
        self._from_floor = max([0, *(s.exits[-1] for _, s in passable if s.shift < 0)])
        self._from_ceiling = min([0, *(s.exits[0] for _, s in passable if s.shift > 0)])

    def left(self, drawn: int) -> list[tuple[int, Shape]]:
        return [(at, shape) for at, shape in enumerate(self.shapes) if self._count(drawn, at)]

    def draw(self, drawn: int, shape: int) -> int:
        return drawn + (1 << shape * self._bits)

    def extremes(self, drawn: int, low: int, high: int, tiles: int) -> tuple[int, int]:
        """Bounds on the Darkness after an exit, `tiles` rooms on from exits within low..high."""
        low = min(low, self._scale.high + self._from_ceiling)
        high = max(high, self._scale.low + self._from_floor)
        lighter, darker = (
            self._most(gains, drawn, tiles) for gains in (self._lighter, self._darker)
        )
        return low - lighter, high + darker

    def _count(self, drawn: int, at: int) -> int:
        return self._copies[at] - (drawn >> at * self._bits & (1 << self._bits) - 1)

    def _most(self, gains: Sequence[tuple[int, int]], drawn: int, tiles: int) -> int:
        total = 0
        for gain, at in gains:
            if gain <= 0 or tiles <= 0 or total > self._scale.high:
                break
            taken = min(tiles, self._count(drawn, at))
            total, tiles = total + gain * taken, tiles - taken
        return total


def _extremes(shapes: Iterable[Shape]) -> list[Shape]:
    kinds: dict[frozenset[str], list[Shape]] = {}
    for shape in shapes:
        kinds.setdefault(shape.traits, []).append(shape)
    chosen = []
    for kind in kinds.values():
        kind.sort(key=lambda shape: -shape.shift - max(shape.exits, default=-100))
        lightest = min(kind, key=lambda shape: shape.shift + min(shape.exits, default=100))
        chosen += [*kind[:3], lightest, min(kind, key=lambda shape: abs(shape.shift))]
    return chosen
