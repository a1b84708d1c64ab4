"""Bars, columns and paragraphs in plain text."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from textwrap import fill

from lu_lang.analysis.numerals import is_short, percent

_BAR = 30
_WIDTH = 96


def paragraph(*sentences: str) -> str:
    return fill(" ".join(filter(None, sentences)), _WIDTH, break_on_hyphens=False)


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


def chart(heading: str, chances: Mapping[int, Fraction], rising: bool = False) -> list[str]:
    """With each value's chance or more or, if `rising`, its chance or less."""
    likeliest, below = max(chances.values()), Fraction()
    exact = all(is_short(chance) or chance == 1 for chance in chances.values())
    rows = [[heading, *[""] * exact, "Chance", "By then" if rising else "Or more", ""]]
    for value, chance in chances.items():
        total = percent(below + chance if rising else 1 - below)
        rows.append([str(value), *[str(chance)] * exact, percent(chance), total])
        rows[-1].append(bar(chance, likeliest))
        below += chance
    return columns(rows, left=[len(rows[0]) - 1])


def fractions_json(chances: Mapping[int, Fraction]) -> dict[str, str]:
    return {str(value): str(chance) for value, chance in chances.items()}
