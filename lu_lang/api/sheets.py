"""Exporting a pack to spreadsheets, and importing cards from them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import UsageError
from lu_lang.english import listed, megabytes, quoted
from lu_lang.model.kind_names import kind_named, loose_word, shelf_of
from lu_lang.model.kinds import KINDS
from lu_lang.sheets import headings
from lu_lang.sheets.delimited import read_delimited, write_delimited
from lu_lang.sheets.exporting import grids_of
from lu_lang.sheets.importing import Import
from lu_lang.sheets.rows import Row, rows_of
from lu_lang.sheets.tables import Place, Remark, Table, too_large
from lu_lang.sheets.targets import file_for, refuse_overwriting, surroundings_of
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import Workspace, without_collection
from lu_lang.workspace.writing import write_files

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".fods", ".numbers", ".lu")
_ZIP, _OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Exported(NamedTuple):
    files: list[Path]
    rows: dict[str, int]
    """How many of each kind."""


class Imported(NamedTuple):
    texts: dict[str, str]
    """The formatted text of each file."""
    declarations: int
    remarks: list[Remark]


@without_collection()
def export_sheets(
    pack: PathLike | None, output: PathLike, *, kinds: Iterable[str] = (), force: bool = False
) -> Exported:
    """Writes a pack's own declarations to a .xlsx, .csv or .tsv file, or a folder of CSV files."""
    target = Path(output)
    ending = target.suffix.lower()
    if ending in _OTHER_FORMATS:
        raise UsageError(f"lu doesn't export {ending} files.", "Use .xlsx, .csv, or a folder.")
    chosen = [kind_named(kind, KINDS) for kind in kinds]
    documents = Workspace().load(pack_root(pack)).layers[-1]
    in_folder = {kind: target / f"{shelf_of(kind)}.csv" for kind in KINDS}
    # A file from an earlier export would bring deleted cards back, so it is emptied.
    stale = [kind for kind, path in in_folder.items() if force and os.path.isfile(path)]
    grids = grids_of(documents, chosen or stale, csv=ending != ".xlsx")
    grids = {kind: grid for kind, grid in grids.items() if kind in chosen or not chosen}
    if not grids:
        raise UsageError("This pack declares nothing.", "For an empty sheet, add `--kind room`.")
    if ending == ".xlsx":
        from lu_lang.sheets.workbook_writing import write_workbook

        files = {target: write_workbook(grids)}
    elif ending not in _SEPARATORS:
        files = {in_folder[kind]: write_delimited(grid, ",") for kind, grid in grids.items()}
    elif len(grids) == 1:
        files = {target: write_delimited(next(iter(grids.values())), _SEPARATORS[ending])}
    else:
        raise UsageError(
            f"A {ending} file holds one kind, but there are {len(grids)} to export.",
            f"Name a folder or a .xlsx file, or pick one with --kind: {listed(grids, 'or', 40)}.",
        )
    write_files(files, overwrite=force)
    return Exported(list(files), {kind: len(grid) - 1 for kind, grid in grids.items()})


@without_collection()
def import_sheets(
    *paths: PathLike,
    output: PathLike | None = None,
    pack: PathLike | None = None,
    kind: str | None = None,
    sheets: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    meanings: Mapping[str, str] | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> Imported:
    """Reads spreadsheets, and writes them to `output`, a .lu file or a folder, if there is one."""
    wishes = headings.wishes_of(kind, columns or {})
    files = [file for path in paths for file in _files_at(Path(path))]
    if not files:
        raise UsageError("There is no spreadsheet to import.", "Name a .xlsx, .csv or .tsv file.")
    wishes.one_table = len(files) == 1
    tables = _chosen([table for file in files for table in _read(file, wishes, encoding)], sheets)
    wishes.one_table = sum(bool(table.rows) for table in tables) == 1
    remarks: list[Remark] = []
    rows = rows_of(tables, wishes, remarks)
    if not any(row.cells for row in rows):
        raise UsageError(f"There are no rows under the headings in {tables[0].place.file}.")
    target = None if output is None else Path(output)
    by_file: dict[str, list[Row]] = {}
    names = {kind: str(file_for(kind, target)) for kind in {row.kind for row in rows}}
    for row in rows:
        by_file.setdefault(names[row.kind], []).append(row)
    if target and force:
        refuse_overwriting(map(Path, by_file), set(names))
    surroundings = surroundings_of(rows, target, pack, list(by_file), remarks)
    texts = Import(by_file, surroundings, meanings or {}, remarks).texts()
    if target:
        write_files({Path(name): text for name, text in texts.items()}, overwrite=force)
    order = {table.place: at for at, table in enumerate(tables)}
    remarks.sort(key=lambda r: (order[Place(*r.place[:2])], r.place.row or 0, r.place.column or 0))
    return Imported(texts, sum(row.is_card for row in rows), remarks)


def _files_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    endings = (*_SEPARATORS, ".xlsx")
    # Spreadsheet programs keep a lock file beside each one that is open.
    return sorted(p for p in path.glob("[!.~]*") if p.suffix.lower() in endings)


def _read(file: Path, wishes: headings.Wishes, encoding: str | None) -> list[Table]:
    try:
        with file.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{file} can't be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(str(file), megabytes(limits.FILE_BYTES))
    if file.suffix.lower() in _OTHER_FORMATS or data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise UsageError(
            f"{file} isn't in a format that lu imports, or it has a password.",
            "Save it as .xlsx or .csv, without a password.",
        )
    if data.startswith(_ZIP):
        from lu_lang.sheets.workbooks import read_workbook

        return read_workbook(data, str(file))
    return [read_delimited(data, str(file), encoding, lambda each: headings.merit(each, wishes))]


def _chosen(tables: list[Table], names: Sequence[str]) -> list[Table]:
    titles = [loose_word(table.title) for table in tables]
    for name in names:
        if loose_word(name) not in titles:
            hint = f"The sheets are {listed((quoted(table.title) for table in tables), most=40)}."
            raise UsageError(f"There is no sheet called {quoted(name)}.", hint)
    wanted = set(map(loose_word, names)) or titles
    return [table for table, title in zip(tables, titles, strict=True) if title in wanted]
