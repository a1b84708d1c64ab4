"""Explore: the design report of the text as it stands, whose links lead to the editor."""

from collections.abc import Callable
from functools import partial
from itertools import count

from nicegui import ui

from lu_lang.diagnostics import LuError
from lu_lang.studio import jobs
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import Latest, View, progress_words, refusal_text, row

_MOST_PAGES = 8


class ReportPages(dict[int, str]):
    """The latest few, by the number in their address."""

    def __init__(self) -> None:
        self._numbers = count()

    def address_of(self, html: str) -> str:
        self[number := next(self._numbers)] = html
        self.pop(number - _MOST_PAGES, None)
        return f"report/{number}"


class _Frame(ui.element, component="browser/report.js"):
    pass


class Exploring:
    def __init__(self, desk: Desk, pages: ReportPages, go_to: Callable[[str, int], None]) -> None:
        self._desk, self._pages = desk, pages
        self._asked: object = None
        self._is_finished = False
        self._working = Latest()
        with row("explore") as self.frame:
            actions = {"stop": lambda _: self._stop(), "again": lambda _: self._start()}
            self._status = View("status", actions)
            self._report = _Frame().classes("report")
        self._report.on("source", lambda event: go_to(event.args["file"], event.args["line"]))

    def refresh(self) -> None:
        if self._desk.compilation is not self._asked:
            self._start()

    def rest(self) -> None:
        self._working.cancel()
        if not self._is_finished:
            self._asked = None

    def focus(self) -> None:
        self._report.run_method("focus")

    def _start(self) -> None:
        self._asked, self._is_finished = self._desk.compilation, False
        self._show("Working out the report…", "stop")
        self._working.start(self._make)

    async def _make(self) -> None:
        pages = self._desk.workers.report.results(
            partial(jobs.report, self._desk.unsaved),
            lambda task: self._show(progress_words(task), "stop"),
        )
        try:
            async for html in pages:
                self._report.props["address"] = self._pages.address_of(html)
            self._show("", "")
        except LuError as error:
            self._show(refusal_text(error), "again")
        self._is_finished = True

    def _stop(self) -> None:
        self._working.cancel()
        self._show("Stopped, so the report isn't up to date.", "again")

    def _show(self, note: str, offer: str) -> None:
        self._status.show(note=note, offer=offer)
