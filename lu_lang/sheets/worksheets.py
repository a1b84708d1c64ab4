"""A sheet as it was read, places in it, and what an import has to say about them."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import Severity, UsageError
from lu_lang.sheets.fingerprints import Fingerprint

CellGrid = list[list[str]]
_LINE_BREAK = re.compile("\r\n|[\r\v\f\u2028\u2029]")


class AlteredCell(str):
    """A cell whose text isn't what the designer typed."""

    why: str
    hint: str

    def __new__(cls, text: str, why: str, hint: str) -> "AlteredCell":
        cell = super().__new__(cls, text)
        cell.why, cell.hint = why, hint
        return cell


class SheetPlace(NamedTuple):
    """Rows and columns count from 1. Without them, it is the whole sheet or row."""

    file: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    heading: str | None = None
    line: int | None = None
    """For a place in a .lu file."""

    def __str__(self) -> str:
        parts = [f"{self.file}:{self.line}" if self.line else self.file]
        parts += [f"sheet {self.sheet}"] if self.sheet else []
        parts += [f"row {self.row}"] if self.row else []
        parts += [f"column {column_letters(self.column)}"] if self.column else []
        return ", ".join(parts) + (f" ({self.heading})" if self.heading else "")


class Remark(NamedTuple):
    """A diagnostic whose place is in a spreadsheet."""

    code: str
    severity: Severity
    message: str
    place: SheetPlace
    hints: tuple[str, ...] = ()
    cell: str | None = None


@dataclass
class Stamp:
    """What lu's export of a sheet held."""

    kind: str
    pack: str
    cards: dict[str, Fingerprint]
    checksum: str
    rows: dict[int, str] = field(default_factory=dict)
    """The id of the card that each row was exported as."""


@dataclass
class Worksheet:
    place: SheetPlace
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    """Those that hold something, with their numbers. Cells have no space around them."""
    remarks: list[Remark] = field(default_factory=list)
    notes: dict[int, list[str]] = field(default_factory=dict)
    """The pop-up notes in each row."""
    stamp: Stamp | None = None

    @property
    def title(self) -> str:
        return self.place.sheet or PurePath(self.place.file).stem

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append((number, cells))


class SizeLimit:
    """Counts what one file holds, and refuses it as soon as that is too much."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._rows = self._cells = self._characters = 0

    def count(self, cells: list[str], row: bool = True) -> None:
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
    return text.strip() if text.isprintable() else _LINE_BREAK.sub("\n", text.strip())


def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
