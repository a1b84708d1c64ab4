"""Builds the Lark parsers from the files in `grammar/`."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

import lark
from lark import Lark
from platformdirs import user_cache_path

from lu_lang.bundled import bundled_folder

_FOLDER = bundled_folder("grammar")
_OUTLINE = "file.lark"
_START_MARK = "// start:"


def outline_grammar() -> str:
    return (_FOLDER / _OUTLINE).read_text("utf-8")


def value_grammar() -> str:
    files = sorted(_FOLDER.glob("*.lark"), key=lambda file: (file.stem not in _FIRST, file.name))
    return "\n".join(file.read_text("utf-8") for file in files if file.name != _OUTLINE)


# Later files may `%extend` the rules of these.
_FIRST = ("values", "formulas", "effects")


def build_value_parser(strict: bool = False) -> Lark:
    grammar = value_grammar()
    starts = [
        rule
        for line in grammar.splitlines()
        if line.startswith(_START_MARK)
        for rule in line.removeprefix(_START_MARK).split()
    ]
    return Lark(
        grammar, parser="lalr", lexer="basic", start=starts, propagate_positions=True, strict=strict
    )


@cache
def value_parser() -> Lark:
    """Building the tables takes most of a second, so they are kept in the user's own cache."""
    key = hashlib.sha256(f"{value_grammar()}{lark.__version__}{sys.version}".encode()).hexdigest()
    saved = user_cache_path("lu_lang") / f"grammar-{key[:20]}.pickle"
    with suppress(Exception), saved.open("rb") as file:
        return Lark.load(file)
    parser = build_value_parser()
    with suppress(OSError):
        _save(parser, saved)
    return parser


def _save(parser: Lark, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        parser.save(file)
    os.replace(file.name, path)
