"""The tactical map. Hexes are numbers, and what is worked out about them is kept."""

from collections.abc import Sequence
from functools import cache

from lu_lang.engine.state.actions import Action
from lu_lang.rules.hexes import DIRECTIONS, Hex, distance, neighbour

Places = tuple[int, ...]
_SMALL = 5


class _Distances(dict[int, list[int]]):
    def __init__(self, hexes: Sequence[Hex]) -> None:
        self._hexes = hexes

    def __missing__(self, start: int) -> list[int]:
        row = self[start] = [distance(self._hexes[start], end) for end in self._hexes]
        return row


class Board:
    """Figures pass through each other, so only the hex that a move ends on must be free."""

    def __init__(self, radius: int) -> None:
        span = range(-radius, radius + 1)
        self.radius, self.width = radius, 2 * radius
        self.hexes = [(q, r) for r in span for q in span if distance((q, r), (0, 0)) <= radius]
        self.index = {place: at for at, place in enumerate(self.hexes)}
        rows = _Distances(self.hexes)
        self.apart = [rows[at] for at in self.index.values()] if radius <= _SMALL else rows
        """By hex and hex. A list is quicker to read, but too long to make for a large board."""
        self.moves = [Action("move", number=at, text=self.name(at)) for at in self.index.values()]
        # Each board has caches of its own, and there is one board for each radius.
        self.around = cache(self._around)
        self.walks = cache(self._walks)
        self.approaches = cache(self._approaches)
        self.retreats = cache(self._retreats)
        self.line_up = cache(self._line_up)
        self.shoved = cache(self._shoved)
        self._lines = cache(self._lines_to)

    def name(self, at: int) -> str:
        """A letter for the row and a number along it, as in `C4`."""
        q, r = self.hexes[at]
        row = r + self.radius
        letters = "Z" * (row // 26) + chr(ord("A") + row % 26)
        return f"{letters}{q + self.radius + min(r, 0) + 1}"

    def _around(self, start: int, most: int) -> Places:
        """The hexes within a distance, nearest first."""
        row = self.apart[start]
        return tuple(sorted((at for at, gap in enumerate(row) if gap <= most), key=row.__getitem__))

    def _walks(self, start: int, most: int) -> dict[int, Action]:
        """The moves to the hexes `around` one, by hex."""
        return {at: self.moves[at] for at in self.around(start, most)}

    def _approaches(self, start: int, goal: int, move: int, reach: int) -> Places:
        """Where a walk may end, best first: as near as it needs to be, by the fewest steps."""
        steps, left, line = self.apart[start], self.apart[goal], self._lines(goal)
        ranked = [
            (left[at] if left[at] > reach else reach, steps[at], line[at], at)
            for at in self.around(start, move)
        ]
        return tuple([at for _, _, _, at in sorted(ranked)])

    def _retreats(self, start: int, threat: int, move: int) -> Places:
        steps, left = self.apart[start], self.apart[threat]
        return tuple(sorted(self.around(start, move), key=lambda at: (-left[at], steps[at])))

    def _line_up(self, side: int, gap: int) -> Places:
        """Where a side stands at first, best first: a column at its end of the map."""
        column = min(self.radius, (gap + side) // 2) * (1 if side else -1)

        def rank(at: int) -> tuple[bool, int, int]:
            q, r = self.hexes[at]
            return (q < column if side else q > column), abs(q - column), abs(2 * r + q)

        return tuple(sorted(self.index.values(), key=rank))

    def _shoved(self, start: int, source: int, away: bool) -> int | None:
        """The next hex straight away from or toward another, or None at the edge."""
        sign = -1 if away else 1
        ways = (neighbour(self.hexes[start], way) for way in range(len(DIRECTIONS)))
        best = min(ways, key=lambda place: sign * _crow(place, self.hexes[source]))
        return self.index.get(best)

    def _lines_to(self, goal: int) -> list[int]:
        return [_crow(place, self.hexes[goal]) for place in self.hexes]


def _crow(one: Hex, other: Hex) -> int:
    """The square of the straight-line distance."""
    across, down = one[0] - other[0], one[1] - other[1]
    return across * across + across * down + down * down


board_of = cache(Board)
