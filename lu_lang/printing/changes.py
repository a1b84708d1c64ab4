"""The pieces that a pack adds to its bases, or that differ from those of a revision.

Pieces are compared as they print, so a new hazard reprints each room that has it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lu_lang.compile.packs import Compilation, compile_pack
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import ContentError, in_reading_order
from lu_lang.model.pack import Pack
from lu_lang.printing import booklet
from lu_lang.printing.lettering import Face
from lu_lang.printing.pieces import Printable, bound, pieces_of
from lu_lang.printing.supplies import font_files, picture_file
from lu_lang.workspace.art import Missing, NamedFile
from lu_lang.workspace.reading import Unreadable
from lu_lang.workspace.versions import Revision


class Retired(NamedTuple):
    """So many copies of an earlier piece are no longer in the game."""

    kind: str
    name: str
    copies: int


class Wanted(NamedTuple):
    pieces: list[Printable]
    retired: list[Retired]


def wanted_pieces(
    compilation: Compilation, root: Path, new_only: bool = False, since: str | None = None
) -> Wanted:
    """With neither option, they are the whole game."""
    layers = compilation.layers
    # New cards are shuffled in with the base game's, so their backs must name that game.
    game = compile_pack(layers[:1]).pack.name if new_only else None
    wanted = Wanted(pieces_of(compilation.pack, game), [])
    if new_only and len(layers) > 1:
        wanted = _beyond_bases(compilation, root, wanted.pieces, game)
    if since is not None:
        revision = Revision.of(since, root)
        old = revision.compile()
        earlier = wanted_pieces(old, root, new_only).pieces

        def differs(file: NamedFile) -> bool:
            try:
                return revision.differs(file.path, file.read())
            except Unreadable as problem:
                # One that is yet to be drawn is no change. Printing reports any other problem.
                return not isinstance(problem, Missing)

        fonts = (f for font in compilation.pack.fonts for f in font_files(compilation, root, font))
        is_reset = old.pack.fonts != compilation.pack.fonts or any(map(differs, fonts))
        files = _Files(compilation, root, old.pack, differs)
        wanted = _beyond(wanted.pieces, earlier, lambda piece: is_reset or files.are_new_in(piece))
    return wanted


def _beyond_bases(
    compilation: Compilation, root: Path, pieces: Sequence[Printable], game: str | None
) -> Wanted:
    bases = compile_pack(compilation.layers[:-1])
    if mistakes := in_reading_order(bases.diagnostics):
        raise ContentError("The packs that this one extends have mistakes.", diagnostics=mistakes)
    own = {document.source.path for document in compilation.layers[-1]}
    files = _Files(compilation, root, bases.pack, lambda file: file.written_at.source.path in own)
    new, retired = _beyond(pieces, pieces_of(bases.pack, game), files.are_new_in)

    def comes_along(piece: Printable) -> bool:
        """A box bears the new name, but an expansion has one only if it says so."""
        box = piece.stock.component if piece.kind == "box" else None
        return not box or compilation.places.drafts[key_of(box)].layer == len(bases.layers)

    kept = [piece for piece in new if piece.kind != "booklet" and comes_along(piece)]
    pages = [piece for piece in new if piece.kind == "booklet"]
    # Its pages make a booklet of their own, unless there is only a cover.
    if any(page.face()["layout"] != "cover" for page in pages):
        kept += bound([booklet.Page(page.face, page.about) for page in pages], pages[0].stock)
    return Wanted(kept, retired)


def _beyond(
    pieces: Sequence[Printable], earlier: Sequence[Printable], is_new: Callable[[Printable], bool]
) -> Wanted:
    """Of a piece that looks the same, only the further copies."""
    # A mission's page takes a while, and each face is asked for several times.
    pieces = [replace(piece, face=cache(piece.face)) for piece in pieces]
    old_pages = [_as_printed(piece) for piece in earlier if piece.kind == "booklet"]
    old = {_identity(piece): piece for piece in earlier if piece.kind != "booklet"}
    wanted = Wanted([], [])
    for piece in pieces:
        before = old.pop(_identity(piece), None)
        if piece.kind == "booklet":
            is_blank = piece.face()["layout"] == "notes"
            kept = int(is_blank or (_as_printed(piece) in old_pages and not is_new(piece)))
        else:
            is_same = before and _as_printed(before) == _as_printed(piece) and not is_new(piece)
            kept = before.copies if before and is_same else 0
        if piece.copies > kept:
            wanted.pieces.append(replace(piece, copies=piece.copies - kept))
        elif piece.copies < kept:
            wanted.retired.append(Retired(piece.kind, piece.name, kept - piece.copies))
    wanted.retired.extend(Retired(it.kind, it.name, it.copies) for it in old.values())
    return wanted


def _identity(piece: Printable) -> tuple[str, str, str | None]:
    return piece.kind, piece.name, piece.about.keyword if piece.about else None


def _as_printed(piece: Printable) -> object:
    """A page that has only moved is the same page."""
    paper = piece.stock._replace(name="", component=None)
    return piece.face() | {"number": None}, piece.back and piece.back.face, paper


class _Files:
    """A face only names its pictures, which may have changed under the same name."""

    def __init__(
        self, compilation: Compilation, root: Path, old: Pack, is_new: Callable[[NamedFile], bool]
    ) -> None:
        self._compilation, self._root, self._is_new = compilation, root, is_new
        icons = compilation.pack.icons
        self._icons = {icon.name for icon in {*icons} ^ {*old.icons}} | {
            icon.name
            for icon in icons
            if icon.art and is_new(picture_file(compilation, root, icon, icon.art))
        }

    def are_new_in(self, piece: Printable) -> bool:
        sides = [(piece.face(), piece.about)]
        sides += [(piece.back.face, piece.back.about)] if piece.back else []
        for face, about in sides:
            art = face.get("art")
            file = art and about and picture_file(self._compilation, self._root, about, art)
            if (file and self._is_new(file)) or not self._icons.isdisjoint(_icons_in(face)):
                return True
        return False


def _icons_in(value: Face | object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in ("icon", "mark") if value.get(key))
        value = list(value.values())
    if isinstance(value, list | tuple):
        for part in value:
            yield from _icons_in(part)
