"""A sheet as it was read, places in it, and what an import has to say about them."""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import Severity, UsageError

Grid = list[list[str]]


class Spoilt(str):
    """A cell whose text isn't what the designer typed."""

    why: str
    hint: str

    def __new__(cls, text: str, why: str, hint: str) -> "Spoilt":
        cell = super().__new__(cls, text)
        cell.why, cell.hint = why, hint
        return cell


class Place(NamedTuple):
    """Rows and columns count from 1. Without them, it is the whole sheet or row."""

    file: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    heading: str | None = None

    def __str__(self) -> str:
        parts = [self.file]
        parts += [f"sheet {self.sheet}"] if self.sheet else []
        parts += [f"row {self.row}"] if self.row else []
        parts += [f"column {column_letters(self.column)}"] if self.column else []
        return ", ".join(parts) + (f" ({self.heading})" if self.heading else "")


class Remark(NamedTuple):
    """A diagnostic whose place is in a spreadsheet."""

    code: str
    severity: Severity
    message: str
    place: Place
    hints: tuple[str, ...] = ()
    cell: str | None = None


@dataclass
class Table:
    place: Place
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    """Those that hold something, with their numbers. Cells have no space around them."""
    remarks: list[Remark] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.place.sheet or PurePath(self.place.file).stem

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append((number, cells))


class Budget:
    """Counts what one file holds, and refuses it as soon as that is too much."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._rows = self._cells = self._characters = 0

    def spend(self, cells: list[str], row: bool = True) -> None:
        characters = sum(map(len, cells))
        self._rows += row and characters > 0
        self._cells += len(cells)
        self._characters += characters
        if self._rows > limits.SHEET_ROWS:
            raise too_large(self._file, f"{limits.SHEET_ROWS:,} rows")
        if self._cells > limits.SHEET_CELLS:
            raise too_large(self._file, f"{limits.SHEET_CELLS:,} cells, empty ones included")
        if self._characters > limits.FILE_BYTES:
            raise too_large(self._file, f"{limits.FILE_BYTES:,} characters")


def too_large(file: str, limit: str) -> UsageError:
    hint = "Copy the cards' own rows and columns into a new file, or split them over several."
    return UsageError(f"{file} is larger than the limit of {limit}.", hint)


def cleaned(text: str) -> str:
    return text.strip().replace("\r\n", "\n").replace("\r", "\n")


def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
