"""Finds the spreadsheets that paths stand for, and reads each in its own format."""

import os
from collections.abc import Sequence
from pathlib import Path

from lu_lang import limits
from lu_lang.diagnostics import UsageError
from lu_lang.english import listed, megabytes, quoted
from lu_lang.model.kind_names import loose_word
from lu_lang.sheets.delimited import SEPARATOR_OF, read_delimited
from lu_lang.sheets.headings import ReadingOptions, merit
from lu_lang.sheets.stamps import take_stamp
from lu_lang.sheets.worksheets import Worksheet, too_large

OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".fods", ".numbers", ".lu")
_ZIP, _OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def open_sheets(
    paths: Sequence[Path], only: Sequence[str], options: ReadingOptions, encoding: str | None
) -> list[Worksheet]:
    files = [file for path in paths for file in _files_at(path)]
    if not files:
        raise UsageError("There is no spreadsheet to import.", "Name a .xlsx, .csv or .tsv file.")
    options.one_sheet = len(files) == 1
    sheets = _chosen([sheet for file in files for sheet in _read(file, options, encoding)], only)
    options.one_sheet = sum(bool(sheet.rows) for sheet in sheets) == 1
    for sheet in sheets:
        take_stamp(sheet)
    return sheets


def _files_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    endings = (*SEPARATOR_OF, ".xlsx")
    # Spreadsheet programs keep a lock file beside each one that is open.
    return sorted(file for file in path.glob("[!.~]*") if file.suffix.lower() in endings)


def _read(file: Path, options: ReadingOptions, encoding: str | None) -> list[Worksheet]:
    try:
        with file.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{file} can't be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(str(file), megabytes(limits.FILE_BYTES))
    if file.suffix.lower() in OTHER_FORMATS or data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise UsageError(
            f"{file} isn't in a format that lu imports, or it has a password.",
            "Save it as .xlsx or .csv, without a password.",
        )
    if data.startswith(_ZIP):
        from lu_lang.sheets.workbooks import read_workbook

        return read_workbook(data, str(file))
    return [read_delimited(data, str(file), encoding, lambda each: merit(each, options))]


def _chosen(sheets: list[Worksheet], names: Sequence[str]) -> list[Worksheet]:
    titles = [loose_word(sheet.title) for sheet in sheets]
    for name in names:
        if loose_word(name) not in titles:
            hint = f"The sheets are {listed((quoted(sheet.title) for sheet in sheets), most=40)}."
            raise UsageError(f"There is no sheet called {quoted(name)}.", hint)
    wanted = set(map(loose_word, names)) or titles
    return [sheet for sheet, title in zip(sheets, titles, strict=True) if title in wanted]
