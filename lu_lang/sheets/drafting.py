"""Writes rows as .lu text, and remembers which cell each part of the text came from."""

from bisect import bisect_right
from collections.abc import Iterable

from lu_lang.checks.catalogue.unread_cell import MARK
from lu_lang.english import quoted
from lu_lang.model.fields import FieldSpec
from lu_lang.model.kinds import KINDS
from lu_lang.sheets.everyday import bare_word
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE
from lu_lang.sheets.rows import Cell, Row
from lu_lang.terminal.diagnostics import harmless

_LONGEST_LIST = 80
_LONGEST_COMMENT = 2_000


class Draft:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._starts: list[int] = []
        self._origins: list[tuple[Row, Cell | None]] = []
        for row in rows:
            self._write_row(row)
        self.text = "".join(self._pieces)

    def origin(self, offset: int) -> tuple[Row, Cell | None]:
        """With no cell, the offset is in the row's header."""
        return self._origins[bisect_right(self._starts, offset) - 1]

    def _write_row(self, row: Row) -> None:
        self._write("".join(map(_comment, row.comments)), row, None)
        used = (COMMENTS, NAME, OVERRIDE) if row.is_card else (COMMENTS,)
        fields: dict[FieldSpec, list[tuple[Cell, str]]] = {}
        kept = ""
        for cell in row.cells:
            if row.is_card and cell.spec and cell.values:
                fields.setdefault(cell.spec, []).extend((cell, value) for value in cell.values)
            elif cell.column.holds not in used:
                kept += _comment(f"{MARK} {cell.label}: {cell.text}")
        if not row.is_card:
            self._write(f"{kept}\n", row, None)
        elif not fields and not kept:
            self._write(f"{header(row)}\n", row, None)
        else:
            self._write(f"{header(row)} {{\n", row, None)
            for spec, values in fields.items():
                self._write_field(row, spec, values)
            self._write(f"{kept}}}\n\n", row, None)

    def _write_field(self, row: Row, spec: FieldSpec, values: list[tuple[Cell, str]]) -> None:
        if len(values) > 1:
            values = [pair for pair in values if pair[1].lower() != "none"] or values[:1]
        long = spec.form.sentence or sum(len(value) for _, value in values) > _LONGEST_LIST
        bullets = long and len(values) > 1
        for at, (cell, value) in enumerate(values):
            lead = f"{spec.name}:" if at == 0 else "" if bullets else ","
            self._write(lead + ("\n- " if bullets else " ") + value.removesuffix(","), row, cell)
        self._pieces[-1] += "\n"
        self._length += 1

    def _write(self, text: str, row: Row, cell: Cell | None) -> None:
        self._starts.append(self._length)
        self._origins.append((row, cell))
        self._pieces.append(text)
        self._length += len(text)


def header(row: Row) -> str:
    words = [row.verb, row.kind] if row.verb else [row.kind]
    if row.name is not None:
        is_quoted = getattr(KINDS[row.kind], "quoted", False)
        words.append(quoted(row.name) if is_quoted else bare_word(row.name))
    return " ".join(words)


def _comment(text: str) -> str:
    return "".join(
        f"# {line[start : start + _LONGEST_COMMENT]}".rstrip() + "\n"
        for line in harmless(text).split("\n")
        for start in range(0, len(line) or 1, _LONGEST_COMMENT)
    )
