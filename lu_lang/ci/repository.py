"""Findings in the forms that CI services read, placed in the repository's own files."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from lu_lang.ci.checking import Checked, check_packs
from lu_lang.compile.places import MANIFEST
from lu_lang.diagnostics import SEVERITIES, Diagnostic, Label, in_reading_order
from lu_lang.model.pack import Pack
from lu_lang.source import Source, Span
from lu_lang.workspace.finding import PathLike, bundled_packs, enclosing_repository


def sarif(*paths: Pack | PathLike, thorough: bool = False) -> dict[str, Any]:
    """What `lu check --format sarif` prints."""
    return sarif_of(check_packs(paths, thorough))


def sarif_of(packs: Iterable[Checked]) -> dict[str, Any]:
    from importlib.metadata import version

    from lu_lang.ci.sarif import sarif_log

    return sarif_log(in_repository(packs), version("lu_lang"))


def in_repository(packs: Iterable[Checked]) -> list[Diagnostic]:
    """The findings, with paths from the top of the repository, and the worst first."""
    found = in_reading_order(diagnostic for pack in packs for diagnostic in _relocated(pack))
    return sorted(found, key=lambda d: SEVERITIES.index(d.severity))


def _relocated(pack: Checked) -> Iterator[Diagnostic]:
    top = _repository(pack.root)
    # A bundled pack may be installed inside the repository's folder, but is no part of it.
    foreign = [folder for folder in bundled_packs().values() if folder != pack.root]

    @cache
    def moved(source: Source) -> Source | None:
        path = Path(os.path.abspath(source.path))
        if not path.is_relative_to(top) or any(map(path.is_relative_to, foreign)):
            return None
        return Source(path.relative_to(top).as_posix(), source.text)

    for diagnostic in pack.diagnostics:
        span, hints, others = diagnostic.span, diagnostic.hints, []
        if moved(span.source) is None:
            # Only a base can lie outside, so the line that brings it in takes the finding.
            hints += (f"It is in a pack that this one extends, at {_brief(span)}.",)
            span = pack.compilation.places.of(MANIFEST, "extends")
        for place, text in diagnostic.others:
            if source := moved(place.source):
                others.append(Label(place._replace(source=source), text))
            else:
                hints += (f"{text} ({_brief(place)})",)
        span = span._replace(source=moved(span.source) or span.source)
        yield replace(diagnostic, span=span, hints=hints, others=tuple(others))


def _brief(span: Span) -> str:
    return f"{'/'.join(Path(span.source.path).parts[-2:])}:{span.line}"


def _repository(root: Path) -> Path:
    """Without git, the current folder stands in, or else the pack's own."""
    here, folder = Path.cwd(), root if root.is_dir() else root.parent
    start = here if folder.is_relative_to(here) else folder
    return enclosing_repository(start) or start
