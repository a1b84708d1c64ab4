"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from lu_lang.diagnostics import UsageError


def write_file(path: Path, content: str | bytes, *, overwrite: bool) -> None:
    """A full disk or Ctrl-C leaves the old file as it was. Missing folders are made."""
    if not overwrite and os.path.lexists(path):
        raise UsageError(f"{path} already exists.", "Choose another name, or add --force.")
    draft = path.with_name(f".lu-{secrets.token_hex(6)}.part")
    try:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if path.is_file():
                shutil.copymode(path, draft)
            os.replace(draft, path)
        finally:
            if os.path.lexists(draft):
                draft.unlink()
    except OSError as error:
        raise UsageError(f"{path} can't be written: {error.strerror}.") from None
