"""Prints a pack: proofs it, makes every file aside, and then puts them in their folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from lu_lang import limits
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic, UsageError, in_reading_order
from lu_lang.printing.changes import Retired, wanted_pieces
from lu_lang.printing.drafting import make_drafts
from lu_lang.printing.edition import Edition, chosen, in_booklet, on_sheets
from lu_lang.printing.folder import BOOKLET_FILE, SHEETS_FILE, TEST_SHEET_FILE, PrintFolder
from lu_lang.printing.lettering import Lettering
from lu_lang.printing.pieces import Printable
from lu_lang.printing.press import Plate, Press
from lu_lang.printing.proofing import Proof
from lu_lang.printing.sheets import Feed, Flip, feed_of
from lu_lang.printing.supplies import Supplies
from lu_lang.printing.table import game_name
from lu_lang.workspace import ownership
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to

Target = Literal["paper", "tabletop-simulator"]
_FOLDER_HINT = "Name a folder. The files in it get names of their own."


class Printed(NamedTuple):
    """Paths count from the output folder. In a save, they are those of the card's sheet."""

    kind: str
    name: str
    component: str
    copies: int
    front: str
    back: str | None


class PrintRun(NamedTuple):
    pieces: list[Printed]
    documents: list[str]
    removed: list[str]
    """What earlier runs of this pack wrote, and the game no longer has."""
    strays: list[str]
    """Images among the pack's own that aren't of it. They stay, as they aren't lu's to remove."""
    retired: Sequence[Retired] = ()
    """What to take out of the base game, or out of the copy of that revision."""
    warnings: Sequence[Diagnostic] = ()


def print_pack(
    pack: PackLike,
    folder: PathLike,
    *,
    paper: str = "a4",
    flip: Flip = "long",
    fold: bool = False,
    offset: tuple[float, float] = (0, 0),
    only: Sequence[str] = (),
    kinds: Sequence[str] = (),
    new_only: bool = False,
    since: str | None = None,
    draft: bool = False,
    target: Target = "paper",
    images_at: str | None = None,
    force: bool = False,
) -> PrintRun:
    """Writes the printer's images, the print-and-play PDF and the booklet, or else a save.

    The options are those of `lu print`, where `target` is `--for`. Raises `ContentError`, having
    written nothing, if a card is unfinished or doesn't fit.
    """
    ownership.refuse_file_name(Path(folder), _FOLDER_HINT)
    feed = feed_of(paper, flip, fold, offset)
    if target not in ("paper", "tabletop-simulator"):
        raise UsageError("A pack is printed for `paper` or for `tabletop-simulator`.")
    if images_at is not None and target == "paper":
        raise UsageError("Only a save has web addresses.", "Add --for tabletop-simulator.")
    root = pack_root(path_to(pack))
    compilation = Workspace().load(root)
    every_piece, retired = wanted_pieces(compilation, root, new_only, since)
    changes = new_only or since is not None
    if changes and not every_piece:
        return PrintRun([], [], [], [], retired)
    pieces = chosen(compilation.pack, every_piece, only, kinds)
    _refuse_too_many(pieces)
    with TemporaryDirectory() as scratch:
        supplies = Supplies(compilation, root, Path(scratch), draft)
        proof = Proof(compilation, root, pieces)
        job = _Job(compilation, every_piece, pieces, supplies, proof, Path(scratch))
        if target == "paper":
            output = PrintFolder(Path(folder), root, force, changes)
            run = _counted_from(output.path.relative_to(folder), job.on_paper(output, feed))
        else:
            is_whole = not changes and len(pieces) == len(every_piece)
            run = job.as_save(PrintFolder(Path(folder), root, force), is_whole, images_at)
    warnings = in_reading_order([*supplies.warnings, *proof.doubts()])
    return run._replace(retired=retired, warnings=warnings)


def print_test_sheet(
    folder: PathLike,
    *,
    paper: str = "a4",
    flip: Flip = "long",
    offset: tuple[float, float] = (0, 0),
    force: bool = False,
) -> Path:
    """Writes the two pages that measure a printer's offset, and gives their file."""
    ownership.refuse_file_name(Path(folder), _FOLDER_HINT)
    with TemporaryDirectory() as scratch:
        sheet = Press(Path(scratch)).test_sheet(feed_of(paper, flip, False, offset))
    path = Path(folder, TEST_SHEET_FILE)
    ownership.write_outputs({path: sheet}, force=force)
    return path


@dataclass
class _Job:
    compilation: Compilation
    every_piece: Sequence[Printable]
    pieces: Sequence[Printable]
    supplies: Supplies
    proof: Proof
    scratch: Path

    def on_paper(self, output: PrintFolder, feed: Feed) -> PrintRun:
        press, edition = self._set()
        plates, title = edition.plates, game_name(self.compilation.pack)
        documents: dict[str, Callable[[], bytes]] = {}
        selections = []
        sheets, pages = edition.sheets(feed), edition.pages()
        for name, holds, make in (
            (SHEETS_FILE, on_sheets, partial(press.sheets, plates, sheets, feed.paper, title)),
            (BOOKLET_FILE, in_booklet, partial(press.book, pages, title)),
        ):
            if held := sum(map(holds, self.pieces)):
                if held < sum(map(holds, self.every_piece)):
                    selections.append(name := output.name_for_selection(name, edition.files))
                documents[name] = make
        files = [*edition.files, *documents]
        output.refuse_to_replace(files)
        drafts = self._drafts(press, plates, list(documents.values()))
        output.write(dict(zip(files, drafts, strict=True)), selections)
        current = {*edition.every_file, *documents}
        is_filtered = len(self.pieces) < len(self.every_piece)
        removed = output.remove_stale(current, documents_too=not is_filtered)
        printed = [_printed(it, *edition.files_of(at)) for at, it in enumerate(self.pieces)]
        return PrintRun(printed, list(documents), removed, output.strays(current))

    def as_save(self, output: PrintFolder, is_whole: bool, images_at: str | None) -> PrintRun:
        from lu_lang.printing.tabletop.dice import custom_dice
        from lu_lang.printing.tabletop.pictures import Pictures
        from lu_lang.printing.tabletop.save import save_of

        pack = self.compilation.pack
        name = "tabletop-simulator" if is_whole else "tabletop-simulator-selection"
        pictures = Pictures(output.path / name, images_at)
        output.refuse_to_replace([f"{name}.json"])
        press, edition = self._set()
        dice = custom_dice(Lettering(pack))
        pages = edition.pages()
        book = [partial(press.book, pages, game_name(pack))] if pages else []
        drafts = self._drafts(press, [*edition.plates, *(die.plate for die in dice)], book)
        textures = list(zip(dice, drafts[len(edition.plates) :], strict=False))
        save = save_of(pack, edition, drafts, textures, drafts[-1] if book else None, pictures)
        files = {f"{name}/{file}": data for file, data in pictures.files.items()}
        removed = output.replace_folder(name, files | {f"{name}.json": save})
        printed = [
            _printed(piece, f"{name}/{front}", back and f"{name}/{back}")
            for piece, image in zip(self.pieces, drafts, strict=False)
            if image in pictures.showing
            for front, back in [pictures.showing[image]]
        ]
        return PrintRun(printed, [f"{name}.json"], removed, [])

    def _set(self) -> tuple[Press, Edition]:
        self.proof.refuse_unfinished()
        edition = Edition(self.every_piece, self.pieces)
        press, edition.plates = self.supplies.press_for(edition.plates)
        return press, edition

    def _drafts(
        self, press: Press, plates: Sequence[Plate], documents: Sequence[Callable[[], bytes]]
    ) -> list[Path]:
        drafts = [self.scratch / str(at) for at in range(len(plates) + len(documents))]
        self.proof.refuse_flaws(make_drafts(press, plates, documents, drafts), plates)
        return drafts


def _printed(piece: Printable, front: str, back: str | None) -> Printed:
    return Printed(piece.kind, piece.name, piece.stock.name, piece.copies, front, back)


def _counted_from(inner: Path, run: PrintRun) -> PrintRun:
    def whole(file: str) -> str:
        return (inner / file).as_posix()

    pieces = [
        it._replace(front=whole(it.front), back=it.back and whole(it.back)) for it in run.pieces
    ]
    documents, removed, strays = (list(map(whole, it)) for it in run[1:4])
    return PrintRun(pieces, documents, removed, strays)


def _refuse_too_many(pieces: Sequence[Printable]) -> None:
    faces, copies = limits.PRINTED_FACES, limits.PRINTED_PIECES
    if len(pieces) > faces or sum(piece.copies for piece in pieces) > copies:
        limit = f"{faces:,} different pieces, or {copies:,} with their copies"
        raise UsageError(f"One run prints at most {limit}.", "Pick some with --kind or --only.")
