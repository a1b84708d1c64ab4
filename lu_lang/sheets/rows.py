"""Turns the rows of sheets into cards, whose cells are still to be judged."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from lu_lang.diagnostics import UsageError
from lu_lang.english import a, capitalised, did_you_mean, listed, plural, ticked
from lu_lang.model.fields import FieldSpec
from lu_lang.model.kind_names import loose_word
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.own_fields import FieldTable
from lu_lang.names import near_names
from lu_lang.sheets import headings
from lu_lang.sheets.cells import NO_CARD, UnreadableCell, bared, text_of
from lu_lang.sheets.comments import comments_in, plain_comments
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE, SKIP, Column, Layout, ReadingOptions
from lu_lang.sheets.worksheets import Remark, SheetPlace, Stamp, Worksheet, column_letters
from lu_lang.sheets.written import Comment
from lu_lang.syntax.tree import VERBS

_NOT_ALWAYS = {OVERRIDE, "abilities", "text"}
"""The columns that an export may lack: the last two, if an older release wrote it."""


@dataclass(slots=True, eq=False)
class SheetCell:
    text: str
    column: Column
    spec: FieldSpec | None
    values: list[str] = field(default_factory=list)
    """What it says in the language. With none, it is kept as a comment."""
    reworded: bool = False

    @property
    def label(self) -> str:
        return self.column.heading or f"column {column_letters(self.column.at + 1)}"


@dataclass(slots=True, eq=False)
class Row:
    kind: str
    place: SheetPlace
    cells: list[SheetCell]
    name: str | None = None
    verb: str | None = None
    comments: list[Comment] = field(default_factory=list)
    is_card: bool = True
    """If not, all of it is kept as comments."""
    exported_as: str | None = None
    """The id of the card that lu wrote this row for."""

    @property
    def has_bare_name(self) -> bool:
        return self.kind in CARD_KINDS and not CARD_KINDS[self.kind].quoted

    def place_of(self, cell: SheetCell | None) -> SheetPlace:
        if cell is None:
            return self.place
        return self.place._replace(column=cell.column.at + 1, heading=cell.column.heading or None)

    def holding(self, what: str) -> SheetCell | None:
        return next((cell for cell in self.cells if cell.column.holds == what), None)

    def unread(self, cell: SheetCell | None, why: str, *hints: str) -> Remark:
        text = cell.text if cell else None
        return Remark("unread-cell", "warning", why, self.place_of(cell), hints, text)


@dataclass(eq=False)
class SheetRows:
    kind: str
    place: SheetPlace
    held: set[str | None]
    """What its columns hold."""
    rows: list[Row]
    stamp: Stamp | None


def rows_of(
    sheets: Sequence[Worksheet], options: ReadingOptions, remarks: list[Remark]
) -> list[SheetRows]:
    """Raises `UsageError` if there are no headings in any sheet, or a mapping fits none."""
    layouts = [(sheet, headings.find_layout(sheet, options)) for sheet in sheets if sheet.rows]
    if not layouts:
        raise UsageError(f"There is nothing in {sheets[0].place}.")
    found = [layout for _, layout in layouts if layout]
    if not found:
        message, *hints = _no_headings(layouts[0][0], options)
        raise UsageError(f"{layouts[0][0].place}: {message}", *hints)
    _refuse_idle_mappings(found, options)
    read = []
    for sheet, layout in layouts:
        remarks += sheet.remarks
        if layout:
            remarks += _unknown_columns(sheet, layout, options.table)
            # A column that was mapped to comments adds to a card's own, and doesn't stand for them.
            held = {c.holds for c in layout.columns if not (c.mapped and c.holds == COMMENTS)}
            rows = list(_rows(sheet, layout, options.table, remarks))
            stamp = sheet.stamp if sheet.stamp and sheet.stamp.kind == layout.kind else None
            # Without its stamp, an export is still known by having every column.
            if stamp or not held >= {*headings.targets(layout.kind, FieldTable())} - _NOT_ALWAYS:
                remarks += _lone_names(rows)
            read.append(SheetRows(layout.kind, sheet.place, held, rows, stamp))
        else:
            why, *hints = _no_headings(sheet, options)
            message = f"This sheet was left out. {why}"
            remarks.append(Remark("skipped-sheet", "warning", message, sheet.place, (*hints,)))
    return read


def _no_headings(sheet: Worksheet, options: ReadingOptions) -> tuple[str, ...]:
    kind = headings.stated_kind(sheet, options)
    if kind is None:
        hint = "Name the sheet or file for the kind, such as `rooms`, or add `--kind room`."
        other = "For a game of another sort, add `--kind card --declare`."
        return "Nothing says what kind of card it holds.", hint, other
    if not headings.has_names(kind):
        return "No row of it has the settings' names.", "Put them across, with the values below."
    seen = [cell[:40] for cell in headings.widest_row(sheet) if cell]
    return (
        f"No column is headed `name` or `{kind}`.",
        f"The headings seem to be {listed(ticked(seen))}.",
        'Say which has the names: `--column "HEADING=name"`.',
    )


def _refuse_idle_mappings(layouts: list[Layout], options: ReadingOptions) -> None:
    for key, mapped in options.columns.items():
        columns = [(each.kind, c) for each in layouts for c in each.columns]
        meant = [(kind, c) for kind, c in columns if loose_word(c.heading) == key]
        if not meant:
            seen = dict.fromkeys(column.heading for _, column in columns if column.heading)
            hints = did_you_mean(ticked(near_names(mapped.heading, seen)))
            every = f"The headings are {listed(ticked(seen), most=30)}."
            raise UsageError(f"No column is headed `{mapped.heading}`.", *(hints or [every]))
        if not any(column.mapped for _, column in meant):
            kind = meant[0][0]
            choices = [*headings.targets(kind, options.table), SKIP]
            hints = did_you_mean(ticked(near_names(mapped.holds, choices)))
            every = f"A column can hold {listed(ticked(choices), 'or', most=60)}."
            message = f"{capitalised(a(kind))} has no field called `{mapped.holds}`."
            raise UsageError(message, *(hints or [every]))


def _unknown_columns(sheet: Worksheet, layout: Layout, table: FieldTable) -> Iterator[Remark]:
    for column in layout.columns:
        if column.holds or not column.heading:
            continue
        heading = column.heading[:100]
        near = near_names(heading, headings.targets(layout.kind, table))
        why = f"{capitalised(plural(layout.kind))} have no field called `{heading}`."
        if column.rival:
            why, near = f"The column `{column.rival}` already gives this.", []
        hints: tuple[str, ...] = (
            f'Say what it holds: `--column "{heading}={near[0] if near else "FIELD"}"`. '
            f"`={COMMENTS}` keeps it as plain comments, and `={SKIP}` leaves it out.",
        )
        name = headings.field_name(heading)
        if headings.can_be_declared(column, layout.kind, table):
            hints += (f"If it is your own, add `--declare` to make `{name}` a field of the pack.",)
        elif name in table.own and not column.rival:
            hints += (f'Or add `{layout.kind}` to the `kinds` of `field "{name}"`.',)
        number = sheet.rows[layout.heading_row][0]
        place = sheet.place._replace(row=number, column=column.at + 1, heading=heading)
        message = f"{why} Its cells are kept as comments."
        yield Remark("unknown-column", "warning", message, place, hints)


def _rows(
    sheet: Worksheet, layout: Layout, table: FieldTable, remarks: list[Remark]
) -> Iterator[Row]:
    specs = table.of(layout.kind)
    heading_cells = sheet.rows[layout.heading_row][1]
    for number, texts in sheet.rows[: layout.heading_row]:
        title = " | ".join(filter(None, texts))
        place = sheet.place._replace(row=number)
        message = "This row is above the headings, so it is kept as a comment."
        # A title or a note has a cell or two. More may well be a card.
        is_title = sum(map(bool, texts)) <= 2
        remarks.append(
            Remark("title-row", "note" if is_title else "warning", message, place, (), title)
        )
        yield Row(layout.kind, place, [], comments=plain_comments(title), is_card=False)
    for number, texts in sheet.rows[layout.heading_row + 1 :]:
        if texts == heading_cells and len(texts) > 1:
            continue
        beyond = [Column(at, "", None) for at in range(len(heading_cells), len(texts))]
        cells = [
            SheetCell(texts[column.at], column, specs.get(column.holds or ""))
            for column in layout.columns + beyond
            if column.at < len(texts) and texts[column.at] and column.holds != SKIP
        ]
        if cells:
            row = Row(layout.kind, sheet.place._replace(row=number), cells)
            row.exported_as = sheet.stamp.rows.get(number) if sheet.stamp else None
            remarks += _read_row(row, specs)
            for note in sheet.notes.get(number, ()):
                row.comments += plain_comments(note)
            yield row


def _lone_names(rows: list[Row]) -> Iterator[Remark]:
    """Among fuller rows, one with only a name may be a heading, such as "Early game"."""
    if not any(len(row.cells) > 1 for row in rows if row.is_card):
        return
    for row in rows:
        name = row.holding(NAME)
        if row.is_card and row.cells == [name] and name and not row.exported_as:
            if name.text.startswith("'\""):
                continue
            why = "This row has only a name, as a heading between the cards has."
            hint = f'If it is {a(row.kind)}, fill in another cell, or write \'"{name.text}".'
            if row.has_bare_name:  # Most traits and slots have nothing but a name.
                why += f" It is imported as {a(row.kind)}."
                yield Remark("title-row", "note", why, row.place_of(name), (), name.text)
            else:
                row.is_card = False
                yield row.unread(name, f"{why} It is kept as a comment.", hint)


def _read_row(row: Row, fields: Container[str]) -> Iterator[Remark]:
    """Reads the cells that aren't fields."""
    name, verb = row.holding(NAME), row.holding(OVERRIDE)
    row.verb = verb.text.lower() if verb else None
    try:
        row.name = _name(name) if headings.has_names(row.kind) else None
    except UnreadableCell as error:
        row.is_card = False
        yield row.unread(name, f"{error.args[0]} The row is kept as comments.", *error.args[1:])
    if row.is_card and row.verb not in (None, *VERBS):
        row.is_card = False
        why = f"This can be {listed(ticked(VERBS), 'or')}. The row is kept as comments."
        yield row.unread(verb, why, "For a new card, leave it empty.")
    for cell in row.cells:
        if cell.column.holds == COMMENTS:
            if loose_word(cell.label) == COMMENTS:
                row.comments += comments_in(bared(cell.text), fields)
            else:
                row.comments += plain_comments(f"{cell.label}: {cell.text}")
        elif row.is_card and not cell.column.heading:
            hint = "Give the column one. In CSV, a value with commas needs quotes around it."
            yield row.unread(cell, "This cell has no heading above it.", hint)


def _name(cell: SheetCell | None) -> str:
    if cell is None:
        raise UnreadableCell("This row has no name.", "Give each card one row, with its name.")
    if NO_CARD.fullmatch(cell.text) and bared(cell.text) == cell.text:
        raise UnreadableCell(
            "This doesn't look like a card.", f'If it is one, write \'"{cell.text}".'
        )
    return cell.column.template.replace("{}", re.sub(r"\n+", " ", text_of(cell.text)))
