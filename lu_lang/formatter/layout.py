"""Gives each fragment its line, and each comment its place.

A comment belongs to the first fragment on its line or, if it stands alone, to the next fragment. An
ignore comment finds its scope in the same way, so formatting never changes what it silences.
"""

from bisect import bisect_right
from collections.abc import Iterator

from lu_lang.formatter.fragments import Block, Fragment
from lu_lang.syntax.tree import Document

INDENT = "  "
_WIDTH = 100


def lay_out(blocks: list[Block], document: Document) -> list[str]:
    end_of_file = Fragment("", 0, len(document.source.text), len(document.source.text) + 1)
    fragments = [
        fragment for block in blocks for fragment in (block.header, *block.body, block.close)
    ]
    _attach_comments([*filter(None, fragments), end_of_file], document)
    lines: list[str] = []
    for block in blocks:
        own = _block_lines(block)
        above = block.header.above
        if len(own) == 1:
            lines += [*above, *own]
        else:
            # The empty line goes above the comments that touch the declaration.
            lines += [*above, *own, ""] if "" in above else ["", *above, *own, ""]
    return list(_single_gaps([*lines, *end_of_file.above]))


def _attach_comments(fragments: list[Fragment], document: Document) -> None:
    source = document.source
    lines, line_starts = source.lines, source.line_starts
    ends = [fragment.end for fragment in fragments]
    above: dict[int, list[str]] = {}
    comments = {comment.line: comment for comment in document.comments}
    for number, line in enumerate(lines, 1):
        comment = comments.get(number)
        if comment is None and line and not line.isspace():
            continue
        first = line_starts[number - 1] + len(line) - len(line.lstrip())
        owner = bisect_right(ends, first)
        if comment is None or comment.start == first:
            above.setdefault(owner, []).append(comment.text if comment else "")
        elif fragments[owner].beside:
            above.setdefault(owner, []).append(comment.text)
        else:
            fragments[owner].beside = comment.text
    for owner, texts in above.items():
        fragments[owner].above = tuple(texts)


def _block_lines(block: Block) -> list[str]:
    header, body, close, brief = block
    if close is None:
        return [_line(header, header.text)]
    if not any(fragment.beside or any(fragment.above) for fragment in (*body, close)):
        whole = f"{header.text} {{ {body[0].text} }}" if body else header.text
        if not body or (brief and len(whole) <= _WIDTH):
            return [_line(header, whole)]
    inside: list[str] = []
    for fragment in body:
        inside += _indented(fragment.above, fragment.depth)
        inside.append(_line(fragment, INDENT * fragment.depth + fragment.text))
    inside += _indented(close.above, 1)
    return [_line(header, f"{header.text} {{"), *_single_gaps(inside), _line(close, "}")]


def _line(fragment: Fragment, text: str) -> str:
    return f"{text}  {fragment.beside}" if fragment.beside else text


def _indented(comments: tuple[str, ...], depth: int) -> list[str]:
    return [comment and INDENT * depth + comment for comment in comments]


def _single_gaps(lines: list[str]) -> Iterator[str]:
    """No empty line at either end, and never two together."""
    started = gap = False
    for line in lines:
        if line and started and gap:
            yield ""
        if line:
            yield line
            started = True
        gap = not line
