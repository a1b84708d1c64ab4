"""Reads a card's picture, which must lie inside the pack that names it."""

from pathlib import Path

from lu_lang import limits
from lu_lang.diagnostics import Diagnostic
from lu_lang.english import megabytes, quoted
from lu_lang.source import Span
from lu_lang.workspace.finding import enclosing_pack
from lu_lang.workspace.reading import Unreadable, is_inside

# An SVG can name other files, so it isn't taken.
_ENDINGS = (".png", ".jpg", ".jpeg")


def picture_fault(root: Path, name: str, written_at: Span) -> Diagnostic | None:
    try:
        read_art(name, written_at, root, most=1)
    except Unreadable as unreadable:
        return unreadable.diagnostic
    return None


def read_art(name: str, written_at: Span, root: Path, most: int = -1) -> bytes:
    """All of it, or so many bytes. `root` is that of the pack in hand. Raises `Unreadable`."""
    file = Path(written_at.source.path).absolute()
    folder = enclosing_pack(file) or (root if root.is_dir() else file.parent)
    path = folder / name.replace("\\", "/")

    def refusal(problem: str, hint: str) -> Unreadable:
        message = f"The picture {quoted(name)} {problem}."
        return Unreadable(Diagnostic("unreadable-file", message, written_at, (hint,)))

    if not is_inside(path, folder):
        raise refusal("is outside the pack", "Copy it into the pack's folder.")
    if path.suffix.lower() not in _ENDINGS:
        raise refusal("isn't a PNG or a JPEG", "Save it as a .png or .jpg file.")
    try:
        if not path.is_file():
            raise refusal("isn't there", "Give its path from the pack's folder.")
        if path.stat().st_size > limits.ART_BYTES:
            limit = megabytes(limits.ART_BYTES)
            raise refusal(f"is larger than the limit of {limit}", "Scale it down.")
        with path.open("rb") as picture:
            return picture.read(most)
    except OSError as error:
        raise refusal(f"can't be read: {error.strerror}", "Mend it, or take it out.") from None
