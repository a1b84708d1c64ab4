"""What the parsers give: a file's declarations, and the tree of one value."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span

VERBS = ("replace", "change", "remove")
"""What a pack can do to a declaration of a pack that it extends."""


class Field(NamedTuple):
    """`name: value`, and the bullets under it. Offsets count from the start of the file."""

    name: str
    start: int
    name_end: int
    value: str
    value_start: int
    bullets: tuple[tuple[str, int], ...] = ()

    @property
    def values(self) -> tuple[tuple[str, int], ...]:
        """The text and offset of the value and of each bullet."""
        return ((self.value, self.value_start), *self.bullets) if self.value else self.bullets

    @property
    def end(self) -> int:
        text, start = self.bullets[-1] if self.bullets else (self.value, self.value_start)
        return start + len(text)


@dataclass(slots=True, eq=False)
class Declaration:
    verb: str | None
    kind: str
    name: str | None
    quoted: bool
    header: Span
    kind_start: int
    name_start: int
    fields: list[Field]
    end: int
    damaged: bool = False
    """A line of it couldn't be read, so a field may be missing or cut short."""

    @property
    def source(self) -> Source:
        return self.header.source

    @property
    def kind_span(self) -> Span:
        return Span(self.source, self.kind_start, self.kind_start + len(self.kind))

    @property
    def name_span(self) -> Span:
        """The name with its quotes, or the header if there is no name."""
        if self.name is None:
            return self.header
        return Span(self.source, self.name_start, self.header.end)

    def field(self, name: str) -> Field | None:
        for each in self.fields:
            if each.name == name:
                return each
        return None


@dataclass(slots=True, eq=False)
class Document:
    source: Source
    declarations: list[Declaration] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    lost_text: list[str] = field(default_factory=list)
    """Text that may have declared a name, but couldn't be read."""
    lost_declaration: bool = False
    """A whole declaration, of a kind that can't be told, was lost."""


class Node(NamedTuple):
    """A rule with its children, or a token with its text. Offsets count from the value's start."""

    rule: str
    children: tuple["Node | None", ...]
    start: int
    end: int
    text: str = ""
    depth: int = 0
