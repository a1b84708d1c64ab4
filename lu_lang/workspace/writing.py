"""Writes files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from lu_lang.diagnostics import UsageError


def write_file(path: Path, content: str | bytes, *, overwrite: bool) -> None:
    write_files({path: content}, overwrite=overwrite)


def write_files(files: Mapping[Path, str | bytes], *, overwrite: bool) -> None:
    """No file is put in place until all are on the disk, so a full one changes nothing.

    Missing folders are made.
    """
    for path in () if overwrite else filter(os.path.lexists, files):
        raise UsageError(f"{path} already exists.", "Choose another name, or add --force.")
    drafts = {path: path.with_name(f".lu-{secrets.token_hex(6)}.part") for path in files}
    try:
        with ExitStack() as cleanup:
            for path, draft in drafts.items():
                cleanup.callback(_discard, draft)
                _write_draft(draft, files[path], like=path)
            for path, draft in drafts.items():
                os.replace(draft, path)
    except OSError as error:
        raise UsageError(f"{path} can't be written: {error.strerror}.") from None


def _write_draft(draft: Path, content: str | bytes, like: Path) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    if like.is_file():
        shutil.copymode(like, draft)


def _discard(draft: Path) -> None:
    if os.path.lexists(draft):
        draft.unlink()
