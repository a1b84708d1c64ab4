"""Finds a sheet's kind and its row of headings, and what each column holds."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from lu_lang.diagnostics import UsageError
from lu_lang.english import plural
from lu_lang.model.base import OWN, Declared
from lu_lang.model.kind_names import kind_meant, kind_named, loose_word
from lu_lang.model.kinds import KINDS
from lu_lang.model.own_fields import OWNER_KINDS, FieldTable
from lu_lang.model.plain_cards import PlainCard
from lu_lang.names import bare_name
from lu_lang.sheets.worksheets import Worksheet

NAME, OVERRIDE, COMMENTS, SKIP = "name", "override", "comments", "skip"
"""What a column can hold besides a field."""

_EVERYDAY = {
    "health": ("HP", "hit points", "health points", "life", "life points"),
    "attack": ("ATK", "att"),
    "move": ("movement", "mov", "speed"),
    "range": ("rng",),
    "copies": ("qty", "qty.", "quantity", "count", "copy", "number of copies"),
    "art": ("image", "img", "picture", "artwork", "illustration", "image file"),
    "flavour": ("flavour text",),
    "text": ("rules text", "card text"),
    "also": ("alias", "aliases"),
    COMMENTS: ("comment",),
}
_TELLING_KINDS = tuple(kind for kind in KINDS if kind != PlainCard.keyword)
"""A sheet of any kind may be called "cards", so that word counts last."""
_ROWS_TO_SEARCH = 30
_MOST_HEADINGS = 500
_ORDINALS = {"primary": 1, "first": 1, "secondary": 2, "second": 2, "third": 3}
_NUMBERED = re.compile(
    rf"({'|'.join(sorted(_ORDINALS, key=len, reverse=True))})?(.*?)([0-9]{{0,3}})"
)


class ColumnMapping(NamedTuple):
    heading: str
    holds: str
    template: str


@dataclass
class ReadingOptions:
    """What the designer says about the sheets."""

    kind: str | None = None
    columns: dict[str, ColumnMapping] = field(default_factory=dict)
    one_sheet: bool = True
    """Among several sheets, one that is named for its kind keeps it."""
    table: FieldTable = field(default_factory=FieldTable)


class Column(NamedTuple):
    at: int
    heading: str
    holds: str | None
    template: str = "{}"
    mapped: bool = False
    order: int = 0
    """Its turn among the columns that make up one list."""
    rival: str | None = None
    """The heading of the column that already holds what this one would."""


class Layout(NamedTuple):
    kind: str
    heading_row: int
    """An index into the sheet's rows."""
    columns: list[Column]


def reading_options(kind: str | None, columns: Mapping[str, str]) -> ReadingOptions:
    mapped = {}
    for heading, target in columns.items():
        holds, _, template = target.partition(":")
        if template and "{}" not in template:
            hint = f"For example: `{heading}={holds}: {{}} {template.strip()}`."
            raise UsageError(f"`{target}` has no `{{}}` to stand for the cell.", hint)
        mapped[loose_word(heading)] = ColumnMapping(
            heading, holds.strip(), template.strip() or "{}"
        )
    return ReadingOptions(kind and kind_named(kind, KINDS), mapped)


def has_names(kind: str) -> bool:
    return issubclass(KINDS[kind], Declared)


def stated_kind(sheet: Worksheet, options: ReadingOptions) -> str | None:
    if sheet.stamp and not (options.one_sheet and options.kind):
        return sheet.stamp.kind
    if options.one_sheet:
        return options.kind or _named(sheet.title) or _named(PurePath(sheet.place.file).stem)
    return _named(sheet.title) or options.kind


def _named(title: str, kinds: Collection[str] = _TELLING_KINDS) -> str | None:
    # Downloads are named like "My Game - Rooms (2)", and LibreOffice writes "cards-rooms".
    title = re.sub(r"\(\d+\)$", "", title)
    return kind_meant(title, kinds) or kind_meant(title.rpartition("-")[2], kinds)


def find_layout(sheet: Worksheet, options: ReadingOptions) -> Layout | None:
    """The headings are the row that names the most, and the widest and first of those."""
    stated = stated_kind(sheet, options)
    titles = (sheet.title, PurePath(sheet.place.file).stem * options.one_sheet)
    plain = next(filter(None, (_named(title, [PlainCard.keyword]) for title in titles)), None)
    found = []
    for at, (_, cells) in enumerate(sheet.rows[:_ROWS_TO_SEARCH]):
        if len(cells) <= _MOST_HEADINGS and (kind := stated or _kind_in(cells) or plain):
            columns = _columns(cells, kind, options)
            held = {column.holds for column in columns} - {None}
            if NAME in held if has_names(kind) else held:
                found.append(Layout(kind, at, columns))
    return max(found, key=_merit, default=None)


def merit(sheet: Worksheet, options: ReadingOptions) -> tuple[int, ...]:
    layout = find_layout(sheet, options)
    return _merit(layout) if layout else (0, len(widest_row(sheet)))


def widest_row(sheet: Worksheet) -> list[str]:
    return max((cells for _, cells in sheet.rows[:3]), key=len, default=[])


def _merit(layout: Layout) -> tuple[int, int]:
    known = sum(column.holds is not None for column in layout.columns)
    # Only a lone heading can be a title, which any wider row beats.
    return known, min(2, sum(bool(column.heading) for column in layout.columns))


def _kind_in(headings: list[str]) -> str | None:
    """A sheet with no `name` column may have `Weapon` or `Boss Name`."""
    keys = [loose_word(heading) for heading in headings]
    if NAME in keys:
        return None
    named = [each.removesuffix(NAME) for each in keys if each.endswith(NAME)]
    return next(
        filter(None, (kind_meant(each, _TELLING_KINDS) for each in [*named, *keys[:1]])), None
    )


def targets(kind: str, table: FieldTable) -> list[str]:
    """What a column of this kind's sheet can hold."""
    return [NAME] * has_names(kind) + [*table.of(kind), OVERRIDE, COMMENTS]


def field_name(heading: str) -> str:
    """The name of an own field for a column: `Set #` is `set number`."""
    words = re.sub("['’]", "", bare_name(heading[:100])).replace("#", " number ")
    name = " ".join(re.findall(r"[^\W_]+", words))
    return f"column {name}" if name[:1].isdigit() else name


def can_be_declared(column: Column, kind: str, table: FieldTable) -> bool:
    name = field_name(column.heading)
    is_free = name and name not in (*targets(kind, table), *table.own)
    return bool(is_free) and kind in OWNER_KINDS and not (column.holds or column.rival)


@lru_cache(maxsize=256)
def _meanings(kind: str, table: FieldTable) -> dict[str, tuple[int, str]]:
    """What each heading stands for. Of two columns for one thing, the lower number wins."""
    meanings = {
        loose_word(word): (3, name)
        for name, words in _EVERYDAY.items()
        if name in targets(kind, table)
        for word in words
    }
    for name, spec in table.of(kind).items():
        if spec.many:
            meanings |= dict.fromkeys(
                (loose_word(plural(name)), loose_word(name.removesuffix("s"))), (2, name)
            )
    if has_names(kind):
        words = (kind, plural(kind), f"{kind} name", "card", "card name", "title")
        meanings |= dict.fromkeys(map(loose_word, words), (2, NAME))
    return meanings | {loose_word(name): (1, name) for name in targets(kind, table)}


def _columns(headings: list[str], kind: str, options: ReadingOptions) -> list[Column]:
    specs = options.table.of(kind)
    claims = [_claim(at, heading, kind, options) for at, heading in enumerate(headings)]
    taken: dict[str, str] = {}
    columns = []
    for _, column in sorted(claims, key=lambda claim: claim[0]):
        holds = column.holds
        if holds in taken:
            column = column._replace(holds=None, rival=taken[holds])
        elif holds and holds not in (COMMENTS, SKIP) and not (holds in specs and specs[holds].many):
            taken[holds] = column.heading
        columns.append(column)
    places = {column.holds: column.at for column in columns if column.order}
    return sorted(columns, key=lambda c: (places.get(c.holds, c.at), c.order, c.at))


def _claim(at: int, heading: str, kind: str, options: ReadingOptions) -> tuple[int, Column]:
    meanings, word = _meanings(kind, options.table), loose_word(heading)
    numbered = _NUMBERED.fullmatch(word)
    assert numbered
    ordinal, stem, digits = numbered.groups()
    order = _ORDINALS.get(ordinal) or int(digits or 0)
    if mapped := options.columns.get(word):
        _, holds = meanings.get(
            loose_word(mapped.holds), (0, SKIP if loose_word(mapped.holds) == SKIP else None)
        )
        if holds:
            return 0, Column(at, heading, holds, mapped.template, True, order)
    if word in meanings:
        return meanings[word][0], Column(at, heading, meanings[word][1])
    known = options.table.of(kind)
    if (own := known.get(field_name(heading))) and OWN in own.marks:
        return 2, Column(at, heading, own.name)
    for name, spec in known.items() if order else ():
        if spec.many and loose_word(name) in (stem, stem + "s"):
            return 2, Column(at, heading, name, order=order)
    return 4, Column(at, heading, None)
