"""Reads XLSX workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries

from lu_lang import limits
from lu_lang.diagnostics import LuError, UsageError
from lu_lang.english import megabytes
from lu_lang.model.components import SIGNS
from lu_lang.sheets.cells import AS_TEXT, DATE, ERROR
from lu_lang.sheets.workbook_notes import is_strict, notes_by_sheet
from lu_lang.sheets.worksheets import (
    AlteredCell,
    SheetPlace,
    SizeLimit,
    Worksheet,
    cleaned,
    too_large,
)

_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")
_FORMULA = re.compile(rb"[<:]f[\s>/]")
_CONTROL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_ONLY_A_SUM = re.compile(r"=\s*[-+]?[0-9]+(?:\s*[-+]\s*[0-9]+)+\s*")
_FORMAT_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|[;%]'
    r"|(?P<digits>[0#?]|(?i:general))|(?P<bare>[ $£€+])"
)
# A cell's own tag and its value's, opened and closed.
_TAGS_PER_CELL = 4
_BANNER = "This is merged across columns, as a heading is.", "If it is a card, unmerge it."


def read_workbook(data: bytes, file: str) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _refuse_bomb(archive, file)
            if is_strict(archive):
                raise UsageError(
                    f"{file} is saved as Strict Open XML, which lu doesn't read.",
                    'Save it again, choosing the type "Excel Workbook (.xlsx)".',
                )
            notes = notes_by_sheet(archive)
        with warnings.catch_warnings(action="ignore"):  # About features that aren't cells.
            sheets = list(_worksheets(data, file))
        if not sheets:
            raise ValueError("it has no sheet of cells.")
        for sheet in sheets:
            for row, _, note in sorted(notes[sheet.title]):
                sheet.notes.setdefault(row, []).append(_unescaped(note))
        return sheets
    except LuError:
        raise
    except Exception as error:  # openpyxl raises whatever the damaged part leads to.
        raise UsageError(
            f"{file} can't be read as an XLSX workbook: {error}",
            "Open it in your spreadsheet program, and save it again as .xlsx or .csv.",
        ) from None


def _refuse_bomb(archive: zipfile.ZipFile, file: str) -> None:
    parts = archive.infolist()
    # zipfile never gives more than the size that a part declares.
    if sum(part.file_size for part in parts) > limits.UNPACKED_WORKBOOK_BYTES:
        raise too_large(file, f"{megabytes(limits.UNPACKED_WORKBOOK_BYTES)} when unpacked")
    if any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
        raise ValueError("it is packed in a way that no spreadsheet program uses.")
    tags = cells = rows = 0
    for part in parts:
        with archive.open(part) as stream:
            while chunk := stream.read(1 << 20):
                tags += chunk.count(b"<")
                cells += sum(map(chunk.count, (b"<c ", b"<c>", b"<c/")))
                rows += chunk.count(b"</row>")
    # Counting tags is far quicker than reading up to the limit.
    if max(cells, tags // _TAGS_PER_CELL) > limits.SHEET_CELLS:
        raise too_large(file, f"{limits.SHEET_CELLS:,} cells")
    if rows > limits.SHEET_ROWS:
        raise too_large(file, f"{limits.SHEET_ROWS:,} rows")


def _worksheets(data: bytes, file: str) -> Iterator[Worksheet]:
    @cache
    def sheets(results: bool) -> list[Any]:
        stream = io.BytesIO(data)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=results, keep_links=False)
        return list(book.worksheets)

    size = SizeLimit(file)
    for at, saved in enumerate(sheets(True)):
        # Reading row by row, openpyxl tells of no merged cells.
        with saved._get_source() as stream:
            xml = stream.read()
        typed = _rows(sheets(False)[at]) if _FORMULA.search(xml) else repeat(())
        sheet = Worksheet(SheetPlace(file, saved.title))
        for number, (row, typed_row) in enumerate(zip(_rows(saved), typed, strict=False), 1):
            cells = [_text(cell) for cell in row]
            for column, cell in enumerate(typed_row):
                if cell.data_type == "f":
                    cells[column] = _result(cell.value, row[column].data_type, cells[column])
            size.count(cells or [""])
            sheet.add(number, cells)
        for merged in _MERGED.findall(xml):
            _unmerge(sheet, merged.decode(), size)
        yield sheet


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state too small a size, and rows would be lost.
    rows: Iterator[Any] = sheet.iter_rows()
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return AlteredCell(str(value), *ERROR)
    if isinstance(value, str):
        return cleaned(value) if value.startswith("'\"") else _unescaped(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return AlteredCell(str(value).removesuffix(" 00:00:00"), *DATE)
    if isinstance(value, bool):
        return str(value).upper()
    before, after, scale = _units(cell.number_format or "")
    return f"{before}{value * scale:.15g}{after}".strip()


def _unescaped(text: str) -> str:
    """XML can't hold a control character, so a workbook spells it out."""
    return cleaned(_CONTROL_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


@lru_cache(maxsize=256)
def _units(number_format: str) -> tuple[str, str, int]:
    """A cell that shows `£2.40`, `15+` or `0.9 grams` holds only the number, and `50%` is 0.5."""
    sides, at = ["", ""], 0
    for token in _FORMAT_TOKEN.finditer(number_format):
        if token[0] == ";":  # What follows is for negative numbers.
            break
        if token[0] == "%":  # Only outside quotes does it multiply.
            return "", "%", 100
        at = 1 if token.lastgroup == "digits" else at
        sides[at] += token[token.lastgroup] if token.lastgroup not in (None, "digits") else ""
    if currency := next((sign for sign in SIGNS.values() if sign in "".join(sides)), None):
        return currency, "", 1
    before, after = (side if at and any(map(str.isalpha, side)) else "" for side in sides)
    return before, sides[1].strip() if sides[1].strip() in ("%", "+") else after, 1


def _result(formula: object, result_type: str, result: str) -> str:
    if not result and result_type != "str":
        why = "This formula has never been worked out, so the file holds no value for it."
        return AlteredCell(
            str(getattr(formula, "text", formula)), why, "Open the file and save it."
        )
    if isinstance(formula, str) and _ONLY_A_SUM.fullmatch(formula) and formula[1] in "+-":
        return AlteredCell(formula[1:], "The spreadsheet took this for a sum.", AS_TEXT)
    return result


def _unmerge(sheet: Worksheet, merged: str, size: SizeLimit) -> None:
    """A cell merged over rows holds for each. Merged over columns and alone, it is a heading."""
    left, top, right, bottom = (bound or 1 for bound in range_boundaries(merged))
    first = bisect_left(sheet.rows, top, key=lambda row: row[0])
    rows = sheet.rows[first : bisect_right(sheet.rows, bottom, key=lambda row: row[0])]
    size.count([""] * len(rows))
    if rows and rows[0][0] == top and (value := rows[0][1][left - 1 : left]):
        cells = rows[0][1]
        if right > left and sum(map(bool, cells)) == 1 and value[0]:
            cells[left - 1] = AlteredCell(value[0], *_BANNER)
        for _, cells in rows[1:]:
            padding = [""] * (left - len(cells))
            size.count(padding + value, row=False)
            cells += padding
            cells[left - 1] = value[0]
