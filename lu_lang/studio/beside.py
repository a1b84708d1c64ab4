"""What stands beside the editor: the thing under the cursor, and what the unsaved edit changes."""

import asyncio
from collections.abc import Callable
from functools import partial

from lu_lang.compile.scope import Key
from lu_lang.diagnostics import LuError
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.findings import Unsaved
from lu_lang.editing.mentions import owner_of
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.progress import Task
from lu_lang.studio import jobs
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import Latest, Page, View, progress_words, refusal_text, row

_SECONDS_BEFORE_PRINTING = 0.1
"""These pauses leave the processors to the findings, which matter most."""
_SECONDS_BEFORE_ANALYSING = 0.25
_SECONDS_BEFORE_COMPARING = 0.25


class Beside:
    """An answer stays in view until the next for the same card arrives, so that nothing blinks."""

    def __init__(self, desk: Desk, go_to: Callable[[str, int], None]) -> None:
        self._desk = desk
        self._key: Key | None = None
        self._asked: object = None
        self._printing, self._analysing = Latest(), Latest()
        with row("beside").props('role=complementary aria-label="Under the cursor" tabindex=0'):
            self._card, self._note = View("card"), View("remark")
            self._facts = Page("What is known of the card", go_to, fits=True)

    def follow(self, cursor: Cursor | None) -> None:
        found = cursor and (cursor.declaration or next(iter(cursor.document.declarations), None))
        is_card = cursor and found and found.kind in CARD_KINDS
        key = owner_of(found, cursor.compilation) if cursor and found and is_card else None
        if key == self._key and self._desk.compilation is self._asked:
            return
        self.rest()
        self._asked = self._desk.compilation
        if key is None or self._key is None or key.kind != self._key.kind:
            self._show_card(key, None, is_coming=True)
        if key != self._key:
            self._facts.show("")
        self._note.show(note="Working out its odds…" if key else "", is_working=True)
        self._key = key
        if key:
            self._printing.start(partial(self._print, self._desk.unsaved, key))
            self._analysing.start(partial(self._analyse, self._desk.unsaved, key))

    def rest(self) -> None:
        self._asked = None
        self._printing.cancel()
        self._analysing.cancel()

    async def _print(self, unsaved: Unsaved, key: Key) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_PRINTING)
        try:
            printed = await self._desk.workers.press.result(partial(jobs.printed, unsaved, key))
        except LuError as error:
            printed = jobs.Printed("", [it.message for it in error.diagnostics] or [error.message])
        self._show_card(key, printed, is_coming=False)

    def _show_card(self, key: Key | None, printed: jobs.Printed | None, is_coming: bool) -> None:
        compilation = self._desk.compilation
        self._card.show(
            key=key,
            printed=printed,
            is_coming=is_coming,
            is_faulty=key in compilation.doubtful,
            has_cards=any(it.kind in CARD_KINDS for it in compilation.places.drafts),
        )

    async def _analyse(self, unsaved: Unsaved, key: Key) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_ANALYSING)
        html = note = ""
        try:
            with self._desk.workers.facts.started(partial(jobs.facts, unsaved, key)) as pages:
                async for html in pages:
                    self._facts.show(html)
        except LuError as error:
            html, note = "", refusal_text(error)
        self._note.show(note=note, is_working=False)
        if not html:
            self._facts.show("")


class Changes:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._asked: object = None
        self._comparing = Latest()
        self._view = View("changes", {"stop": lambda _: self._stop()})
        self._found: jobs.Changed | None = None

    def refresh(self) -> None:
        desk = self._desk
        if desk.compilation is self._asked:
            return
        self.rest()
        self._asked, self._found = desk.compilation, None
        self._view.visible = bool(desk.files.unsaved)
        if desk.compilation.diagnostics:
            self._show("Once the mistakes are mended, this says what the edit changes.")
        elif desk.files.unsaved:
            self._show("Comparing…", is_working=True)
            self._comparing.start(self._compare)

    def rest(self) -> None:
        self._asked = None
        self._comparing.cancel()

    async def _compare(self) -> None:
        def tell(task: Task) -> None:
            self._show(progress_words(task), is_working=True)

        await asyncio.sleep(_SECONDS_BEFORE_COMPARING)
        job = partial(jobs.changes, self._desk.unsaved)
        try:
            with self._desk.workers.changes.started(job, tell) as stages:
                async for self._found in stages:
                    self._show("Comparing…", is_working=True)
            self._show("")
        except LuError as error:
            self._show(error.message)

    def _stop(self) -> None:
        self._comparing.cancel()
        self._show("Stopped.")

    def _show(self, note: str, is_working: bool = False) -> None:
        self._view.show(changed=self._found, note=note, is_working=is_working)
