"""Paragraphs, columns and code fences, laid out alike by every command."""

import re
import textwrap
from collections.abc import Container, Iterable, Sequence

WIDTH = 96
EVERY_COLUMN = range(WIDTH)


def wrapped(text: str, indent: str = "  ") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def paragraph(*sentences: str) -> str:
    return "\n".join(wrapped(" ".join(filter(None, sentences)), indent=""))


def columns(
    rows: Iterable[Sequence[object]], left: Container[int] = (), indent: str = "  "
) -> list[str]:
    """The columns in `left` start together, and the others end together."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    padded = (
        (
            cell.ljust(width) if at in left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
    return [(indent + "  ".join(row)).rstrip() for row in padded]


def fence(text: str, least: int = 3) -> str:
    """Enough backticks that Markdown can't take any in the text for the end of the code."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
