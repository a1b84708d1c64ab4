"""Compiles a pack as it stood at a git revision.

Its .lu files, and those of the packs that it extends, are copied into a scratch folder that
mirrors their places on the disk. Git only lists and prints objects, so no hook or filter runs,
and the copy holds no links.
"""

import os
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from lu_lang import limits
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.compile.packs import Compilation, read_manifest
from lu_lang.diagnostics import ContentError, UsageError, in_reading_order
from lu_lang.english import megabytes, quoted
from lu_lang.model.manifest import Manifest
from lu_lang.workspace.finding import bundled_packs, files_of
from lu_lang.workspace.git import Repository, StoredFile
from lu_lang.workspace.loading import Workspace
from lu_lang.workspace.reading import Unreadable, read_source

_MOST_LINKS = 8


def compile_revision(
    repository: Repository, commit: str, root: Path, shown: str, workspace: Workspace
) -> Compilation:
    """`root` is the pack's place in the work tree. Raises `ContentError` if it doesn't compile."""
    with TemporaryDirectory(prefix="lu-") as scratch:
        mirror = _Mirror(repository, commit, shown, Path(scratch), workspace)
        mirror.add_pack(root)
        if not mirror.of(root).exists():
            place = root.relative_to(repository.top).as_posix()
            hint = f"If it has moved, name its old place: {shown}:FOLDER"
            raise UsageError(f"At {shown}, the repository has no pack at {place}.", hint)
        compilation = workspace.compile(mirror.of(root))
        sources = {document.source for document in compilation.documents}
        for source in sources | {it.span.source for it in compilation.diagnostics}:
            source.path = mirror.name_of(source.path)
    if compilation.diagnostics:
        mistakes = in_reading_order(compilation.diagnostics)
        raise ContentError(f"At {shown}, the pack has mistakes.", diagnostics=mistakes)
    return compilation


class _Mirror:
    def __init__(
        self, repository: Repository, commit: str, shown: str, scratch: Path, workspace: Workspace
    ) -> None:
        self._repository, self._commit, self._shown = repository, commit, shown
        self._scratch = scratch.resolve()
        self._added: set[Path] = set()
        self._workspace = workspace

    def of(self, path: Path) -> Path:
        return self._scratch.joinpath(*path.parts[1:])

    def name_of(self, shown_path: str) -> str:
        """`REVISION:PATH` for a copy, as git writes it."""
        path, top = Path(os.path.abspath(shown_path)), self.of(self._repository.top)
        if path.is_relative_to(top):
            return f"{self._shown}:{path.relative_to(top).as_posix()}"
        if path.is_relative_to(self._scratch):
            return str(self._repository.top.anchor / path.relative_to(self._scratch))
        return shown_path

    def add_pack(self, root: Path, depth: int = 0) -> None:
        """A base that git doesn't hold is taken as it is now."""
        if root in self._added or depth > limits.EXTENSION_DEPTH:
            return
        self._added.add(root)
        real, top = root.resolve(), self._repository.top
        if real.is_relative_to(top):
            files = self._stored(PurePosixPath(real.relative_to(top).as_posix()))
        else:
            files = _on_disk(root)
        try:
            for path, data in files.items():
                copy = Path(os.path.normpath(self.of(root) / path))
                if copy.is_relative_to(self.of(root)):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(data)
        except OSError as error:
            raise UsageError(f"The pack at {self._shown} can't be copied: {error}.") from None
        for name in self._bases(self.of(root)):
            base = Path(os.path.normpath(root / name))
            if Path(os.path.normpath(self.of(root) / name)) == self.of(base):
                self.add_pack(base, depth + 1)
            elif base.resolve().is_relative_to(top) or not os.path.isabs(name):
                raise ContentError(
                    f"At {self._shown}, a pack extends {quoted(name)}, which git can't follow.",
                    "Give the shortest path from the pack's folder.",
                )

    def _bases(self, copy: Path) -> list[str]:
        try:
            declarations = self._workspace.document(copy / MANIFEST_FILE, copy).declarations
        except Unreadable:
            return []
        manifests = [read_manifest(it, []) for it in declarations if it.kind == Manifest.keyword]
        return [name for it in manifests[:1] for name in it.extends if name not in bundled_packs()]

    def _stored(self, root: PurePosixPath) -> dict[PurePosixPath, bytes]:
        """The files that `files_of` would find in a checkout."""
        entries = self._repository.entries(self._commit, root)
        inner = {path.parent for path in entries if path.name == MANIFEST_FILE} - {root}
        wanted = {
            path.relative_to(root): self._followed(path, entries)
            for path in entries
            if path.suffix.lower() == ".lu" and inner.isdisjoint(path.parents)
            if not any(part.startswith(".") for part in path.relative_to(root).parts)
        }
        return dict(zip(wanted, self._repository.contents(list(wanted.values())), strict=True))

    def _followed(
        self, start: PurePosixPath, entries: dict[PurePosixPath, StoredFile]
    ) -> StoredFile:
        path = start
        for _ in range(_MOST_LINKS):
            entry = entries.get(path)
            if entry is None:
                break
            if entry.size > limits.FILE_BYTES:
                most = megabytes(limits.FILE_BYTES)
                raise ContentError(f"{self._shown}:{start} is larger than the limit of {most}.")
            if not entry.is_link:
                return entry
            target = self._repository.contents([entry])[0].decode(errors="surrogateescape")
            path = PurePosixPath(Path(os.path.normpath(path.parent / target)).as_posix())
        raise ContentError(f"{self._shown}:{start} is a link that leads to no file of the pack.")


def _on_disk(root: Path) -> dict[PurePosixPath, bytes]:
    if not (root / MANIFEST_FILE).is_file():
        return {}
    try:
        sources = {path: read_source(path, root, str(path)) for path in files_of(root)}
    except Unreadable as error:
        mistakes = [error.diagnostic]
        raise ContentError(f"{root} has mistakes to mend first.", diagnostics=mistakes) from None
    return {
        PurePosixPath(path.relative_to(root).as_posix()): source.text.encode()
        for path, source in sources.items()
    }
