"""Runs the Typst templates, with only Typst's own fonts and the pack's."""

import json
import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.model.base import Declared
from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.printing.lettering import Face
from lu_lang.printing.sheets import BLEED, MOST_OFFSET, Feed, Sheet, Size
from lu_lang.printing.stock import Stock

_PNG_HEADER = 33
_DOTS_PER_METRE = round(DOTS_PER_INCH / 0.0254).to_bytes(4)


class Plate(NamedTuple):
    """One side of a piece. Its `art` is among the press's pictures by the time it prints."""

    face: Face
    stock: Stock
    about: Declared | None = None


class Flaw(NamedTuple):
    plate: int
    kind: Literal["text", "word", "letter"]
    detail: str


class Look(NamedTuple):
    """What a pack brings: a picture for each of its icons, and families of fonts by their use."""

    icons: Mapping[str, str] = {}
    text: Sequence[str] = ()
    titles: Sequence[str] = ()
    fallbacks: Sequence[str] = ()


_USUAL_LOOK = Look()


def _typst() -> Any:
    try:
        import typst
    except ImportError:
        hint = 'Install it with `pip install typst`, or `pip install ".[print]"` in a checkout.'
        raise UsageError("Printing needs Typst, which isn't installed.", hint) from None
    return typst


@lru_cache(maxsize=8)
def _fonts(folders: tuple[Path, ...]) -> Any:
    return _typst().Fonts(include_system_fonts=False, font_paths=list(folders))


def families_in(folder: Path) -> list[str]:
    """In the order of the file, since the first of a collection is its main one."""
    found = _typst().Fonts(False, False, [folder]).fonts()
    return [font.family for font in sorted(found, key=lambda font: font.index)]


class Press:
    """`pictures` is the only folder that Typst can read."""

    def __init__(
        self, pictures: Path, look: Look = _USUAL_LOOK, font_folders: tuple[Path, ...] = ()
    ) -> None:
        self._typst, self._fonts = _typst(), _fonts(font_folders)
        templates = (files(__package__) / "templates").iterdir()
        self._files = {template.name: template.read_bytes() for template in templates}
        self._files["look.json"] = json.dumps(look._asdict()).encode()
        self._pictures = pictures
        self._sizes: dict[int, tuple[Face, float]] = {}
        """The size of text that `flaws` found for a face, which spares a document the search."""
        self._has_all = cache(self._can_set)

    def can_show(self, picture: str) -> bool:
        source = {"main.typ": f'#image("{picture}")'.encode()}
        try:
            self._typst.compile(
                source, root=self._pictures, font_paths=self._fonts, format="png", ppi=1
            )
        except RuntimeError:
            return False
        return True

    def flaws(self, plates: Sequence[Plate]) -> list[Flaw]:
        """What doesn't fit, and the letters that no font has."""
        try:
            found = self._compiler(plates, "images").query("<flaw>", field="value")
        except RuntimeError as error:
            hint = "A component may be too small for what it holds."
            raise ContentError(f"Typst can't lay this pack out: {error}", hint) from None
        letters = [_unusual_letters(plate.face) for plate in plates]
        lacking = self._lacking(sorted(set[str]().union(*letters)))
        flaws = {Flaw(at, "letter", it) for at, some in enumerate(letters) for it in some & lacking}
        for at, kind, detail in json.loads(found):
            if kind == "size":
                self._sizes[id(plates[at].face)] = plates[at].face, detail
            else:
                flaws.add(Flaw(at, kind, detail))
        return sorted(flaws)

    def _lacking(self, letters: Sequence[str]) -> set[str]:
        """Found by halves, since a Chinese pack has thousands."""
        if not letters or self._has_all(tuple(letters)):
            return set()
        if half := len(letters) // 2:
            return self._lacking(letters[:half]) | self._lacking(letters[half:])
        return set(letters)

    def _can_set(self, letters: tuple[str, ...]) -> bool:
        """Typst draws a box for a letter that no font has, but refuses to put one in a PDF/A."""
        # One for private use, as from Wingdings, would come out as some other picture.
        for letter in letters:
            if unicodedata.category(letter[0]) == "Co" or letter[0] == "\N{REPLACEMENT CHARACTER}":
                return False
        source = {
            "main.typ": self._files["letters.typ"],
            "letters.json": json.dumps(letters).encode(),
        }
        try:
            self._typst.compile(self._files | source, font_paths=self._fonts, pdf_standards="a-2b")
        except RuntimeError:
            return False
        return True

    def images(self, plates: Sequence[Plate]) -> list[bytes]:
        """Straight after `flaws` on the same plates, Typst still has their layout."""
        pages = self._compiler(plates, "images").compile(format="png", ppi=DOTS_PER_INCH)
        resolution = _png_chunk(b"pHYs" + _DOTS_PER_METRE * 2 + b"\1")
        return [
            page[:_PNG_HEADER] + resolution + page[_PNG_HEADER:]
            for page in (pages if isinstance(pages, list) else [pages])
        ]

    def book(self, plates: Sequence[Plate], title: str) -> bytes:
        """A page for each plate, at its finished size."""
        return bytes(self._compiler(plates, "book", title=title).compile(pdf_tags=False))

    def picture(self, plate: Plate, format: Literal["png", "svg"]) -> bytes:
        """At its finished size."""
        return bytes(self._compiler([plate], "book").compile(format=format, ppi=DOTS_PER_INCH))

    def test_sheet(self, feed: Feed) -> bytes:
        job = {"paper": feed.paper, "flip": feed.flip, "offset": feed.offset, "most": MOST_OFFSET}
        source = {"main.typ": self._files["offset.typ"], "job.json": json.dumps(job).encode()}
        return bytes(self._typst.compile(self._files | source, font_paths=self._fonts))

    def sheets(
        self, plates: Sequence[Plate], sheets: Sequence[Sheet], paper: Size, title: str
    ) -> bytes:
        pages = [sheet._asdict() for sheet in sheets]
        compiler = self._compiler(
            plates, "sheets", title=title, paper=paper, bleed=BLEED, sheets=pages
        )
        return bytes(compiler.compile(pdf_tags=False))

    def _compiler(self, plates: Sequence[Plate], job: str, **more: object) -> Any:
        data = [
            plate.face | {"id": at, "stock": plate.stock._replace(component=None)._asdict()}
            for at, plate in enumerate(plates)
        ]
        for plate, face in zip(plates, data, strict=True):
            if job != "images" and id(plate.face) in self._sizes:
                face["size"] = self._sizes[id(plate.face)][1]
        job_file = json.dumps({"job": job, "faces": data, **more}).encode()
        source = self._files | {"job.json": job_file}
        return self._typst.Compiler(source, root=self._pictures, font_paths=self._fonts)


def _png_chunk(body: bytes) -> bytes:
    """`body` starts with the chunk's four-letter type."""
    return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def _unusual_letters(face: Face) -> set[str]:
    """Each with its accents, for a font may have a letter and an accent but not the pair."""
    found = set()
    for run in re.findall(r"[ -~]?[^ -~]+", json.dumps(face, ensure_ascii=False)):
        letters: list[str] = []
        for part in run:
            is_accent = letters and unicodedata.category(part).startswith("M")
            letters.append(letters.pop() + part if is_accent else part)
        found |= {letter for letter in letters if not letter.isascii()}
    return found
