"""Places pieces on home paper, with each back behind its front. Lengths are points."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import Literal, NamedTuple

from lu_lang.diagnostics import UsageError
from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.printing.stock import Stock

Flip = Literal["long", "short"]
Size = tuple[float, float]
Sides = Sequence[tuple[int, int | None]]
"""A front and a back for each copy."""

PAPERS: dict[str, Size] = {"a4": (595.28, 841.89), "letter": (612, 792)}
MOST_OFFSET = 10
"""In millimetres."""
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
    fronts: list[Placed]
    backs: list[Placed]
    window: Size | None = None
    """For a piece that is larger than the paper: the part of the page that shows it."""
    fold: Flip | None = None
    """The edge that its fold runs along."""


class Feed(NamedTuple):
    """How a back gets behind its front."""

    paper: Size
    flip: Flip = "long"
    fold: bool = False
    offset: Size = (0, 0)
    """How far each page of backs is moved, right and down."""


def feed_of(paper: str, flip: Flip, fold: bool, millimetres: Size) -> Feed:
    if paper not in PAPERS or flip not in ("long", "short"):
        raise UsageError("The paper is `a4` or `letter`, and the flip edge `long` or `short`.")
    if not all(abs(length) <= MOST_OFFSET for length in millimetres):
        hint = "If the backs are further out, see that you print at actual size."
        raise UsageError(f"An offset is at most {MOST_OFFSET} mm each way.", hint)
    if fold and any(millimetres):
        raise UsageError("A folded page is printed on one side, so it needs no offset.")
    right, down = (length * 72 / 25.4 for length in millimetres)
    return Feed(PAPERS[paper], flip, fold, (right, down))


def sheets_of(stock: Stock, sides: Sides, feed: Feed) -> Iterator[Sheet]:
    """A page of backs follows each of fronts, unless the two share a page that is folded."""
    width, height = (side * 72 / DOTS_PER_INCH for side in stock.cut)
    paper = feed.paper
    halves: dict[Flip, Size] = {"long": (paper[0] / 2, paper[1]), "short": (paper[0], paper[1] / 2)}
    has_backs = any(back is not None for _, back in sides)
    if feed.fold and has_backs:
        grids = {edge: _best_grid((width, height), half) for edge, half in halves.items()}
        edge = max(grids, key=lambda each: len(grids[each][1]))
        if grids[edge][1]:
            for fronts, backs in _pages(sides, *grids[edge], Feed(paper, edge)):
                yield Sheet(fronts, backs, fold=edge)
            return
    turn, grid = _best_grid((width, height), paper)
    if grid:
        pages = _pages(sides, turn, grid, feed)
        both = ((Sheet(fronts, []), Sheet([], backs)) for fronts, backs in pages)
    else:
        parts = (part for front, _ in sides for part in _in_parts(front, (width, height), paper))
        both = ((part, Sheet([], [])) for part in parts)
    for front, back in both:
        yield from [front] if feed.fold and not back.backs else [front, back]


def _pages(
    sides: Sides, turn: int, grid: Sequence[Size], feed: Feed
) -> Iterator[tuple[list[Placed], list[Placed]]]:
    """A fold mirrors the backs just as turning the page over on that edge does."""
    (width, height), (right, down) = feed.paper, feed.offset
    for first in range(0, len(sides), len(grid)):
        fronts, backs = [], []
        for (front, back), (x, y) in zip(sides[first:], grid, strict=False):
            fronts.append(Placed(front, x, y, turn))
            if back is not None and feed.flip == "long":
                backs.append(Placed(back, width - x + right, y + down, -turn))
            elif back is not None:
                backs.append(Placed(back, x + right, height - y + down, 180 - turn))
        yield fronts, backs


def _best_grid(piece: Size, room: Size) -> tuple[int, list[Size]]:
    """The turn that fits most pieces, and their centres."""
    grids = {0: _grid(piece, room), 90: _grid((piece[1], piece[0]), room)}
    return max(grids.items(), key=lambda each: len(each[1]))


def _grid(piece: Size, paper: Size) -> list[Size]:
    def centres(length: float, room: float) -> list[float]:
        count = int((room - 2 * _MARGIN + _GAP) // (length + _GAP))
        return [room / 2 + (at - (count - 1) / 2) * (length + _GAP) for at in range(count)]

    return [(x, y) for y, x in product(centres(piece[1], paper[1]), centres(piece[0], paper[0]))]


def _in_parts(face: int, piece: Size, paper: Size) -> Iterator[Sheet]:
    """Equal parts to join."""
    across, down = (ceil(piece[at] / (paper[at] - 2 * _MARGIN)) for at in (0, 1))
    window = (piece[0] / across, piece[1] / down)
    for row, column in product(range(down), range(across)):
        x = paper[0] / 2 - (column - (across - 1) / 2) * window[0]
        y = paper[1] / 2 - (row - (down - 1) / 2) * window[1]
        yield Sheet([Placed(face, x, y)], [], window)
