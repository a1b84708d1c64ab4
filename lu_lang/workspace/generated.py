"""Writes pictures and print files, which may replace lu's own and nobody else's."""

import os
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.workspace.seal import is_sealed, sealed
from lu_lang.workspace.writing import write_file

_LARGEST = 1_000_000_000


def write_generated(path: Path, data: bytes, *, force: bool) -> None:
    refuse_to_replace(path, force=force)
    write_file(path, sealed(data, _ending(path)), overwrite=True)


def refuse_to_replace(path: Path, *, force: bool) -> None:
    if os.path.lexists(path) and not force and not is_generated(path):
        message = f"{path} already exists, and it isn't as lu left it."
        raise UsageError(message, "Choose another name, or add --force.")


def is_generated(path: Path) -> bool:
    try:
        plain = path.is_file() and not path.is_symlink() and path.stat().st_size < _LARGEST
        return plain and is_sealed(path.read_bytes(), _ending(path))
    except OSError:
        return False


def _ending(path: Path) -> str:
    return path.suffix[1:].lower()
