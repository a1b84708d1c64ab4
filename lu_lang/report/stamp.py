"""When a report was made, and of which text, so that a stale one can be told."""

import os
from datetime import date
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lu_lang.compile.layers import MANIFEST_FILE, Layer
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import UsageError
from lu_lang.workspace.finding import bundled_packs
from lu_lang.workspace.git import Repository

_DIGITS = 7


class Stamp(NamedTuple):
    day: date
    lu_version: str
    fingerprint: str
    """It changes with any edit to the pack, or to one that it extends."""
    commit: str | None = None
    is_edited: bool = False
    """The pack's text isn't that of the commit."""


def stamp_of(compilation: Compilation, root: Path) -> Stamp:
    texts = "\0".join(document.source.text for document in compilation.documents)
    fingerprint = sha256(texts.encode(errors="replace")).hexdigest()[:_DIGITS]
    stamp = Stamp(date.today(), version("lu_lang"), fingerprint)
    if root in bundled_packs().values():
        return stamp
    try:
        repository = Repository.around(root.resolve())
        if not (commit := repository.commit("HEAD")):
            return stamp
        stored = _stored_texts(repository, commit, root)
    except UsageError:
        return stamp
    if not stored:
        return stamp
    is_edited = stored != _texts(compilation.layers[-1], repository.top)
    return stamp._replace(commit=commit[:_DIGITS], is_edited=is_edited)


def _stored_texts(repository: Repository, commit: str, root: Path) -> dict[str, list[str]]:
    place = PurePosixPath(root.resolve().relative_to(repository.top).as_posix())
    entries = repository.entries(commit, place)
    inner = {it.parent for it in entries if it.name == MANIFEST_FILE} - {place}
    own = {
        path: entry
        for path, entry in entries.items()
        if path.suffix == ".lu" and inner.isdisjoint(path.parents)
    }
    return {
        str(path): data.decode("utf-8-sig", "replace").splitlines()
        for path, data in zip(own, repository.contents(list(own.values())), strict=True)
    }


def _texts(layer: Layer, top: Path) -> dict[str, list[str]]:
    return {
        Path(os.path.relpath(Path(source.path).resolve(), top)).as_posix(): source.text.splitlines()
        for source in (document.source for document in layer)
    }
