"""The booklet's pages. Their number is known without laying them out, so a copy can be costed."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from lu_lang.english import capitalised
from lu_lang.model.base import Declared
from lu_lang.model.formulas import BLANK
from lu_lang.model.markup import Run, Styled
from lu_lang.model.missions import Rule
from lu_lang.model.pack import Pack
from lu_lang.model.print_looks import Section
from lu_lang.model.vocabulary import Die, Track
from lu_lang.names import name_key
from lu_lang.printing import rulebook, table
from lu_lang.printing.faces import Faces
from lu_lang.printing.lettering import Face, Lettering, Runs, Sign
from lu_lang.printing.mission_page import has_second_page, mission_page, second_page
from lu_lang.printing.prose import paragraphs_of, prose_pages
from lu_lang.printing.stock import Stock
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.glossary import glossary

_LINES_A_PAGE = 120
_SPARE_LINES = 24
_LETTERS_A_LINE = 55


class Page(NamedTuple):
    face: Callable[[], Face]
    about: Declared | None = None


NOTES = Page({"layout": "notes", "title": "Notes"}.copy)


def is_needed(pack: Pack) -> bool:
    return bool(pack.missions or pack.sections or glossary(pack))


def pages(lettering: Lettering, paper: Stock, kinds: Container[str]) -> list[Page]:
    """`kinds` are those of the copy's other pieces. Without a mission, lu has no rules to tell."""
    pack = lettering.pack
    if not is_needed(pack):
        return []
    chapters = {"Exploring": rulebook.exploring(pack, kinds), "Fighting": rulebook.fighting(pack)}
    own = {name_key(section.name): section for section in pack.sections}
    entries = list(_reference(lettering))
    reference = list(_in_pages(entries))
    # A short reference would leave its page nearly empty, so it follows the rules.
    tail = reference.pop() if pack.missions and 0 < _length(entries) <= _SPARE_LINES else []
    rules = []
    for title, usual in chapters.items() if pack.missions else ():
        sections = [own.pop(name_key(heading), (heading, texts)) for heading, texts in usual]
        about = next((it for it in sections if isinstance(it, Section)), None)
        last = tail if title == "Fighting" else []
        if last or any(not isinstance(it, Section) or it.text for it in sections):
            rules.append(Page(partial(_chapter, lettering, title, sections, last), about))
    contents = "Rules and missions" if pack.missions else "Rules"
    book = [Page(lambda: table.cover(lettering) | {"lines": [contents]})]
    for prose, section in prose_pages(lettering, list(own.values()), paper):
        book.append(Page(_columns(table.game_name(pack), prose).copy, section))
    book += [*rules, *(Page(_columns("Reference", part).copy) for part in reference)]
    for mission in pack.missions:
        book.append(Page(partial(mission_page, lettering, mission), mission))
        if has_second_page(pack, mission):
            book.append(Page(partial(second_page, pack, mission), mission))
    return book


def numbered(page: Page, number: int) -> Face:
    return page.face() | {"number": number}


def _columns(title: str, sections: list[Face]) -> Face:
    return {"layout": "columns", "title": title, "sections": sections}


def _chapter(
    lettering: Lettering,
    title: str,
    sections: Iterable[rulebook.Article | Section],
    tail: list[Face],
) -> Face:
    entries = []
    for section in sections:
        if isinstance(section, Section):
            heading, text = section.name, paragraphs_of(lettering, section)
        else:
            # General wording gets no icons: a word in it may be a trait's name by chance.
            heading, text = section[0], [lettering.runs(it, icons=False) for it in section[1]]
        entries += [{"heading": heading, "text": text}] if text else []
    return _columns(title, entries + tail)


def _reference(lettering: Lettering) -> Iterator[tuple[str, Face, int]]:
    """Each entry with its heading, and about how many lines it takes."""
    pack, faces = lettering.pack, Faces(lettering)
    for die in pack.dice:
        yield (
            "Dice",
            {"die": lettering.dice[die.name], "name": die.name, "faces": _sides(lettering, die)},
            2 + len(die.faces) // 4,
        )
    groups: dict[str, Iterable[Declared]] = {
        "Traits": pack.traits,
        "Tracks": pack.tracks,
        "Standing rules": pack.rules,
    }
    texts = [
        (heading, card, rules_text(card)) for heading, cards in groups.items() for card in cards
    ]
    for status in pack.statuses:
        stats = [f"{label} {value}." for label, value in faces.stats(status)]
        texts.append(("Statuses", status, stats + rules_text(status)))
    for heading, card, paragraphs in texts:
        if isinstance(card, Track) and card.start:
            paragraphs = [f"It starts at {card.start}.", *paragraphs]
        if isinstance(card, Rule):
            own = [f"{label}: {value}." for label, value in faces.stats(card)]
            flavour = Styled.of([Run(card.flavour or "", italic=True)])
            paragraphs = [*own, *faces.paragraphs(card), *filter(None, [flavour])]
        icon = lettering.traits[card.name] if heading == "Traits" else None
        yield heading, *_entry(lettering, card.name, paragraphs or ["No rule of its own."], icon)
    for name, text in glossary(pack):
        yield "Abilities", *_entry(lettering, name, [text])


def _entry(
    lettering: Lettering, name: str, paragraphs: list[str], icon: Sign | None = None
) -> tuple[Face, int]:
    runs: Runs = [{"bold": f"{capitalised(name)}.", "sign": icon}]
    for text in paragraphs:
        runs += [" ", *lettering.runs(text, lead=False)]
    return {"text": [runs]}, 2 + len(name + " ".join(paragraphs)) // _LETTERS_A_LINE


def _sides(lettering: Lettering, die: Die) -> list[Face]:
    counts = Counter(die.faces)
    return [
        {
            "count": face.count * count,
            "signs": [lettering.symbols[name] for name in face.symbols if name != BLANK],
            "number": "" if face.number is None else str(face.number).replace("-", "−"),
            "words": " and ".join(face.symbols),
        }
        for face, count in counts.items()
    ]


def _length(entries: list[tuple[str, Face, int]]) -> int:
    return sum(lines for _, _, lines in entries)


def _in_pages(entries: list[tuple[str, Face, int]]) -> Iterator[list[Face]]:
    """As few as hold them, and all about as full."""
    total = _length(entries)
    count = -(-total // _LINES_A_PAGE)
    page: list[Face] = []
    lines, done, last = 0, 0, ""
    for heading, entry, length in entries:
        if page and lines + length / 2 > total * (done + 1) / count:
            yield page
            page, done, last = [], done + 1, ""
        page.append(entry | {"heading": heading if heading != last else None})
        lines, last = lines + length, heading
    if page:
        yield page
