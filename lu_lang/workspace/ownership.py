"""Decides, for every command, whether a file may be replaced or removed.

An *output* can be made again from a pack: a picture, a report, an export. It is lu's only if lu
wrote it at that path and nobody has touched it since. *Work* can't be made again: source, a saved
game, a baseline. It is changed only if it still holds what this process last read or wrote.
"""

import os
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import takewhile
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.workspace import ledger
from lu_lang.workspace.file_names import unportable
from lu_lang.workspace.writing import Content, as_bytes, drafted

_HINT = "Choose another name, or add --force."
_FILE_ENDINGS = ".csv .html .jpg .json .md .ods .pdf .png .svg .tsv .txt .xls .xlsx .zip"


class ChangedMeanwhile(UsageError):
    """Somebody else has changed a file since this process read or wrote it."""

    def __init__(self, path: Path) -> None:
        message = f"{path} has changed since lu read it, so it is left as it is."
        super().__init__(message, "Try again.")
        self.path = path


def write_outputs(files: Mapping[Path, Content], *, force: bool = False, maker: str = "") -> None:
    """All of them or none. `maker` names the job, for a later `remove_outputs`."""
    refuse_to_replace(files, force=force)
    written = {}
    try:
        with drafted(files) as put_in_place:
            refuse_to_replace(files, force=force)
            for path, content in files.items():
                put_in_place(path)
                written[path] = ledger.Written(sha256(as_bytes(content)).digest(), maker)
    finally:
        ledger.note(written)


def refuse_to_replace(paths: Iterable[Path], *, force: bool = False) -> None:
    """Raises what `write_outputs` would, so that long work needn't be done in vain."""
    paths = list(paths)
    if os.name == "nt":
        refuse_unportable(paths)
    taken = list(filter(os.path.lexists, paths))
    _refuse_special(taken)
    if taken and not force:
        own = own_outputs(taken)
        if theirs := [path for path in taken if path not in own]:
            raise UsageError(f"{theirs[0]} already exists, and it isn't as lu left it.", _HINT)


def refuse_file_name(folder: Path, hint: str) -> None:
    """Whoever names a new folder `cards.pdf` meant a file."""
    if folder.suffix.lower() in _FILE_ENDINGS.split() and not os.path.isdir(folder):
        raise UsageError(f"{folder} would be a folder, but is named like a file.", hint)


def own_outputs(paths: Iterable[Path]) -> dict[Path, str]:
    """Those that are lu's, each with its maker."""
    entries = ledger.look_up(paths).items()
    return {path: maker for path, (digest, maker) in entries if _digest(path) == digest}


def remove_outputs(paths: Iterable[Path], *, maker: str = "") -> list[Path]:
    """Removes those that are lu's and this maker's. The caller tells the user which they were."""
    removed = []
    for path, its_maker in sorted(own_outputs(paths).items()):
        if its_maker == maker:
            with suppress(OSError):
                path.unlink()
                removed.append(path)
    ledger.forget(removed)
    return removed


def write_work(
    files: Mapping[Path, Content],
    *,
    seen: Mapping[Path, bytes] | None = None,
    remove: Collection[Path] = (),
    force: bool = False,
) -> None:
    """Writes `files` and removes `remove`, or else does nothing.

    `seen` has the bytes that this process last read from a file, or wrote to it. If the file no
    longer holds them, this raises `ChangedMeanwhile`. A file that isn't in `seen` must be new,
    unless `force` is given. The caller tells the user what was removed.
    """
    seen = seen or {}
    if os.name == "nt":
        refuse_unportable(files)

    def vet() -> None:
        for path in (*files, *remove):
            if path in seen:
                _refuse_if_changed(path, seen[path])
            elif os.path.lexists(path):
                _refuse_special([path])
                if not force:
                    raise UsageError(f"{path} already exists.", _HINT)

    # A file that was read through a link is edited through it.
    targets = {Path(os.path.realpath(p)) if p in seen else p: text for p, text in files.items()}
    vet()
    with drafted(targets) as put_in_place:
        vet()
        for target in targets:
            put_in_place(target)
    for path in remove:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UsageError(f"{path} can't be removed: {error.strerror}.") from None


def refuse_unportable(paths: Iterable[Path]) -> None:
    """Of each path, only the names that would be new are judged."""
    for path in paths:
        for new in takewhile(lambda it: not os.path.lexists(it), (path, *path.parents)):
            if new.name != ".." and (reason := unportable(new.name)):
                raise UsageError(f"{new.name} can't be a name: {reason}.", "Choose another.")


def _refuse_if_changed(path: Path, seen: bytes) -> None:
    try:
        same = path.is_file() and path.stat().st_size == len(seen) and path.read_bytes() == seen
    except OSError:
        same = False
    if not same:
        raise ChangedMeanwhile(path)
    if not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise UsageError(f"{path} is read-only.", "Allow writing to it.")


def _refuse_special(paths: Iterable[Path]) -> None:
    for path in paths:
        if not (os.path.isfile(path) or os.path.islink(path)):
            what = "a folder" if os.path.isdir(path) else "no ordinary file"
            raise UsageError(f"{path} can't be written: it is {what}.", "Choose another name.")


def _digest(path: Path) -> bytes | None:
    """A link, a locked file or one that can't be read has none."""
    with suppress(OSError):
        mode = path.lstat().st_mode
        if stat.S_ISREG(mode) and mode & stat.S_IWUSR:
            with path.open("rb") as file:
                return file_digest(file, sha256).digest()
    return None
