"""Builds Lark's parse tables from the files in `grammar/`, and keeps them between runs."""

import hashlib
import os
import pickle
import re
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import lark
from lark import Lark
from lark.common import LexerConf
from lark.lexer import BasicLexer, TerminalDef
from lark.parsers import lalr_analysis
from lark.parsers.lalr_parser_state import ParseConf
from platformdirs import user_cache_path

from lu_lang.bundled import bundled_folder

_FOLDER = bundled_folder("grammar")
_OUTLINE = "file.lark"
_START_MARK = "// start:"
# Later files may `%extend` the rules of these.
_FIRST = ("values", "formulas", "effects")


class Tables(NamedTuple):
    """What Lark's lexer and LALR parser run on. They load several times faster than a `Lark`."""

    parse_table: Any
    terminals: list[TerminalDef]
    ignored: list[str]

    def lexer(self, leaving_out: Collection[str] = ()) -> BasicLexer:
        kept = [terminal for terminal in self.terminals if terminal.name not in leaving_out]
        return BasicLexer(LexerConf(kept, re, self.ignored, skip_validation=True))

    def parser(self, start: str, callbacks: Any) -> ParseConf[Any]:
        return ParseConf(self.parse_table, callbacks, start)

    def spellings(self) -> dict[str, str]:
        """The text of each terminal that has only one."""
        return {t.name: t.pattern.value for t in self.terminals if t.pattern.type == "str"}


@cache
def value_tables() -> Tables:
    return _cached_tables(value_grammar())


@cache
def outline_tables() -> Tables:
    return _cached_tables((_FOLDER / _OUTLINE).read_text("utf-8"))


def value_grammar() -> str:
    files = sorted(_FOLDER.glob("*.lark"), key=lambda file: (file.stem not in _FIRST, file.name))
    return "\n".join(file.read_text("utf-8") for file in files if file.name != _OUTLINE)


def build_parser(grammar: str, strict: bool = False) -> Lark:
    starts = [
        rule
        for line in grammar.splitlines()
        if line.startswith(_START_MARK)
        for rule in line.removeprefix(_START_MARK).split()
    ]
    return Lark(grammar, parser="lalr", lexer="basic", start=starts or "start", strict=strict)


def _cached_tables(grammar: str) -> Tables:
    """Building them takes more than a second, so they are kept in the user's own cache."""
    key = hashlib.sha256(f"{grammar}{lark.__version__}{sys.version}".encode()).hexdigest()
    saved = user_cache_path("lu_lang") / f"tables-{key[:20]}.pickle"
    with suppress(Exception), saved.open("rb") as file:
        return Tables(*_Unpickler(file).load())
    parser = build_parser(grammar)
    table = parser.parse_interactive(
        start=parser.options.start[0]
    ).parser_state.parse_conf.parse_table
    tables = Tables(table, list(parser.terminals), list(parser.ignore_tokens))
    shared: dict[Any, Any] = {}
    for row in table.states.values():
        row.update({name: shared.setdefault(action, action) for name, action in row.items()})
    with suppress(OSError):
        saved.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=saved.parent, delete=False) as draft:
            _Pickler(draft).dump(tuple(tables))
        os.replace(draft.name, saved)
    return tables


class _Pickler(pickle.Pickler):
    """Lark tells Shift from Reduce by identity, so the two are stored by name."""

    def persistent_id(self, value: object) -> str | None:
        return value.name if isinstance(value, lalr_analysis.Action) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        return getattr(lalr_analysis, name)
