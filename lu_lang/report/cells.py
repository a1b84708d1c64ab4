"""The cells of a coloured table."""

from collections.abc import Iterator
from typing import NamedTuple

GOOD, BAD, UNSURE, COLD, PLAIN = "#12a37a", "#e2600c", "#e6b400", "#2f8fd6", "#71819e"
_STRONGEST = 0.58


class Cell(NamedTuple):
    text: str
    colour: str = ""
    ink: str = ""
    """For a solid colour. The page's own ink reads on any tint."""
    beneath: str = ""
    order: float | None = None
    """What it sorts by, if that isn't its text."""
    anchor: str = ""
    """Where it leads."""


def tint(colour: str, share: float) -> str:
    """See-through, so that it suits a light page and a dark one."""
    return f"{colour}{round(255 * _STRONGEST * share):02x}"


class Grid(NamedTuple):
    corner: str
    heads: list[Cell]
    rows: dict[str, list[Cell]]
    totals: dict[str, list[Cell]] = {}  # noqa: RUF012
    kind: str = ""
    """Of the cards that its rows are named after."""

    def in_parts(self, most: int) -> Iterator["Grid"]:
        """Of even widths, each with few enough columns to fit a sheet of paper."""
        parts = -(-len(self.heads) // most)
        width = -(-len(self.heads) // max(1, parts))
        for part in range(parts):
            some = slice(part * width, (part + 1) * width)
            rows, totals = (
                {name: cells[some] for name, cells in it.items()} for it in (self.rows, self.totals)
            )
            yield self._replace(heads=self.heads[some], rows=rows, totals=totals)
