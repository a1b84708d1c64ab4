"""Formatting whatever people type gives the same model, comments and ignores."""

import random
import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from lu_lang import ContentError
from lu_lang.checks.ignores import _ignores
from lu_lang.compile.fields import FieldReader
from lu_lang.formatter import format_text
from lu_lang.formatter.fragments import _AnyName
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.quotes import QUOTED
from lu_lang.workspace.finding import bundled_packs, files_of
from tests.helpers import compiled

DOCUMENTS = [
    parse_document(Source(path.name, path.read_text("utf-8")))
    for pack in bundled_packs().values()
    for path in files_of(pack)
    if path.name != "pack.lu"
]
CARDS = [
    re.sub(rf"({QUOTED})| *#.*", r"\1", document.source.text[card.header.start : card.end])
    for document in DOCUMENTS
    for card in document.declarations
]
PIECE = re.compile(rf"{QUOTED}|\n *- |\w+(?:\.\d+)?|[<>!]=|\.\.| +|.|\n")
SPACES = [" ", "  ", "\t", "\u00a0"]


def retyped(text, chance, comments):
    """The same text as a careless hand or a word processor might leave it."""

    def note():
        if not comments or chance.random() < 0.7:
            return ""
        return f'# lu-ignore c{chance.randrange(10**9)}: {{ "  }}'

    def line_end():
        ends = [
            chance.choice(["", " "]) + note() for _ in range(1 + comments * chance.randrange(3))
        ]
        return "\r\n".join([*ends, chance.choice(["", *SPACES])])

    def piece(match):
        word, rest = match[0], text[match.end() :]
        if word[0] == '"':
            return chance.choice([word, f"“{word[1:-1]}”"]) if "“" not in word else word
        if word.startswith("\n") and "-" in word:
            return line_end() + chance.choice("-–•") + " "
        if word == "\n":
            comma = chance.choice(["", ","]) * (text[match.start() - 1] not in ":{\n")
            return comma + ("" if rest[:1] == "}" and chance.random() < 0.3 else line_end())
        if word == "{":
            return chance.choice(["", line_end()]) + word
        if word == "-":
            return chance.choice("-−–")
        if word.isspace():
            touches_a_sign = re.match(r"[-+*/(){}<>=]", rest) and text[match.start() - 1] != "\n"
            return chance.choice(SPACES + [""] * bool(touches_a_sign))
        if word in ",:;()..":
            return chance.choice(["", " "]) + word + chance.choice(["", " "])
        return chance.choice([word, word.upper(), word.title()])

    return chance.choice(["", "\ufeff"]) + PIECE.sub(piece, text) + note()


def readings(text):
    """The model of each declaration, with every name taken on trust."""
    reader = FieldReader(_AnyName())
    return [
        (card.verb, card.kind, card.name, reader.values(card, []).given)
        for card in parse_document(Source("", text)).declarations
    ]


def silenced(text):
    """For each ignore comment, which of the headers and values lie in its scope."""
    document = parse_document(Source("", text))
    places = [
        place
        for card in document.declarations
        for place in (card.header.start, *(at for field in card.fields for _, at in field.values))
    ]
    return Counter(
        (ignore.comment.text, *(place in ignore.scope for place in places))
        for ignore in _ignores(document)
    )


some_cards = st.lists(st.sampled_from(CARDS), min_size=1, max_size=4).map("\n\n".join)
chances = st.randoms(use_true_random=True)


@given(some_cards, chances)
def test_careless_typing_comes_out_as_the_clean_file(text, chance):
    def without_gaps(text):
        return text.replace("\n\n", "\n")

    tidy = format_text(retyped(text, chance, comments=False))
    assert without_gaps(tidy) == without_gaps(format_text(text))


@given(some_cards, chances)
def test_the_model_the_comments_and_their_scopes_are_kept(text, chance):
    typed = retyped(text, chance, comments=True)
    tidy = format_text(typed)
    assert readings(tidy) == readings(typed) == readings(text)
    assert silenced(tidy) == silenced(typed)
    assert format_text(tidy) == tidy


@given(some_cards, chances, st.text(' \n\t{}#"“\\:,-+(a1é\x0c\u2028', max_size=3))
def test_damaged_text_is_refused_or_keeps_its_meaning(text, chance, noise):
    at = chance.randrange(len(text))
    typed = text[:at] + noise + text[at + chance.randrange(4) :]
    try:
        tidy = format_text(typed)
    except ContentError as refusal:
        assert refusal.diagnostics
        assert compiled(typed).diagnostics
    else:
        assert readings(tidy) == readings(typed)
        assert format_text(tidy) == tidy


def test_the_whole_game_compiles_to_the_same_pack(london):
    files = [
        path for path in files_of(bundled_packs()["london-underground"]) if path.stem != "pack"
    ]
    text = re.sub(rf"({QUOTED})| *#.*", r"\1", "\n".join(path.read_text("utf-8") for path in files))
    typed = "\n".join(
        retyped(card, random.Random(1), True).lstrip("\ufeff") for card in text.split("\n\n")
    )
    compilation = compiled(format_text(typed))
    assert compilation.diagnostics == []
    assert compilation.pack == london.model_copy(update={"name": "", "credits": None})
