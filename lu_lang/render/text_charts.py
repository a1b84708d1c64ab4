"""Bars and columns in plain text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

_BAR = 30


def bar(chance: Fraction, longest: Fraction) -> str:
    eighths = round(8 * _BAR * chance / longest)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def columns(rows: Iterable[Sequence[object]], left: Sequence[int] = ()) -> list[str]:
    """Indented lines. The columns in `left` start together, and the others end together."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    padded = (
        (
            cell.ljust(width) if at in left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
    return [("  " + "  ".join(row)).rstrip() for row in padded]
