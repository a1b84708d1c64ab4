"""Finds a name's uses across packs, and renames it if that changes nothing else."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lu_lang.authoring.naming import new_name, refuse_if_taken
from lu_lang.bundled import bundled_folder
from lu_lang.compile.layers import reserved_word
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import shown, written
from lu_lang.diagnostics import UsageError
from lu_lang.editing.mentions import NameUse, definitions, mentions_of
from lu_lang.lsp.session import Session
from lu_lang.model.definitions import OwnField
from lu_lang.names import name_key
from lu_lang.source import Source, Span
from lu_lang.syntax.quotes import QUOTES
from lu_lang.workspace.finding import absolute, pack_roots


def packs_sharing(mention: NameUse, session: Session, folders: Iterable[Path]) -> list[Path]:
    """The mention's pack, then the others in the editor that hold the file that declares it."""
    own = session.root_of(absolute(mention.span.source.path))
    found = mentions_of(mention.key, session.compilation(own))
    homes = {other.span.source.path for other in found if other.declares}
    roots = [*map(session.root_of, [*map(absolute, sorted(homes)), *session.versions])]
    for folder in folders:
        with suppress(UsageError):
            roots += [
                root for root in pack_roots([folder]) if root == session.root_of(root / "a.lu")
            ]
    return [
        root
        for root in dict.fromkeys([own, *roots])
        if root == own or any(d.source.path in homes for d in session.compilation(root).documents)
    ]


def references(mention: NameUse, session: Session, roots: list[Path]) -> list[NameUse]:
    found = {
        (other.span.source.path, other.span.start): other
        for root in roots
        for other in mentions_of(mention.key, session.compilation(root))
    }
    return [found[place] for place in sorted(found)]


def refuse_if_fixed(mention: NameUse, compilation: Compilation) -> None:
    """Raises `UsageError` for a name that isn't the designer's to change."""
    name = shown(mention.key.kind, mention.spelling)
    homes = definitions(mention.key, compilation)
    if not homes or (mention.key.kind == "symbol" and reserved_word(mention.key.name, homes[0])):
        raise UsageError(f"{name} is a word of the language, so it can't be renamed.")
    declared = [m.span for m in _spelt_alike(mention, mentions_of(mention.key, compilation))]
    if not _is_bundled(mention.span) and any(map(_is_bundled, declared)):
        raise UsageError(f"{name} belongs to a bundled pack. Give it an alias with `also:`.")


def renaming(
    mention: NameUse, typed: str, session: Session, roots: list[Path]
) -> tuple[str, list[Span]]:
    """The new text, and where it goes. An alias and its name are renamed apart."""
    kind = mention.key.kind
    refuse_if_fixed(mention, session.compilation(roots[0]))
    name = new_name(kind, typed)
    for root in roots if name_key(name) != name_key(mention.spelling) else ():
        refuse_if_taken(kind, name, session.compilation(root).places.reader.scope)
    spans = [m.span for m in _spelt_alike(mention, references(mention, session, roots))]
    for root in roots:
        _refuse_unseen_uses(mention, spans, session.compilation(root))
    text = written(kind, name)
    if kind == OwnField.keyword:  # Only its declaration has it in quotes.
        text = name
        spans = [it.part(1, len(it.text) - 1) if it.text[0] in QUOTES else it for it in spans]
    _try_out(dict(_edited(spans, text)), session, roots)
    return text, spans


def _refuse_unseen_uses(mention: NameUse, seen: list[Span], compilation: Compilation) -> None:
    """Where text can't be parsed, a use of the name would keep the old one."""
    name = re.compile(rf"(?<!\w){re.escape(name_key(mention.spelling))}(?!\w)")
    renamed = Counter((span.source.path, span.line) for span in seen)
    for mistake in compilation.diagnostics:
        if mistake.code == "syntax-error":
            line = name_key(mistake.span.source.lines[mistake.span.line - 1])
            if len(name.findall(line)) > renamed[mistake.file, mistake.span.line]:
                place = f"{mistake.file}:{mistake.span.line}"
                raise UsageError(f"Mend {place} first: it may use this name, but can't be read.")


def _spelt_alike(mention: NameUse, others: list[NameUse]) -> list[NameUse]:
    return [other for other in others if name_key(other.spelling) == name_key(mention.spelling)]


def _is_bundled(span: Span) -> bool:
    return absolute(span.source.path).is_relative_to(bundled_folder("content"))


def _edited(spans: list[Span], text: str) -> Iterator[tuple[Path, str]]:
    by_source: dict[Source, list[Span]] = defaultdict(list)
    for span in spans:
        by_source[span.source].append(span)
    for source, places in by_source.items():
        starts = [0, *(span.end for span in places)]
        ends = [*(span.start for span in places), len(source.text)]
        kept = (source.text[start:end] for start, end in zip(starts, ends, strict=True))
        yield absolute(source.path), text.join(kept)


def _try_out(texts: dict[Path, str], session: Session, roots: list[Path]) -> None:
    """The new name could be read as a keyword, or as a name of another kind."""
    workspace = session.workspace
    before = {root: session.compilation(root) for root in roots}
    buffers, workspace.buffers = workspace.buffers, workspace.buffers | texts
    try:
        for root, old in before.items():
            new = workspace.compile(root)
            known = {(d.file, d.span.line, d.code) for d in old.diagnostics}
            for mistake in new.diagnostics:
                if (mistake.file, mistake.span.line, mistake.code) not in known:
                    place = f"{mistake.file}:{mistake.span.line}"
                    raise UsageError(f"That name would break {place}: {mistake.message}")
            if _uses(old) - _uses(new):
                raise UsageError("That name would be read as a keyword in some places.")
    finally:
        workspace.buffers = buffers
        session.forget()


def _uses(compilation: Compilation) -> Counter[tuple[str, int]]:
    return Counter((r.span.source.path, r.span.line) for r in compilation.places.references)
