"""Hands a pack's pictures and fonts to the press.

Each is copied into a scratch folder and named by its content, so Typst never sees a path from
the pack, and has nothing else within its reach.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import ContentError, Diagnostic, in_reading_order
from lu_lang.model.base import Declared
from lu_lang.model.print_looks import Font
from lu_lang.printing.press import Look, Plate, Press, families_in
from lu_lang.printing.vetting import damaged, picture_ending, vet_font
from lu_lang.workspace.art import FONT, PICTURE, Missing, NamedFile
from lu_lang.workspace.reading import Unreadable

_MEANWHILE = "To print with placeholders meanwhile, add --draft."


def picture_file(compilation: Compilation, root: Path, about: Declared, name: str) -> NamedFile:
    return NamedFile(PICTURE, name, compilation.places.of(about, "art"), root)


def font_files(compilation: Compilation, root: Path, font: Font) -> Iterator[NamedFile]:
    for at, name in enumerate(font.files):
        yield NamedFile(FONT, name, compilation.places.of(font, "files", at), root)


class Supplies:
    """In a `draft`, a missing picture is a warning, and prints as a placeholder."""

    def __init__(self, compilation: Compilation, root: Path, scratch: Path, draft: bool) -> None:
        self._compilation, self._root = compilation, root
        self._scratch, self._draft = scratch, draft
        self._plain_press = Press(scratch)
        self._problems: list[Unreadable] = []
        self.warnings: list[Diagnostic] = []

    def press_for(self, plates: Sequence[Plate]) -> tuple[Press, list[Plate]]:
        """The plates come back with their art in place. Raises `ContentError`."""
        pack = self._compilation.pack
        icons = {icon.name: self._picture(icon, icon.art) for icon in pack.icons if icon.art}
        fonts = {font: list(self._font_folders(font)) for font in pack.fonts}
        plates = [self._with_art(plate) for plate in plates]
        if self._problems:
            hints = [_MEANWHILE] * (not self._draft and Missing in map(type, self._problems))
            mistakes = in_reading_order(problem.diagnostic for problem in self._problems)
            message = "Some pictures or fonts can't be printed."
            raise ContentError(message, *hints, diagnostics=mistakes)

        def families(use: str) -> list[str]:
            folders = (it for font in fonts if font.used_for == use for it in fonts[font])
            return list(dict.fromkeys(name for it in folders for name in families_in(it)))

        folders = tuple(folder for each in fonts.values() for folder in each)
        look = Look(icons, families("everything"), families("titles"), families("missing letters"))
        return Press(self._scratch, look, folders), plates

    def _with_art(self, plate: Plate) -> Plate:
        if not (plate.about and plate.face.get("art")):
            return plate
        art = self._picture(plate.about, plate.face["art"])
        return plate._replace(face=plate.face | {"art": art})

    def _picture(self, about: Declared, name: str) -> str:
        """The name of its copy, or none at all for a placeholder."""
        file = picture_file(self._compilation, self._root, about, name)
        try:
            data = file.read()
            copy = self._scratch / f"{sha256(data).hexdigest()}.{picture_ending(file, data)}"
            if not copy.exists():
                copy.write_bytes(data)
                if not self._plain_press.can_show(copy.name):
                    copy.unlink()
                    raise damaged(file)
            return copy.name
        except Unreadable as problem:
            if self._draft and isinstance(problem, Missing):
                hints = ("A placeholder stands in for it.", *problem.diagnostic.hints)
                warning = replace(problem.diagnostic, severity="warning", hints=hints)
                self.warnings.append(replace(warning, code="missing-art"))
            else:
                self._problems.append(problem)
            return ""

    def _font_folders(self, font: Font) -> Iterator[Path]:
        for file in font_files(self._compilation, self._root, font):
            try:
                data = file.read()
                folder = self._scratch / sha256(data).hexdigest()
                if not folder.exists():
                    vet_font(file, data)
                    folder.mkdir()
                    (folder / "font.ttf").write_bytes(data)
                if not families_in(folder):
                    raise damaged(file)
                yield folder
            except Unreadable as problem:
                self._problems.append(problem)
