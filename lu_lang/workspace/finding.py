"""Which pack a path means, and which files belong to it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lu_lang.bundled import bundled_folder
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, listed
from lu_lang.names import near_names
from lu_lang.workspace.file_names import meant_name

PathLike = str | os.PathLike[str]


def bundled_packs() -> dict[str, Path]:
    manifests = sorted(bundled_folder("content").glob(f"*/{MANIFEST_FILE}"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


def locate(path: PathLike) -> Path:
    """The absolute path of a file, a folder or a bundled pack. A real path comes first."""
    if os.path.exists(path):
        return Path(os.path.abspath(path))
    bundled = bundled_packs()
    if os.fspath(path) in bundled:
        return bundled[os.fspath(path)]
    hints = _renaming_hints(Path(path).parent, Path(path).name)
    hints = hints or did_you_mean(near_names(os.fspath(path), bundled))
    raise UsageError(
        f"There is no file, folder or bundled pack called {os.fspath(path)}.",
        *(hints or [f"The bundled packs are {listed(bundled)}."]),
    )


def enclosing_pack(path: Path) -> Path | None:
    return next((p for p in (path, *path.parents) if os.path.isfile(p / MANIFEST_FILE)), None)


def enclosing_repository(path: Path) -> Path | None:
    return next((top for top in (path, *path.parents) if os.path.exists(top / ".git")), None)


def pack_roots(paths: Iterable[PathLike]) -> list[Path]:
    """Each root is a pack's folder, a folder of loose files, or a file that stands alone."""
    roots: dict[Path, None] = {}
    for given in paths:
        path = locate(given)
        if not path.is_dir() and path.suffix.lower() != ".lu":
            meant = meant_name(path.name)
            hint = f"Rename it to {meant}." if meant else "Name a .lu file, or a pack's folder."
            raise UsageError(f"{given} isn't a .lu file.", hint)
        if enclosing := enclosing_pack(path):
            roots[enclosing] = None
        elif not path.is_dir():
            roots[path] = None
        else:
            packs = list(_packs_below(path))
            loose = list(files_of(path))
            if not packs and not loose:
                hints = _renaming_hints(path) or ("Start a pack with `lu new`.",)
                raise UsageError(f"There is no .lu file in {given}.", *hints)
            # Beside real packs, nothing says that loose files belong together.
            roots |= dict.fromkeys([*packs, *loose] if packs else [path])
    return list(roots)


def pack_root(path: PathLike | None) -> Path:
    """The one pack that a path means. With no path, the pack that holds the current folder."""
    if path is None:
        if root := enclosing_pack(Path.cwd()):
            return root
        raise UsageError(
            "This folder isn't inside a pack.",
            *_renaming_hints(Path.cwd(), MANIFEST_FILE),
            f"Name one with --pack: a path, or {listed(bundled_packs(), 'or')}.",
        )
    roots = pack_roots([path])
    if len(roots) > 1:
        names = listed(map(shown_path, roots), "or")
        raise UsageError(f"{path} holds several packs.", f"Name one of them: {names}.")
    return roots[0]


def files_of(root: Path) -> Iterator[Path]:
    """The .lu files of a pack. Hidden files and folders, and packs inside it, are left out."""
    if not root.is_dir():
        yield root
        return
    for folder, name in _names_in_pack(root):
        if name.lower().endswith(".lu") and not name.startswith("."):
            yield folder / name


def misnamed_in(root: Path) -> Iterator[tuple[Path, str]]:
    """The files of a pack that were meant to be .lu files, each with the name that was meant."""
    for folder, name in _names_in_pack(root):
        if meant := meant_name(name):
            yield folder / name, meant


def _names_in_pack(root: Path) -> Iterator[tuple[Path, str]]:
    for folder, folders, files in _walk(root):
        if folder != root and MANIFEST_FILE in files:
            folders.clear()
        else:
            yield from ((folder, name) for name in files)


def _renaming_hints(folder: Path, wanted: str | None = None) -> tuple[str, ...]:
    """For when a file isn't found because an editor added an ending to its name."""
    with suppress(OSError, ValueError):
        for name in sorted(os.listdir(folder)):
            if (meant := meant_name(name)) and wanted in (None, meant):
                return (f"There is a {name}. Save it as plain text called {meant}.",)
    return ()


def linked_folders(root: Path) -> Iterator[Path]:
    """Links to folders, which are never followed."""
    for folder, folders, _ in _walk(root):
        yield from (folder / name for name in folders if (folder / name).is_symlink())


def _packs_below(root: Path) -> Iterator[Path]:
    return (folder for folder, _, files in _walk(root) if MANIFEST_FILE in files)


def _walk(root: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    for folder, folders, files in os.walk(root, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield Path(folder), folders, sorted(files)


def _refuse(error: OSError) -> None:
    raise UsageError(f"The folder {error.filename} can't be read: {error.strerror}.")


def shown_path(path: Path) -> str:
    """Relative to the current folder where it lies below it, as people and editors expect."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def absolute(shown: str) -> Path:
    return Path(os.path.abspath(shown))
