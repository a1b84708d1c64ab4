"""What the checks find in text that hasn't been saved."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from lu_lang.workspace.loading import Workspace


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


def findings_in(unsaved: Unsaved) -> list[Diagnostic]:
    """What the checks add to the compiler's diagnostics."""
    from lu_lang.checks.check import Outside
    from lu_lang.checks.running import run_checks
    from lu_lang.workspace.art import picture_fault

    compilation = unsaved.compiled()
    known = set(map(id, compilation.diagnostics))
    findings = run_checks(compilation, outside=Outside(partial(picture_fault, unsaved.root)))
    return [finding for finding in findings if id(finding) not in known]


def carried(findings: list[Diagnostic], compilation: Compilation) -> Iterator[Diagnostic]:
    """Until the checks run again, their findings move with the text, so that they don't blink."""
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
