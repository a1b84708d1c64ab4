import random

import pytest

from lu_lang.editing.completion import complete
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.hover import hover_at
from lu_lang.workspace.finding import bundled_packs, files_of
from tests.helpers import CASES, compiled

TOUR = (CASES / "tour.lu").read_text("utf-8")
WORDS = TOUR + 'damage heat\ntag metal\ncounter fury\ntrack alarm\nstatus "Dazed"\n'
TRAITS = ["electric", "steam", "unholy"]


def cursor_in(text, extends=None):
    compilation = compiled(text.replace("‸", ""), extends)
    return Cursor(compilation, compilation.documents[-1], text.index("‸"))


def offered(text, role, extends=None):
    offer = complete(cursor_in(text if extends else WORDS + text, extends))
    return [suggestion.text for suggestion in offer.suggestions if suggestion.role == role]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('room "A" {\n traits: steam, ‸\n}', TRAITS),
        ('room "A" {\n traits:\n  - steam\n  - e‸', TRAITS),
        ('weapon "A" {\n attack: 2 ‸', ["black", "blue", "white"]),
        ('weapon "A" {\n attack: 2 white + 1 per ‸', ["blank", "bolt", "dot", "star"]),
        ('mission "A" { boss: "Va‸" }', ['"Vampire"']),
        ('mission "A" { boss: ‸ }', ['"Vampire"']),
        ('hero "A" {\n effect: after self hits: give "‸\n}', ['"Dazed"']),
        ('hero "A" {\n effect: after self hits: raise ‸\n}', ["alarm", "fury"]),
        ('hero "A" {\n effect: resist 2 ‸\n}', ["electric", "heat", "steam", "unholy"]),
        ('quest "A" {\n find: room is steam and ‸\n}', ["alarm"]),
        ('rule "A" {\n effect: set rule last ‸\n}', ["turn"]),
        ('room "A" {\n traits: steam # and ‸\n}', []),
        ('room "A" {\n flavour: "Some ‸\n}', []),
        ('room "A" {\n unheard of: ‸\n}', []),
    ],
)
def test_only_names_of_the_right_kind_are_offered(text, names):
    assert sorted(offered(text, "name")) == names


@pytest.mark.parametrize(
    ("build", "names"),
    [
        ('"Greatsword" with', ['"Chainsaw Blade"', '"Holy Hilt"', '"Lightning Tip"']),
        ('"greatsword" with "Holy Hilt" and', ['"Chainsaw Blade"', '"Lightning Tip"']),
        ('"Crossbow" with', ['"Lightning Tip"']),
    ],
)
def test_only_attachments_that_fit_are_offered(build, names):
    assert offered(f'claim "C" {{ that: {build} ‸', "name") == names
    assert offered(f'scenario "S" {{\n script:\n  - heroes holds {build} ‸\n}}', "name") == names


def test_keywords_come_from_the_grammar():
    assert offered('room "A" { one way: ‸', "word") == ["no", "yes"]
    assert offered('hero "A" { traits: ‸', "word") == ["boss", "same as room", "none"]
    assert "hits" in offered('hero "A" { effect: after self ‸', "word")


def test_fields_are_those_not_yet_given_with_the_needed_first():
    fields = offered('encounter "A" {\n  attack: 1\n  he‸\n\nroom "B" {\n}', "field")
    assert fields[:2] == ["health: ", "darkness: "]
    assert "attack: " not in fields
    assert "exits: " not in fields


def test_kinds_are_offered_between_declarations():
    assert {"room", "settings"} <= set(offered('room "{" { copies: 2 } # {\n‸', "kind"))


def test_a_change_is_offered_the_cards_of_the_base():
    names = offered("change boss ‸", "name", extends="london-underground")
    assert len(names) == 10
    assert '"Vampire"' in names


def test_a_manifest_is_offered_checks_and_packs():
    assert '"london-underground"' in offered('pack "P" { extends: ‸', "name")


@pytest.mark.parametrize(
    ("text", "replaced"),
    [
        ('mission "M" { boss: "Va‸mp" }', '"Vamp"'),
        ('mission "M" { party: "Va‸, "Other" }', '"Va'),
        ('room "A" { one w‸', "one w"),
        ('pack "P" { notes: darkness-g‸', "darkness-g"),
    ],
)
def test_the_whole_of_what_is_being_typed_is_replaced(text, replaced):
    offer = complete(cursor_in(text))
    assert text.replace("‸", "")[offer.start : offer.end] == replaced


def test_a_file_cut_anywhere_still_gets_answers():
    chance = random.Random(5)
    texts = [
        path.read_text("utf-8") for pack in bundled_packs().values() for path in files_of(pack)
    ]
    answers = 0
    for _ in range(150):
        text = chance.choice(texts)
        at = chance.randrange(len(text))
        start = text.rfind("\n\n", 0, at) + 1
        cursor = cursor_in(f"{WORDS}{text[start:at]}‸{text[at : at + chance.choice([0, 3, 80])]}")
        offer, hover = complete(cursor), hover_at(cursor)
        assert offer.start <= cursor.offset <= offer.end
        answers += bool(offer.suggestions) + bool(hover and hover.markdown())
    assert answers > 75
