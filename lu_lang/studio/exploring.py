"""Explore: the design report of the text as it stands, whose links lead to the editor."""

from collections.abc import Callable
from functools import partial

from lu_lang.diagnostics import LuError
from lu_lang.progress import Task
from lu_lang.studio import jobs
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import Latest, Page, View, progress_words, refusal_text, row


class Exploring:
    def __init__(self, desk: Desk, go_to: Callable[[str, int], None]) -> None:
        self._desk = desk
        self._asked: object = None
        self._is_finished = False
        self._working = Latest()
        with row("explore") as self.frame:
            actions = {"stop": lambda _: self._stop(), "again": lambda _: self._start()}
            self._status = View("status", actions)
            self._report = Page("The design report", go_to)

    def refresh(self) -> None:
        if self._desk.compilation is not self._asked:
            self._start()

    def rest(self) -> None:
        self._working.cancel()
        if not self._is_finished:
            self._asked = None

    def focus(self) -> None:
        self._report.focus()

    def _start(self) -> None:
        self._asked, self._is_finished = self._desk.compilation, False
        self._show("Working out the report…", "stop")
        self._working.start(self._make)

    async def _make(self) -> None:
        def tell(task: Task) -> None:
            self._show(progress_words(task), "stop")

        job = partial(jobs.report, self._desk.unsaved)
        try:
            with self._desk.workers.report.started(job, tell) as pages:
                async for html in pages:
                    self._report.show(html)
            self._show("", "")
        except LuError as error:
            self._show(refusal_text(error), "again")
        self._is_finished = True

    def _stop(self) -> None:
        self._working.cancel()
        self._show("Stopped, so the report isn't up to date.", "again")

    def _show(self, note: str, offer: str) -> None:
        self._status.show(note=note, offer=offer)
