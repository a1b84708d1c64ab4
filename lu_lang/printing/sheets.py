"""Places pieces on home paper, with each back behind its front. Lengths are points."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import Literal, NamedTuple

from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.printing.stock import Stock

Flip = Literal["long", "short"]
Size = tuple[float, float]

PAPERS: dict[str, Size] = {"a4": (595.28, 841.89), "letter": (612, 792)}
_MARGIN = 18
BLEED = 4.5
"""On each side of a piece. It hides a printer's drift between the two sides."""
_GAP = 2 * BLEED


class Placed(NamedTuple):
    face: int
    x: float
    y: float
    """Of its centre."""
    turn: int = 0
    """Degrees clockwise."""


class Sheet(NamedTuple):
    places: list[Placed]
    marks: bool
    window: Size | None = None
    """For a piece that is larger than the paper: the part of the page that shows it."""


def sheets_of(
    stock: Stock, sides: Sequence[tuple[int, int | None]], paper: Size, flip: Flip
) -> Iterator[Sheet]:
    """`sides` has a front and a back for each copy. A page of backs follows each of fronts."""
    width, height = (side * 72 / DOTS_PER_INCH for side in stock.cut)
    grids = {0: _grid((width, height), paper), 90: _grid((height, width), paper)}
    turn = max(grids, key=lambda each: len(grids[each]))
    if not grids[turn]:
        for front, _ in sides:
            yield from _in_parts(front, (width, height), paper)
        return
    for first in range(0, len(sides), len(grids[turn])):
        fronts, backs = [], []
        for (front, back), (x, y) in zip(sides[first:], grids[turn], strict=False):
            fronts.append(Placed(front, x, y, turn))
            if back is not None and flip == "long":
                backs.append(Placed(back, paper[0] - x, y, -turn))
            elif back is not None:
                backs.append(Placed(back, x, paper[1] - y, 180 - turn))
        yield Sheet(fronts, marks=True)
        yield Sheet(backs, marks=False)


def _grid(piece: Size, paper: Size) -> list[Size]:
    def centres(length: float, room: float) -> list[float]:
        count = int((room - 2 * _MARGIN + _GAP) // (length + _GAP))
        return [room / 2 + (at - (count - 1) / 2) * (length + _GAP) for at in range(count)]

    return [(x, y) for y, x in product(centres(piece[1], paper[1]), centres(piece[0], paper[0]))]


def _in_parts(face: int, piece: Size, paper: Size) -> Iterator[Sheet]:
    """Equal parts to join, with blank backs."""
    across, down = (ceil(piece[at] / (paper[at] - 2 * _MARGIN)) for at in (0, 1))
    window = (piece[0] / across, piece[1] / down)
    for row, column in product(range(down), range(across)):
        x = paper[0] / 2 - (column - (across - 1) / 2) * window[0]
        y = paper[1] / 2 - (row - (down - 1) / 2) * window[1]
        yield Sheet([Placed(face, x, y)], True, window)
        yield Sheet([], marks=False)
