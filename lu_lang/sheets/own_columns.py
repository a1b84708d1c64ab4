"""Columns for a pack's own fields: which fields there are, and declaring the ones that it lacks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lu_lang import limits
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.compile.packs import compile_pack
from lu_lang.model.definitions import OwnField, ValueType
from lu_lang.model.manifest import Manifest
from lu_lang.model.own_fields import OWNER_KINDS, FieldTable
from lu_lang.sheets import headings
from lu_lang.sheets.cells import bared
from lu_lang.sheets.drafting import RowsText
from lu_lang.sheets.headings import ReadingOptions, field_name
from lu_lang.sheets.rows import SheetRows, rows_of
from lu_lang.sheets.targets import only_fields, surroundings_of
from lu_lang.sheets.translating import NOTHING, Translation, without
from lu_lang.sheets.worksheets import SheetPlace, Worksheet
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.loading import Workspace

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")


def known_fields(
    sheets: Sequence[Worksheet],
    options: ReadingOptions,
    output: Path | None,
    pack: PathLike | None,
    replaced: Sequence[str],
    workspace: Workspace,
) -> FieldTable:
    """Those of the pack that the sheets go into, of its bases, and of the sheets themselves."""
    telling = [
        sheet
        for sheet in sheets
        if headings.stated_kind(sheet, options) in (OwnField.keyword, Manifest.keyword)
        if headings.find_layout(sheet, options)
    ]
    read = rows_of(telling, replace(options, columns={}), []) if telling else []
    rows = [row for sheet in read for row in sheet.rows]
    around = surroundings_of(rows, output, pack, replaced, [], workspace)
    Translation({}, []).read(rows, around)
    *bases, beside = without([*around.bases, around.beside], rows)
    own = [*beside, parse_document(Source(MANIFEST_FILE, RowsText(rows).text))]
    return compile_pack([only_fields(layer) for layer in (*bases, own)]).places.reader.table


def declarations_for(sheets: Sequence[Worksheet], options: ReadingOptions) -> SheetRows | None:
    """A row that declares each unknown column. `options` learn the new fields."""
    kinds: dict[str, dict[str, None]] = {}
    cells: dict[str, list[str]] = {}
    for sheet in sheets:
        layout = headings.find_layout(sheet, options) if sheet.rows else None
        if layout is None or layout.kind not in OWNER_KINDS:
            continue
        rows = [texts for _, texts in sheet.rows[layout.heading_row + 1 :]]
        for column in layout.columns:
            if headings.can_be_declared(column, layout.kind, options.table):
                name = field_name(column.heading)
                kinds.setdefault(name, {})[layout.kind] = None
                texts = (row[column.at] for row in rows if column.at < len(row))
                cells.setdefault(name, []).extend(it for it in texts if it != column.heading)
    fields = [
        OwnField.model_construct(name=name, kinds=tuple(kinds[name]), type=_type_of(cells[name]))
        for name in kinds
    ]
    if not fields:
        return None
    options.table = FieldTable([*options.table.own.values(), *fields])
    grid = [
        ["name", "kinds", "type"],
        *([it.name, ", ".join(it.kinds), str(it.type)] for it in fields),
    ]
    sheet = Worksheet(SheetPlace("--declare"), list(enumerate(grid, 1)))
    return rows_of([sheet], ReadingOptions(OwnField.keyword), [])[0]


def _type_of(cells: list[str]) -> ValueType:
    """Text, unless nothing would be lost: `007` and `+1` aren't plain numbers."""
    given = {bared(cell).lower() for cell in cells if cell and not NOTHING.fullmatch(cell)}
    if given and all(_WHOLE.fullmatch(it) and abs(int(it)) <= limits.NUMBER for it in given):
        return "number"
    return "yes or no" if given and given <= {"yes", "no"} else "text"
