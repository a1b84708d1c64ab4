"""Pairs the rows of exported sheets with the pack's cards, and tells which side has edited each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.english import plural
from lu_lang.sheets.drafting import comments_of, field_values, header, name_of
from lu_lang.sheets.fingerprints import Fingerprint, card_id, fingerprint, fingerprint_of
from lu_lang.sheets.headings import COMMENTS, OVERRIDE
from lu_lang.sheets.history import Agreed, last_agreed, remember
from lu_lang.sheets.rows import Row, SheetRows
from lu_lang.sheets.written import Comment, WrittenCard


@dataclass(eq=False)
class Pairing:
    """One card on both sides. A side that lacks it has None."""

    sheet: SheetRows
    first_id: str
    agreed: Agreed
    row: Row | None
    card: WrittenCard | None

    @property
    def was_exported(self) -> bool:
        return bool(self.sheet.stamp and self.first_id in self.sheet.stamp.cards)

    @property
    def id_in_sheet(self) -> str:
        return _id_of(self.row) if self.row and self.row.is_card else self.agreed.card

    @property
    def has_no_comments(self) -> bool:
        """Only comments can come out differently when a card is made from its row."""
        return bool(self.row and self.card and not (self.row.comments or self.card.comment_spans))

    def verb(self, row: Row) -> str | None:
        is_given = OVERRIDE in self.sheet.held
        return self.card.declaration.verb if self.card and not is_given else row.verb

    def values(self, row: Row) -> dict[str, list[str]]:
        """A column that is gone, or a cell that isn't understood, leaves its field as it is."""
        unread = {cell.spec.name for cell in row.cells if cell.spec and not cell.values}
        old = self.card.values if self.card else {}
        kept = {name: old[name] for name in old if name in unread or name not in self.sheet.held}
        given = field_values(row).items()
        return {spec.name: [value for _, value in values] for spec, values in given} | kept

    def comments(self, row: Row) -> list[Comment]:
        given = comments_of(row)
        if self.card is None or COMMENTS in self.sheet.held:
            return given
        return [*self.card.comments, *(it for it in given if it not in self.card.comments)]

    def in_sheet(self) -> Fingerprint | None:
        if (row := self.row) is None:
            return None
        return fingerprint(self.verb(row), name_of(row), self.values(row), self.comments(row))

    def in_pack(self) -> Fingerprint | None:
        return fingerprint_of(self.card) if self.card else None


@dataclass(frozen=True)
class Edits:
    """What the sheet has to bring to the pack. A card's content and its comments count apart."""

    content: bool = False
    comments: bool = False
    on_both_sides: bool = False


def edits_in(pairing: Pairing) -> Edits:
    if pairing.row and not pairing.row.is_card:
        return Edits()
    in_sheet, in_pack = pairing.in_sheet(), pairing.in_pack()
    _, sheet_had, pack_had = pairing.agreed
    if in_sheet in (in_pack, sheet_had) or not (in_sheet or pairing.was_exported):
        return Edits()
    if not (in_sheet and in_pack and sheet_had and pack_had):
        return Edits(True, True, on_both_sides=in_pack != pack_had)
    edited = [in_sheet[part] not in (in_pack[part], sheet_had[part]) for part in (0, 1)]
    clash = any(edited[part] and in_pack[part] != pack_had[part] for part in (0, 1))
    return Edits(edited[0], edited[1], clash)


def pairings_of(
    sheets: Sequence[SheetRows], cards: Mapping[str, WrittenCard], root: Path
) -> list[Pairing]:
    _refuse_doubles(sheets)
    pairings = [pairing for sheet in sheets for pairing in _pair(sheet, root)]
    for pairing in pairings:
        pairing.card = cards.get(pairing.agreed.card)
    taken = {pairing.card for pairing in pairings}
    for pairing in pairings:
        # The card may have been given the row's new name already.
        if pairing.card is None and (card := cards.get(pairing.id_in_sheet)) not in taken:
            pairing.card = card
    return pairings


def _pair(sheet: SheetRows, root: Path) -> Iterator[Pairing]:
    """A row is the card of its name. Only failing that is it the card that it was exported as."""
    stamp = sheet.stamp
    unpaired = last_agreed(sheet.place.file, stamp, root) if stamp else {}
    first_ids = {agreed.card: first_id for first_id, agreed in unpaired.items()}
    found = {row: first_ids.get(_id_of(row)) if row.is_card else None for row in sheet.rows}
    named = set(found.values())
    for row, first_id in found.items():
        if first_id is None and row.exported_as in unpaired and row.exported_as not in named:
            first_id = row.exported_as
        if first_id is not None:
            yield Pairing(sheet, first_id, unpaired.pop(first_id), row, None)
        elif row.is_card:
            # Its name may be the one that a renamed card was exported with.
            yield Pairing(sheet, f"new {_id_of(row)}", Agreed(_id_of(row), None, None), row, None)
    yield from (Pairing(sheet, first_id, it, None, None) for first_id, it in unpaired.items())


def _refuse_doubles(sheets: Sequence[SheetRows]) -> None:
    for kind, count in Counter(sheet.kind for sheet in sheets if sheet.stamp).items():
        if count > 1:
            one, other, *_ = (it.place for it in sheets if it.stamp and it.kind == kind)
            message = f"Both {one} and {other} are exports of the pack's {plural(kind)}."
            raise UsageError(message, "Import one at a time.")
    seen: dict[str, Row] = {}
    for row in (row for sheet in sheets for row in sheet.rows if row.is_card):
        if (first := seen.setdefault(_id_of(row), row)) is not row:
            raise UsageError(
                f"Both {first.place} and {row.place} are `{header(row)}`. Nothing was written.",
                "Rename one, or delete one. For several of one card, use `copies`.",
            )


def _id_of(row: Row) -> str:
    return card_id(row.kind, name_of(row))


def remember_import(
    pairings: Sequence[Pairing], cards: Mapping[str, WrittenCard], root: Path, *, whole: bool
) -> None:
    """`cards` are the pack's after the import. With `whole`, they were all made from the rows."""
    records: dict[SheetRows, dict[str, Agreed]] = {it.sheet: {} for it in pairings}
    for pairing in pairings:
        agreed, before = pairing.agreed, pairing.in_pack()
        in_sheet = before if whole and pairing.has_no_comments else pairing.in_sheet()
        card = cards.get(pairing.id_in_sheet)
        after = before if card is pairing.card else fingerprint_of(card) if card else None
        if pairing.row and not pairing.row.is_card:
            in_sheet = agreed.in_sheet
        if whole or in_sheet == before or before == agreed.in_pack:
            agreed = Agreed(pairing.id_in_sheet, in_sheet, after)
        elif in_sheet and before and after and agreed.in_pack:
            # An edit that only the pack has must still show as one the next time.
            parts = zip(in_sheet, before, after, agreed.in_pack, strict=True)
            now = Fingerprint(*(new if old in (row, had) else had for row, old, new, had in parts))
            agreed = Agreed(pairing.id_in_sheet, in_sheet, now)
        if pairing.was_exported or pairing.row:
            records[pairing.sheet][pairing.first_id] = agreed
    for sheet, record in records.items():
        if sheet.stamp:
            remember(sheet.place.file, sheet.stamp, root, record)
