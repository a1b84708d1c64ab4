"""A declaration as its file has it, with each comment and what that comment is about."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lu_lang.source import Span
from lu_lang.syntax.tree import Declaration, Document

BELOW = "below"
"""In place of a field, for the comments that follow a file's last declaration."""


class Anchor(NamedTuple):
    """A field, or one of its bullets. With neither, it is the whole card."""

    field: str = ""
    bullet: str = ""


class Comment(NamedTuple):
    text: str
    """With its `#`."""
    anchor: Anchor = Anchor()


@dataclass(eq=False)
class WrittenCard:
    declaration: Declaration
    span: Span
    """From the end of the card before it, so the cards of a file cover all of that file."""
    line_end: int
    """Where its last line ends, before any comments `BELOW`."""
    comment_spans: list[tuple[Comment, Span]] = field(default_factory=list)

    @property
    def comments(self) -> list[Comment]:
        return [comment for comment, _ in self.comment_spans]

    @cached_property
    def values(self) -> dict[str, list[str]]:
        return {each.name: [text for text, _ in each.values] for each in self.declaration.fields}


def cards_in(document: Document) -> list[WrittenCard]:
    source, declarations = document.source, document.declarations
    following = [each.header.start for each in declarations[1:]]
    comment_starts = [comment.start for comment in document.comments]
    cards, start = [], 0
    for at, declaration in enumerate(declarations):
        own_end = line_end(source.text, declaration.end)
        if at == len(following):
            end = len(source.text)
        else:
            end = own_end = min(own_end, following[at])
        card = WrittenCard(declaration, Span(source, start, end), own_end)
        first, last = bisect_left(comment_starts, start), bisect_left(comment_starts, end)
        if first < last:
            card.comment_spans = _anchored(card, document.comments[first:last])
        cards.append(card)
        start = end
    return cards


def anchor_offsets(declaration: Declaration) -> list[tuple[Anchor, int]]:
    """Each field and each bullet, with an offset in its first line."""
    found = []
    for each in declaration.fields:
        found.append((Anchor(each.name), each.start))
        found += [(Anchor(each.name, text), start) for text, start in each.bullets]
    return found


def _anchored(card: WrittenCard, comments: list[Span]) -> list[tuple[Comment, Span]]:
    """As with `lu-ignore`, a comment is about its own line, or the next that has content."""
    source, header = card.span.source, card.declaration.header
    by_line = {source.position(at)[0]: it for it, at in anchor_offsets(card.declaration)}
    by_line[header.line] = Anchor()
    found, line = [], 0
    for comment in comments:
        anchor = Anchor(BELOW)
        if comment.start < card.line_end:
            line = max(line, comment.line)
            while (content := source.lines[line - 1].lstrip()[:1]) in ("", "#"):
                line += 1
            anchor = Anchor() if content == "{" else by_line.get(line, Anchor())
        found.append((Comment(comment.text.rstrip(), anchor), comment))
    return found


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Just past the line's `\\n`."""
    return text.find("\n", offset) + 1 or len(text)
