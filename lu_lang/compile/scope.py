"""The names that a pack declares, and what a reference means."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.english import a, did_you_mean, listed, plural, quoted
from lu_lang.model.base import Ref
from lu_lang.model.fields import fields_by_name
from lu_lang.model.formulas import BLANK
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.settings import Settings
from lu_lang.names import NearNames, name_key, unspaced, words_of
from lu_lang.source import Span


class Key(NamedTuple):
    """Identifies a declaration."""

    kind: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {shown(self.kind, self.name)}"


class Entry(NamedTuple):
    key: Key
    span: Span | None


class Unresolved(NamedTuple):
    """Why a name means nothing. With no message, another mistake already explains it."""

    message: str = ""
    hints: tuple[str, ...] = ()
    replacements: tuple[str, ...] = ()
    code: str = "unknown-name"


def is_quoted(kind: str) -> bool:
    return kind == "pack" or (kind in CARD_KINDS and CARD_KINDS[kind].quoted)


def written(kind: str, name: str) -> str:
    return quoted(name) if is_quoted(kind) else name


def shown(kind: str, name: str) -> str:
    return quoted(name) if is_quoted(kind) else f"`{name}`"


def family(kind: str) -> str:
    return (kind in CARD_KINDS and CARD_KINDS[kind].family) or kind


class Scope:
    def __init__(self, lost_text: Iterable[str] = ()) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        self._near: dict[tuple[str, ...], NearNames] = {}
        self._undeclared: dict[tuple[tuple[str, ...], str], str] = {}
        self._lost_words: set[str] = set()
        for text in lost_text:
            self.lose(text)
        self.declare(Key("symbol", BLANK), BLANK, None)
        for setting in fields_by_name(Settings):
            self.declare(Key("setting", setting), setting, None)

    def declare(self, key: Key, spelling: str, span: Span | None) -> Diagnostic | None:
        """Registers a name or an alias, unless its family has it already."""
        entries = self._entries[name_key(spelling)]
        for earlier in entries:
            if family(earlier.key.kind) == family(key.kind):
                return _duplicate(key, spelling, span, earlier) if span and earlier.span else None
        entries.append(Entry(key, span))
        self._spellings[key.kind].append(spelling)
        return None

    def lose(self, text: str) -> None:
        """Notes text that a mistake made unreadable: a name in it is not reported as unknown."""
        self._lost_words.update(words_of(text))

    def lookup(self, name: str, kinds: tuple[str, ...]) -> list[Key]:
        return [e.key for e in self._entries.get(name_key(name), ()) if e.key.kind in kinds]

    def resolve(self, name: str, ref: Ref) -> Key | Unresolved:
        found = self.lookup(name, ref.kinds)
        if len(found) == 1:
            return found[0]
        if found:
            message = f"This could mean the {listed(sorted(map(str, found)), 'or the')}."
            return Unresolved(message, ("Rename one of them.",), code="duplicate-name")
        if self._lost_words and self._lost_words.issuperset(words_of(name)):
            return Unresolved()
        return self._unknown(name, ref)

    def kinds_of(self, name: str) -> list[str]:
        return sorted(entry.key.kind for entry in self._entries.get(name_key(name), ()))

    def _unknown(self, name: str, ref: Ref) -> Unresolved:
        kind = ref.kinds[0]
        message = f"There is no {ref.what} called {shown(kind, name)}."
        if ref.kinds not in self._near:
            self._near[ref.kinds] = NearNames(self.names(ref.kinds))
        near = self._near[ref.kinds].to(name)
        hints = did_you_mean([shown(kind, other) for other in near])
        if near and unspaced(near[0]) == unspaced(name):
            hints = (f"It differs only in spacing from {shown(kind, near[0])}.",)
        if others := self.kinds_of(name):
            hints = (f"{shown(others[0], name)} is {a(others[0])}, not {a(ref.what)}.", *hints)
        twin = self._undeclared.setdefault((ref.kinds, unspaced(name)), name)
        if name_key(twin) != name_key(name):
            hints += (f"It differs only in spacing from {shown(kind, twin)}, also undeclared.",)
        if not near and not others:
            hints += self._advice(name, ref)
        return Unresolved(message, hints, tuple(written(kind, other) for other in near))

    def names(self, kinds: tuple[str, ...]) -> list[str]:
        return [name for kind in kinds for name in self._spellings[kind]]

    def _advice(self, name: str, ref: Ref) -> tuple[str, ...]:
        kind = ref.kinds[0]
        advice = []
        if 0 < sum(len(self._spellings[kind]) for kind in ref.kinds) <= 25:
            known = listed((shown(kind, other) for other in sorted(self.names(ref.kinds))), most=25)
            advice.append(
                f"The {plural(ref.what) if ' ' not in ref.what else 'names'} here are {known}."
            )
        if kind in CARD_KINDS:
            start = f"`{kind} {written(kind, name)}`" if len(ref.kinds) < 4 else "a card of its own"
            advice.append(f"Declare it with {start}, or add it to another's `also:`.")
        return tuple(advice)


def _duplicate(key: Key, spelling: str, span: Span, earlier: Entry) -> Diagnostic:
    assert earlier.span
    message = f"There is already {a(earlier.key.kind)} called {shown(key.kind, spelling)}."
    hint = "A name and its aliases mean one thing. Rename one of the two, or take it out."
    others = (Label(earlier.span, "The other one is here."),)
    return Diagnostic("duplicate-name", message, span, (hint,), others)
