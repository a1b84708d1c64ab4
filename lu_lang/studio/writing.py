"""Write: the pack's files and cards, the editor and the findings."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nicegui import ui

from lu_lang.authoring.creating import home_of
from lu_lang.authoring.drafting import commented_card
from lu_lang.authoring.naming import new_name, refuse_if_taken
from lu_lang.diagnostics import UsageError
from lu_lang.editing.mentions import definitions, mention_at
from lu_lang.formatter import format_text
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.names import unspaced
from lu_lang.source import Source, Span
from lu_lang.studio.beside import Beside, Changes
from lu_lang.studio.desk import Desk
from lu_lang.studio.editor import Editor
from lu_lang.studio.elements import View, button, choice, dialog, field, refusals_shown, row, tell
from lu_lang.studio.files import OpenFile, text_of
from lu_lang.syntax.tree import Declaration
from lu_lang.workspace.finding import absolute

_MOST_LISTED = 200


class _Shelf(NamedTuple):
    """A file in the list, with those of its cards that are shown."""

    path: Path
    name: str
    base: str
    """The folder of the pack that it is in, unless that is the open one."""
    cards: list[Declaration]


class Writing:
    def __init__(self, desk: Desk, come_forward: Callable[[], None]) -> None:
        self._desk, self._come_forward = desk, come_forward
        self._shelf_of = cache(self._bare_shelf)
        """Naming a file asks the disk, which is too slow for every keystroke."""
        path, offset = desk.place or self._first_place()
        with row("write") as self.frame:
            with ui.element("aside").classes("shelves").props('aria-label="Files and cards"'):
                self._search = field("Find a card").props("clearable")
                self._search.on_value_change(self._list_files)
                self._search.on("keydown.enter", self._open_nearest)
                self._outline = View("outline", {"open": self._open})
                button("New card", self._ask_for_card, "add")
            with row("middle"):
                self._heading = View("file", self._file_actions())
                self._editor = Editor(desk, desk.files.open(path), self._moved)
                self._editor.offset = offset
                with row("below"):
                    self._findings = View("findings", {"go": self._go, "fix": self._fix})
                    self._changes = Changes(desk)
            self._beside = Beside(desk, self.go_to_line)
        self._editor.on("definition", self._go_to_definition).on("finding", self._next_finding)
        self._editor.on("tidy", self._tidy)
        ui.on("find", self._find)

    def refresh(self) -> None:
        desk, file = self._desk, self._editor.file
        diagnostics = desk.diagnostics
        self._editor.follow_file()
        self._editor.underline()
        self._findings.show(
            findings=diagnostics,
            most=_MOST_LISTED,
            is_checked=desk.findings.is_complete,
            is_stale=lambda finding: any(it is finding for it in desk.findings.stale),
            name_of=lambda shown: self._shelf_of(absolute(shown)).name,
        )
        self._heading.show(file=file, name=desk.files.name_of(file.path), may_save=desk.may_save)
        self._changes.refresh()
        self._moved()

    def rest(self) -> None:
        self._changes.rest()
        self._beside.rest()

    def focus(self) -> None:
        self._editor.run_method("focus")

    def save(self) -> None:
        desk = self._desk
        desk.look_at_disk()
        if clash := next((it for it in desk.files.unsaved if it.is_in_conflict), None):
            self._show_conflict(clash)
        else:
            with refusals_shown():
                desk.save()

    def go_to_line(self, shown: str, line: int) -> None:
        if (path := absolute(shown)) in self._desk.paths:
            starts = Source("", self._desk.files.open(path).text).line_starts
            self._come_forward()
            self._go_to(path, starts[min(line, len(starts)) - 1])

    def go_to_first_finding(self) -> None:
        self._come_forward()
        self._go("0")

    def _first_place(self) -> tuple[Path, int]:
        """Unsaved text, or else a mistake, or else the first card."""
        desk = self._desk
        if desk.files.unsaved:
            return desk.files.unsaved[0].path, 0
        own = (it for document in desk.compilation.layers[-1] for it in document.declarations)
        spans = [it.span for it in desk.diagnostics[:1]]
        spans += [it.header for it in own if it.quoted and it.kind in CARD_KINDS][:1]
        return (absolute(spans[0].source.path), spans[0].start) if spans else (desk.paths[0], 0)

    def _go_to(self, path: Path, offset: int) -> None:
        self._editor.go_to(path, offset)
        self.refresh()

    def _go_to_span(self, span: Span) -> None:
        self._go_to(absolute(span.source.path), span.start)

    def _moved(self) -> None:
        self._desk.place = self._editor.file.path, self._editor.offset
        self._beside.follow(self._editor.cursor)
        self._list_files()

    def _bare_shelf(self, path: Path) -> _Shelf:
        files, name = self._desk.files, self._desk.files.name_of(path)
        return _Shelf(path, name, "" if files.is_own(path) else name.partition("/")[0], [])

    def _shelves(self) -> list[_Shelf]:
        desk, wanted = self._desk, unspaced(self._search.value or "")
        cards = {absolute(it.source.path): it.declarations for it in desk.compilation.documents}
        shelves, room = [], _MOST_LISTED
        for path in desk.paths:
            listed = cards.get(path, []) if wanted or path == self._editor.file.path else []
            if wanted:
                listed = [it for it in listed if wanted in unspaced(f"{it.kind} {it.name}")]
            if listed[:room] or not wanted:
                shelves.append(self._shelf_of(path)._replace(cards=listed[:room]))
                room -= len(listed[:room])
        return shelves

    def _list_files(self) -> None:
        cursor = self._editor.cursor
        self._outline.show(
            shelves=self._shelves(),
            current=self._editor.file.path,
            current_card=cursor and cursor.declaration,
            unsaved={file.path for file in self._desk.files.unsaved},
            faulty={absolute(it.file) for it in self._desk.compilation.diagnostics},
        )

    def _open(self, place: str) -> None:
        """A file's name, after the position of one of its cards."""
        card, _, name = place.partition(" ")
        for shelf in self._shelves():
            if shelf.name == name:
                found = shelf.cards[int(card) :][:1] if card else []
                self._go_to(shelf.path, found[0].header.start if found else 0)

    def _find(self) -> None:
        self._come_forward()
        self._search.run_method("select")

    def _open_nearest(self) -> None:
        """The shortest name is the nearest to what was typed."""
        if cards := [it for shelf in self._shelves() for it in shelf.cards if self._search.value]:
            self._search.value = ""
            self._go_to_span(min(cards, key=lambda it: len(it.name or "")).header)

    def _go(self, number: str) -> None:
        for finding in self._desk.diagnostics[int(number) :][:1]:
            self._go_to_span(finding.span)

    def _next_finding(self) -> None:
        here = self._editor.file.path, self._editor.offset
        places = sorted((absolute(it.file), it.span.start) for it in self._desk.diagnostics)
        if places:
            self._go_to(*next((it for it in places if it > here), places[0]))

    def _fix(self, which: str) -> None:
        number, _, text = which.partition(" ")
        for finding in self._desk.diagnostics[int(number) :][:1]:
            file = self._desk.files.open(absolute(finding.file))
            source, start, end = finding.span
            if text in finding.replacements and source.text == file.text:
                self._desk.write(file, file.text[:start] + text + file.text[end:])
                self._go_to(file.path, start + len(text))

    def _go_to_definition(self) -> None:
        cursor = self._editor.cursor
        if cursor and (mention := mention_at(cursor)):
            for span in definitions(mention.key, cursor.compilation)[:1]:
                self._go_to_span(span)

    def _file_actions(self) -> dict[str, Callable[[str], None]]:
        return {
            "tidy": lambda _: self._tidy(),
            "compare": lambda _: self._show_conflict(self._editor.file),
            "revert": lambda _: self._settle(self._editor.file, keep_mine=False),
        }

    def _tidy(self) -> None:
        file = self._editor.file
        with refusals_shown():
            self._desk.write(file, format_text(file.text, self._desk.files.name_of(file.path)))

    def _settle(self, file: OpenFile, keep_mine: bool) -> None:
        """The editor's history has the text that is dropped."""
        if keep_mine:
            file.seen = file.on_disk
        else:
            file.take_theirs()
            tell("Your edits to this file are dropped. Undo in the editor brings them back.")
        self._desk.changed()

    def _show_conflict(self, file: OpenFile) -> None:
        theirs, name = file.on_disk, self._desk.files.name_of(file.path)

        def compare(again: bool) -> None:
            old, new = text_of(theirs).splitlines(), file.text.splitlines()
            parts = SequenceMatcher(None, old, new).get_grouped_opcodes()
            difference.show(old=old, new=new, parts=parts, again=again)

        def settle(keep_mine: bool) -> None:
            nonlocal theirs
            self._desk.files.look_at_disk()
            if file.on_disk != theirs:
                theirs = file.on_disk
                return compare(again=True)
            shown.close()
            self._settle(file, keep_mine)
            return self.save() if keep_mine else None

        self._come_forward()
        self._go_to(file.path, self._editor.offset if file is self._editor.file else 0)
        title = f"{name} has {'been deleted' if theirs is None else 'changed on disk'}"
        lead = "Lines with − are only on disk, and lines with + only in your text."
        with dialog(title, lead, self.focus) as shown:
            difference = View("difference")
            with row():
                button("Decide later", shown.close).props("autofocus")
                button("Take the disk's", lambda: settle(False))
                button("Save mine over it", lambda: settle(True), main=True)
        compare(again=False)

    def _ask_for_card(self) -> None:
        def add() -> None:
            with refusals_shown():
                self._add_card(kind.value, name.value or "")
                shown.close()

        lead = "It comes with its fields, and a note on each."
        with dialog("A new card", lead, then=self.focus) as shown:
            name = field("Name").props("autofocus").on("keydown.enter", add)
            kind = choice("Kind", sorted(CARD_KINDS), "room")
            with row():
                button("Cancel", shown.close)
                button("Add", add, main=True)

    def _add_card(self, kind: str, typed: str) -> None:
        desk, compilation = self._desk, self._desk.compilation
        if compilation.diagnostics:
            raise UsageError("This pack has mistakes to mend first.")
        name = new_name(kind, typed)
        refuse_if_taken(kind, name, compilation.places.reader.scope)
        file = desk.files.open(home_of(kind, desk.root, compilation))
        before = file.text.rstrip("\n") + "\n\n" if file.text.strip() else ""
        desk.write(file, before + commented_card(kind, name, compilation))
        self._go_to(file.path, file.text.index("\n", len(before)) + 1)  # Past its comment.
