"""Runs the Typst templates, with only the fonts that Typst itself holds."""

import json
import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.printing.lettering import Face
from lu_lang.printing.sheets import BLEED, Sheet, Size
from lu_lang.printing.stock import Stock

_PNG_HEADER = 33
_DOTS_PER_METRE = round(DOTS_PER_INCH / 0.0254).to_bytes(4)


class Plate(NamedTuple):
    """One side of a piece. Its face's `art`, if any, names a file among the press's pictures."""

    face: Face
    stock: Stock


class Flaw(NamedTuple):
    plate: int
    kind: Literal["text", "word", "letter"]
    detail: str


class Press:
    """`pictures` is the only folder that Typst can read."""

    def __init__(self, pictures: Path) -> None:
        try:
            import typst
        except ImportError:
            hint = 'Install it with `pip install typst`, or `pip install ".[print]"` in a checkout.'
            raise UsageError("Printing needs Typst, which isn't installed.", hint) from None
        self._typst: Any = typst
        self._fonts = typst.Fonts(include_system_fonts=False)
        templates = (files(__package__) / "templates").iterdir()
        self._files = {template.name: template.read_bytes() for template in templates}
        self._pictures = pictures
        self._has = cache(self._has_letter)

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
        lacking = {
            Flaw(at, "letter", letter)
            for at, plate in enumerate(plates)
            for letter in _unusual_letters(plate.face)
            if not self._has(letter)
        }
        return sorted(lacking | {Flaw(*flaw) for flaw in json.loads(found)})

    def _has_letter(self, letter: str) -> bool:
        """Typst draws a box for a letter that no font has, but refuses to put one in a PDF/A."""
        # One for private use, as from Wingdings, would come out as some other picture.
        if unicodedata.category(letter[0]) == "Co" or letter[0] == "\N{REPLACEMENT CHARACTER}":
            return False
        source = {"main.typ": self._files["letter.typ"], "letter.txt": letter.encode()}
        try:
            self._typst.compile(source, font_paths=self._fonts, pdf_standards="a-2b")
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
