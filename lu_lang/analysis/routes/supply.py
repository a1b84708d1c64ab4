"""The tiles that are left, and how far they could move Darkness."""

from collections.abc import Sequence

from lu_lang.analysis.routes.dungeon import Shape
from lu_lang.model.rooms import Room
from lu_lang.model.values import Range


class Supply:
    """What has been drawn is one number, in which each shape has some bits for its count."""

    def __init__(
        self, shapes: Sequence[Shape], rooms: Sequence[Sequence[Room]], scale: Range
    ) -> None:
        self._shapes, self._scale = shapes, scale
        self._copies = [sum(room.copies for room in alike) for alike in rooms]
        self._bits = max(self._copies, default=0).bit_length()
        passable = [(at, shape) for at, shape in enumerate(shapes) if shape.exits]
        self._darker = sorted(((s.shift + s.exits[-1], at) for at, s in passable), reverse=True)
        self._lighter = sorted(((-s.shift - s.exits[0], at) for at, s in passable), reverse=True)
        # A shift that is cut short at an end of the scale lets the exit after it count in full.
        self._from_floor = max([0, *(s.exits[-1] for _, s in passable if s.shift < 0)])
        self._from_ceiling = min([0, *(s.exits[0] for _, s in passable if s.shift > 0)])

    def left(self, drawn: int) -> list[tuple[int, Shape]]:
        return [(at, shape) for at, shape in enumerate(self._shapes) if self._count(drawn, at)]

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
