"""One mistake gives one message, at the right place, in the designer's words."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lu_lang.checks.running import run_checks
from lu_lang.syntax.recipes import RECIPES
from lu_lang.terminal.diagnostics import diagnostic_text
from tests.helpers import CASES, compiled, findings

TOUR = (CASES / "tour.lu").read_text("utf-8")
WORDS = "trait damp { also: wet }\ntrait dry\ndie bone { faces: 1 pip, blank }\n"

# «» marks the place. The last column is found in the message or a hint.
MISTAKES = [
    ('«roomy» "A" { exits: 1 }', "syntax-error", "Did you mean `room`?"),
    ('«rom» "A"\nmission "M" { adds: "A" }', "syntax-error", "`room`"),
    ('room "A" { copies: «many» }', "syntax-error", "takes a whole number"),
    ('room "A" { copies: «-1» }', "out-of-range", "from 0 to"),
    ('room "A«\\n»B"', "syntax-error", "a name has only one"),
    ('room "A" { shift: «1.5» }', "syntax-error", "Numbers are whole"),
    ('room "A" { shift: «3.33333333333333» }', "syntax-error", "Numbers are whole"),
    ('room "A" { shift: «+21» }', "out-of-range", "can't change by 21"),
    ('room "A" { exits: «1, 1, 1, 1, 1, 1, 1» }', "out-of-range", "6 sides"),
    ('room "A" { exits: +1 «+»2 }', "syntax-error", "put a comma"),
    ('room "A" { exits: +1,«,» +2 }', "syntax-error", "nothing before this comma"),
    ('room "A" { «exits»: }', "syntax-error", "has no value"),
    ('room "A" { one way: «true» }', "syntax-error", "`yes` or `no`"),
    ('room "A" { «exit»: 1 }', "unknown-field", "Did you mean `exits`?"),
    ('room "A" { «health»: 1 }', "unknown-field", "belongs to encounters"),
    ('room "A" {\nshift: 1\n«Shift»: 2\n}', "duplicate-field", "twice"),
    ('room "A" { traits: dry, «dmap» }', "unknown-name", "Did you mean `damp`?"),
    ('room "A" { traits: damp, «wet» }', "duplicate-name", "same thing twice"),
    ('room "A" { traits: «bone» }', "unknown-name", "is a die, not a trait"),
    ('room "A" { traits: «"damp"» }', "syntax-error", "shouldn't have quotes"),
    ('room "A" {\n«exits -1»\ncopies: 2\n}', "syntax-error", "colon"),
    ('room "A" { shift: 1 «copies:» 2 }', "syntax-error", "line of its own"),
    ('«room "A"» {\nshift: 1\n\nroom "B" {\n}', "syntax-error", "never closed"),
    ('«room "A"» {\nshift: 1\n\nslot hilt\nroom "B" {\n}', "syntax-error", "never closed"),
    ('«room "A"»\nshift: 1\ncopies: 2\n}', "syntax-error", "inside braces"),
    ('room "A" { shift: 1 }\n«}»', "syntax-error", "nothing to close"),
    ('room "A" { shift: 1 }\n«copies: 2»\nexits: 1\n}', "syntax-error", "outside"),
    ('room "A" {\nexits: «{» 1, 2 }\n}', "syntax-error", "Braces"),
    ('«room: "A"» { shift: 1 }', "syntax-error", "no colon"),
    ('room «"A» {\nshift: 1\n}\nmission "M" { adds: "A" }', "syntax-error", "never closed"),
    (
        'room «Wet Hall» { shift: 1 }\nmission "M" { adds: "Wet Hall" }',
        "syntax-error",
        '"Wet Hall"',
    ),
    ("room «Hall»", "syntax-error", 'room "Hall"'),
    ('room "A«\\q»"', "syntax-error", "backslash"),
    ('room "A«\x1b»[31m"', "syntax-error", "invisible"),
    ('room "A"\nroom «"a"»', "duplicate-name", "already a room"),
    ('weapon "A"\ngadget «"A"»', "duplicate-name", "already a weapon"),
    ("trait moist { also: «Wet» }", "duplicate-name", "already a trait"),
    ('trait «turn»\nroom "A" { traits: dry }', "syntax-error", "reserved"),
    ("die «d6» { faces: pip }", "syntax-error", "reserved"),
    ('trait hot { «alsoo»: warm }\nroom "A" { traits: warm }', "unknown-field", "`also`"),
    (
        'die red { faces: 2 flame «3» blank }\nweapon "W" { attack: 1 per flame }',
        "syntax-error",
        "comma",
    ),
    ("die «red»", "missing-field", "`faces`"),
    ("«// a note»", "syntax-error", "`#`"),
    ('treasure "T" { darkness: «9..3» }', "out-of-range", "`3..9`"),
    ('treasure "T" { darkness: «0..21» }', "out-of-range", "from 1 to 20"),
    ('treasure "T" { darkness: «3–9» }', "syntax-error", "`3..9`"),
    ('boss "B" { appears: room is damp or «dry» }', "syntax-error", "or room is dry"),
    ('tag rusty\nboss "B" { appears: room is «rusty» }', "unknown-name", "is a tag, not a trait"),
    ('«monster» "Rat" { health: 1 }', "syntax-error", "`encounter`"),
    ('boss "B" { appears: d6 + 2 «if» room is damp > 9 }', "syntax-error", "inside brackets"),
    ('boss "B" { appears: darkness «is» 9 }', "syntax-error", "darkness = 9"),
    ('boss "B" { appears: 3 < darkness «<» 9 }', "syntax-error", "with `and`"),
    ('boss "B" { appears: room is «"Cellar"» }', "unknown-name", "no room called"),
    ('boss "B" { attack: 2 bone«,» 1 bone }', "syntax-error", "Join them"),
    ('boss "B" { attack: 2 bone «dice» }', "syntax-error", "name is enough"),
    ('boss "B" { attack: 2 «d6» }', "syntax-error", "without a space"),
    ('boss "B" { health: 10 «x» heroes }', "syntax-error", "`*`"),
    ('boss "B" { health: 10 per «hero» }', "unknown-name", "10 * heroes"),
    ('gadget "G" { effect: add 1 bone, «add» 1 per pip }', "syntax-error", "starts with `- `"),
    ('gadget "G" { effect: «"Heal 3 health"» }', "syntax-error", "`flavour`"),
    ('gadget "G" { effect: as an action: deal 2 «to» self }', "syntax-error", "`damage`"),
    ('room "A" { exits: +1 «/»/ hi }', "syntax-error", "`#`"),
    ('boss "B" { attack: «3d6kh4» }', "out-of-range", "keep 4"),
    ('boss "B" { attack: «3d6dl3» }', "out-of-range", "no dice"),
    ('boss "B" { attack: «101d6!» }', "out-of-range", "from 1 to 100"),
    ('boss "B" { attack: «4dF!» }', "wrong-type", "explode"),
    ('room "A" {\nflavour: «"Two»\nlines"\n}', "syntax-error", "on the same line"),
    ('boss "B" { appears: «d6 + turn» }', "wrong-type", "true or false"),
    ('boss "B" { appears: turn =«=» 3 }', "syntax-error", "isn't a comparison"),
    ('boss "B" { appears: «(d6 + turn > 3» }', "syntax-error", "never closed"),
    ('boss "B" { appears: d6 «+» }', "syntax-error", "missing after"),
    ('boss "B" { appears: «darknes» > 3 }', "unknown-name", "`darkness`"),
    ('boss "B" { health: 1 + «(turn > 2)» }', "wrong-type", "a number is needed"),
    ('boss "B" { health: «0» }', "out-of-range", "at least 1"),
    ('boss "B" { attack: «1000000d1000000» }', "out-of-range", "from 1 to 100"),
    ('boss "B" { attack: «' + "9" * 5000 + "» }", "out-of-range", "limit"),
    ('boss "B" { attack: «' + "(" * 4000 + "1" + ")" * 4000 + "» }", "too-large", "limit"),
    ('boss "B" { attack: «' + "-" * 4000 + "1» }", "too-large", "limit"),
    ('quest "Q" { find: «d6» > 3 }', "wrong-type", "Dice can be rolled"),
    ('mission "M" { boss: «Rat King» }', "syntax-error", '"Rat King"'),
    ('mission "M" { start darkness: «21» }', "out-of-range", "off the scale"),
    ('armour "Breast Plate"\nquest "Q" { reward: «"breastplate"» }', "unknown-name", "spacing"),
    ('gadget "G" { effect: after self hits: «psuh» target by 1 }', "syntax-error", "`push`"),
    ('gadget "G" { effect: after self hits «push» target by 1 }', "syntax-error", "colon"),
    ('gadget "G" { effect: «heal self by 1» }', "wrong-type", "says when"),
    ('gadget "G" { effect: as an action: heal «the target» by 1 }', "wrong-type", "A target comes"),
    ('gadget "G" { effect: after this «slays» an enemy: heal self by 1 }', "syntax-error", "falls"),
    (
        'gadget "G" { effect: «at» the end of a round: heal self by 1 }',
        "syntax-error",
        "round ends",
    ),
    ('gadget "G" { effect: every «3» turns: heal self by 1 }', "syntax-error", "divides by 3"),
    ('gadget "G" { effect: while round «is» odd: resist 1 }', "syntax-error", "divides by 2"),
    ('gadget "G" { effect: add an «extra» die }', "syntax-error", "`add 1 white`"),
    ('gadget "G" { effect: after «you» hit: add 1 }', "syntax-error", "is `self`"),
    ('gadget "G" { effect: as an action: knock «the» target back }', "syntax-error", "`push the"),
    ('gadget "G" { effect: as an action: wiggle «the» target }', "syntax-error", "Say what to do"),
    ('rule "R" { effect: after a turn ends: «push monsters by 2» }', "wrong-type", "away from"),
    ('rule "R" { effect: «resist 1» }', "wrong-type", "`heroes resist 1`"),
    ('gadget "G" { effect: resist 5 «-» turn }', "syntax-error", "brackets"),
    ('gadget "G" { effect: after self «whistles»: resist 1 }', "syntax-error", "`takes damage`"),
    ('gadget "G" { effect: «if turn > 2: add 1» }', "wrong-type", "`while turn > 2: ...`"),
    ('gadget "G" { effect: «nearby» allies resist 1 }', "unknown-name", "`enemies within 1`"),
    ('gadget "G" { effect: as an action: raise «attack» of self by 1 }', "unknown-name", "`add 1`"),
    ('creature "C" { attack: number of other «"C"» }', "syntax-error", '`number of "C" - 1`'),
]


@pytest.mark.parametrize(("text", "code", "words"), MISTAKES, ids=[m[0][:50] for m in MISTAKES])
def test_one_mistake_gives_one_message(text, code, words):
    marked = WORDS + text
    (mistake,) = compiled(re.sub("[«»]", "", marked)).diagnostics
    assert mistake.code == code
    assert (mistake.span.start, mistake.span.end) == (marked.index("«"), marked.index("»") - 1)
    assert words in " ".join((mistake.message, *mistake.hints))
    assert mistake.hints


def test_every_mistake_of_a_file_is_found_in_one_run():
    text = (
        TOUR.replace("shift: +2", "shift +2")
        .replace("  health: 3\n", "  health: 3 +\n")
        .replace("  exits: none\n}", "  exits: none\n")
        .replace("slot: blade", "slot: blad")
        .replace("6..16", "16..6")
        .replace("minutes:", "minuets:")
    )
    assert [d.code for d in findings(text) if d.severity == "error"] == [
        *["syntax-error"] * 3,
        *["unknown-name", "out-of-range", "unknown-field"],
    ]


def test_a_message_shows_the_snippet_the_other_place_and_the_hint():
    (mistake,) = compiled('room "Crypt"\n\n\troom "crypt"').diagnostics
    assert diagnostic_text(mistake) == (
        "error[duplicate-name] test.lu:3:7\n"
        '  There is already a room called "crypt".\n\n'
        '    3 |     room "crypt"\n'
        "      |          ^^^^^^^\n\n"
        "  The other one is here. (test.lu:1:6)\n\n"
        '    1 | room "Crypt"\n'
        "      |      -------\n\n"
        "  Hint: Rename one of them, or take one out. For several of one card, use `copies`.\n"
    )


PIECES = [
    *'{}"“:,#()\n-+\\.\t\0\x1b',
    "..",
    "- ",
    "\n}",
    " or ",
    "none",
    "d6",
    "0",
    "999",
    "room",
    "😀",
]
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(["", *PIECES])),
    min_size=1,
    max_size=6,
)


def mutated(text, changes):
    for where, length, piece in changes:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + length :]
    return text


def assert_kind_messages(text):
    for diagnostic in run_checks(compiled(text)):
        shown = diagnostic_text(diagnostic)
        assert 0 <= diagnostic.span.start <= diagnostic.span.end <= len(diagnostic.span.source.text)
        assert "\x1b" not in shown
        assert not re.search(r"\$END|__ANON|LPAR|pydantic|Traceback", shown)


@settings(max_examples=200)
@given(edits)
def test_mutated_source_never_gives_a_traceback(changes):
    assert_kind_messages(mutated(TOUR, changes))


@given(st.lists(st.one_of(st.sampled_from([*PIECES, " ", "exits", "trait "]), st.text(max_size=3))))
def test_neither_does_noise(pieces):
    assert_kind_messages("".join(pieces))


def test_every_recipe_can_be_said():
    names = "die white { faces: 1 blank }\ndamage fire\ntag undead\ncounter charge\n"
    names += 'status "Status"\ncreature "Creature"\n'
    for recipe in RECIPES:
        forms = (recipe.example, f"after self hits: {recipe.example}")
        cards = (f'{names}gadget "G" {{ effect: {it} }}' for it in forms)
        assert any(not compiled(card).diagnostics for card in cards), recipe.example
