"""Builds Lark's parse tables from the files in `grammar/`, and keeps them between runs."""

import hashlib
import os
import pickle
import re
import sys
from contextlib import suppress
from functools import cache
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import lark
from lark import Lark
from lark.parsers import lalr_analysis
from lark.parsers.lalr_parser_state import ParseConf, ParserState
from platformdirs import user_cache_path

from lu_lang.bundled import bundled_folder
from lu_lang.syntax.building import Builder, Production
from lu_lang.syntax.lexing import token_pattern

_FOLDER = bundled_folder("grammar")
_OUTLINE = "file.lark"
_START_MARK = "// start:"
# Later files may `%extend` the rules of these.
_FIRST = ("values", "formulas", "effects")
_LAYOUT = 2
"""Raise it whenever `Tables` or `Production` changes, so that cached ones aren't used."""


class Tables(NamedTuple):
    """What Lark's lexer and LALR parser run on. They load several times faster than a `Lark`."""

    parse_table: Any
    productions: list[Production]
    tokens: re.Pattern[str]
    """Without the keywords, which are settled by their place in the sentence."""
    spellings: dict[str, str]
    """The text of each terminal that has only one."""

    def parser(self, start: str, builders: dict[Production, Builder]) -> ParserState[Any]:
        """It has no lexer: tokens are fed to it one by one."""
        return ParserState(ParseConf(self.parse_table, builders, start), None)  # type: ignore[arg-type]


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
    key = hashlib.sha256(f"{_LAYOUT}{grammar}{lark.__version__}{sys.version}".encode()).hexdigest()
    saved = user_cache_path("lu_lang") / f"tables-{key[:20]}.pickle"
    with suppress(Exception), saved.open("rb") as file:
        return Tables(*_Unpickler(file).load())
    tables = _tables_of(build_parser(grammar))
    with suppress(OSError):
        saved.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=saved.parent, delete=False) as draft:
            _Pickler(draft).dump(tuple(tables))
        os.replace(draft.name, saved)
    return tables


def _tables_of(parser: Lark) -> Tables:
    state = parser.parse_interactive(start=parser.options.start[0]).parser_state
    table = state.parse_conf.parse_table
    productions = {rule: Production(rule) for rule in parser.rules}
    # Equal actions and names become one object, which loads faster and compares by identity.
    actions: dict[Any, Any] = {}
    for number, row in table.states.items():
        table.states[number] = {
            sys.intern(str(name)): actions.setdefault((verb, to), (verb, productions.get(to, to)))
            for name, (verb, to) in row.items()
        }
    spellings = {t.name: t.pattern.value for t in parser.terminals if t.pattern.type == "str"}
    keywords = (name for name, text in spellings.items() if text.isalpha())
    tokens = re.compile(token_pattern(parser, leaving_out=keywords))
    return Tables(table, list(productions.values()), tokens, spellings)


class _Pickler(pickle.Pickler):
    """Lark tells Shift from Reduce by identity, so the two are stored by name."""

    def persistent_id(self, value: object) -> str | None:
        return value.name if isinstance(value, lalr_analysis.Action) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        return getattr(lalr_analysis, name)
