"""Turns the rows of tables into cards, whose cells are still to be judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lu_lang.diagnostics import UsageError
from lu_lang.english import a, capitalised, did_you_mean, listed, plural, ticked
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kind_names import loose_word
from lu_lang.model.kinds import KINDS
from lu_lang.names import near_names
from lu_lang.sheets import headings
from lu_lang.sheets.cells import NO_CARD, Unreadable, bared, text_of
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE, SKIP, Column, Layout, Wishes
from lu_lang.sheets.tables import Place, Remark, Table, column_letters
from lu_lang.syntax.tree import VERBS


@dataclass(slots=True, eq=False)
class Cell:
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
    place: Place
    cells: list[Cell]
    name: str | None = None
    verb: str | None = None
    comments: list[str] = field(default_factory=list)
    is_card: bool = True
    """If not, all of it is kept as comments."""

    def place_of(self, cell: Cell | None) -> Place:
        if cell is None:
            return self.place
        return self.place._replace(column=cell.column.at + 1, heading=cell.column.heading or None)

    def holding(self, what: str) -> Cell | None:
        return next((cell for cell in self.cells if cell.column.holds == what), None)

    def unread(self, cell: Cell | None, why: str, *hints: str) -> Remark:
        text = cell.text if cell else None
        return Remark("unread-cell", "warning", why, self.place_of(cell), hints, text)


def rows_of(tables: Sequence[Table], wishes: Wishes, remarks: list[Remark]) -> list[Row]:
    """Raises `UsageError` if there are no headings in any table, or a mapping fits none."""
    layouts = [(table, headings.find_layout(table, wishes)) for table in tables if table.rows]
    if not layouts:
        raise UsageError(f"There is nothing in {tables[0].place}.")
    found = [layout for _, layout in layouts if layout]
    if not found:
        message, *hints = _no_headings(layouts[0][0], wishes)
        raise UsageError(f"{layouts[0][0].place}: {message}", *hints)
    _refuse_idle_mappings(found, wishes)
    rows: list[Row] = []
    for table, layout in layouts:
        remarks += table.remarks
        if layout:
            remarks += _unknown_columns(table, layout)
            rows += _rows(table, layout, remarks)
        else:
            why, *hints = _no_headings(table, wishes)
            message = f"This sheet was left out. {why}"
            remarks.append(Remark("skipped-sheet", "warning", message, table.place, (*hints,)))
    return rows


def _no_headings(table: Table, wishes: Wishes) -> tuple[str, ...]:
    kind = headings.stated_kind(table, wishes)
    if kind is None:
        hint = "Name the sheet or file for the kind, such as `rooms`, or add `--kind room`."
        return "Nothing says what kind of card it holds.", hint
    if not headings.has_names(kind):
        return "No row of it has the settings' names.", "Put them across, with the values below."
    seen = [cell[:40] for cell in headings.widest_row(table) if cell]
    return (
        f"No column is headed `name` or `{kind}`.",
        f"The headings seem to be {listed(ticked(seen))}.",
        'Say which has the names: `--column "HEADING=name"`.',
    )


def _refuse_idle_mappings(layouts: list[Layout], wishes: Wishes) -> None:
    for key, mapped in wishes.columns.items():
        columns = [(each.kind, c) for each in layouts for c in each.columns]
        meant = [(kind, c) for kind, c in columns if loose_word(c.heading) == key]
        if not meant:
            seen = dict.fromkeys(column.heading for _, column in columns if column.heading)
            hints = did_you_mean(ticked(near_names(mapped.heading, seen)))
            every = f"The headings are {listed(ticked(seen), most=30)}."
            raise UsageError(f"No column is headed `{mapped.heading}`.", *(hints or [every]))
        if not any(column.mapped for _, column in meant):
            kind = meant[0][0]
            choices = [*headings.targets(kind), SKIP]
            hints = did_you_mean(ticked(near_names(mapped.holds, choices)))
            every = f"A column can hold {listed(ticked(choices), 'or', most=60)}."
            message = f"{capitalised(a(kind))} has no field called `{mapped.holds}`."
            raise UsageError(message, *(hints or [every]))


def _unknown_columns(table: Table, layout: Layout) -> Iterator[Remark]:
    for column in layout.columns:
        if column.holds or not column.heading:
            continue
        heading = column.heading[:100]
        near = near_names(heading, headings.targets(layout.kind))
        why = f"{capitalised(plural(layout.kind))} have no field called `{heading}`."
        if column.rival:
            why, near = f"The column `{column.rival}` already gives this.", []
        hints = (
            f'Say what it holds: `--column "{heading}={near[0] if near else "FIELD"}"`. '
            f"`={COMMENTS}` keeps it as plain comments, and `={SKIP}` leaves it out.",
        )
        number = table.rows[layout.heading_row][0]
        place = table.place._replace(row=number, column=column.at + 1, heading=heading)
        message = f"{why} Its cells are kept as comments."
        yield Remark("unknown-column", "warning", message, place, hints)


def _rows(table: Table, layout: Layout, remarks: list[Remark]) -> Iterator[Row]:
    specs = fields_by_name(KINDS[layout.kind])
    heading_cells = table.rows[layout.heading_row][1]
    for number, texts in table.rows[: layout.heading_row]:
        title = " | ".join(filter(None, texts))
        place = table.place._replace(row=number)
        message = "This row is above the headings, so it is kept as a comment."
        # A title or a note has a cell or two. More may well be a card.
        is_title = sum(map(bool, texts)) <= 2
        remarks.append(
            Remark("title-row", "note" if is_title else "warning", message, place, (), title)
        )
        yield Row(layout.kind, place, [], comments=[title], is_card=False)
    for number, texts in table.rows[layout.heading_row + 1 :]:
        if texts == heading_cells and len(texts) > 1:
            continue
        beyond = [Column(at, "", None) for at in range(len(heading_cells), len(texts))]
        cells = [
            Cell(texts[column.at], column, specs.get(column.holds or ""))
            for column in layout.columns + beyond
            if column.at < len(texts) and texts[column.at] and column.holds != SKIP
        ]
        if cells:
            row = Row(layout.kind, table.place._replace(row=number), cells)
            remarks += _read_row(row)
            yield row


def _read_row(row: Row) -> Iterator[Remark]:
    """Reads the cells that aren't fields."""
    name, verb = row.holding(NAME), row.holding(OVERRIDE)
    row.verb = verb.text.lower() if verb else None
    try:
        row.name = _name(name) if headings.has_names(row.kind) else None
    except Unreadable as error:
        row.is_card = False
        yield row.unread(name, f"{error.args[0]} The row is kept as comments.", *error.args[1:])
    if row.is_card and row.verb not in (None, *VERBS):
        row.is_card = False
        why = f"This can be {listed(ticked(VERBS), 'or')}. The row is kept as comments."
        yield row.unread(verb, why, "For a new card, leave it empty.")
    for cell in row.cells:
        if cell.column.holds == COMMENTS:
            own = loose_word(cell.label) == COMMENTS
            row.comments.append(bared(cell.text) if own else f"{cell.label}: {cell.text}")
        elif row.is_card and not cell.column.heading:
            hint = "Give the column one. In CSV, a value with commas needs quotes around it."
            yield row.unread(cell, "This cell has no heading above it.", hint)


def _name(cell: Cell | None) -> str:
    if cell is None:
        raise Unreadable("This row has no name.", "Give each card one row, with its name.")
    if NO_CARD.fullmatch(cell.text) and bared(cell.text) == cell.text:
        raise Unreadable("This doesn't look like a card.", f'If it is one, write \'"{cell.text}".')
    return cell.column.template.replace("{}", text_of(cell.text))
