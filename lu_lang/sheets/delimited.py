"""Text that is separated by commas, semicolons, tabs or bars."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from lu_lang.diagnostics import UsageError
from lu_lang.sheets.worksheets import CellGrid, Remark, SheetPlace, SizeLimit, Worksheet, cleaned

SEPARATOR_OF = {".csv": ",", ".tsv": "\t"}
_SEPARATORS = ",;\t|"
_STATED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])"?[^\S\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE_ROWS = 200
_WINDOWS = "windows-1252"
_MARKED = {
    codecs.BOM_UTF32_LE: ("utf-32-le",),
    codecs.BOM_UTF32_BE: ("utf-32-be",),
    codecs.BOM_UTF16_LE: ("utf-16-le",),
    codecs.BOM_UTF16_BE: ("utf-16-be",),
    codecs.BOM_UTF8: ("utf-8", _WINDOWS),
    b"": ("utf-8", _WINDOWS),
}
"""The encodings to try after each byte-order mark. One that starts with another comes first."""


def write_delimited(grid: CellGrid, separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(grid)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after the mark.


def read_delimited(
    data: bytes, file: str, encoding: str | None, merit: Callable[[Worksheet], tuple[int, ...]]
) -> Worksheet:
    """The separator is the one that gives the headings with the most `merit`."""
    text, remarks = _decoded(data, file, encoding)
    if stated := _STATED_SEPARATOR.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: merit(_sample(text, file, each)))
    sheet = Worksheet(SheetPlace(file), remarks=remarks)
    size, number = SizeLimit(file), 0
    try:
        for number, cells in enumerate(_records(text, separator), 1):
            size.count(cells or [""])
            sheet.add(number, [cleaned(cell) for cell in cells])
    except csv.Error as error:
        raise UsageError(
            f"{SheetPlace(file, row=number + 1)} can't be read: {error}.",
            'A cell that starts with " must end with one, and a " inside it is doubled.',
        ) from None
    return sheet


def _decoded(data: bytes, file: str, encoding: str | None) -> tuple[str, list[Remark]]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), []
        except (LookupError, ValueError) as error:
            raise UsageError(f"{file} can't be read as {encoding}: {error}.") from None
    mark = next((it for it in _MARKED if data.startswith(it)), b"")
    hint = "Save it as CSV UTF-8, or name its encoding, as in `--encoding windows-1251`."
    for used in _MARKED[mark]:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.removeprefix(mark).decode(used))[:8]:
                break
    else:
        raise UsageError(f"{file} isn't text in UTF-8, UTF-16 or Western Windows encoding.", hint)
    if used != _WINDOWS:
        return text, []
    word = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)
    message = "This file isn't UTF-8, so it was read in Western Windows encoding."
    hints = (f"If “{word and word[0]}” looks wrong: {hint}",)
    return text, [Remark("guessed-encoding", "warning", message, SheetPlace(file), hints)]


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # Google Sheets and pasted tables put no quotes around their cells.
    if separator in "\t|" and not _is_well_quoted(text, separator):
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return _quoted_records(text, separator)


def _quoted_records(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _is_well_quoted(text: str, separator: str) -> bool:
    """Two stray quotes could pass for a pair, but then they would have a tab between them."""
    try:
        rows = _quoted_records(text, separator) if '"' in text else ()
        return not any(separator in cell and "\n" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False


def _sample(text: str, file: str, separator: str) -> Worksheet:
    sheet = Worksheet(SheetPlace(file))
    with suppress(csv.Error):
        records = _quoted_records(text[:200_000], separator, strict=False)
        for number, cells in enumerate(islice(records, _SAMPLE_ROWS), 1):
            sheet.add(number, [cleaned(cell) for cell in cells])
    return sheet
