"""The quick scanner cuts text just as Lark's own lexer does."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lark import UnexpectedCharacters

from lu_lang.syntax import grammar
from lu_lang.syntax.lexing import STRAY, scan
from tests.helpers import ROOT

PIECES = [*' \n\t{}#:,.-+<=>()"“”\\é\u0301🙂', "room", "d6", "2d6x", "12", "..", "- ", "per", "}\n"]
GRAMMARS = {
    "outline": (lambda: (ROOT / "grammar/file.lark").read_text("utf-8"), grammar.outline_tables),
    "values": (grammar.value_grammar, grammar.value_tables),
}


@cache
def lark_for(name):
    return grammar.build_parser(GRAMMARS[name][0]())


def by_lark(name, text):
    words = {kind for kind, word in GRAMMARS[name][1]().spellings.items() if word.isalpha()}
    try:
        for token in lark_for(name).lex(text):
            yield "NAME" if token.type in words else token.type, token.start_pos, token.end_pos
    except UnexpectedCharacters as error:
        yield STRAY, error.pos_in_stream, error.pos_in_stream + 1


@pytest.mark.parametrize("name", GRAMMARS)
@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_same_tokens_up_to_the_first_stray_character(name, text):
    expected = list(by_lark(name, text))
    found = [(it.type, it.start_pos, it.end_pos) for it in scan(GRAMMARS[name][1]().tokens, text)]
    is_cut_short = expected and expected[-1][0] == STRAY
    assert (found[: len(expected)] if is_cut_short else found) == expected
