import random
import re
import unicodedata

import pytest

import lu_lang
from tests.helpers import CASES, findings, pack_of

CLEAN = (CASES / "tour.lu").read_text("utf-8") + (
    'treasure "Café d’Or" { darkness: 1..2 }\n'
    'quest "Errand" {\n  reward: "Café d’Or"\n  find: darkness - 1 > 2 and turn > -1\n}\n'
)


def outside_quotes(change):
    return lambda text: re.sub(
        r'"[^"\n]*"|[^"]+', lambda m: m[0] if m[0][0] == '"' else change(m[0]), text
    )


def in_references(change):
    return lambda text: re.sub(r'(?<=: )"[^"\n]*"', lambda match: change(match[0]), text)


FORMS = {
    "upper case": outside_quotes(str.upper),
    "title case": outside_quotes(str.title),
    "references in another case": in_references(str.swapcase),
    "tabs": lambda text: text.replace("\n  ", "\n\t"),
    "no indentation": lambda text: text.replace("\n  ", "\n"),
    "wide spaces": outside_quotes(lambda text: text.replace(" ", " \t ").replace(":", " :")),
    "no spaces after marks": outside_quotes(lambda text: re.sub(r"([:,+{]) ", r"\1", text)),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "blank lines and trailing spaces": lambda text: text.replace("\n", "  \n\n"),
    "trailing commas": lambda text: re.sub(r"(?m)^(  \w[^#\n]*)$", r"\1,", text),
    "brace on its own line": lambda text: text.replace(" {\n", "\n{\n"),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text),
    "non-breaking spaces": outside_quotes(lambda text: text.replace(" ", "\u00a0")),
    "non-breaking spaces in references": in_references(lambda text: text.replace(" ", "\u00a0")),
    "minus sign": outside_quotes(lambda text: text.replace("-", "−")),
    "en dash": outside_quotes(lambda text: text.replace("-", "–")),
    "decomposed accents": in_references(lambda text: unicodedata.normalize("NFD", text)),
    "straight apostrophes": in_references(lambda text: text.replace("’", "'")),
    "bullets": lambda text: text.replace("exits: +1, +3", "exits:\n  - +1\n  • +3"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_model(form, tmp_path):
    typed = FORMS[form](CLEAN)
    assert typed != CLEAN
    (tmp_path / "game.lu").write_bytes(typed.encode())
    assert lu_lang.load(tmp_path / "game.lu") == pack_of(CLEAN)


@pytest.mark.parametrize("seed", range(10))
def test_order_changes_nothing(seed):
    chance = random.Random(seed)
    declarations = re.findall(r"^\w[^\n{]*(?:\{[^}]*\})?", CLEAN, flags=re.MULTILINE)
    chance.shuffle(declarations)
    shuffled = []
    for declaration in declarations:
        first, *rest = declaration.split("\n")
        fields = chance.sample(rest[:-1], len(rest[:-1]))
        shuffled.append("\n".join([first, *fields, *rest[-1:]]))
    assert pack_of("\n".join(shuffled)).model_dump_json() == pack_of(CLEAN).model_dump_json()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_get_one_error_with_the_line(encoding, tmp_path):
    (tmp_path / "a.lu").write_bytes('trait steam\nroom "Café" { exits: 1 }\n'.encode(encoding))
    (tmp_path / "b.lu").write_text('room "B" {\n  traits: steam\n  exits: 1\n}')
    (error,) = lu_lang.check(tmp_path)
    assert "UTF-8" in error.message
    assert error.file.endswith("a.lu")
    assert error.start == ((2, 10) if encoding == "cp1252" else (1, 1))


def test_quoted_names_keep_their_spelling():
    pack = pack_of(r'room "Platform 9:  <b>\"Low\" \\ Road # {x}" { exits: 1 }')
    assert pack.rooms[0].name == 'Platform 9:  <b>"Low" \\ Road # {x}'


@pytest.mark.parametrize("name", ["d6x", "turnstile", "roomy", "a", "item", "to", "hero", "é"])
def test_keywords_and_words_that_hold_them_can_be_names(name):
    text = f"""
    trait {name}
    slot {name}
    die {name} {{ faces: 1 {name}, blank }}
    room "R" {{ traits: {name} }}
    weapon "W" {{
      slots: {name} or {name}
      attack: 2 {name} + 1 per {name} + (1 if room is {name})
      effect: after this hits: deal 1 {name} damage to {name} enemies
    }}
    """
    assert pack_of(text).rooms[0].traits == (name,)


def test_the_tour_has_warnings_only():
    assert {finding.severity for finding in findings(CLEAN)} == {"warning"}
