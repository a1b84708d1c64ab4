"""Where imported cards go, and which pack gives their names a meaning."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from lu_lang.compile.layers import MANIFEST_FILE, Layer, settle
from lu_lang.diagnostics import UsageError, in_reading_order
from lu_lang.english import listed, plural, quoted
from lu_lang.formatter.line_ends import saved_like
from lu_lang.model.definitions import OwnField
from lu_lang.model.kind_names import shelf_of
from lu_lang.model.manifest import Manifest
from lu_lang.sheets import cells
from lu_lang.sheets.rows import Row
from lu_lang.sheets.translating import Surroundings, without
from lu_lang.sheets.worksheets import Remark
from lu_lang.source import Source
from lu_lang.syntax.tree import Document
from lu_lang.workspace.finding import PathLike, bundled_packs, enclosing_pack, pack_root
from lu_lang.workspace.loading import Workspace
from lu_lang.workspace.ownership import ChangedMeanwhile, write_work
from lu_lang.workspace.reading import Unreadable

_UNREAD = ("syntax-error", "too-large")


def file_for(kind: str, output: Path | None) -> Path:
    if output is None:
        return Path(MANIFEST_FILE)  # The one file in which every kind may stand.
    if output.suffix.lower() != ".lu":
        return output / f"{shelf_of(kind)}.lu"
    if kind == Manifest.keyword and output.name != MANIFEST_FILE:
        hint = "Name a folder with -o, or pick other sheets with --sheet."
        raise UsageError("These sheets are a whole pack, which takes several files.", hint)
    return output


def root_of(output: Path) -> Path:
    """The pack that the output is in, or else the output itself."""
    place = Path(os.path.abspath(output))
    return enclosing_pack(place) or place


def replaceable(files: Iterable[str], kinds: set[str], root: Path) -> dict[str, Document]:
    """Those that exist. --force replaces the cards that the sheets stand for, and no others."""
    documents = {}
    for file in filter(os.path.isfile, files):
        try:
            document = documents[file] = Workspace().document(Path(os.path.abspath(file)), root)
            mistakes = [it for it in settle([[document]]).diagnostics if it.code in _UNREAD]
        except Unreadable as error:
            mistakes = [error.diagnostic]
        if mistakes:
            raise UsageError(
                f"{file} can't be read whole, so lu can't tell what replacing it would lose.",
                "Mend it first, or import into a new file.",
                diagnostics=in_reading_order(mistakes),
            )
        if others := sorted({each.kind for each in document.declarations} - kinds):
            raise UsageError(
                f"{file} also holds {listed(map(plural, others))}, which would be lost.",
                "Move those to another file first, or import into a new one.",
            )
    return documents


def write_sources(texts: Mapping[str, str], old: Mapping[str, Document]) -> None:
    """A file must be new, or still hold its `old` document. It keeps its line ends."""
    seen = {}
    for name in texts.keys() & old.keys():
        path = Path(name)
        with suppress(OSError, UnicodeError):
            data = path.read_bytes()
            if Source(name, data.decode()).text == old[name].source.text:
                seen[path] = data
        if path not in seen:
            raise ChangedMeanwhile(path)
    files = {Path(it): saved_like(text, seen.get(Path(it), b"")) for it, text in texts.items()}
    write_work({path: data for path, data in files.items() if data != seen.get(path)}, seen=seen)


def surroundings_of(
    rows: Sequence[Row],
    output: Path | None,
    pack: PathLike | None,
    replaced: Sequence[str],
    remarks: list[Remark],
    workspace: Workspace,
) -> Surroundings:
    place = Path(os.path.abspath(output or "."))
    manifest = next((row for row in rows if row.kind == Manifest.keyword and row.is_card), None)
    lender = None if pack is None else pack_root(pack)

    def staying(documents: Iterable[Document]) -> list[Document]:
        gone = set(map(os.path.realpath, replaced))
        return [each for each in documents if os.path.realpath(each.source.path) not in gone]

    if manifest:
        root = place.parent if place.suffix.lower() == ".lu" else place
        own = workspace.layers(root)[-1] if output and enclosing_pack(root) == root else []
        bases, complete = _bases(manifest, root, workspace, remarks)
        return Surroundings(bases, staying(own), complete)
    home = enclosing_pack(place)
    if output and home and lender in (None, home):
        *bases, own = workspace.layers(home)
        return Surroundings(bases, staying(own), complete=True)
    if root_of_names := lender or home:
        return Surroundings(without(workspace.layers(root_of_names), rows), complete=True)
    if output and os.path.isdir(place) and any(place.glob("*.lu")):
        return Surroundings(beside=only_fields(staying(workspace.layers(place)[-1])))
    return Surroundings()


def only_fields(layer: Layer) -> list[Document]:
    """With just the declarations of own fields."""
    return [
        replace(it, declarations=[d for d in it.declarations if d.kind == OwnField.keyword])
        for it in layer
    ]


def file_for_declared(output: Path | None) -> Path:
    """In a folder it is a new one, so that the fields which were declared before stay."""
    first = file_for(OwnField.keyword, output)
    if output in (None, first):
        return first
    files = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
    return next(file for file in files if not os.path.lexists(file))


def _bases(
    manifest: Row, root: Path, workspace: Workspace, remarks: list[Remark]
) -> tuple[list[Layer], bool]:
    """The packs that an imported `pack` row extends, and whether all of them were found."""
    layers: dict[Document, Layer] = {}
    complete = True
    for cell in manifest.cells:
        for name in cells.names_in(cell.text, cell.spec) if cell.column.holds == "extends" else ():
            base = bundled_packs().get(name) or Path(os.path.normpath(root / name))
            if os.path.isfile(base / MANIFEST_FILE):
                layers |= {layer[0]: layer for layer in workspace.layers(base) if layer}
                continue
            complete = False
            message = f"There is no pack at {quoted(name)}, seen from {root}."
            hints = (
                f"Import into a folder from which the path leads there, or mend {MANIFEST_FILE}.",
            )
            place = manifest.place_of(cell)
            remarks.append(Remark("unknown-name", "error", message, place, hints, cell.text))
    return list(layers.values()), complete
