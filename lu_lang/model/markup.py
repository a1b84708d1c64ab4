"""The marks in a designer's own wording.

`**bold**`, `*italics*`, `[icon]` and `{value}`. A mark that is doubled, as in `[[`, stands for
itself, and so does a star that has no partner or has a space on its inner side.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

_NAME = r"[^\W\d][\w\u0300-\u036f]*+"
INSERTS = re.compile(
    rf"(?P<doubled>\[\[|\]\]|\{{\{{|\}}\}})|\[(?P<icon>{_NAME})\]"
    rf"|\{{ *+(?P<value>{_NAME}(?: ++\w++)*+) *+\}}"
)
_STARS = re.compile(r"(\*++)")
_BOLD, _ITALIC = 2, 1


class Run(NamedTuple):
    """Words in one style. With `is_icon`, they are the name of an icon."""

    words: str
    bold: bool = False
    italic: bool = False
    is_icon: bool = False


class Styled(str):
    """A paragraph as plain text, with its `runs` for whatever can show styles."""

    runs: tuple[Run, ...]

    @classmethod
    def of(cls, runs: Iterable[Run]) -> Self:
        kept = tuple(run for run in runs if run.words)
        styled = cls("".join(f"[{run.words}]" if run.is_icon else run.words for run in kept))
        styled.runs = kept
        return styled


def styled(text: str, value_of: Callable[[str], str]) -> list[Styled]:
    """A paragraph for each line. A value is put in as it is, whatever marks it holds."""
    lines = filter(None, map(str.strip, text.split("\n")))
    return [Styled.of(_runs(line, value_of)) for line in lines]


def runs_of(text: str) -> tuple[Run, ...]:
    return text.runs if isinstance(text, Styled) else (Run(text),)


def joined(paragraphs: Iterable[str]) -> Styled:
    """As one paragraph, with their styles kept."""
    runs = [run for text in paragraphs for run in (Run(" "), *runs_of(text))]
    return Styled.of(runs[1:])


def value_name(written: str) -> str:
    """As the field or the parameter is known, however it is typed between the braces."""
    return " ".join(written.lower().replace("_", " ").split())


def _runs(line: str, value_of: Callable[[str], str]) -> Iterator[Run]:
    for words, bold, italic in _stretches(line):
        done = 0
        for insert in INSERTS.finditer(words):
            yield Run(words[done : insert.start()], bold, italic)
            if insert["value"]:
                yield Run(value_of(value_name(insert["value"])), bold, italic)
            else:
                yield Run(insert["icon"] or insert[0][0], bold, italic, bool(insert["icon"]))
            done = insert.end()
        yield Run(words[done:], bold, italic)


def _stretches(line: str) -> Iterator[tuple[str, bool, bool]]:
    """The words between the stars, and whether they are bold and italic."""
    pieces = _STARS.split(line)
    opened: dict[int, int] = {}
    switches: dict[int, set[int]] = {}
    for at in range(1, len(pieces), 2):
        before, after = pieces[at - 1][-1:], pieces[at + 1][:1]
        if before.isdigit() and after.isdigit():
            continue
        for style in {1: (_ITALIC,), 2: (_BOLD,), 3: (_BOLD, _ITALIC)}.get(len(pieces[at]), ()):
            if style in opened and before.strip():
                for end in (opened.pop(style), at):
                    switches.setdefault(end, set()).add(style)
            elif after.strip():
                opened[style] = at
    styles: set[int] = set()
    for at, piece in enumerate(pieces):
        switched = switches.get(at, set())
        styles ^= switched
        yield piece[sum(switched) :], _BOLD in styles, _ITALIC in styles
