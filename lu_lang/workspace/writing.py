"""Writes files whole or not at all. Commands come here through `ownership`."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lu_lang.diagnostics import UsageError

Content = str | bytes | Path
"""Text is written as UTF-8, with its line ends as they are. A path is a file to copy."""


@contextmanager
def drafted(files: Mapping[Path, Content]) -> Iterator[Callable[[Path], None]]:
    """Gives a function that puts a file in place, once all are on the disk.

    So a full disk changes nothing. Missing folders are made.
    """
    drafts = {path: path.parent / f".lu-{secrets.token_hex(6)}.part" for path in files}

    def put_in_place(path: Path) -> None:
        with _naming(path):
            os.replace(drafts[path], path)

    with ExitStack() as cleanup:
        for path, draft in drafts.items():
            cleanup.callback(_discard, draft)
            with _naming(path):
                _write_draft(draft, files[path], like=path)
        yield put_in_place


def as_bytes(content: Content) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} can't be written: {error.strerror}.") from None


def _write_draft(draft: Path, content: Content, like: Path) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(as_bytes(content))
        file.flush()
        os.fsync(file.fileno())
    if os.path.isfile(like):
        shutil.copymode(like, draft)


def _discard(draft: Path) -> None:
    if os.path.lexists(draft):
        draft.unlink()
