"""Finds what a pack says of its cards that no printed piece shows."""

from collections.abc import Iterator

from lu_lang.checks.catalogue import unread_cell
from lu_lang.checks.check import Context
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import Diagnostic
from lu_lang.english import counted
from lu_lang.model.components import PRINTED_KINDS
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.values import Card
from lu_lang.printing import booklet


def omissions(compilation: Compilation) -> Iterator[Diagnostic]:
    for cell in unread_cell.find(Context(compilation)):
        message = "This cell was imported as a comment, so it isn't printed."
        hint = "Give it to a field. `lu import --declare` makes a field of each unknown column."
        yield Diagnostic("not-printed", message, cell.span, (hint,), severity="warning")
    has_booklet = booklet.is_needed(compilation.pack)
    unprinted: dict[str, list[Card]] = {}
    for card in compilation.pack.every(Card):
        if card.keyword in PRINTED_KINDS:
            continue
        if not (has_booklet and isinstance(card, Mission | Rule)):
            unprinted.setdefault(card.keyword, []).append(card)
        elif isinstance(card, Rule) and card.art:
            message = f"The booklet has no place for the picture of the {key_of(card)}."
            span = compilation.places.of(card, "art")
            yield Diagnostic("not-printed", message, span, ("Take it out.",), severity="warning")
    for kind, cards in unprinted.items():
        message = f"No printed piece shows the pack's {counted(len(cards), kind)}."
        hint = "To have one on the table, write it as a `card` too."
        span = compilation.places.of(cards[0])
        yield Diagnostic("not-printed", message, span, (hint,), severity="warning")
