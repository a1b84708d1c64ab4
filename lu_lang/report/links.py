"""Where a name leads: to its place on the page or, in the studio, to its source."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup, escape

from lu_lang.compile.places import Places, key_of
from lu_lang.compile.scope import Key
from lu_lang.english import quoted
from lu_lang.model.base import Declared
from lu_lang.model.items import Quest
from lu_lang.report.prose import prose
from lu_lang.source import Span
from lu_lang.workspace.finding import enclosing_pack


class Links:
    def __init__(self, places: Places, on_page: Iterable[Key], root: Path | None) -> None:
        """With a `root`, the page may be mailed: it names files from their pack's folder.

        Without one it is for the studio, which follows every link that has a `data-line`.
        """
        self._places, self._root = places, root
        self._anchors: dict[Key, str] = {}
        self._files: dict[str, str] = {}
        taken: Counter[str] = Counter()
        for key in dict.fromkeys(on_page):
            # Made of the name, so that a link still holds in the next report.
            words = "-".join(re.findall(r"[^\W_]+", f"{key.kind} {key.name}".casefold()))
            taken[words] += 1
            self._anchors[key] = words if taken[words] == 1 else f"{words}_{taken[words]}"
        self._by_name: dict[str, list[Key]] = {}
        for key in places.drafts:
            self._by_name.setdefault(quoted(key.name), []).append(key)

    def anchor(self, kind: str, name: str) -> str:
        return self._anchors[Key(kind, name)]

    def name(self, kind: str, name: str) -> Markup:
        return self._around(Key(kind, name), Markup('<span class="name">%s</span>') % name)

    def prose(self, text: str) -> Markup:
        """A name that several kinds of card share leads nowhere, as it could mean any."""

        def named(name: str) -> Markup:
            keys = self._by_name.get(name, [])
            return self._around(keys[0], escape(name)) if len(keys) == 1 else escape(name)

        return prose(text, named)

    def source(self, kind: str, name: str) -> Markup:
        return self.place(self._places.of(Key(kind, name)))

    def place(self, span: Span) -> Markup:
        if self._root is None:
            return Markup('<a class="source" %s>Source</a>') % self._to_source(span)
        file = self._file_name(span.source.path, self._root)
        return Markup('<small class="source">%s, line %d</small>') % (file, span.line)

    def in_graph(self, card: Declared, marks: str) -> str:
        """A quest leads to its route. In the studio, any other card leads to its source."""
        key = key_of(card)
        has_route = isinstance(card, Quest) and key in self._anchors
        target = self._target(key, source_first=not has_route)
        link = Markup('<a %s aria-label="%s">%s</a>') % (target, card.name, Markup(marks))
        return link if target else marks

    def _around(self, key: Key, words: Markup) -> Markup:
        target = self._target(key)
        return Markup("<a %s>%s</a>") % (target, words) if target else words

    def _target(self, key: Key, source_first: bool = False) -> Markup:
        has_source = self._root is None and key in self._places.drafts
        if key in self._anchors and not (source_first and has_source):
            return Markup('href="#%s"') % self._anchors[key]
        return self._to_source(self._places.of(key)) if has_source else Markup()

    def _to_source(self, span: Span) -> Markup:
        return Markup('href="#" data-file="%s" data-line="%d"') % (span.source.path, span.line)

    def _file_name(self, shown: str, root: Path) -> str:
        if shown not in self._files:
            path = Path(os.path.abspath(shown))
            home = enclosing_pack(path) or root
            is_inside = path.is_relative_to(home)
            self._files[shown] = (
                path.relative_to(home.parent).as_posix() if is_inside else path.name
            )
        return self._files[shown]
