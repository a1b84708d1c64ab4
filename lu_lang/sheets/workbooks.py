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
from lu_lang.sheets.tables import Budget, Place, Spoilt, Table, cleaned, too_large

_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")
_FORMULA = re.compile(rb"[<:]f[\s>/]")
_ONLY_A_SUM = re.compile(r"=\s*[-+]?[0-9]+(?:\s*[-+]\s*[0-9]+)+\s*")
_FORMAT_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|;'
    r"|(?P<digits>[0#?]|(?i:general))|(?P<bare>[ $£€])"
)
# A cell's own tag and its value's, opened and closed.
_TAGS_PER_CELL = 4
_BANNER = "This is merged across columns, as a heading is.", "If it is a card, unmerge it."


def read_workbook(data: bytes, file: str) -> list[Table]:
    try:
        _refuse_bomb(data, file)
        with warnings.catch_warnings(action="ignore"):  # About features that aren't cells.
            return list(_tables(data, file))
    except LuError:
        raise
    except Exception as error:  # openpyxl raises whatever the damaged part leads to.
        raise UsageError(
            f"{file} can't be read as an XLSX workbook: {error}",
            "Open it in your spreadsheet program, and save it again as .xlsx or .csv.",
        ) from None


def _refuse_bomb(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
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


def _tables(data: bytes, file: str) -> Iterator[Table]:
    @cache
    def sheets(results: bool) -> list[Any]:
        stream = io.BytesIO(data)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=results, keep_links=False)
        return list(book.worksheets)

    budget = Budget(file)
    for at, sheet in enumerate(sheets(True)):
        # Reading row by row, openpyxl tells of no merged cells.
        with sheet._get_source() as stream:
            xml = stream.read()
        typed = _rows(sheets(False)[at]) if _FORMULA.search(xml) else repeat(())
        table = Table(Place(file, sheet.title))
        for number, (row, typed_row) in enumerate(zip(_rows(sheet), typed, strict=False), 1):
            cells = [_text(cell) for cell in row]
            for column, cell in enumerate(typed_row):
                if cell.data_type == "f":
                    cells[column] = _result(cell.value, row[column].data_type, cells[column])
            budget.spend(cells or [""])
            table.add(number, cells)
        for merged in _MERGED.findall(xml):
            _unmerge(table, merged.decode(), budget)
        yield table


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state too small a size, and rows would be lost.
    rows: Iterator[Any] = sheet.iter_rows()
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Spoilt(str(value), *ERROR)
    if isinstance(value, str):
        return cleaned(value.replace("_x000D_", "\r"))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Spoilt(str(value).removesuffix(" 00:00:00"), *DATE)
    if isinstance(value, bool):
        return str(value).upper()
    if "%" in (cell.number_format or ""):
        return f"{value * 100:.15g}%"
    return _with_unit(f"{value:.15g}", cell.number_format or "")


def _with_unit(number: str, number_format: str) -> str:
    """A cell that shows `£2.40` or `0.9 grams` holds only the number."""
    before, after = _units(number_format)
    return f"{before}{number}{after}".strip()


@lru_cache(maxsize=256)
def _units(number_format: str) -> tuple[str, str]:
    sides, at = ["", ""], 0
    for token in _FORMAT_TOKEN.finditer(number_format):
        if token[0] == ";":  # What follows is for negative numbers.
            break
        at = 1 if token.lastgroup == "digits" else at
        sides[at] += token[token.lastgroup] if token.lastgroup not in (None, "digits") else ""
    if currency := next((sign for sign in SIGNS.values() if sign in "".join(sides)), None):
        return currency, ""
    before, after = (side if at and any(map(str.isalpha, side)) else "" for side in sides)
    return before, after


def _result(formula: object, result_type: str, result: str) -> str:
    if not result and result_type != "str":
        why = "This formula has never been worked out, so the file holds no value for it."
        return Spoilt(str(getattr(formula, "text", formula)), why, "Open the file and save it.")
    if isinstance(formula, str) and _ONLY_A_SUM.fullmatch(formula) and formula[1] in "+-":
        return Spoilt(formula[1:], "The spreadsheet took this for a sum.", AS_TEXT)
    return result


def _unmerge(table: Table, merged: str, budget: Budget) -> None:
    """A cell merged over rows holds for each. Merged over columns and alone, it is a heading."""
    left, top, right, bottom = (bound or 1 for bound in range_boundaries(merged))
    first = bisect_left(table.rows, top, key=lambda row: row[0])
    rows = table.rows[first : bisect_right(table.rows, bottom, key=lambda row: row[0])]
    budget.spend([""] * len(rows))
    if rows and rows[0][0] == top and (value := rows[0][1][left - 1 : left]):
        cells = rows[0][1]
        if right > left and sum(map(bool, cells)) == 1 and value[0]:
            cells[left - 1] = Spoilt(value[0], *_BANNER)
        for _, cells in rows[1:]:
            padding = [""] * (left - len(cells))
            budget.spend(padding + value, row=False)
            cells += padding
            cells[left - 1] = value[0]
