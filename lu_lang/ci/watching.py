"""Checks again on every save."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

import watchfiles

from lu_lang.ci.checking import Checked, check_packs, diagnostics_of
from lu_lang.diagnostics import Diagnostic, LuError, UsageError
from lu_lang.model.pack import Pack
from lu_lang.workspace.file_names import meant_name
from lu_lang.workspace.finding import PathLike, enclosing_pack, locate, pack_roots
from lu_lang.workspace.loading import Workspace, path_to

_READY_MILLISECONDS = 50


def watch(*paths: Pack | PathLike, thorough: bool = False) -> Iterator[list[Diagnostic]]:
    """The findings now, and again after each save in the packs or their bases."""
    for run in runs([path_to(path) for path in paths], thorough):
        if not isinstance(run, LuError):
            yield diagnostics_of(run)


def runs(
    paths: Sequence[PathLike], thorough: bool, also: Path | None = None, stop: Event | None = None
) -> Iterator[list[Checked] | LuError]:
    """A wrong call is raised at the start. Later it is yielded: a file may be half saved."""
    given = [locate(path) for path in paths or ["."]]
    workspace = Workspace()
    files = {*given, *([Path(os.path.abspath(also))] if also else [])}
    bases = _bases([Checked(root, workspace.compile(root), []) for root in pack_roots(given)])
    while not (stop and stop.is_set()):
        folders = _folders(files, bases)
        for _ in _saves(folders, files, stop):
            try:
                packs = check_packs(paths, thorough, workspace)
            except LuError as error:
                yield error
            else:
                bases |= _bases(packs)
                yield packs
            if _folders(files, bases) != folders:
                break


def _bases(packs: list[Checked]) -> set[Path]:
    """The folder of each pack that has a part in these."""
    layers = (layer for pack in packs for layer in pack.compilation.layers if layer)
    roots = (enclosing_pack(Path(os.path.abspath(layer[0].source.path))) for layer in layers)
    return {root for root in roots if root}


def _folders(paths: set[Path], bases: set[Path]) -> set[Path]:
    """Each is watched on its own, so that a loose file doesn't bring in all that lies beside it."""
    found = set()
    for path in paths | bases:
        if not path.is_dir():
            # Editors save by replacing a file, which only its folder sees.
            found.add(next(parent for parent in path.parents if parent.is_dir()))
        for folder, inner, _ in os.walk(path):
            inner[:] = [name for name in inner if not name.startswith(".")]
            found.add(Path(folder))
    return found


def _saves(folders: set[Path], files: set[Path], stop: Event | None) -> Iterator[None]:
    """Yields once the watch has begun, so that no save is missed, and then after each."""

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path in files or path in folders or meant_name(path.name):
            return True
        return (path.suffix.lower() == ".lu" or path.is_dir()) and not path.name.startswith(".")

    batches = watchfiles.watch(
        *folders,
        watch_filter=matters,
        recursive=False,
        stop_event=stop,
        rust_timeout=_READY_MILLISECONDS,
        yield_on_timeout=True,
    )
    try:
        with suppress(FileNotFoundError):  # A folder went away; the caller lists them again.
            for number, changes in enumerate(batches):
                if changes or number == 0:
                    yield
    except OSError as error:
        raise UsageError(f"These files can't be watched: {error}.") from None
