"""What every picture has: a title, headings and a legend."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lu_lang.english import counted
from lu_lang.graphs.canvas import Canvas, Point
from lu_lang.graphs.lettering import short, width_of, wrapped
from lu_lang.graphs.style import INK, MUTED, RULE

T = TypeVar("T")
LegendEntry = tuple[Callable[[Point], object], str]
"""How to draw a sample around a point, and what it means."""


def title(canvas: Canvas, words: str, summary: str, width: float) -> float:
    """Returns where the picture can start."""
    canvas.text((0, 12), words, 24, bold=True)
    return paragraph(canvas, (0, 40), summary, width, 12) + 16


def heading(canvas: Canvas, y: float, words: str, note: str, width: float) -> float:
    canvas.line([(0, y), (width, y)], RULE)
    taken = canvas.text((0, y + 16), words, 13, bold=True)
    return paragraph(canvas, (taken + 14, y + 17), note, width - taken - 14, 10.5) + 6


def paragraph(
    canvas: Canvas, at: Point, words: str, width: float, size: float = 11, colour: str = MUTED
) -> float:
    """Returns where the next line would be."""
    x, y = at
    for line in wrapped(words, size, width):
        canvas.text((x, y), line, size, colour)
        y += size * 1.4
    return y


def legend(canvas: Canvas, keys: Sequence[LegendEntry], width: float) -> None:
    top = canvas.bottom + 20
    canvas.line([(0, top), (width, top)], INK)
    canvas.text((0, top + 20), "Legend", 11, bold=True)
    x, y = 60.0, top + 20
    for sample, meaning in keys:
        room = 30 + width_of(meaning, 10.5)
        if x > 60 and x + room > width:
            x, y = 60, y + 24
        sample((x + 11, y))
        canvas.text((x + 28, y), meaning, 10.5, MUTED)
        x += room + 16 if meaning else 25


def swatch(
    canvas: Canvas, fill: str, label: str = "", edge: str | None = None
) -> Callable[..., str]:
    return lambda at: canvas.shape("box", at, (22, 14), fill, edge=edge, label=label, text_size=8)


def stroke(canvas: Canvas, colour: str, pen: float, arrow: bool = False) -> Callable[[Point], None]:
    return lambda at: canvas.line(
        [(at[0] - 11, at[1]), (at[0] + 11, at[1])], colour, pen, arrow=arrow
    )


def at_most(things: Sequence[T], most: int, noun: str, option: str) -> tuple[Sequence[T], str]:
    """As many as stay readable, and a sentence about the rest."""
    if len(things) <= most:
        return things, ""
    return things[:most], f" This shows {most} of {counted(len(things), noun)}: pick with {option}."


def widest(names: Sequence[str], size: float, least: float, bold: bool = False) -> float:
    return max([least, *(width_of(short(name), size, bold) for name in names)])
