"""Sends diagnostics in waves: the compiler's, the quick checks', and then the slow checks'."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lsprotocol import types

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic, in_reading_order
from lu_lang.editing.findings import Findings, Unsaved, findings_in
from lu_lang.editing.worker import Worker
from lu_lang.lsp.session import Session
from lu_lang.source import Source
from lu_lang.workspace.finding import absolute, shown_path

_KEYSTROKE_PAUSE = 0.005
_STALE = "This was found before your last edit, and is being checked again."
_MOST_IN_A_FILE = 200
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


class Publisher:
    def __init__(
        self,
        session: Session,
        checker: Worker,
        send: Callable[[types.PublishDiagnosticsParams], None],
        complain: Callable[[Exception], None],
    ) -> None:
        self._session, self._checker, self._send, self._complain = session, checker, send, complain
        self._task: asyncio.Task[None] | None = None
        self._compilations: dict[Path, Compilation] = {}
        self._findings: dict[Path, Findings] = defaultdict(Findings)
        self._sent: dict[str, object] = {}

    def refresh(self, edited: Path | None = None) -> None:
        """Calls off what an earlier edit started."""
        if self._task:
            self._task.cancel()
        self._task = asyncio.create_task(self._refresh(edited))

    def fixable(self, source: Source) -> list[Diagnostic]:
        """The diagnostics of exactly this text that offer a replacement."""
        return [
            diagnostic
            for diagnostic in self._by_file().get(source.path, ())
            if diagnostic.replacements and diagnostic.span.source.text == source.text
        ]

    async def _refresh(self, edited: Path | None) -> None:
        session = self._session
        await asyncio.sleep(_KEYSTROKE_PAUSE)
        paths = sorted(session.versions, key=lambda path: path != edited)
        roots = list(dict.fromkeys(map(session.root_of, paths)))
        for closed in self._compilations.keys() - roots:
            del self._compilations[closed], self._findings[closed]
        try:
            for root in roots:
                if (compilation := session.compilation(root)) is not self._compilations.get(root):
                    self._compilations[root] = compilation
                    self._findings[root].follow(compilation)
                await self._publish(edited)
            if not roots:
                await self._publish(edited)
            for root in (it for it in roots if not self._findings[it].is_complete):
                unsaved = Unsaved(root, dict(session.workspace.buffers))
                with self._checker.started(partial(findings_in, unsaved)) as waves:
                    async for wave in waves:
                        self._findings[root].take(wave)
                        await self._publish(edited)
        except Exception as error:
            self._complain(error)

    def _by_file(self) -> dict[str, list[Diagnostic]]:
        by_file, found = defaultdict(list), []
        for root, findings in self._findings.items():
            found += [*self._compilations[root].diagnostics, *findings.current]
            found += (replace(it, hints=(*it.hints, _STALE)) for it in findings.stale)
        for diagnostic in in_reading_order(found):
            by_file[diagnostic.file].append(diagnostic)
        return by_file

    async def _publish(self, edited: Path | None) -> None:
        """The edited file comes first. A file is sent only if it or its diagnostics changed."""
        session, by_file = self._session, self._by_file()
        first = [shown_path(edited)] if edited else []
        for file in dict.fromkeys([*first, *by_file, *self._sent]):
            found = by_file.get(file, [])
            if len(found) > _MOST_IN_A_FILE:
                found = _worst_of(found)
            version = session.versions.get(absolute(file))
            state = version, [_essence(diagnostic) for diagnostic in found]
            if self._sent.get(file) != state:
                self._sent[file] = state
                diagnostics = [to_protocol(diagnostic, session) for diagnostic in found]
                self._send(types.PublishDiagnosticsParams(session.uri(file), diagnostics, version))
                await asyncio.sleep(0)


def _worst_of(found: list[Diagnostic]) -> list[Diagnostic]:
    """The last says how many more there are."""
    *shown, last = sorted(found, key=lambda d: _SEVERITIES[d.severity])[:_MOST_IN_A_FILE]
    more = f"This file has {len(found) - _MOST_IN_A_FILE:,} more, which `lu check` lists."
    return [*shown, replace(last, hints=(*last.hints, more))]


def _essence(diagnostic: Diagnostic) -> object:
    others = [(span.source.path, span.line) for span, _ in diagnostic.others]
    return (
        (diagnostic.start, diagnostic.end, diagnostic.severity),
        (diagnostic.message, diagnostic.hints, others),
    )


def to_protocol(diagnostic: Diagnostic, session: Session) -> types.Diagnostic:
    others = [
        types.DiagnosticRelatedInformation(session.location(span), text)
        for span, text in diagnostic.others
    ]
    return types.Diagnostic(
        range=session.range(diagnostic.span),
        message="\n".join([diagnostic.message, *diagnostic.hints]),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="lu",
        related_information=others or None,
    )
