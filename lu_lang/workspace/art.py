"""Reads the pictures and fonts that a pack names, which must lie inside that pack."""

from pathlib import Path
from typing import NamedTuple

from lu_lang import limits
from lu_lang.diagnostics import Diagnostic
from lu_lang.english import listed, megabytes, quoted
from lu_lang.source import Span
from lu_lang.workspace.finding import enclosing_pack
from lu_lang.workspace.reading import Unreadable, is_inside


class Medium(NamedTuple):
    noun: str
    formats: str
    endings: tuple[str, ...]
    most_bytes: int


PICTURE = Medium(
    "picture", "a PNG, a JPEG or an SVG", (".png", ".jpg", ".jpeg", ".svg"), limits.ART_BYTES
)
FONT = Medium("font", "TrueType or OpenType", (".ttf", ".otf", ".ttc", ".otc"), limits.FONT_BYTES)


class Missing(Unreadable):
    """The file would be taken, if it were there."""


class NamedFile(NamedTuple):
    medium: Medium
    name: str
    written_at: Span
    root: Path
    """That of the pack in hand, which may extend the one that names the file."""

    @property
    def folder(self) -> Path:
        file = Path(self.written_at.source.path).absolute()
        return enclosing_pack(file) or (self.root if self.root.is_dir() else file.parent)

    @property
    def path(self) -> Path:
        return self.folder / self.name.replace("\\", "/")

    def read(self, most: int = -1) -> bytes:
        """All of it, or so many bytes. Raises `Unreadable`."""
        path, medium = self.path, self.medium
        if not is_inside(path, self.folder):
            raise self.refusal("is outside the pack", "Copy it into the pack's folder.")
        if path.suffix.lower() not in medium.endings:
            hint = f"Save it as a {listed(medium.endings, 'or')} file."
            raise self.refusal(f"isn't {medium.formats}", hint)
        try:
            if not path.is_file():
                raise self.refusal("isn't there", "Give its path from the pack's folder.", Missing)
            if path.stat().st_size > medium.most_bytes:
                limit = megabytes(medium.most_bytes)
                raise self.refusal(f"is larger than the limit of {limit}", "Use a smaller one.")
            with path.open("rb") as file:
                return file.read(most)
        except OSError as error:
            problem = f"can't be read: {error.strerror}"
            raise self.refusal(problem, "Mend it, or take it out.") from None

    def refusal(self, problem: str, hint: str, kind: type[Unreadable] = Unreadable) -> Unreadable:
        message = f"The {self.medium.noun} {quoted(self.name)} {problem}."
        return kind(Diagnostic("unreadable-file", message, self.written_at, (hint,)))


def picture_fault(root: Path, name: str, written_at: Span) -> Diagnostic | None:
    try:
        NamedFile(PICTURE, name, written_at, root).read(most=1)
    except Unreadable as unreadable:
        return unreadable.diagnostic
    return None
