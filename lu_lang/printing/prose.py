"""The booklet's pages of a pack's own sections."""

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from lu_lang.model.base import Declared
from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.model.markup import Styled, styled
from lu_lang.model.print_looks import Section
from lu_lang.model.spelling import spell
from lu_lang.printing.lettering import Face, Lettering, Runs
from lu_lang.printing.stock import Stock

_POINTS_A_LINE = 13
_POINTS_A_LETTER = 5
_SHARE_FOR_TEXT = (0.41, 0.8)
"""Of a page's safe area: a column's width, and its height."""


def own_wording(about: Declared, text: str) -> list[Styled]:
    def value_of(field: str) -> str:
        value = vars(about).get(field, "")
        return value if isinstance(value, str) else spell(value)

    return styled(text, value_of)


def paragraphs_of(lettering: Lettering, section: Section) -> list[Runs]:
    return [lettering.runs(text) for text in _paragraphs(section)]


def prose_pages(
    lettering: Lettering, sections: Sequence[Section], paper: Stock
) -> Iterator[tuple[list[Face], Section]]:
    """The entries of each page, and the section that has most of it."""
    width, height = (
        side * 72 / DOTS_PER_INCH * it for side, it in zip(paper.safe, _SHARE_FOR_TEXT, strict=True)
    )
    room = 2 * height / _POINTS_A_LINE
    page: list[Face] = []
    lines: dict[Section, float] = {}
    for section in sorted(sections, key=lambda section: section.order):
        texts: Sequence[str] = _paragraphs(section) or [""]
        for at, text in enumerate(texts):
            letters = sum(1 + (east_asian_width(letter) in "WF") for letter in text)
            length = letters * _POINTS_A_LETTER / width + (1 if at else 3)
            if page and sum(lines.values()) + length > room:
                yield page, max(lines, key=lines.__getitem__)
                page, lines = [], {}
            page.append({"heading": None if at else section.name, "text": [lettering.runs(text)]})
            lines[section] = lines.get(section, 0) + length
    if page:
        yield page, max(lines, key=lines.__getitem__)


def _paragraphs(section: Section) -> list[Styled]:
    return [line for text in section.text for line in own_wording(section, text)]
