"""Brings the edits of exported sheets back into the files of the pack that they came from."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lu_lang.compile.layers import MANIFEST_FILE, Layer
from lu_lang.diagnostics import ContentError, Diagnostic, UsageError, in_reading_order
from lu_lang.english import counted, listed, ticked
from lu_lang.formatter import format_text
from lu_lang.formatter.fragments import tidy_value
from lu_lang.model.manifest import Manifest
from lu_lang.sheets import editing
from lu_lang.sheets.changes import (
    ImportedChange,
    cards_by_id,
    change_between,
    change_to,
    differing_fields,
)
from lu_lang.sheets.drafting import RowsText, comments_of, header, name_of
from lu_lang.sheets.editing import Splice
from lu_lang.sheets.exporting import pack_id
from lu_lang.sheets.matching import Edits, Pairing, edits_in, pairings_of, remember_import
from lu_lang.sheets.rows import Row, SheetRows
from lu_lang.sheets.targets import file_for, root_of, write_sources
from lu_lang.sheets.translating import Surroundings, Translation
from lu_lang.sheets.worksheets import Remark, SheetPlace
from lu_lang.sheets.written import WrittenCard
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Document
from lu_lang.workspace.finding import PathLike, enclosing_pack, pack_root, shown_path
from lu_lang.workspace.loading import Workspace

_MOST_CLASHES = 10


class Merge:
    def __init__(self, sheets: Sequence[SheetRows], output: Path, workspace: Workspace) -> None:
        self._sheets, self._output, self._root = sheets, output, root_of(output)
        self._workspace = workspace
        self._before = self._workspace.compile(self._root)
        self._documents = {it.source.path: it for it in self._before.layers[-1]}
        self._cards = cards_by_id(self._documents.values())

    @classmethod
    def into(
        cls, output: Path, sheets: Sequence[SheetRows], pack: PathLike | None, workspace: Workspace
    ) -> "Merge | None":
        """None unless the output is in the pack that lu exported the sheets from."""
        root = root_of(output)
        stamps = [sheet.stamp for sheet in sheets if sheet.stamp]
        if not stamps or not os.path.exists(root):
            return None
        if pack is not None and pack_root(pack) != root and enclosing_pack(root) is None:
            return None  # A loose file that only borrows another pack's names.
        is_inner_folder = output.suffix.lower() != ".lu" and Path(os.path.abspath(output)) != root
        if is_inner_folder and any(sheet.kind == Manifest.keyword for sheet in sheets):
            return None  # It becomes a pack of its own.
        merge = cls(sheets, output, workspace)
        own = merge._before.layers[-1]
        held = [card in merge._cards for stamp in stamps for card in stamp.cards]
        is_namesake = own and any(stamp.pack == pack_id(own, root) for stamp in stamps)
        # A pack that has been renamed since still has most of the cards.
        return merge if is_namesake or 2 * sum(held) > len(held) else None

    def run(self, translation: Translation) -> tuple[dict[str, str], list[ImportedChange]]:
        """The text of each file that was written, and what became of the cards."""
        self._refuse_mistakes()
        *bases, own = self._before.layers
        rows = [row for sheet in self._sheets for row in sheet.rows]
        translation.read(rows, Surroundings(bases, own))
        pairings = pairings_of(self._sheets, self._cards, self._root)
        # A row may only seem edited, until the compiler has had it reworded.
        seeming = [it for it in pairings if _is_unlike_both(it) or edits_in(it) != Edits()]
        staying = Surroundings(bases, _without(own, seeming), complete=True)
        translation.judge({MANIFEST_FILE: [it.row for it in seeming if it.row]}, staying)
        edits = {it: edit for it in seeming if (edit := edits_in(it)) != Edits()}
        _refuse_clashes([pairing for pairing, edit in edits.items() if edit.on_both_sides])
        texts = self._texts(edits, [row for row in rows if not row.is_card])
        write_sources(texts, self._documents)
        after = self._workspace.compile(self._root) if texts else self._before
        cards = cards_by_id(after.layers[-1]) if texts else self._cards
        remember_import(pairings, cards, self._root, whole=False)
        translation.remarks += _untold(after.diagnostics, translation.remarks)
        return texts, [change for it in pairings for change in _changes(it, it in edits, cards)]

    def _refuse_mistakes(self) -> None:
        """A card that can't be read would pass for deleted. A sheet can mend an unknown name."""
        if mistakes := [it for it in self._before.diagnostics if it.code != "unknown-name"]:
            message = "The pack has mistakes to mend first. Nothing was written."
            raise ContentError(message, diagnostics=in_reading_order(mistakes))

    def _texts(self, edits: Mapping[Pairing, Edits], no_cards: list[Row]) -> dict[str, str]:
        rewritten = {
            pairing.card: _rewritten(pairing, pairing.card, edit)
            for pairing, edit in edits.items()
            if pairing.card
        }
        splices: dict[str, list[Splice]] = defaultdict(list)
        for card, text in rewritten.items():
            splices[card.span.source.path].append(Splice(card.span.start, card.span.end, text))
        texts = {path: editing.spliced(self._text(path), some) for path, some in splices.items()}
        added: dict[str, list[Row]] = defaultdict(list)
        for row in [*(it.row for it in edits if it.row and not it.card), *no_cards]:
            added[row.kind].append(row)
        for kind, rows in added.items():
            path = self._file_for(kind)
            text = texts.get(path, self._text(path))
            # A title or a total is in the sheet at every import, and is kept once.
            if rows := [row for row in rows if row.is_card or not _is_kept(row, text)]:
                texts[path] = _with_rows(text, rows, path)
        texts = {path: _as_tidy(text, self._text(path), path) for path, text in texts.items()}
        return {path: text for path, text in texts.items() if text != self._text(path)}

    def _text(self, path: str) -> str:
        return self._documents[path].source.text if path in self._documents else ""

    def _file_for(self, kind: str) -> str:
        """The file that was named, or else the one that has the most cards of the kind."""
        cards = (card for card in self._cards.values() if card.declaration.kind == kind)
        homes = Counter(card.span.source.path for card in cards)
        if homes and self._output.suffix.lower() != ".lu":
            return homes.most_common(1)[0][0]
        return shown_path(Path(os.path.abspath(file_for(kind, self._output))))


def _untold(mistakes: list[Diagnostic], remarks: list[Remark]) -> list[Remark]:
    """The mistakes outside the edited rows, such as the uses of a card that was removed."""
    told, found = {remark.message for remark in remarks}, []
    for mistake in in_reading_order(mistakes):
        if mistake.message not in told:
            source, line = mistake.span.source, mistake.span.line
            place, text = SheetPlace(source.path, line=line), source.lines[line - 1].strip()
            found.append(Remark(mistake.code, "error", mistake.message, place, mistake.hints, text))
    return found


def _is_unlike_both(pairing: Pairing) -> bool:
    """Its row is neither as it was exported nor as the pack has it, so its cells need judging."""
    stamp = pairing.sheet.stamp
    exported = stamp and stamp.cards.get(pairing.first_id)
    return bool(
        pairing.row and pairing.card and pairing.in_sheet() not in (exported, pairing.in_pack())
    )


def _without(documents: Layer, pairings: Sequence[Pairing]) -> list[Document]:
    gone = {it.card.declaration for it in pairings if it.card}
    return [
        replace(document, declarations=[it for it in document.declarations if it not in gone])
        for document in documents
    ]


def _refuse_clashes(pairings: Sequence[Pairing]) -> None:
    if pairings:
        raise UsageError(
            f"{counted(len(pairings), 'card')} changed both in the sheets and in the pack since "
            "the export. Nothing was written.",
            *map(_clash, pairings[:_MOST_CLASHES]),
            "Make the two sides agree, or export again and redo the edits in the new sheets.",
        )


def _clash(pairing: Pairing) -> str:
    row, card = pairing.row, pairing.card
    if card is None:
        assert row
        return f"`{header(row)}` is edited in {row.place}, but is gone from the pack."
    written = card.declaration.header
    name, where = f"`{written.text}`", f"{written.source.path}:{written.line}"
    if row is None:
        return f"{name} is edited in {where}, but is gone from {pairing.sheet.place}."
    fields = listed(ticked(differing_fields(card.values, pairing.values(row))))
    return f"{name}: {row.place} and {where} differ in {fields or 'the name or the comments'}."


def _rewritten(pairing: Pairing, card: WrittenCard, edits: Edits) -> str:
    row, text, old = pairing.row, card.span.text, card.declaration
    if row is None:
        return editing.without_card(card)
    if edits.content:
        if (verb := pairing.verb(row), name_of(row)) != (old.verb, old.name):
            text = editing.with_header(text, header(replace(row, verb=verb)))
        values = pairing.values(row)
        specs = {cell.spec.name: cell.spec for cell in row.cells if cell.spec}
        for name in differing_fields(card.values, values):
            spec = specs.get(name)
            tidy = [(spec and tidy_value(it, spec)) or it for it in values.get(name, ())]
            text = editing.with_field(text, name, tidy)
    return editing.with_comments(text, pairing.comments(row)) if edits.comments else text


def _as_tidy(text: str, before: str, path: str) -> str:
    """A file that passed `lu fmt --check` still does. Any other keeps its own layout."""
    formatted = format_text(text, path)  # Either way, no file is written that doesn't parse.
    return formatted if format_text(before, path) == before else text


def _is_kept(row: Row, text: str) -> bool:
    return all(comment.text in text for comment in comments_of(row))


def _with_rows(text: str, rows: list[Row], path: str) -> str:
    """After the last card of their kind, or else after the last card."""
    cards = list(cards_by_id([parse_document(Source(path, text))]).values())
    alike = [card for card in cards if card.declaration.kind == rows[0].kind] or cards
    at = alike[-1].line_end if alike else len(text)
    above, new = text[:at].rstrip("\n"), format_text(RowsText(rows).text, path)
    gap = "\n\n" if "{\n" in new or not alike else "\n"
    return (above and above + gap) + new + text[at:]


def _changes(
    pairing: Pairing, edited: bool, cards: Mapping[str, WrittenCard]
) -> Iterator[ImportedChange]:
    row, card = pairing.row, pairing.card
    if edited:
        yield from change_between(card, cards.get(pairing.id_in_sheet) if row else None)
    elif row and row.is_card and not card:
        yield ImportedChange("left out", row.kind, name_of(row), None)
    elif card and (not row or (row.is_card and differing_fields(card.values, pairing.values(row)))):
        yield change_to("kept", card)
