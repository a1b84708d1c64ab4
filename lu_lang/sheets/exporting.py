"""A pack's own declarations as rows, worded as its files word them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lu_lang.model.fields import fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.sheets.cells import cell_of, protected
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE, has_names
from lu_lang.sheets.tables import Grid
from lu_lang.syntax.tree import Declaration, Document
from lu_lang.terminal.diagnostics import harmless


def grids_of(documents: Sequence[Document], also: Iterable[str], csv: bool) -> dict[str, Grid]:
    """A grid for each kind that is declared, and `also` for those kinds even if they aren't."""
    rows: dict[str, list[dict[str, str]]] = {kind: [] for kind in also}
    for document in documents:
        comments = _comments(document)
        for at, declaration in enumerate(document.declarations):
            rows.setdefault(declaration.kind, []).append(_row(declaration, comments[at], csv))
    return {kind: _grid(kind, rows[kind]) for kind in KINDS if kind in rows}


def _row(declaration: Declaration, comments: list[str], csv: bool) -> dict[str, str]:
    specs = fields_by_name(KINDS[declaration.kind])
    texts = {
        field.name: cell_of([text for text, _ in field.values], specs[field.name])
        for field in declaration.fields
    }
    if declaration.verb:
        texts[OVERRIDE] = declaration.verb
    if comment := "\n".join(comments).strip():
        texts[COMMENTS] = harmless(comment)
    row = {heading: protected(text, csv=csv) for heading, text in texts.items()}
    if declaration.name is not None:
        row[NAME] = protected(declaration.name, csv=csv, name=True)
    return row


def _grid(kind: str, rows: list[dict[str, str]]) -> Grid:
    """The fields in use come first, in the order of the card that has the most."""
    used = dict.fromkeys(heading for row in sorted(rows, key=len, reverse=True) for heading in row)
    headings = [NAME] * has_names(kind) + [OVERRIDE] * (OVERRIDE in used)
    fields = fields_by_name(KINDS[kind])
    headings += dict.fromkeys([*(name for name in used if name in fields), COMMENTS, *fields])
    return [headings, *([row.get(heading, "") for heading in headings] for row in rows)]


def _comments(document: Document) -> dict[int, list[str]]:
    """Each goes with the declaration on its line, or else the next, or else the last."""
    found: dict[int, list[str]] = defaultdict(list)
    if document.comments:
        last_lines = [document.source.position(each.end)[0] for each in document.declarations]
        for comment in document.comments:
            at = min(bisect_left(last_lines, comment.line), len(last_lines) - 1)
            found[at].append(comment.text[1:].removeprefix(" ").rstrip())
    return found
