"""The part of a pack that a log carries.

It is kept as `.lu` text, which every later release reads. A log is made to be passed on, so it
holds only what play needs: no comments, file names, scenarios, claims or what is only for print.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.compile.packs import compile_pack, read_manifest
from lu_lang.diagnostics import ContentError, in_reading_order
from lu_lang.model.base import construct
from lu_lang.model.claims import Claim
from lu_lang.model.manifest import Manifest
from lu_lang.model.pack import PRINT_ONLY, Pack, SourceTexts
from lu_lang.model.print_looks import OwnIcon
from lu_lang.model.scenarios import Scenario
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Declaration, Document

Content = tuple[str, ...]
"""One text for each pack, the bases first."""

_NOT_PLAYED = frozenset({Scenario.keyword, Claim.keyword, *PRINT_ONLY})


@lru_cache(maxsize=2)  # A game at the keyboard is saved after every choice.
def content_of(sources: SourceTexts) -> Content:
    return tuple(_played_text(map(_parsed, texts)) for texts in sources)


def compiled(content: Content) -> Pack:
    """Reads no file: the bases that a pack extends are in the content too."""
    compilation = compile_pack([[_parsed(text)] for text in content])
    if mistakes := in_reading_order(compilation.diagnostics):
        raise ContentError(f"The game's content has a mistake. {mistakes[0].message}")
    return compilation.pack


def manifest_of(text: str) -> Manifest:
    """A file that stands alone has a blank one."""
    for declaration in _parsed(text).declarations:
        if declaration.kind == Manifest.keyword:
            return read_manifest(declaration, [])
    return construct(Manifest, {"name": ""})


def _parsed(text: str) -> Document:
    return parse_document(Source(MANIFEST_FILE, text))


def _played_text(documents: Iterable[Document]) -> str:
    """Sorted, so that it doesn't depend on which file holds what."""
    declarations = [it for each in documents for it in each.declarations]
    played = ["\n".join(_lines(it)) for it in declarations if it.kind not in _NOT_PLAYED]
    # A card's text may name an icon.
    played += [it.header.text for it in declarations if it.kind == OwnIcon.keyword]
    return "".join(sorted(f"{text}\n" for text in played))


def _lines(declaration: Declaration) -> Iterator[str]:
    yield declaration.header.text + " {" * bool(declaration.fields)
    for field in declaration.fields:
        yield f"{field.name}: {field.value}".rstrip()
        yield from (f"- {text}" for text, _ in field.bullets)
    if declaration.fields:
        yield "}"
