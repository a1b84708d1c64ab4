"""The files of a pack as the designer has them open, and what saving them may overwrite."""

import os
from dataclasses import dataclass
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.formatter.line_ends import saved_like
from lu_lang.source import Source
from lu_lang.studio.drafts import Draft
from lu_lang.workspace.finding import enclosing_pack, shown_path
from lu_lang.workspace.ownership import write_work
from lu_lang.workspace.reading import Unreadable, is_inside, read_bytes


@dataclass(eq=False)
class OpenFile:
    path: Path
    text: str = ""
    seen: bytes | None = None
    """What the designer started from. None if there was no such file."""
    on_disk: bytes | None = None
    lock: str = ""
    """Why it can't be edited."""

    @property
    def is_unsaved(self) -> bool:
        return self.text != text_of(self.seen)

    @property
    def is_in_conflict(self) -> bool:
        return self.on_disk != self.seen

    def take_theirs(self) -> None:
        self.seen, self.text = self.on_disk, text_of(self.on_disk)


def text_of(data: bytes | None) -> str:
    return Source("", (data or b"").decode(errors="replace")).text


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root if root.is_dir() else root.parent
        self._open: dict[Path, OpenFile] = {}

    def open(self, path: Path) -> OpenFile:
        if path not in self._open:
            self._open[path] = OpenFile(path)
            self._look_at(self._open[path])
        return self._open[path]

    def is_own(self, path: Path) -> bool:
        """It isn't of a pack that this one extends."""
        is_below = path.is_relative_to(self.root) and enclosing_pack(path) in (self.root, None)
        return path == self.root or (is_below and is_inside(path, self.root))

    @property
    def unsaved(self) -> list[OpenFile]:
        return [file for file in self._open.values() if file.is_unsaved]

    def look_at_disk(self) -> None:
        """A file follows the disk, unless that would lose unsaved text."""
        for file in self._open.values():
            self._look_at(file)

    def _look_at(self, file: OpenFile) -> None:
        path, was_unsaved = file.path, file.is_unsaved
        file.lock = "" if self.is_own(path) else "This file belongs to another pack."
        try:
            boundary = enclosing_pack(path) or self.root
            exists = os.path.lexists(path)
            file.on_disk = read_bytes(path, boundary, shown_path(path)) if exists else None
            (file.on_disk or b"").decode()
        except Unreadable as error:
            file.lock = error.diagnostic.message
        except UnicodeDecodeError:
            file.lock = "This file isn't saved as UTF-8, so editing it here would spoil it."
        if not was_unsaved or file.text == text_of(file.on_disk):
            file.take_theirs()

    def save(self) -> None:
        """All or none. Raises `ChangedMeanwhile` for a file that isn't as it was seen."""
        files = self.unsaved
        for file in files:
            if file.lock:
                raise UsageError(f"{self.name_of(file.path)} can't be saved. {file.lock}")
        data = {it.path: saved_like(it.text, it.seen or b"") for it in files}
        write_work(data, seen={it.path: it.seen for it in files if it.seen is not None})
        for file in files:
            file.seen = file.on_disk = data[file.path]

    def name_of(self, path: Path) -> str:
        home = self.folder if self.is_own(path) else (enclosing_pack(path) or path.parent).parent
        return path.relative_to(home).as_posix()

    def drafts(self) -> list[Draft]:
        return [
            Draft(file=it.path.relative_to(self.folder).as_posix(), text=it.text, seen=it.seen)
            for it in self.unsaved
        ]

    def restore(self, draft: Draft) -> None:
        path = self.folder / draft.file
        self._open[path] = OpenFile(path, draft.text, draft.seen)
        self._look_at(self._open[path])
