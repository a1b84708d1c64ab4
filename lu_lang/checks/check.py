"""What a check is, and what it is given."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import Diagnostic, Label, Severity
from lu_lang.model.base import Declared
from lu_lang.model.kinds import CARD_KINDS, KINDS
from lu_lang.names import words_of
from lu_lang.source import Span

if TYPE_CHECKING:
    from lu_lang.checks.memory import Memory

T = TypeVar("T")


class Finding(NamedTuple):
    message: str
    span: Span
    hints: tuple[str, ...] = ()
    others: tuple[Label, ...] = ()
    severity: Severity | None = None
    """Where this finding does more or less harm than its check's usual."""


class Outside(NamedTuple):
    """What only the pack's folder and the printer can tell. Without them, nothing is wrong."""

    picture_fault: Callable[[str, Span], Diagnostic | None] = lambda name, written_at: None
    misfits: Callable[[], Iterable[Diagnostic]] = tuple


NO_FILES = Outside()


class Context:
    """A pack that may have compiled only in part. A check asks what it can be sure of."""

    def __init__(
        self,
        compilation: Compilation,
        thorough: bool = False,
        outside: Outside = NO_FILES,
        memory: "Memory | None" = None,
    ) -> None:
        self.compilation = compilation
        self.pack = compilation.pack
        self.places = compilation.places
        self.outside = outside
        self.thorough = thorough
        """The designer asked for the costly analyses too."""
        self.memory = memory
        self._shared: dict[Callable[[Context], Any], Any] = {}
        self._doubts: dict[type[Declared], set[str]] = {}
        for key, attributes in compilation.doubtful.items():
            if key.kind in CARD_KINDS:
                self._doubts.setdefault(CARD_KINDS[key.kind], set()).update(attributes)

    @property
    def whole(self) -> bool:
        """Nothing at all was lost to a mistake."""
        return not self.compilation.diagnostics

    def is_own(self, card: Declared) -> bool:
        """It belongs to the pack that is being checked, not to one that it extends."""
        return self.places.drafts[key_of(card)].layer == len(self.compilation.layers) - 1

    def sure(self, card: Declared, *attributes: str) -> bool:
        """No mistake touched these fields of the card, or any of them if none is named."""
        doubtful = self.compilation.doubtful
        doubts = doubtful.get(key_of(card)) if doubtful else None
        return not doubts or (bool(attributes) and doubts.isdisjoint(attributes))

    def sure_of(self, kind: type[Declared], *attributes: str) -> bool:
        """The same for every declaration of a kind, none of which can have been lost."""
        lost = (CARD_KINDS.get(keyword) for keyword in self.compilation.lost_kinds)
        return not any(model and issubclass(model, kind) for model in lost) and all(
            attributes and doubts.isdisjoint(attributes)
            for model, doubts in self._doubts.items()
            if issubclass(model, kind)
        )

    @cached_property
    def faulty_text(self) -> str:
        """The text that mistakes touched, and the names that the designer may have meant in it."""
        texts = list(self.compilation.lost_text)
        for mistake in self.compilation.diagnostics:
            texts += [mistake.span.source.lines[mistake.span.line - 1], *mistake.replacements]
        for key in self.compilation.doubtful:
            texts += self._faulty_values(key)
        return "\n".join(dict.fromkeys(texts))

    def faulty_values(self, card: Declared) -> list[str]:
        """The card's values that couldn't be read, and the names that may be meant in them."""
        key = key_of(card)
        parts = self.places.drafts[key].parts
        meant = (
            name
            for mistake in self.compilation.diagnostics
            for part in parts
            if mistake.span.source is part.source
            and part.header.start <= mistake.span.start <= part.end
            for name in mistake.replacements
        )
        return [*self._faulty_values(key), *meant]

    def _faulty_values(self, key: Key) -> Iterator[str]:
        known, attributes = self.places.reader.table.of(key.kind), self.compilation.doubtful[key]
        for part in self.places.drafts[key].parts:
            for field in part.fields:
                if field.name not in known or known[field.name].attribute in attributes:
                    yield from (text for text, _ in field.values)

    def may_be_meant(self, card: Declared) -> bool:
        """Whether a mistake may hide a reference to the card."""
        if self.compilation.lost_kinds >= KINDS.keys():
            return True
        names = (card.name, *getattr(card, "also", ()))
        return any(self._faulty_words.issuperset(words_of(name)) for name in names)

    @cached_property
    def _faulty_words(self) -> set[str]:
        return set(words_of(self.faulty_text))

    def shared(self, compute: Callable[["Context"], T]) -> T:
        """The result of an analysis that several checks use, computed once."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return cast(T, self._shared[compute])


@dataclass(frozen=True)
class Check:
    code: str
    severity: Severity
    summary: str
    explanation: str
    bad: str
    """A file that raises the code. A line `# file: PATH` starts another file."""
    mended: str
    find: Callable[[Context], Iterable[Finding]] | None = None
    """None where the code is raised elsewhere: by the compiler, or for ignore comments."""
    on_request: bool = False
    """Some of its findings come only with `--thorough`."""
