"""One print run: which pieces it has, their plates, and a file name for each."""

import re
from collections.abc import Sequence
from typing import TypeVar

from lu_lang.diagnostics import UsageError
from lu_lang.model.components import HOLDINGS
from lu_lang.model.kind_names import kind_named
from lu_lang.model.pack import Pack
from lu_lang.model.values import Card
from lu_lang.names import name_key
from lu_lang.printing.pieces import Printable
from lu_lang.printing.press import Plate
from lu_lang.printing.sheets import Feed, Sheet, sheets_of
from lu_lang.workspace.file_names import unportable

K = TypeVar("K")
_LONGEST_NAME = 50


def chosen(
    pack: Pack, pieces: Sequence[Printable], names: Sequence[str], kinds: Sequence[str]
) -> list[Printable]:
    """Those that have one of the names or one of the kinds, or all if there is no filter."""
    wanted_names = {pack.find(Card, name).name for name in names}
    wanted_kinds = {kind_named(kind, HOLDINGS.values(), of="piece") for kind in kinds}

    def is_wanted(piece: Printable) -> bool:
        is_extra = piece.kind in ("stand-in", "spare")
        kind = piece.about.keyword if piece.about and is_extra else piece.kind
        return kind in wanted_kinds or bool(piece.about and piece.about.name in wanted_names)

    kept = [piece for piece in pieces if not (names or kinds) or is_wanted(piece)]
    if not kept:
        raise UsageError(f"This pack has nothing{' like that' * bool(pieces)} to print.")
    return kept


class Edition:
    """The first plates are the fronts of `pieces`, in order, and the shared backs follow."""

    def __init__(self, every_piece: Sequence[Printable], pieces: Sequence[Printable]) -> None:
        # Names are given over the whole game, so that a filter never changes one.
        folders = file_names({piece.stock.name: piece.stock.name for piece in every_piece})
        names = file_names({piece: _plain_name(piece) for piece in every_piece})
        back_names = file_names({it.back.name: it.back.name for it in every_piece if it.back})
        fronts = {p: f"{folders[p.stock.name]}/fronts/{names[p]}-x{p.copies}.png" for p in names}
        backs = {
            p: f"{folders[p.stock.name]}/backs/{back_names[p.back.name]}.png"
            for p in names
            if p.back
        }
        self.every_file = {*fronts.values(), *backs.values()}
        """The images of the whole game."""
        self.pieces = pieces
        self.plates = [Plate(piece.face(), piece.stock, piece.about) for piece in pieces]
        self.files = [fronts[piece] for piece in pieces]
        self.backs: list[int | None] = []
        """The plate behind each piece."""
        shared: dict[str, int] = {}
        for at, piece in enumerate(pieces):
            file = backs.get(piece, "")
            if piece.back and file not in shared:
                shared[file] = len(self.plates)
                self.plates.append(Plate(piece.back.face, piece.stock, piece.back.about))
                self.files.append(file)
            self.backs.append(at if piece.kind == "token" else shared.get(file))

    def files_of(self, piece: int) -> tuple[str, str | None]:
        back = self.backs[piece]
        return self.files[piece], None if back is None else self.files[back]

    def pages(self) -> list[Plate]:
        return [self.plates[at] for at, piece in enumerate(self.pieces) if in_booklet(piece)]

    def sheets(self, feed: Feed) -> list[Sheet]:
        sides: dict[str, list[tuple[int, int | None]]] = {}
        for at, piece in enumerate(self.pieces):
            if on_sheets(piece):
                sides.setdefault(piece.stock.name, []).extend([(at, self.backs[at])] * piece.copies)
        return [
            sheet
            for copies in sides.values()
            for sheet in sheets_of(self.plates[copies[0][0]].stock, copies, feed)
        ]


def in_booklet(piece: Printable) -> bool:
    return piece.kind == "booklet"


def on_sheets(piece: Printable) -> bool:
    return piece.kind not in ("booklet", "box")


def _plain_name(piece: Printable) -> str:
    return piece.name if piece.kind in ("booklet", piece.name) else f"{piece.kind} {piece.name}"


def file_names(names: dict[K, str]) -> dict[K, str]:
    """Safe on every system, and different even where letter case is ignored."""
    files: dict[K, str] = {}
    taken: set[str] = set()
    for key, name in names.items():
        plain = stem = "-".join(re.findall(r"[^\W_]+", name_key(name)))[:_LONGEST_NAME] or "piece"
        number = 1
        while stem.upper() in taken or unportable(stem):
            number += 1
            stem = f"{plain}-{number}"
        files[key] = stem
        taken.add(stem.upper())
    return files
