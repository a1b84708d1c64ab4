"""Where a boss's roll first brings it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.rolls import Rolls
from lu_lang.english import a, listed


class Point(NamedTuple):
    darkness: int
    turn: int


class Firsts(NamedTuple):
    """Where the boss's own roll first brings it, in one kind of room. None where it never does."""

    traits: tuple[str, ...]
    possible_soonest: Point | None
    """The earliest turn, and the lightest Darkness on that turn."""
    possible_lightest: Point | None
    """The lightest Darkness, and the earliest turn at that Darkness."""
    certain_soonest: Point | None
    certain_lightest: Point | None


def room_words(traits: Iterable[str]) -> str:
    """`an ordinary room`, or `a damp and dark room`."""
    return f"{a(listed(sorted(traits)) or 'ordinary')} room"


def grid_of(rolls: Rolls, traits: Traits) -> dict[Point, Fraction]:
    """The roll's own chance, so the last turn is no different."""
    return {
        Point(darkness, turn): rolls.of_roll(darkness, turn, traits)
        for darkness in rolls.dungeon.scale.range.numbers()
        for turn in range(1, rolls.last_turn + 1)
    }


def firsts_of(grid: Mapping[Point, Fraction], traits: Traits) -> Firsts:
    possible = [point for point, chance in grid.items() if chance]
    certain = [point for point, chance in grid.items() if chance == 1]
    return Firsts(
        tuple(sorted(traits)),
        min(possible, key=lambda point: point[::-1], default=None),
        min(possible, default=None),
        min(certain, key=lambda point: point[::-1], default=None),
        min(certain, default=None),
    )
