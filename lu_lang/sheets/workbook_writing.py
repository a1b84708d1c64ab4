"""Writes XLSX workbooks, in which nothing but a plain number is anything other than text."""

import io
import re
from collections.abc import Mapping

import xlsxwriter

from lu_lang.diagnostics import ContentError
from lu_lang.model.kind_names import shelf_of
from lu_lang.model.own_fields import FieldTable
from lu_lang.sheets import stamps
from lu_lang.sheets.worksheets import CellGrid

_MOST_CHARACTERS = 32_767
_MOST_HELP = 255
_WIDEST = 60
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")


def write_workbook(grids: Mapping[str, CellGrid], table: FieldTable) -> bytes:
    """`grids` has the rows of each kind, under their headings."""
    stream = io.BytesIO()
    book = xlsxwriter.Workbook(stream, {"in_memory": True})
    # In a column that is formatted as text, `3-9` and `+1, +2` stay as they are typed.
    text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    number = book.add_format({"valign": "top", "align": "left"})
    bold = book.add_format({"bold": True, "bottom": 1})
    for kind, (headings, *rows) in grids.items():
        sheet = book.add_worksheet(shelf_of(kind))
        sheet.freeze_panes(1, 1)
        for column, heading in enumerate(headings):
            cells = [row[column] for row in rows if column < len(row)]
            longest = max(map(len, [heading, *cells]))
            if longest > _MOST_CHARACTERS:
                message = f"A {kind}'s `{heading}` is too long for a cell of a workbook."
                raise ContentError(message, f"One holds {_MOST_CHARACTERS:,} characters. Use CSV.")
            hidden = {"hidden": heading.startswith(stamps.LEAD)}
            sheet.set_column(column, column, min(longest + 3, _WIDEST), text, hidden)
            sheet.write_string(0, column, heading, bold)
            spec = table.of(kind).get(heading)
            if spec:
                example = spec.form.example.strip('"') if spec.form.rule == "quoted" else None
                help_text = f"{spec.description} For example: {example or spec.form.example}"
                tip = {"validate": "any", "input_message": help_text[:_MOST_HELP]}
                sheet.data_validation(0, column, 0, column, tip)
            numeric = spec is not None and spec.form.rule in ("whole", "formula") and not spec.many
            for row, cell in enumerate(cells, 1):
                if numeric and _PLAIN_NUMBER.fullmatch(cell):
                    sheet.write_number(row, column, int(cell), number)
                elif cell:
                    sheet.write_string(row, column, cell, text)
    book.close()
    return stream.getvalue()
