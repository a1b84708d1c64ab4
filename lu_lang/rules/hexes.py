"""Hex geometry, for the dungeon and for the tactical map alike."""

from itertools import cycle, islice

Hex = tuple[int, int]
"""Axial coordinates: the first grows to the east, and the second to the south-east."""

DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""Clockwise from the east."""

_EXIT_SIDES = ((), (0,), (-1, 1), (-1, 0, 1), (-2, -1, 1, 2), (-2, -1, 0, 1, 2), range(-2, 4))


def distance(one: Hex, other: Hex) -> int:
    across, down = one[0] - other[0], one[1] - other[1]
    return max(abs(across), abs(down), abs(across + down))


def neighbour(place: Hex, direction: int) -> Hex:
    across, down = DIRECTIONS[direction % 6]
    return place[0] + across, place[1] + down


def exit_sides(count: int) -> tuple[int, ...]:
    """The side of a tile that each exit is on, in sixths of a turn clockwise from straight on.

    With more exits than sides, they go round again.
    """
    return tuple(islice(cycle(_EXIT_SIDES[min(count, len(DIRECTIONS))]), count))
