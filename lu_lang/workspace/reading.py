"""Reads one file of a pack. What can't be read becomes a diagnostic."""

import os
import stat
from pathlib import Path

from lu_lang import limits
from lu_lang.diagnostics import Diagnostic
from lu_lang.english import megabytes
from lu_lang.source import Source, Span


class Unreadable(Exception):
    def __init__(self, diagnostic: Diagnostic, text: str = "") -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic
        self.text = text
        """As much of the file as could be made out."""


def refusal(shown: str, message: str, hint: str, code: str = "unreadable-file") -> Diagnostic:
    return Diagnostic(code, message, Span(Source(shown, ""), 0, 0), (hint,))


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path stays in a folder once its links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def read_bytes(path: Path, root: Path, shown: str, most_bytes: int | None = None) -> bytes:
    """Raises `Unreadable`."""
    most_bytes = most_bytes or limits.FILE_BYTES
    if path != root and not is_inside(path, root):
        hint = "Copy the file into the pack, or make its folder a pack and use `extends`."
        raise Unreadable(refusal(shown, "This file is a link that leads out of the pack.", hint))
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(refusal(shown, "This isn't an ordinary file.", "Take it out."))
        if status.st_size > most_bytes:
            message = f"This file is larger than the limit of {megabytes(most_bytes)}."
            raise Unreadable(refusal(shown, message, "Split it into several.", "too-large"))
        return path.read_bytes()
    except OSError as error:
        message = f"This file can't be read: {error.strerror}."
        raise Unreadable(refusal(shown, message, "Mend it, or take it out of the pack.")) from None


def read_source(path: Path, root: Path, shown: str) -> Source:
    """Raises `Unreadable`."""
    return decoded(read_bytes(path, root, shown), shown)


def decoded(data: bytes, shown: str) -> Source:
    """Raises `Unreadable`."""
    try:
        return Source(shown, data.decode("utf-8"))
    except UnicodeDecodeError as error:
        source = Source(shown, data.decode("utf-8", "replace"))
        at = len(Source(shown, data[: error.start].decode("utf-8")).text)
        message = "This file isn't saved as UTF-8, so this character can't be read."
        hint = 'In your editor\'s "Save as", choose the encoding UTF-8.'
        diagnostic = Diagnostic("syntax-error", message, Span(source, at, at + 1), (hint,))
        raise Unreadable(diagnostic, source.text.replace("\0", "")) from None
