"""Prints a pack: proofs it, makes every file aside, and then puts them in their folder."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lu_lang import limits, progress
from lu_lang.diagnostics import UsageError
from lu_lang.printing.edition import Edition, chosen, in_booklet, on_sheets
from lu_lang.printing.folder import BOOKLET_FILE, SHEETS_FILE, PrintFolder
from lu_lang.printing.pieces import Printable, pieces_of
from lu_lang.printing.press import Flaw, Plate, Press
from lu_lang.printing.proofing import Proof
from lu_lang.printing.sheets import PAPERS, Flip
from lu_lang.printing.table import game_name
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to

_MOST_THREADS = 3
_PIXELS_A_BATCH = 16_000_000


class Printed(NamedTuple):
    """Paths count from the output folder."""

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


def print_pack(
    pack: PackLike,
    folder: PathLike,
    *,
    paper: str = "a4",
    flip: Flip = "long",
    only: Sequence[str] = (),
    kinds: Sequence[str] = (),
    force: bool = False,
) -> PrintRun:
    """Writes the printer's images, the print-and-play PDF and the booklet.

    Raises `ContentError`, having written nothing, if a card is unfinished or doesn't fit.
    """
    if paper not in PAPERS or flip not in ("long", "short"):
        raise UsageError("The paper is `a4` or `letter`, and the flip edge `long` or `short`.")
    root = pack_root(path_to(pack))
    target = PrintFolder(Path(folder), root, force)
    compilation = Workspace().load(root)
    every_piece = pieces_of(compilation.pack)
    pieces = chosen(compilation.pack, every_piece, only, kinds)
    _refuse_too_many(pieces)
    proof = Proof(compilation, root, pieces)
    with TemporaryDirectory() as scratch:
        press = Press(Path(scratch))
        faces = proof.faces(press, Path(scratch))
        edition = Edition(every_piece, pieces, faces, compilation.pack.name)
        plates, title = edition.plates, game_name(compilation.pack)
        documents: dict[str, Callable[[], bytes]] = {}
        selections = []
        sheets, pages = edition.sheets(PAPERS[paper], flip), edition.pages()
        for name, holds, make in (
            (SHEETS_FILE, on_sheets, partial(press.sheets, plates, sheets, PAPERS[paper], title)),
            (BOOKLET_FILE, in_booklet, partial(press.book, pages, title)),
        ):
            if held := sum(map(holds, pieces)):
                if held < sum(map(holds, every_piece)):
                    selections.append(name := target.name_for_selection(name, edition.files))
                documents[name] = make
        files = [*edition.files, *documents]
        target.refuse_to_replace(files)
        drafts = [Path(scratch, str(at)) for at in range(len(files))]
        proof.refuse_flaws(_draft(press, plates, [*documents.values()], drafts), plates)
        target.write(dict(zip(files, drafts, strict=True)), selections)
    current = {*edition.every_file, *documents}
    is_filtered = len(pieces) < len(every_piece)
    removed = target.remove_stale(current, documents_too=not is_filtered)
    printed = [
        Printed(piece.kind, piece.name, piece.stock.name, piece.copies, *edition.files_of(at))
        for at, piece in enumerate(pieces)
    ]
    return PrintRun(printed, list(documents), removed, target.strays(current))


def _refuse_too_many(pieces: Sequence[Printable]) -> None:
    faces, copies = limits.PRINTED_FACES, limits.PRINTED_PIECES
    if len(pieces) > faces or sum(piece.copies for piece in pieces) > copies:
        limit = f"{faces:,} different pieces, or {copies:,} with their copies"
        raise UsageError(f"One run prints at most {limit}.", "Pick some with --kind or --only.")


def _draft(
    press: Press,
    plates: Sequence[Plate],
    documents: Sequence[Callable[[], bytes]],
    drafts: Sequence[Path],
) -> list[Flaw]:
    """Makes every file in a scratch folder, unless there are flaws. Typst frees the GIL."""
    flaws: list[Flaw] = []

    def make_images(batch: range) -> int:
        some = plates[batch.start : batch.stop]
        flaws.extend([flaw._replace(plate=batch.start + flaw.plate) for flaw in press.flaws(some)])
        for at, image in enumerate([] if flaws else press.images(some), batch.start):
            drafts[at].write_bytes(image)
        return len(batch)

    def make_document(at: int) -> int:
        if not flaws:
            drafts[len(plates) + at].write_bytes(documents[at]())
        return share

    share = len(plates) // 10
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        jobs = [pool.submit(make_images, batch) for batch in _batches(plates)]
        jobs += [pool.submit(make_document, at) for at in range(len(documents))]
        with progress.task("Printing", len(plates) + share * len(documents)) as printing:
            for job in jobs:
                printing.advance(job.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return sorted(flaws)


def _batches(plates: Sequence[Plate]) -> Iterator[range]:
    """They bound the memory, and let progress show."""
    start = pixels = 0
    for stop, plate in enumerate(plates, 1):
        pixels += plate.stock.image[0] * plate.stock.image[1]
        if pixels > _PIXELS_A_BATCH or stop == len(plates):
            yield range(start, stop)
            start, pixels = stop, 0
