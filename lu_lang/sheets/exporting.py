"""A pack's own declarations as rows, worded as its files word them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lu_lang.diagnostics import UsageError
from lu_lang.english import listed
from lu_lang.model.fields import FieldSpec
from lu_lang.model.kind_names import kind_named, shelf_of
from lu_lang.model.kinds import KINDS
from lu_lang.model.manifest import Manifest
from lu_lang.sheets import history
from lu_lang.sheets.cells import cell_of, protected
from lu_lang.sheets.comments import comments_cell
from lu_lang.sheets.delimited import SEPARATOR_OF, write_delimited
from lu_lang.sheets.fingerprints import card_id, digest, fingerprint_of
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE, has_names
from lu_lang.sheets.opening import OTHER_FORMATS
from lu_lang.sheets.stamps import stamp_grid
from lu_lang.sheets.worksheets import CellGrid
from lu_lang.sheets.written import WrittenCard, cards_in
from lu_lang.syntax.tree import Document
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to, without_collection
from lu_lang.workspace.ownership import own_outputs, refuse_file_name, write_outputs


class Exported(NamedTuple):
    files: list[Path]
    rows: dict[str, int]
    """How many of each kind."""


@without_collection()
def export_sheets(
    pack: PackLike, output: PathLike, *, kinds: Iterable[str] = (), force: bool = False
) -> Exported:
    """Writes a pack's own declarations to a .xlsx, .csv or .tsv file, or a folder of CSV files."""
    target, root = Path(output), pack_root(path_to(pack))
    ending = target.suffix.lower()
    if ending in OTHER_FORMATS:
        raise UsageError(f"lu doesn't export {ending} files.", "Use .xlsx, .csv, or a folder.")
    if ending not in (".xlsx", *SEPARATOR_OF):
        refuse_file_name(target, "Use .xlsx, .csv, or a folder.")
    compilation = Workspace().load(root)
    documents, table = compilation.layers[-1], compilation.places.reader.table
    by_kind: dict[str, list[WrittenCard]] = {kind: [] for kind in KINDS}
    for document in documents:
        for card in cards_in(document):
            by_kind[card.declaration.kind].append(card)
    in_folder = {kind: target / f"{shelf_of(kind)}.csv" for kind in KINDS}
    # A file from an earlier export would bring deleted cards back, so it is emptied.
    earlier = own_outputs(filter(os.path.isfile, in_folder.values()))
    chosen = {kind_named(kind, KINDS) for kind in kinds} or {
        kind for kind in KINDS if by_kind[kind] or in_folder[kind] in earlier
    }
    grids = {
        kind: _grid(kind, cards, table.of(kind), pack_id(documents, root), csv=ending != ".xlsx")
        for kind, cards in by_kind.items()
        if kind in chosen
    }
    if not grids:
        raise UsageError("This pack declares nothing.", "For an empty sheet, add `--kind room`.")
    if ending == ".xlsx":
        from lu_lang.sheets.workbook_writing import write_workbook

        files = {target: write_workbook(grids, table)}
    elif ending not in SEPARATOR_OF:
        files = {in_folder[kind]: write_delimited(grid, ",") for kind, grid in grids.items()}
    elif len(grids) == 1:
        files = {target: write_delimited(next(iter(grids.values())), SEPARATOR_OF[ending])}
    else:
        raise UsageError(
            f"A {ending} file holds one kind, but there are {len(grids)} to export.",
            f"Name a folder or a .xlsx file, or pick one with --kind: {listed(grids, 'or', 40)}.",
        )
    write_outputs(files, force=force, maker=f"export {root}")
    history.forget(files)
    return Exported(list(files), {kind: len(grid) - 1 for kind, grid in grids.items()})


def pack_id(documents: Sequence[Document], root: Path) -> str:
    """From the pack's name, which a clone on another machine shares."""
    names = (d.name for it in documents for d in it.declarations if d.kind == Manifest.keyword)
    return digest(next(names, None) or root.name)


def _grid(
    kind: str, cards: list[WrittenCard], fields: dict[str, FieldSpec], pack: str, csv: bool
) -> CellGrid:
    """The fields in use come first, in the order of the card that has the most."""
    rows = [_row(card, fields, csv) for card in cards]
    used = dict.fromkeys(heading for row in sorted(rows, key=len, reverse=True) for heading in row)
    headings = [NAME] * has_names(kind) + [OVERRIDE] * (OVERRIDE in used)
    headings += dict.fromkeys([*(name for name in used if name in fields), COMMENTS, *fields])
    grid = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    held = {card_id(kind, card.declaration.name): fingerprint_of(card) for card in cards}
    stamp_grid(grid, kind, pack, held)
    return grid


def _row(card: WrittenCard, specs: dict[str, FieldSpec], csv: bool) -> dict[str, str]:
    declaration = card.declaration
    texts = {name: cell_of(values, specs[name]) for name, values in card.values.items()}
    if declaration.verb:
        texts[OVERRIDE] = declaration.verb
    if card.comment_spans:
        texts[COMMENTS] = comments_cell(card.comments, specs)
    row = {heading: protected(text, csv=csv) for heading, text in texts.items()}
    if declaration.name is not None:
        row[NAME] = protected(declaration.name, csv=csv, name=True)
    return row
