"""Reads commits from a git repository, and changes nothing in it."""

import hashlib
import io
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from shutil import which
from typing import NamedTuple

from lu_lang.diagnostics import UsageError

# A repository's own settings could otherwise name programs to run, to watch files or to fetch.
_OPTIONS = ("--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false")
_SETTINGS = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""Git sets these for its hooks, where they would stand in for the pack's own repository."""


class StoredFile(NamedTuple):
    id: str
    size: int
    is_link: bool

    def holds(self, data: bytes) -> bool:
        stored = b"blob %d\0" % len(data) + data
        return (
            self.id == hashlib.new("sha1" if len(self.id) == 40 else "sha256", stored).hexdigest()
        )


@dataclass(frozen=True)
class Repository:
    top: Path

    @classmethod
    def around(cls, path: Path) -> "Repository":
        """The one that holds a path, which needn't exist any more."""
        folder = next(it for it in (path, *path.parents) if it.is_dir())
        return cls(Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel")[:-1])).resolve())

    def commit(self, revision: str) -> str | None:
        """The id of the commit that some words name, if they name one."""
        if "\n" in revision or "\0" in revision:
            return None
        # Given as input, the words can never be taken for an option.
        asked = os.fsencode(revision) + b"^{commit}\n"
        answer = _git(self.top, "cat-file", "--batch-check", stdin=asked).split()
        return answer[0].decode() if len(answer) == 3 and answer[2].isdigit() else None

    def entries(self, commit: str, root: PurePosixPath) -> dict[PurePosixPath, StoredFile]:
        """The files at or below a path, each by its path from the top."""
        found = {}
        listing = _git(self.top, "ls-tree", "-r", "-z", "-l", commit, "--", str(root))
        for line in listing.split(b"\0")[:-1]:
            facts, _, name = line.partition(b"\t")
            mode, kind, object_id, size = facts.decode().split()
            if kind == "blob":
                entry = StoredFile(object_id, int(size) if size.isdigit() else 0, mode == "120000")
                found[PurePosixPath(os.fsdecode(name))] = entry
        return found

    def contents(self, entries: Sequence[StoredFile]) -> list[bytes]:
        asked = "".join(f"{entry.id}\n" for entry in entries).encode()
        answer = io.BytesIO(_git(self.top, "cat-file", "--batch", stdin=asked))
        contents = []
        for _ in entries:
            size = answer.readline().split()[-1]
            if not size.isdigit():
                raise UsageError("This clone lacks some files of that revision.", "Fetch them.")
            contents.append(answer.read(int(size) + 1)[:-1])
        return contents


def _git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    program = which("git")
    if program is None:
        raise UsageError("A revision is read with git, which isn't installed.")
    inherited = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
    command = [program, *_OPTIONS, "-C", str(folder), *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, env=inherited | _SETTINGS)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UsageError(f"Git can't read {folder}: {reason.removeprefix('fatal: ')}")
    return done.stdout
