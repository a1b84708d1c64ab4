"""An import from start to end: into the pack that the sheets came from, or else into new files."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lu_lang.diagnostics import UsageError
from lu_lang.formatter import format_document
from lu_lang.sheets.changes import ImportedChange, cards_by_id, change_between
from lu_lang.sheets.headings import reading_options
from lu_lang.sheets.matching import pairings_of, remember_import
from lu_lang.sheets.merging import Merge
from lu_lang.sheets.opening import open_sheets
from lu_lang.sheets.own_columns import declarations_for, known_fields
from lu_lang.sheets.rows import Row, SheetRows, rows_of
from lu_lang.sheets.targets import (
    file_for,
    file_for_declared,
    replaceable,
    root_of,
    surroundings_of,
    write_sources,
)
from lu_lang.sheets.translating import Translation
from lu_lang.sheets.worksheets import Remark, SheetPlace
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.loading import PackLike, Workspace, path_to, without_collection
from lu_lang.workspace.ownership import refuse_file_name


class Imported(NamedTuple):
    texts: dict[str, str]
    """The text of each file that was written, or would be."""
    declarations: int
    remarks: list[Remark]
    changes: list[ImportedChange] | None = None
    """None unless the import went into files that were there already."""


@without_collection()
def import_sheets(
    *paths: PathLike,
    output: PathLike | None = None,
    pack: PackLike = None,
    kind: str | None = None,
    sheets: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    meanings: Mapping[str, str] | None = None,
    encoding: str | None = None,
    declare: bool = False,
    force: bool = False,
) -> Imported:
    """Reads spreadsheets, and writes them to `output`, a .lu file or a folder, if there is one.

    With `declare`, each column that isn't known becomes a field of the pack's own.
    """
    lender, workspace = path_to(pack), Workspace()
    options = reading_options(kind, columns or {})
    worksheets = open_sheets(list(map(Path, paths)), sheets, options, encoding)
    remarks: list[Remark] = []
    target = None if output is None else Path(output)
    if target:
        refuse_file_name(target, "Use .lu, or a folder.")
    is_replacing = force and not any(sheet.stamp for sheet in worksheets)
    replaced = [str(target)] if target and is_replacing else []
    options.table = known_fields(worksheets, options, target, lender, replaced, workspace)
    declared = declarations_for(worksheets, options) if declare else None
    read = [*filter(None, [declared]), *rows_of(worksheets, options, remarks)]
    translation = Translation(meanings or {}, remarks)
    changes: list[ImportedChange] | None
    if target and (merge := Merge.into(target, read, lender, workspace)):
        texts, changes = merge.run(translation)
    else:
        texts, changes = _as_files(read, declared, target, lender, translation, force, workspace)
    order = {sheet.place: at for at, sheet in enumerate(worksheets)}

    def position(remark: Remark) -> tuple[int, int, int]:
        file, sheet, row, column, *_ = remark.place
        return order.get(SheetPlace(file, sheet), len(order)), row or 0, column or 0

    count = sum(row.is_card for sheet in read for row in sheet.rows)
    return Imported(texts, count, sorted(remarks, key=position), changes)


def _as_files(
    sheets: Sequence[SheetRows],
    declared: SheetRows | None,
    target: Path | None,
    pack: PathLike | None,
    translation: Translation,
    force: bool,
    workspace: Workspace,
) -> tuple[dict[str, str], list[ImportedChange] | None]:
    by_file: dict[str, list[Row]] = {}
    for sheet in sheets:
        file = file_for_declared(target) if sheet is declared else file_for(sheet.kind, target)
        # A sheet whose last row was deleted empties the file that it made.
        if sheet.rows or (target and force and file.is_file()):
            by_file.setdefault(str(file), []).extend(sheet.rows)
    rows = [row for sheet in sheets for row in sheet.rows]
    kinds = {sheet.kind for sheet in sheets}
    old = replaceable(by_file, kinds, root_of(target)) if target and force else {}
    if not old and not any(row.cells for row in rows):
        raise UsageError(f"There are no rows under the headings in {sheets[0].place.file}.")
    surroundings = surroundings_of(
        rows, target, pack, list(by_file), translation.remarks, workspace
    )
    translation.read(rows, surroundings)
    drafts = translation.judge(by_file, surroundings)
    texts = {draft.source.path: format_document(draft) for draft in drafts}
    if target is None:
        return texts, None
    write_sources(texts, old)
    exported = [sheet for sheet in sheets if sheet.stamp]
    if not old and not exported:
        return texts, None
    before = cards_by_id(old.values())
    after = cards_by_id(drafts)
    with suppress(UsageError):  # A card that is there twice has been reported.
        root = root_of(target)
        remember_import(pairings_of(exported, after, root), after, root, whole=True)
    changes = (change_between(before.get(card), after.get(card)) for card in after | before)
    return texts, [change for some in changes for change in some] if old else None
