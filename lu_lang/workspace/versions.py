"""What OLD and NEW mean: a path, a bundled pack's name, `REVISION` or `REVISION:PATH`."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean
from lu_lang.names import near_names
from lu_lang.workspace.finding import PathLike, bundled_packs, pack_root
from lu_lang.workspace.git import Repository, StoredFile
from lu_lang.workspace.loading import Workspace
from lu_lang.workspace.revisions import compile_revision

_SHALLOW = "A shallow clone, as CI makes, has no other branch or earlier commit until you fetch it."


def load_versions(
    old: PathLike, new: PathLike | None, pack: PathLike | None
) -> tuple[Compilation, Compilation]:
    """A revision is of `pack`, or else of the other side's folder, or of the pack around here."""
    folders = [name for name in (old, new) if name is not None and _is_folder(name)]
    if pack is not None and len(folders) == 2:
        raise UsageError("--pack says whose revisions to read, and these are both folders.")
    home = pack or next(iter(folders), None)
    workspace = Workspace()

    def load(name: PathLike | None) -> Compilation:
        if name is None:
            return workspace.load(pack_root(pack))
        if name in folders:
            _refuse_if_also_a_revision(name)
            return workspace.load(pack_root(name))
        return _revision(os.fspath(name), home, workspace)

    return load(old), load(new)


def _is_folder(name: PathLike) -> bool:
    return not isinstance(name, str) or os.path.exists(name) or name in bundled_packs()


def _refuse_if_also_a_revision(name: PathLike) -> None:
    commit = None
    if isinstance(name, str) and os.path.exists(name) and not name.startswith((".", "/")):
        with suppress(UsageError):
            commit = Repository.around(Path.cwd()).commit(name)
    if commit:
        hint = f"Write ./{name} for the folder, or {name}~0 for the revision."
        raise UsageError(f"{name} is both a folder and a git revision.", hint)


@dataclass(frozen=True)
class Revision:
    """A pack as a commit holds it."""

    repository: Repository
    commit: str
    root: Path
    shown: str

    @classmethod
    def of(cls, name: str, root: Path) -> "Revision":
        """`name` is `REVISION`, or `REVISION:PATH` for a pack that has moved since."""
        repository = Repository.around(root.resolve())
        if revision := cls.named(name, repository, root):
            return revision
        raise UsageError(f"There is no git revision called {name}.", _SHALLOW)

    @classmethod
    def named(cls, name: str, repository: Repository, home: PathLike | None) -> "Revision | None":
        revision, colon, inside = name.partition(":")
        commit = repository.commit(revision) if revision else None
        if commit is None:
            return None
        top = repository.top
        if colon:
            # As in git, a path is from the top unless it starts with a dot.
            start = Path.cwd() if inside.split("/")[0] in (".", "..") else top
            root = Path(os.path.normpath(start / inside))
        else:
            root = pack_root(home).resolve()
        if not root.resolve().is_relative_to(top) or not root.is_relative_to(top):
            raise UsageError(f"{root} is outside the repository at {top}.")
        return cls(repository, commit, root, revision)

    def compile(self, workspace: Workspace | None = None) -> Compilation:
        workspace = workspace or Workspace()
        return compile_revision(self.repository, self.commit, self.root, self.shown, workspace)

    def differs(self, path: Path, data: bytes) -> bool:
        """Whether the commit lacks that file. One outside the repository is taken as unchanged."""
        path, top = path.resolve(), self.repository.top
        if not path.is_relative_to(top):
            return False
        stored = self._entries.get(PurePosixPath(path.relative_to(top).as_posix()))
        return not (stored and stored.holds(data))

    @cached_property
    def _entries(self) -> dict[PurePosixPath, StoredFile]:
        return self.repository.entries(self.commit, PurePosixPath())


def _revision(name: str, home: PathLike | None, workspace: Workspace) -> Compilation:
    unknown = f"There is no folder, bundled pack or git revision called {name}."
    near = did_you_mean(near_names(name, bundled_packs()))
    try:
        repository = Repository.around(pack_root(home).resolve() if home else Path.cwd())
    except UsageError as error:
        if home and not _is_folder(home):
            raise
        raise UsageError(unknown, *(near or [error.message])) from None
    if revision := Revision.named(name, repository, home):
        return revision.compile(workspace)
    apart = "Give the two ends apart: lu diff OLD NEW"
    raise UsageError(unknown, *(near or [apart if ".." in name.lstrip("./") else _SHALLOW]))
