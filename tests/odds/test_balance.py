import subprocess
import sys

import pytest

import lu_lang
from lu_lang.checks.registry import all_checks
from tests.helpers import CASES, ROOT, findings

CODES = ("unlikely-quest", "stalling-party", "invulnerable-target", "dominated-item")


def test_packs_in_the_fixed_syntax_are_not_nagged():
    found = lu_lang.check(CASES / "tour.lu", *(CASES / "decks").iterdir())
    assert [d.message for d in found if d.code in CODES] == []


def test_checking_the_shipped_game_leaves_numpy_alone():
    script = "import sys, lu_lang; lu_lang.check('content'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    ("better", "ways"),
    [
        ("attack: 3 bone", "more dice"),
        ("attack: 2 bone\nhands: 0\nslots: head", "fewer hands and more slots"),
        ("attack: 2 bone\neffect: add 1 per star", "more damage"),
        ("attack: 2 bone", None),
        ("attack: 3 bone\nreload: 1", None),
        ("attack: 3 bone\ntags: metal", None),
        ("attack: 3 bone\nneeds: metal", None),
        ("attack: 3 bone\nrange: 4", None),
        ("attack: 3 bone\neffect: after this misses: discard this", None),
        ("attack: 3 bone\ndarkness: 5..9", None),
    ],
)
def test_what_dominates_a_weapon(better, ways):
    found = findings(
        "tag metal\nslot head\ndie bone { faces: dot, star, blank }\n"
        'weapon "Cudgel" {\nattack: 2 bone\ndarkness: 3..9\n}\n'
        f'weapon "Maul" {{\n{better}\n{"" if "darkness" in better else "darkness: 3..9"}\n}}',
        "dominated-item",
    )
    assert [d.message.split("and has ")[1] for d in found] == ([f"{ways}."] if ways else [])


def test_armours_are_compared_but_starting_gear_may_be_weak():
    text = """
    damage fire
    damage frost
    armour "Apron" { effect: resist 1 fire }
    armour "Coat" { effect: resist 1 fire or frost }
    """
    assert "more resistance" in findings(text, "dominated-item")[0].message
    assert not findings(text + 'hero "Porter" { starts with: "Apron" }', "dominated-item")


@pytest.mark.parametrize(
    ("change", "turn"),
    [
        (("", ""), 20),
        (("attack: d4", "attack: d4\neffect: while round = 1: add 1"), 25),
        (("attack: d4", "attack: d4\neffect: add 6 fire damage"), 30),
        (("attack: d4", "attack: d4\neffect: add 7 fire damage"), None),
        (("5)", "5) fire"), None),
        (("resist", "while round = 1: resist"), None),
        (("time modifier", "appears: d6 + turn > 19\ntime modifier"), None),
    ],
)
def test_when_a_target_cannot_be_hurt(change, turn):
    text = 'damage fire\nweapon "Cudgel" {\nattack: d4\n}\n'
    text += 'boss "Rat King" {\ntime modifier: resist (turn / 5)\n}'
    found = findings(text.replace(*change), "invulnerable-target")
    assert [d.message.split(",")[0] for d in found] == [f"From turn {turn}"] * bool(turn)


@pytest.mark.parametrize(
    "change",
    [
        ("exits: -1, +2", "exits: +1, +2"),
        ('{ boss: "Rat King" }', '{\nboss: "Rat King"\nlose: turn > 12\n}'),
        ("treasure", 'rule "Gloom" { effect: after a turn ends: raise darkness by 2 }\ntreasure'),
    ],
)
def test_a_party_that_is_driven_on_cannot_stall(change):
    text = all_checks()["stalling-party"].bad
    assert "Darkness 1..10" in findings(text, "stalling-party")[0].message
    assert not findings(text.replace(*change), "stalling-party")


def test_thorough_finds_an_unlikely_quest_that_the_ceiling_lets_by():
    text = all_checks()["unlikely-quest"].bad.replace(">= 16", ">= 15")
    # The ceiling supposes that the long way down turns up whenever it is wanted.
    text += 'room "Shaft" { exits: +5 }'
    assert not findings(text, "unlikely-quest")
    assert findings(text, "unlikely-quest", thorough=True)
    assert findings(all_checks()["unlikely-quest"].bad, "unlikely-quest")


def test_an_unlikely_quest_says_which_found_cards_could_help():
    glass = 'gadget "Spyglass" {\ndarkness: 1..5\neffect: between rooms: reveal the next room\n}\n'
    text = all_checks()["unlikely-quest"].bad + glass
    (found,) = findings(text, "unlikely-quest")
    assert "if it finds no card that helps" in found.message and "Spyglass" in found.hints[-2]
    assert not findings(text + 'hero "Ann" { starts with: "Spyglass" }', "unlikely-quest")
