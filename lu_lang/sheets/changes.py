"""What an import did to the cards that were there before."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from lu_lang.sheets.fingerprints import card_id, fingerprint_of, wording
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE
from lu_lang.sheets.written import WrittenCard, cards_in
from lu_lang.syntax.tree import Document

Action = Literal["added", "changed", "removed", "kept", "left out"]
"""The last two are for a card in which the pack, and not the sheet, had its way."""


class ImportedChange(NamedTuple):
    action: Action
    kind: str
    name: str | None
    file: str | None
    columns: tuple[str, ...] = ()
    """Those of a changed card that differ."""
    old_name: str | None = None


def change_to(action: Action, card: WrittenCard) -> ImportedChange:
    declaration = card.declaration
    return ImportedChange(action, declaration.kind, declaration.name, declaration.source.path)


def change_between(old: WrittenCard | None, new: WrittenCard | None) -> Iterator[ImportedChange]:
    if old and new:
        was, now = old.declaration, new.declaration
        columns = [NAME] * (was.name != now.name) + [OVERRIDE] * (was.verb != now.verb)
        columns += differing_fields(old.values, new.values)
        columns += [COMMENTS] * ([c.text for c in old.comments] != [c.text for c in new.comments])
        if fingerprint_of(old) != fingerprint_of(new):
            old_name = was.name if was.name != now.name else None
            yield change_to("changed", new)._replace(columns=tuple(columns), old_name=old_name)
    elif new:
        yield change_to("added", new)
    elif old:
        yield change_to("removed", old)


def differing_fields(
    old: Mapping[str, Sequence[str]], new: Mapping[str, Sequence[str]]
) -> list[str]:
    return [it for it in {**old, **new} if wording(*old.get(it, ())) != wording(*new.get(it, ()))]


def cards_by_id(documents: Iterable[Document]) -> dict[str, WrittenCard]:
    return {
        card_id(card.declaration.kind, card.declaration.name): card
        for document in documents
        for card in cards_in(document)
    }
