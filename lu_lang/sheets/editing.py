"""Edits the text of one card, and leaves alone whatever it isn't asked to change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from lu_lang.checks.ignores import is_ignore
from lu_lang.formatter.layout import INDENT
from lu_lang.sheets.comments import adrift
from lu_lang.sheets.fingerprints import wording
from lu_lang.sheets.written import (
    BELOW,
    Anchor,
    Comment,
    WrittenCard,
    anchor_offsets,
    cards_in,
    line_end,
    line_start,
)
from lu_lang.source import Source, Span
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Field

_SAME_BULLET = 0.6
"""How alike two bullets must be for one to count as the other, edited."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, at = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[at:start], new]
        at = max(at, end)
    return "".join([*parts, text[at:]])


def with_header(text: str, header: str) -> str:
    old = _card(text).declaration.header
    return text[: old.start] + header + text[old.end :]


def with_field(text: str, name: str, values: Sequence[str]) -> str:
    """With no values, the field goes. Its comments stay, but for those that ignore a finding."""
    old = _card(text).declaration.field(name)
    if old and not old.bullets and len(values) == 1:
        return text[: old.value_start] + values[0] + text[old.end :]
    card = _card(text := _one_field_a_line(text))
    fields, old = card.declaration.fields, card.declaration.field(name)
    indent = _indent(text, fields[0].start) if fields else INDENT
    if old is None:
        closing = line_start(text, text.rfind("}", 0, card.declaration.end))
        at = line_end(text, fields[-1].end) if fields else closing
        lines = (
            [f" {values[0]}"] if len(values) == 1 else [f"\n{indent}{INDENT}- {v}" for v in values]
        )
        return f"{text[:at]}{indent}{name}:{''.join(lines)}\n{text[at:]}"
    head_end = old.value_start + len(old.value)
    body_start, end = line_end(text, head_end), line_end(text, old.end)
    if not values:
        own = [(it, span) for it, span in card.comment_spans if it.anchor.field == name]
        start = line_start(text, min([old.start, *(span.start for _, span in own)]))
        return text[:start] + _left_behind((it for it, _ in own), indent) + text[end:]
    inline = wording(*values) == "none"
    head = text[: old.name_end] + (": none" if inline else ":") + text[head_end:body_start]
    return head + "".join(_bullets(card, old, () if inline else values, indent)) + text[end:]


def _bullets(card: WrittenCard, old: Field, values: Sequence[str], indent: str) -> Iterator[str]:
    """A bullet that stays, moves or is edited takes its comments along."""
    text = card.span.source.text
    indent = _indent(text, old.bullets[0][1]) if old.bullets else indent + INDENT
    around, at = [], line_end(text, old.start)
    for bullet, start in old.bullets:
        end = line_end(text, start)
        around.append((text[at:start], text[start + len(bullet) : end]))
        at = end
    bullets = [bullet for bullet, _ in old.bullets]
    commented = [at for at, sides in enumerate(around) if "#" in "".join(sides)]
    origins = _origins(values, bullets, commented)
    for at, value in enumerate(values):
        if (origin := origins.get(at)) is None:
            yield f"{indent}- {value}\n"
        else:
            same = wording(value) == wording(bullets[origin])
            yield (bullets[origin] if same else value).join(around[origin])
    gone = {Anchor(old.name, bullets[at]) for at in set(commented) - set(origins.values())}
    yield _left_behind((it for it in card.comments if it.anchor in gone), indent)


def _origins(values: Sequence[str], bullets: list[str], commented: list[int]) -> dict[int, int]:
    """Which old bullet each value was: the same one, or else the most alike with a comment."""
    unused: dict[str, list[int]] = defaultdict(list)
    for at, bullet in enumerate(bullets):
        unused[wording(bullet)].append(at)
    origins = {at: unused[key].pop(0) for at, v in enumerate(values) if unused[key := wording(v)]}
    lost = set(commented) - set(origins.values())
    pairs = [
        (-SequenceMatcher(None, bullets[origin], value).ratio(), at, origin)
        for at, value in enumerate(values)
        if at not in origins
        for origin in lost
    ]
    for unlikeness, at, origin in sorted(pairs):
        if -unlikeness >= _SAME_BULLET and at not in origins and origin in lost:
            origins[at] = origin
            lost.remove(origin)
    return origins


def _left_behind(comments: Iterable[Comment], indent: str) -> str:
    return "".join(f"{indent}{it.text}\n" for it in comments if not is_ignore(it.text))


def with_comments(text: str, comments: Sequence[Comment]) -> str:
    """Those that the card has already stay where they are."""
    if any(comment.anchor.field not in ("", BELOW) for comment in comments):
        text = _one_field_a_line(text)
    card = _card(text := text.removesuffix("\n") + "\n")
    offsets = {Anchor(): card.declaration.header.start, Anchor(BELOW): len(text)}
    offsets |= dict(reversed(anchor_offsets(card.declaration)))
    by_wording = {(anchor.field, wording(anchor.bullet)): anchor for anchor in offsets}
    by_text = {(it.anchor.field, it.text): it.anchor for it in card.comments}
    wanted: dict[Anchor, list[str]] = defaultdict(list)
    for comment in comments:
        field, bullet = comment.anchor
        anchor = by_wording.get((field, wording(bullet))) or by_text.get((field, comment.text))
        if anchor is None:
            wanted[Anchor()].append(adrift(comment).text)
        else:
            wanted[anchor].append(comment.text)
    splices: list[Splice] = []
    for anchor, offset in offsets.items():
        old = [span for it, span in card.comment_spans if it.anchor == anchor]
        splices += _comment_splices(text, old, wanted[anchor], offset)
    return spliced(text, splices)


def _comment_splices(text: str, old: list[Span], new: list[str], offset: int) -> Iterator[Splice]:
    """`offset` is in the line that they are about."""
    matcher = SequenceMatcher(None, [span.text.rstrip() for span in old], new)
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        before = min([offset, *(span.start for span in old[last : last + 1])])
        for span, comment in zip_longest(old[first:last], new[new_first:new_last]):
            if span is None:
                at = line_start(text, before)
                yield Splice(at, at, f"{_indent(text, before)}{comment}\n")
            elif comment is not None:
                yield Splice(span.start, span.start + len(span.text.rstrip()), comment)
            elif content := text[(start := line_start(text, span.start)) : span.start].rstrip():
                yield Splice(start + len(content), span.end, "")
            else:
                yield Splice(start, line_end(text, span.start), "")


def without_card(card: WrittenCard) -> str:
    """What stays of its text: the comments that an empty line sets apart, such as a heading."""
    text = card.span.source.text
    above = text[card.span.start : max(card.span.start, card.declaration.header.start)]
    lines = above.split("\n")[:-1]
    while lines and lines[-1].strip():
        lines.pop()
    kept = "".join(f"{line}\n" for line in lines if not is_ignore(line.strip()))
    if text[card.line_end : card.line_end + 1] in ("", "\n"):  # One empty line is enough.
        kept = kept.rstrip() + "\n" if kept.strip() else ""
    return kept + text[card.line_end : card.span.end]


def _one_field_a_line(text: str) -> str:
    """Gives the card braces, and takes its fields off their lines."""
    card = _card(text)
    declaration, header = card.declaration, card.declaration.header
    if "}" not in text[header.end : declaration.end]:
        rest = text[header.end : card.line_end].strip(" \t,\n")
        opening = f" {{  {rest}" if rest else " {"
        return f"{text[: header.end]}{opening}\n}}\n{text[card.line_end :]}"
    splices, fields = [], declaration.fields
    if fields and (lead := text[line_start(text, fields[0].start) : fields[0].start]).strip():
        start = fields[0].start - (len(lead) - len(lead.rstrip()))
        # A comment on the line of the opening brace is about the whole card, so it stays there.
        end = line_end(text, start)
        beside = [span for _, span in card.comment_spans if start < span.start < end]
        splices += [Splice(len(text[: it.start].rstrip()), it.end, "") for it in beside]
        moved = "".join(f"  {span.text}" for span in beside)
        splices.append(Splice(start, fields[0].start, f"{moved}\n{INDENT}"))
    closing = text.rfind("}", 0, declaration.end)
    if text[line_start(text, closing) : closing].strip():
        splices.append(Splice(len(text[:closing].rstrip()), closing, "\n"))
    return spliced(text, splices)


def _indent(text: str, offset: int) -> str:
    line = text[line_start(text, offset) : offset]
    return line[: len(line) - len(line.lstrip())]


def _card(text: str) -> WrittenCard:
    return cards_in(parse_document(Source("", text)))[0]
