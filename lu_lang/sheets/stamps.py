"""The last column of an exported sheet, which says what the export held.

A row's cell there has the card's id, so a renamed card is still known. The heading has every
card's id and fingerprint, which outlast deleted and sorted rows, and any program that saves
the file. A heading is `lu export FORMAT (advice) KIND PACK-DIGEST CARDS CHECKSUM`.
"""

import re
from collections.abc import Mapping

from lu_lang.diagnostics import UsageError
from lu_lang.model.kinds import KINDS
from lu_lang.names import name_key
from lu_lang.sheets.fingerprints import DIGEST_LENGTH, Fingerprint, digest
from lu_lang.sheets.worksheets import CellGrid, Stamp, Worksheet

FORMAT = 1
LEAD = "lu export "
_CARDS_PER_HEADING = 1_000  # A cell of a workbook holds 32,767 characters.
_ANY = re.compile(rf"{LEAD}[0-9]{{1,9}} \W", re.IGNORECASE)
_WHOLE = re.compile(rf"({LEAD}{FORMAT} \([^)]*\) (\w+) (\w+) :(\w*)) (\w+)")


def stamp_grid(grid: CellGrid, kind: str, pack: str, cards: Mapping[str, Fingerprint]) -> None:
    """`cards` are in the order of the rows."""
    entries = ["".join((card, *fingerprint)) for card, fingerprint in cards.items()]
    for at in range(0, len(entries) or 1, _CARDS_PER_HEADING):
        some = "".join(entries[at : at + _CARDS_PER_HEADING])
        heading = f"{LEAD}{FORMAT} (leave this column as it is) {kind} {pack} :{some}"
        grid[0].append(f"{heading} {digest(heading)}")
    for row, card in zip(grid[1:], cards, strict=True):
        row.append(card)


def take_stamp(sheet: Worksheet) -> None:
    """Moves the column, if there is one, out of the sheet's rows and into its `stamp`."""
    stamped = [row for row in sheet.rows if any(map(_ANY.match, row[1]))]
    if not stamped:
        return
    heading_number, headings = stamped[0]
    if any(cells != headings for _, cells in stamped):
        hint = "Copy only the cards' rows from one export to another, without the headings."
        raise UsageError(f"{sheet.place} has the headings of two exports.", hint)
    columns = [at for at, cell in enumerate(headings) if _ANY.match(cell)]
    stamp = sheet.stamp = _stamp([name_key(headings[at]) for at in columns], sheet)
    rows, sheet.rows = sheet.rows, []
    for number, cells in rows:
        for at in columns:
            if (card := "".join(cells[at : at + 1])) in stamp.cards:
                stamp.rows[number] = card
            cells[at : at + 1] = [""]
    # Sorting may have taken the headings for a card, and moved them down.
    first = min([heading_number, *stamp.rows])
    rows.sort(key=lambda row: first - 0.5 if row[0] == heading_number else row[0])
    for number, cells in rows:
        sheet.add(number, cells)


def _stamp(headings: list[str], sheet: Worksheet) -> Stamp:
    cards = {}
    for heading in headings:
        if int(heading.split()[2]) > FORMAT:
            raise UsageError(f"{sheet.place} was exported by a later lu.", "Upgrade lu.")
        found = _WHOLE.fullmatch(heading)
        if not found or digest(found[1]) != found[5] or found[2] not in KINDS:
            raise UsageError(
                f"In {sheet.place}, the heading that starts with `{LEAD.strip()}` was altered.",
                "Undo that, or delete the column to import the sheet as one of your own.",
            )
        parts = iter(re.findall("." * DIGEST_LENGTH, found[4]))
        for card, content, comments in zip(parts, parts, parts, strict=False):
            cards[card] = Fingerprint(content, comments)
        kind, pack = found[2], found[3]
    return Stamp(kind, pack, cards, digest(*headings))
