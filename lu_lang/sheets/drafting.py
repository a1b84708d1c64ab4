"""Writes rows as .lu text, and remembers which cell each part of the text came from."""

from bisect import bisect_right
from collections.abc import Iterable

from lu_lang.checks.catalogue.unread_cell import MARK
from lu_lang.checks.ignores import is_ignore
from lu_lang.english import quoted
from lu_lang.model.fields import FieldSpec
from lu_lang.names import bare_name
from lu_lang.sheets.comments import adrift, plain_comments
from lu_lang.sheets.everyday import bare_word
from lu_lang.sheets.fingerprints import wording
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE
from lu_lang.sheets.rows import Row, SheetCell
from lu_lang.sheets.written import BELOW, Comment

_LONGEST_LIST = 80


class RowsText:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._starts: list[int] = []
        self._origins: list[tuple[Row, SheetCell | None]] = []
        for row in rows:
            self._write_row(row)
        self.text = "".join(self._parts)

    def origin(self, offset: int) -> tuple[Row, SheetCell | None]:
        """With no cell, the offset is in the row's header."""
        return self._origins[bisect_right(self._starts, offset) - 1]

    def _write_row(self, row: Row) -> None:
        fields, unread = field_values(row), "".join(f"{it.text}\n" for it in _unread(row))
        comments = _placed_comments(row, fields)
        self._write(comments.get(("", ""), ""), row, None)
        if not row.is_card:
            self._write(f"{unread}\n", row, None)
        elif not fields and not unread:
            self._write(f"{header(row)}\n", row, None)
        else:
            self._write(f"{header(row)} {{\n", row, None)
            for spec, values in fields.items():
                self._write_field(row, spec, values, comments)
            self._write(f"{unread}}}\n\n", row, None)
        if below := comments.get((BELOW, "")):
            self._write(f"\n{below}\n", row, None)

    def _write_field(
        self,
        row: Row,
        spec: FieldSpec,
        values: list[tuple[SheetCell, str]],
        comments: dict[tuple[str, str], str],
    ) -> None:
        long = spec.form.sentence or sum(len(value) for _, value in values) > _LONGEST_LIST
        bullets = (long and len(values) > 1) or any(f == spec.name and b for f, b in comments)
        for at, (cell, value) in enumerate(values):
            lead = "" if bullets else ","
            if at == 0:
                lead = f"{comments.get((spec.name, ''), '')}{spec.name}:"
            lead += f"\n{comments.pop((spec.name, wording(value)), '')}- " if bullets else " "
            self._write(lead + value.removesuffix(","), row, cell)
        self._parts[-1] += "\n"
        self._length += 1

    def _write(self, text: str, row: Row, cell: SheetCell | None) -> None:
        self._starts.append(self._length)
        self._origins.append((row, cell))
        self._parts.append(text)
        self._length += len(text)


def _placed_comments(
    row: Row, fields: dict[FieldSpec, list[tuple[SheetCell, str]]]
) -> dict[tuple[str, str], str]:
    """The lines that go above each field and bullet, by the field's name and the `wording`."""
    placed: dict[tuple[str, str], str] = {}
    if row.comments:
        anchors = {("", ""), *((spec.name, "") for spec in fields)}
        anchors |= {(spec.name, wording(v)) for spec, values in fields.items() for _, v in values}
        for comment in row.comments:
            anchor, text = (comment.anchor.field, wording(comment.anchor.bullet)), comment.text
            # Below its card, an ignore comment would be above the next.
            if anchor not in anchors and (anchor != (BELOW, "") or is_ignore(text)):
                anchor, text = ("", ""), adrift(comment).text
            placed[anchor] = f"{placed.get(anchor, '')}{text}\n"
    return placed


def field_values(row: Row) -> dict[FieldSpec, list[tuple[SheetCell, str]]]:
    """Several columns can make up one list."""
    fields: dict[FieldSpec, list[tuple[SheetCell, str]]] = {}
    for cell in row.cells if row.is_card else ():
        if cell.spec and cell.values:
            fields.setdefault(cell.spec, []).extend((cell, value) for value in cell.values)
    for spec, values in fields.items():
        if len(values) > 1:
            fields[spec] = [pair for pair in values if pair[1].lower() != "none"] or values[:1]
    return fields


def comments_of(row: Row) -> list[Comment]:
    """Its own, and those that keep the cells which weren't understood."""
    return [*row.comments, *(it for it in _unread(row) if it not in row.comments)]


def _unread(row: Row) -> list[Comment]:
    used = (COMMENTS, NAME, OVERRIDE) if row.is_card else (COMMENTS,)
    return [
        comment
        for cell in row.cells
        if not (row.is_card and cell.values) and cell.column.holds not in used
        for comment in plain_comments(f"{MARK} {cell.label}: {cell.text}")
    ]


def header(row: Row) -> str:
    words = [row.verb, row.kind] if row.verb else [row.kind]
    if (name := name_of(row)) is not None:
        words.append(name if row.has_bare_name else quoted(name))
    return " ".join(words)


def name_of(row: Row) -> str | None:
    """As the compiler will have it."""
    return bare_name(bare_word(row.name)) if row.name and row.has_bare_name else row.name
