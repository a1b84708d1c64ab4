"""CodeMirror, as NiceGUI brings it, with the answers of `editing`. Offsets count characters."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from lu_lang.editing.aside import aside
from lu_lang.editing.completion import complete
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.highlighting import line_patterns
from lu_lang.editing.hover import hover_at
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import refusals_shown
from lu_lang.studio.files import OpenFile
from lu_lang.workspace.finding import absolute, shown_path

_MOST_MARKS = 300
_BLANK_OF_SNIPPET = re.compile(r"\$\d+")
# Naming the element registers the module that the editor's script imports.
_LIBRARY = ui.codemirror


class Editor(ui.element, component="browser/editor.js"):
    def __init__(self, desk: Desk, file: OpenFile, on_move: Callable[[], None]) -> None:
        super().__init__()
        self.file, self.offset = file, 0
        self._desk, self._on_move = desk, on_move
        self._shown: tuple[OpenFile, str, str] | None = None
        """The file, text and lock that the browser has."""
        self._edition = self._edits = 0
        """Each text that is sent is a new edition. Edits to an older one would land amiss."""
        self._is_ready = False
        self.props["patterns"] = line_patterns()
        self.classes("editor")
        self.on("ready", self._ready).on("edit", self._edited).on("ask", self._answer)

    @property
    def cursor(self) -> Cursor | None:
        return self.cursor_at(self.offset)

    def cursor_at(self, offset: int) -> Cursor | None:
        compilation, shown = self._desk.compilation, shown_path(self.file.path)
        found = (it for it in compilation.documents if it.source.path == shown)
        cursors = (Cursor(compilation, it, min(offset, len(it.source.text))) for it in found)
        return next(cursors, None)

    def go_to(self, path: Path, offset: int) -> None:
        self.file, self.offset = self._desk.files.open(path), offset
        self.follow_file()
        self.run_method("reveal", offset)

    def follow_file(self) -> None:
        """Sends the text if something other than this editor has changed it."""
        file = self.file
        if self._is_ready and self._shown != (file, file.text, file.lock):
            self._shown = file, file.text, file.lock
            self._edition, self._edits = self._edition + 1, 0
            name = self._desk.files.name_of(file.path)
            self.run_method("show", name, file.text, self._edition, bool(file.lock))

    def underline(self) -> None:
        diagnostics, stale = self._desk.diagnostics, set(map(id, self._desk.findings.stale))
        marks = [
            {
                "from": it.span.start,
                "to": it.span.end,
                "severity": it.severity,
                "isStale": id(it) in stale,
            }
            | {"message": it.message, "hints": it.hints, "fixes": it.replacements}
            for it in diagnostics
            if absolute(it.file) == self.file.path
        ]
        self.run_method("mark", self._edition, self._edits, marks[:_MOST_MARKS])

    def _ready(self) -> None:
        """Also after a lost connection, in which an edit may have gone astray."""
        self._is_ready, self._shown = True, None
        self.go_to(self.file.path, self.offset)
        self.underline()

    def _edited(self, event: GenericEventArguments) -> None:
        file, edit = self.file, event.args
        if edit["edition"] != self._edition:
            return
        self.offset = edit["cursor"]
        if not edit["changes"]:
            self._on_move()
        elif self._shown != (file, file.text, file.lock):
            self.follow_file()
        else:
            text = file.text
            for start, end, typed in reversed(edit["changes"]):
                text = text[:start] + typed + text[end:]
            self._shown, self._edits = (file, text, file.lock), self._edits + 1
            with refusals_shown():
                self._desk.write(file, text)
            self.follow_file()

    async def _answer(self, event: GenericEventArguments) -> None:
        question = event.args
        answer: object = None
        cursor = self.cursor_at(question["offset"])
        if cursor and question["what"] == "completion":
            answer = _completions(cursor)
        elif cursor and (hover := hover_at(cursor)):
            answer = _html_of(await aside(hover.markdown))
        self.run_method("answer", question["number"], answer)


def _completions(cursor: Cursor) -> dict[str, Any]:
    start, end, suggestions = complete(cursor)
    options = [
        {"label": text.rstrip(": "), "role": role, "detail": detail, "about": about}
        | {"parts": _BLANK_OF_SNIPPET.split(snippet.replace("\t", "  ")) if snippet else [text]}
        for text, role, detail, about, snippet in suggestions
    ]
    return {"from": start, "to": end, "options": options}


def _html_of(markdown: str) -> str:
    from markdown_it import MarkdownIt

    plain = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink"])
    return str(plain.render(markdown))
