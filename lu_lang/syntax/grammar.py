"""Builds the Lark parsers from the files in `grammar/`."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from tempfile import NamedTemporaryFile

import lark
from lark import Lark
from platformdirs import user_cache_path

from lu_lang.bundled import bundled_folder

_FOLDER = bundled_folder("grammar")
_OUTLINE = "file.lark"
_START_MARK = "// start:"
# Later files may `%extend` the rules of these.
_FIRST = ("values", "formulas", "effects")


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


@cache
def value_parser() -> Lark:
    return _cached_parser(value_grammar())


@cache
def outline_parser() -> Lark:
    return _cached_parser((_FOLDER / _OUTLINE).read_text("utf-8"))


def _cached_parser(grammar: str) -> Lark:
    """Building the tables takes most of a second, so they are kept in the user's own cache."""
    key = hashlib.sha256(f"{grammar}{lark.__version__}{sys.version}".encode()).hexdigest()
    saved = user_cache_path("lu_lang") / f"grammar-{key[:20]}.pickle"
    with suppress(Exception), saved.open("rb") as file:
        return Lark.load(file)
    parser = build_parser(grammar)
    with suppress(OSError):
        saved.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=saved.parent, delete=False) as draft:
            parser.save(draft)
        os.replace(draft.name, saved)
    return parser
