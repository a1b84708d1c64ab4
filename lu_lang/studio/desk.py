"""The pack that is open: its unsaved text, and what is known of it. Every tab shows the same."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event

from watchfiles import awatch

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import SEVERITIES, Diagnostic, LuError, UsageError, in_reading_order
from lu_lang.editing.findings import Findings, Unsaved, findings_in
from lu_lang.editing.worker import Worker
from lu_lang.studio.drafts import Drafts
from lu_lang.studio.elements import Latest
from lu_lang.studio.files import Files, OpenFile
from lu_lang.studio.sitting import Sitting
from lu_lang.workspace.finding import absolute, files_of
from lu_lang.workspace.loading import Workspace

_SECONDS_BEFORE_KEEPING = 0.15
"""Waiting for the disk would hold up the findings."""


class Workers:
    """One for each kind of answer, so that a slow one doesn't hold up a quick one.

    Every pack that the studio opens shares them.
    """

    def __init__(self) -> None:
        self.press, self.checks = Worker(), Worker()
        self.facts, self.changes, self.report, self.errands = (Worker(True) for _ in range(4))

    def stop(self) -> None:
        for worker in vars(self).values():
            worker.stop()


class Desk:
    def __init__(self, root: Path, workers: Workers, may_save: bool = True) -> None:
        self.root, self.may_save = root, may_save
        self.files, self.workers = Files(root), workers
        self.sitting: Sitting | None = None
        self.place: tuple[Path, int] | None = None
        """Where the cursor last was."""
        self.findings = Findings()
        self.trouble = ""
        """Something that the designer must know, such as that unsaved text can't be kept."""
        self.listeners: set[Callable[[], None]] = set()
        self._drafts, self._workspace = Drafts(root), Workspace()
        self._is_stale = self._is_started = False
        self._refreshing, self._watching, self._closed = Latest(), Latest(), Event()
        for draft in self._drafts.read():
            self.files.restore(draft)
        self._compile()

    @property
    def title(self) -> str:
        return self.compilation.pack.name or self.root.stem

    @property
    def unsaved(self) -> Unsaved:
        return Unsaved(self.root, {file.path: file.text for file in self.files.unsaved})

    @property
    def compilation(self) -> Compilation:
        """The same object until the text changes."""
        self._compile_edits()
        return self._compiled

    def _compile_edits(self) -> None:
        if self._is_stale:
            self._is_stale = False
            try:
                self._compile()
            except LuError as error:
                self.trouble = error.message

    def _compile(self) -> None:
        self._workspace.buffers = self.unsaved.buffers
        self._compiled = self._workspace.compile(self.root)
        self.findings.follow(self._compiled)
        own = {*files_of(self.root), *self._workspace.buffers}
        read = (absolute(it.source.path) for it in self._compiled.documents)
        self.paths = [*dict.fromkeys([*sorted(own), *read])]
        """The pack's own files, then those of the packs that it extends."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The worst first."""
        mistakes, findings = self.compilation.diagnostics, self.findings
        found = in_reading_order([*mistakes, *findings.current, *findings.stale])
        return sorted(found, key=lambda it: SEVERITIES.index(it.severity))

    @property
    def output_folder(self) -> Path:
        return self.files.folder if self.may_save else Path.cwd()

    def start(self) -> None:
        """When the first page is up, so that its processes don't slow the loading."""
        if not self._is_started:
            self._is_started = True
            self._watching.start(self._watch)
            self.look_at_disk()

    def close(self) -> None:
        self._keep_drafts()
        self._closed.set()
        self._refreshing.cancel()

    def write(self, file: OpenFile, text: str) -> None:
        if file.lock:
            raise UsageError(file.lock)
        file.text = text
        self.changed()

    def save(self) -> None:
        if not self.may_save:
            raise UsageError(
                f"{self.root.name} is a bundled pack, so it stays as it is.",
                "Try any edit here, or start an expansion of it from the start page.",
            )
        try:
            self.files.save()
        finally:
            self.look_at_disk()

    def look_at_disk(self) -> None:
        self.files.look_at_disk()
        self.changed()

    def changed(self) -> None:
        """Keystrokes that arrive together are compiled once."""
        self._is_stale, self.trouble = True, ""
        self._refreshing.start(self._refresh)
        asyncio.get_running_loop().call_later(_SECONDS_BEFORE_KEEPING, self._keep_drafts)

    def announce(self) -> None:
        for listener in self.listeners:
            listener()

    async def _refresh(self) -> None:
        """The worker starts first, so that it compiles while this process does."""
        with self.workers.checks.started(partial(findings_in, self.unsaved)) as waves:
            self._compile_edits()
            self.announce()
            try:
                async for wave in waves:
                    is_news = wave.findings or self.findings.stale or not wave.pending
                    self.findings.take(wave)
                    if is_news:
                        self.announce()
            except LuError as error:
                self.trouble = f"The checks couldn't run. {error.message}"
                self.announce()

    def _keep_drafts(self) -> None:
        try:
            self._drafts.keep(self.files.drafts())
        except (LuError, OSError) as error:
            self.trouble = f"Unsaved text won't outlast the studio, so save often. {error}"
            self.announce()

    async def _watch(self) -> None:
        homes = {self.files.folder, *(path.parent for path in self.paths)}
        homes = {home for home in homes if not any(it in homes for it in home.parents)}
        # Where a folder can't be watched, saving still sees what has changed.
        with suppress(OSError):
            async for changes in awatch(
                *homes, stop_event=self._closed, recursive=self.root.is_dir()
            ):
                if any(self._bears_on_pack(Path(path)) for _, path in changes):
                    self.look_at_disk()

    def _bears_on_pack(self, path: Path) -> bool:
        """It is source, a folder, or a file such as a picture that the source names."""
        texts = (document.source.text for document in self._compiled.documents)
        return path.suffix.lower() in ("", ".lu") or any(path.name in text for text in texts)
