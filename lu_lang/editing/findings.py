"""What the checks find in text that hasn't been saved."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from lu_lang.checks.check import Outside
from lu_lang.checks.running import Wave, checks_in_waves
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from lu_lang.workspace.loading import Workspace

if TYPE_CHECKING:
    from lu_lang.checks.memory import Memory


class Unsaved(NamedTuple):
    """A pack as an editor has it, in a form that can be sent to a `Worker`."""

    root: Path
    buffers: dict[Path, str]

    def compiled(self) -> Compilation:
        return self._workspace().compile(self.root)

    def loaded(self) -> Compilation:
        """Raises `ContentError` if it has mistakes."""
        return self._workspace().load(self.root)

    def _workspace(self) -> Workspace:
        workspace = _warm_workspace()
        workspace.buffers = self.buffers
        return workspace


_warm_workspace = cache(Workspace)


def load_checks() -> None:
    """Only the process that runs them needs them."""
    from lu_lang.checks.registry import all_checks

    all_checks()


def findings_in(unsaved: Unsaved) -> Iterator[Wave]:
    """What the checks add to the compiler's diagnostics."""
    from lu_lang.workspace.art import picture_fault

    outside = Outside(partial(picture_fault, unsaved.root))
    return checks_in_waves(unsaved.compiled(), memory_of(unsaved.root), outside=outside)


@lru_cache(maxsize=8)
def memory_of(root: Path, is_saved: bool = False) -> "Memory":
    """This process's own, for a pack as it is edited or as it is on disk."""
    from lu_lang.checks.memory import Memory

    return Memory()


class Findings:
    """What the checks have said of a pack that is being edited."""

    def __init__(self) -> None:
        self.current: list[Diagnostic] = []
        self.stale: list[Diagnostic] = []
        """Those of an earlier text, whose checks haven't run again yet."""
        self.is_complete = False

    def follow(self, compilation: Compilation) -> None:
        """After an edit they move with the text, so that they don't blink."""
        self.stale = list(_carried([*self.current, *self.stale], compilation))
        self.current, self.is_complete = [], False

    def take(self, wave: Wave) -> None:
        self.stale = [it for it in self.stale if it.code in wave.pending]
        self.current, self.is_complete = wave.findings, not wave.pending


def _carried(findings: list[Diagnostic], compilation: Compilation) -> Iterator[Diagnostic]:
    sources = {document.source.path: document.source for document in compilation.documents}
    edits: dict[Source, tuple[int, int]] = {}
    for finding in findings:
        old, start, end = finding.span
        new = sources.get(old.path)
        if new is None:
            continue
        if old not in edits:
            same_end = Postfix.similarity(old.text, new.text)
            edits[old] = Prefix.similarity(old.text, new.text), len(old.text) - same_end
        if new is old:
            yield finding
        elif end <= edits[old][0]:
            yield replace(finding, span=Span(new, start, end))
        elif start >= edits[old][1] and start + (shift := len(new.text) - len(old.text)) >= 0:
            yield replace(finding, span=Span(new, start + shift, end + shift))
