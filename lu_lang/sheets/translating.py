"""Has the compiler judge every cell: those that it refuses are reworded, then set aside."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from lu_lang.compile.layers import Layer
from lu_lang.compile.packs import Compilation, compile_pack
from lu_lang.compile.scope import family
from lu_lang.diagnostics import Diagnostic, UsageError
from lu_lang.english import counted
from lu_lang.model.fields import FieldSpec
from lu_lang.model.kind_names import loose_word
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.names import name_key
from lu_lang.sheets.cells import UnreadableCell, checked, values_of
from lu_lang.sheets.drafting import RowsText, header
from lu_lang.sheets.everyday import Rewording
from lu_lang.sheets.headings import NAME
from lu_lang.sheets.rows import Row, SheetCell
from lu_lang.sheets.worksheets import Remark, SheetPlace
from lu_lang.source import Source
from lu_lang.syntax.headers import HEADER
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Document

Faults = list[tuple[Diagnostic, Row, SheetCell | None]]
NOTHING = re.compile(r"[-–—]")


@dataclass
class Surroundings:
    """The declarations that imported cards can name."""

    bases: Sequence[Layer] = ()
    beside: Sequence[Document] = ()
    """The other files of the pack that the cards join."""
    complete: bool = False
    """Every name should be here or in the sheets, so an unknown one is an error."""


@dataclass
class Translation:
    """Gives the cells of rows their `values`: first `read` them, then `judge` them."""

    meanings: Mapping[str, str]
    remarks: list[Remark]
    _used_meanings: set[str] = field(default_factory=set)
    _first_sheet: SheetPlace = field(default=SheetPlace(""))

    def judge(self, files: Mapping[str, list[Row]], surroundings: Surroundings) -> list[Document]:
        """`files` has the rows of each file. Gives the files, not yet formatted."""
        rows = [row for some in files.values() for row in some]
        first = True
        while True:
            drafts = {path: RowsText(some) for path, some in files.items()}
            documents = [parse_document(Source(path, d.text)) for path, d in drafts.items()]
            compilation = compile_pack([*surroundings.bases, [*surroundings.beside, *documents]])
            sources = {document.source: drafts[document.source.path] for document in documents}
            faults = [
                (diagnostic, *draft.origin(diagnostic.span.start))
                for diagnostic in compilation.diagnostics
                if (draft := sources.get(diagnostic.span.source))
            ]
            rewording = Rewording(compilation, self.meanings, self._used_meanings)
            changed: set[Row | SheetCell] = set(self._name_dice(rows, rewording) if first else ())
            self._mend(faults, rewording, changed)
            first = False
            if not changed:
                break
        _refuse_clashes(compilation, sources, surroundings)
        self.remarks += _remaining(faults, sources, surroundings)
        for words in (words for words in self.meanings if words not in self._used_meanings):
            message = f"No cell needs a `--meaning` for `{words}`, so it changed nothing."
            hint = "It matches whole words, in cells that aren't understood as they are."
            self.remarks.append(
                Remark("unused-meaning", "warning", message, self._first_sheet, (hint,))
            )
        return documents

    def read(self, rows: Sequence[Row], surroundings: Surroundings) -> None:
        """Takes each cell word for word."""
        if rows:
            self._first_sheet = SheetPlace(rows[0].place.file)
        rows = [row for row in rows if row.is_card]
        around = [*(d for base in surroundings.bases for d in base), *surroundings.beside]
        names = [row.name for row in rows] + [d.name for e in around for d in e.declarations]
        with_commas = {name_key(name) for name in names if name and "," in name}
        seen = set()

        @lru_cache(maxsize=None, typed=True)  # An `AlteredCell` equals its plain text.
        def values_in(text: str, spec: FieldSpec, template: str) -> list[str]:
            values = values_of(text, spec, lambda name: name_key(name) in with_commas)
            return (
                values if template == "{}" else values_of(template.replace("{}", text), spec, bool)
            )

        for row in rows:
            try:
                if row.kind in seen and row.kind not in CARD_KINDS:
                    raise UnreadableCell(f"A pack has only one `{row.kind}` row.", "Merge the two.")
                seen.add(row.kind)
                if not HEADER.match(checked(header(row))):
                    raise UnreadableCell("This kind has one-word names.", "Use letters and `_`.")
            except UnreadableCell as error:
                self._set_aside(row, None, *error.args)
                continue
            row.cells = [cell for cell in row.cells if not _says_nothing(cell)]
            for cell in row.cells:
                if cell.spec:
                    try:
                        cell.values = values_in(cell.text, cell.spec, cell.column.template)
                    except UnreadableCell as error:
                        self._set_aside(row, cell, *error.args)

    def _mend(self, faults: Faults, rewording: Rewording, changed: set[Row | SheetCell]) -> None:
        """Adds to `changed`. A cell is reworded once, and set aside once."""
        for fault, row, cell in faults:
            if (cell or row) in changed or not row.is_card:
                continue
            if cell and not cell.reworded and self._reword(row, cell, rewording):
                changed.add(cell)
            elif fault.code != "unknown-name" if cell else fault.code == "syntax-error":
                self._set_aside(row, cell, fault.message, *fault.hints)
                changed.add(cell or row)

    def _reword(self, row: Row, cell: SheetCell, rewording: Rewording) -> bool:
        assert cell.spec
        before, cell.reworded = cell.values, True
        try:
            cell.values = [checked(rewording.reworded(value, cell.spec)) for value in before]
        except UnreadableCell as error:
            self._set_aside(row, cell, *error.args)
        return cell.values != before

    def _name_dice(self, rows: list[Row], rewording: Rewording) -> Iterator[SheetCell]:
        """Under a heading such as "Dice", a bare 3 is three dice, not three damage."""
        told = set()
        for row in rows:
            for cell in row.cells if row.is_card else ():
                if not (cell.spec and cell.values and cell.spec.form.rule == "formula"):
                    continue
                if "dice" not in loose_word(cell.label):
                    continue
                count = rewording.reworded(cell.values[0], cell.spec)
                if not count.isdecimal():
                    continue
                die = rewording.usual_die(row.kind, cell.spec)
                hint = f'Name the die: `--column "{cell.label}={cell.spec.name}: {{}} DIE"`.'
                if die is None:
                    self._set_aside(row, cell, "This is a number of dice, but of which die?", hint)
                else:
                    cell.values = [f"{count} {die}"]
                    if (column := row.place_of(cell)._replace(row=None)) not in told:
                        told.add(column)
                        message = f"These numbers were read as `{die}` dice, the pack's usual."
                        self.remarks.append(
                            Remark("assumed-die", "warning", message, column, (hint,))
                        )
                yield cell

    def _set_aside(self, row: Row, cell: SheetCell | None, why: str, *hints: str) -> None:
        if cell:
            cell.values = []
            if re.fullmatch(r"[^\W\d][\w /]{0,30}", cell.text):
                hints += (f'To say what it stands for, add `--meaning "{cell.text}=VALUE"`.',)
            self.remarks.append(row.unread(cell, f"{why} The cell is kept as a comment.", *hints))
        else:
            row.is_card = False
            why += " The row is kept as comments."
            self.remarks.append(row.unread(row.holding(NAME), why, *hints))


def _refuse_clashes(
    compilation: Compilation, ours: Mapping[Source, RowsText], surroundings: Surroundings
) -> None:
    """Importing a card a second time, into another file, would break the pack."""
    beside = {document.source: document for document in surroundings.beside}
    starts = {(s, d.name_span.start) for s, each in beside.items() for d in each.declarations}
    clashes = [
        span
        for diagnostic in compilation.diagnostics
        if diagnostic.code == "duplicate-name" and diagnostic.span.source in ours
        for span, _ in diagnostic.others
        if (span.source, span.start) in starts
    ]
    if clashes:
        first, hint = clashes[0], "Import into a new folder."
        if len(ours) == 1 and len({span.source for span in clashes}) == 1:
            hint = f"Import into a new folder, or replace it: `-o {first.source.path} --force`."
        raise UsageError(
            f"The pack already has {counted(len(clashes), 'declaration')} of these sheets, "
            f"such as {first.text} in {first.source.path}. Nothing was written.",
            hint,
        )


def _remaining(
    faults: Faults, ours: Mapping[Source, RowsText], surroundings: Surroundings
) -> Iterator[Remark]:
    told = set()
    for fault, row, cell in faults:
        cell, hints = cell or row.holding(NAME), fault.hints
        for span, text in fault.others:
            draft = ours.get(span.source)
            where = draft.origin(span.start)[0].place if draft else span.source.path
            hints += (f"{text.removesuffix('.')}: {where}.",)
        place, shown = row.place_of(cell), cell.text if cell else None
        if fault.code != "unknown-name" or surroundings.complete:
            yield Remark(fault.code, "error", fault.message, place, hints, shown)
        elif fault.message not in told:
            told.add(fault.message)
            hints += ("If a pack declares it, name that pack with --pack.",)
            yield Remark(fault.code, "warning", fault.message, place, hints, shown)


def _says_nothing(cell: SheetCell) -> bool:
    """Tables often have a dash where a card has no such value."""
    return bool(cell.spec and cell.spec.form.rule != "quoted" and NOTHING.fullmatch(cell.text))


def without(layers: Sequence[Layer], rows: Sequence[Row]) -> list[Layer]:
    """A pack that only lends its names, less the declarations that these rows make anew."""
    anew = {(family(row.kind), name_key(row.name or "")) for row in rows if not row.verb}
    return [
        [
            replace(
                document,
                declarations=[
                    each
                    for each in document.declarations
                    if (family(each.kind), name_key(each.name or "")) not in anew
                ],
            )
            for document in layer
        ]
        for layer in layers
    ]
