"""The parts of a hex tile that the pictures of rooms and of the map share."""

from collections.abc import Iterable, Mapping
from math import cos, pi, sin, sqrt

from lu_lang.graphs.canvas import Canvas, Point
from lu_lang.graphs.furniture import LegendEntry
from lu_lang.graphs.style import ALARM, INK, NO_TRAIT, change_colour
from lu_lang.wording.palette import signed

INNER = sqrt(3) / 2
"""From a hexagon's centre to the middle of a side, as a share of its radius."""


def around(centre: Point, side: float, length: float) -> Point:
    """Sides count clockwise from the top."""
    return centre[0] + length * sin(side * pi / 3), centre[1] - length * cos(side * pi / 3)


def exit_badge(canvas: Canvas, at: Point, number: int, radius: float = 10) -> str:
    return canvas.disc(at, radius, change_colour(number), signed(number), INK)


def one_way_door(canvas: Canvas, at: Point) -> None:
    """The no-entry sign."""
    canvas.disc(at, 8, ALARM)
    canvas.shape("box", at, (10, 3), "#ffffff")


def tile_keys(canvas: Canvas) -> list[LegendEntry]:
    return [
        (lambda at: exit_badge(canvas, at, 2, 9), "exit to a darker room"),
        (lambda at: exit_badge(canvas, at, 0, 9), "level"),
        (lambda at: exit_badge(canvas, at, -1, 9), "lighter"),
        (lambda at: one_way_door(canvas, at), "one way: no going back"),
    ]


def colours_of(traits: Iterable[str], colours: Mapping[str, str]) -> list[str]:
    """A trait that follows the boss has no colour of its own."""
    return [colours.get(trait, INK) for trait in traits] or [NO_TRAIT]
