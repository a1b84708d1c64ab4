"""The commands that are a button away. They read the saved files, and write what is asked for."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from nicegui import ui

from lu_lang.diagnostics import LuError, UsageError
from lu_lang.english import quoted
from lu_lang.studio import errand_jobs as jobs
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import Latest, View, button, choice, dialog, field, progress_words, row
from lu_lang.studio.errand_jobs import Done, Job


def errand_buttons(desk: Desk) -> None:
    button("Tune", partial(_tune, desk), "tune")
    button("Print", partial(_print, desk), "print")
    button("Spreadsheet", partial(_spreadsheet, desk), "table_chart")


class Errand:
    """The foot of a dialog: its buttons, then how the work is going and what came of it."""

    def __init__(self, desk: Desk, shown: ui.dialog) -> None:
        self._desk, self._working = desk, Latest()
        self._next_step: tuple[str, Job] | None = None
        actions = {"stop": lambda _: self._stop(), "next": lambda _: self._take_next_step()}
        self._view = View("errand", actions)
        self._buttons = row()
        with self._buttons:
            button("Close", shown.close)
        shown.on("before-hide", self._working.cancel)

    def offer(self, label: str, job: Callable[[], Job], main: bool = True) -> None:
        with self._buttons:
            button(label, lambda: self._start(job()), main=main)

    def _start(self, job: Job) -> None:
        if self._desk.files.unsaved:
            raise UsageError("This works on the saved files.", "Save or drop your edits first.")
        self._next_step = None
        self._show("Working…")
        self._working.start(partial(self._run, job))

    async def _run(self, job: Job) -> None:
        worker = self._desk.workers.errands
        try:
            done = await worker.result(job, lambda task: self._show(progress_words(task)))
            self._next_step = done.next_step if self._desk.may_save else None
            self._show(lines=done.lines)
        except LuError as error:
            found = [f"{it.file}:{it.span.line}: {it.message}" for it in error.diagnostics]
            self._show(lines=[error.message, *found, *error.hints], has_failed=True)
        self._desk.look_at_disk()

    def _take_next_step(self) -> None:
        if self._next_step:
            self._start(self._next_step[1])

    def _stop(self) -> None:
        self._working.cancel()
        self._show(lines=["Stopped."])

    def _show(self, doing: str = "", lines: Sequence[str] = (), has_failed: bool = False) -> None:
        self._view.show(doing=doing, lines=lines, has_failed=has_failed, next_step=self._next_step)


def path_in(desk: Desk, typed: str | None) -> Path:
    if not typed or not typed.strip() or not typed.isprintable():
        raise UsageError("That can't be the name of a file or a folder.")
    return desk.output_folder / os.path.expanduser(typed.strip())


def _tune(desk: Desk) -> None:
    missions = {it.name: it for it in desk.compilation.pack.missions}
    if not missions:
        raise UsageError("This pack has no mission to tune.")

    def suggest() -> None:
        boss = missions[mission.value].boss
        vary.value = f"health of {quoted(boss)}" if boss else ""

    def job() -> Job:
        fields = [line.strip() for line in vary.value.splitlines() if line.strip()]
        targets = wins.value.strip() or None, minutes.value.strip() or None
        return partial(jobs.tune, desk.root, mission.value, fields, *targets)

    lead = "Bots play until they find the smallest change that meets your aim. It can take minutes."
    with dialog("Tune", lead) as shown:
        mission = choice("Mission", list(missions)).on_value_change(suggest)
        vary = ui.textarea("What may change, one a line").props("outlined dense autogrow")
        wins, minutes = field("Win rate", "45%..60%"), field("Minutes, such as 45..60")
        Errand(desk, shown).offer("Tune", job)
    suggest()


def _print(desk: Desk) -> None:
    def job() -> Job:
        target = path_in(desk, folder.value)
        return partial(jobs.print_files, desk.root, target, paper.value.lower(), bool(draft.value))

    lead = f"A print-and-play PDF, the booklet and a printer's images, in {desk.output_folder}."
    with dialog("Print", lead) as shown:
        folder, paper = field("Folder", "print"), choice("Paper", ["A4", "Letter"])
        draft = ui.checkbox("Print unfinished cards too")
        Errand(desk, shown).offer("Print", job)


def _spreadsheet(desk: Desk) -> None:
    def job(work: Callable[[Path, Path], Done]) -> Job:
        return partial(work, desk.root, path_in(desk, file.value))

    lead = f"Export the cards to {desk.output_folder}, edit them there, and bring the edits back."
    with dialog("Spreadsheet", lead) as shown:
        file = field("File", "cards.xlsx")
        errand = Errand(desk, shown)
        if desk.may_save:
            errand.offer("Bring edits back", partial(job, jobs.bring_back), main=False)
        errand.offer("Export", partial(job, jobs.export))
