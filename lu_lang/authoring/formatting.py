"""Formatting files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lu_lang.diagnostics import ContentError, Diagnostic
from lu_lang.formatter import format_text
from lu_lang.formatter.line_ends import saved_like
from lu_lang.workspace.finding import (
    PathLike,
    enclosing_pack,
    files_of,
    locate,
    pack_roots,
    shown_path,
)
from lu_lang.workspace.ownership import write_work
from lu_lang.workspace.reading import Unreadable, decoded, read_bytes, refusal


class Formatted(NamedTuple):
    path: str
    before: str
    """With `\\n` line ends and no byte-order mark, whatever the file has."""
    after: str
    changed: bool
    diagnostics: tuple[Diagnostic, ...] = ()
    """The mistakes for which the file was left as it is."""


def format_files(*paths: PathLike, write: bool = True) -> list[Formatted]:
    """Formats the named files, and the .lu files below the named folders."""
    files = dict(pair for path in paths or ["."] for pair in _files_at(path))
    return [_format_file(path, boundary, write) for path, boundary in sorted(files.items())]


def _files_at(given: PathLike) -> Iterator[tuple[Path, Path]]:
    """Each file, with the folder that no link may lead out of."""
    named = locate(given)
    for root in pack_roots([named]):
        for path in files_of(named if named.is_relative_to(root) else root):
            yield path, enclosing_pack(path) or named


def _format_file(path: Path, boundary: Path, write: bool) -> Formatted:
    shown = shown_path(path)
    try:
        saved = read_bytes(path, boundary, shown)
        before = decoded(saved, shown).text
        after = format_text(before, shown)
    except Unreadable as error:
        return Formatted(shown, "", "", False, (error.diagnostic,))
    except ContentError as error:
        return Formatted(shown, before, before, False, error.diagnostics)
    changed = before != after
    if changed and write:
        if not os.access(path, os.W_OK):
            locked = refusal(shown, "This file is read-only.", "Allow writing to it.")
            return Formatted(shown, before, before, False, (locked,))
        write_work({path: saved_like(after, saved)}, seen={path: saved})
    return Formatted(shown, before, after, changed)
