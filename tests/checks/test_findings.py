import pytest

import lu_lang
from lu_lang.api.comparing import diff
from tests.helpers import CASES, findings, pack_of, write_files

TOUR = (CASES / "tour.lu").read_text("utf-8")
ONE_TILE = (CASES / "decks" / "too-few-copies-2.lu").read_text("utf-8")
TRAP = 'room "Pit" {\n  one way: yes\n  exits: none\n}\n'


def codes(text):
    return [finding.code for finding in findings(text)]


@pytest.mark.parametrize(
    "text",
    [
        "# lu-ignore stranding-room: on purpose\n\n# more words\n" + TRAP,
        TRAP.replace("{", "{  # lu-ignore stranding-room"),
        TRAP.replace("none", "none  # LU-IGNORE Stranding-Room: on purpose"),
        TRAP.replace("  exits", "  # lu-ignore stranding-room: on purpose\n  exits"),
    ],
)
def test_an_ignore_silences_its_own_place_only(text):
    assert codes(text) == []
    assert codes(text + TRAP.replace("Pit", "Other")) == ["stranding-room"]


@pytest.mark.parametrize(
    "text",
    [TRAP.replace("yes", "yes  # lu-ignore stranding-room"), "# lu-ignore stranding-rom\n" + TRAP],
)
def test_an_ignore_that_misses_is_reported(text):
    assert sorted(codes(text)) == ["stranding-room", "unused-ignore"]


def test_a_compiler_error_cannot_be_ignored():
    assert codes('room "A" { exits: x }  # lu-ignore syntax-error') == [
        "syntax-error",
        "unused-ignore",
    ]


def test_a_card_gets_one_unfinished_warning():
    (warning,) = findings('encounter "Imp"')
    assert all(field in warning.message for field in ("health", "attack", "darkness"))


def test_a_broken_field_is_not_also_unfinished():
    assert codes('room "A" { exitz: 1 }') == ["unknown-field"]


@pytest.mark.parametrize(
    "mistake", ['encounter "E" { colour: red }', 'weapn "W" { hands: 1 }', "oops!"]
)
def test_an_unrelated_mistake_hides_no_finding(mistake):
    assert "unsatisfiable-quest" in codes(f"{ONE_TILE}\n{mistake}")


@pytest.mark.parametrize(
    "mistake",
    [
        'room "R" { traits: electrc }',
        'rom "R" { exits: 1 }',
        'gadget "G" { effect: raise darkness }',
    ],
)
def test_a_mistake_that_could_be_the_cause_hides_it(mistake):
    assert "unsatisfiable-quest" not in codes(f"{ONE_TILE}\n{mistake}")


def test_a_quest_that_only_some_missions_rule_out_is_a_warning():
    short = 'mission "Short" {\n  boss: "Vampire"\n  last turn: 2\n}\n'
    (some,) = findings(TOUR + short, "unsatisfiable-quest")
    (every,) = findings(TOUR.replace("last turn: 25", "last turn: 2"), "unsatisfiable-quest")
    assert (some.severity, every.severity) == ("warning", "error")
    assert '"Short"' in some.message
    assert "Crypt" not in some.message


def test_a_quest_that_cannot_be_drawn_is_also_unreachable():
    text = (CASES / "decks" / "too-few-copies-1.lu").read_text().replace("6..6", "19..20")
    assert {"unreachable-card", "unsatisfiable-quest"} <= set(codes(text))


def test_a_boss_can_appear_by_walking_back_and_forth():
    assert "boss-never-appears" not in codes(TOUR)
    assert "boss-never-appears" in codes(TOUR.replace("last turn: 25", "last turn: 8"))


WIDENING = """
trait damp
entrance "E" { exits: +4 }
room "R" {
  traits: damp
  exits: none
}
encounter "Newt" {
  traits: %s
  darkness: 6..9
}
mission "M"
"""


def test_a_shared_trait_widens_a_range():
    assert {"darkness-gap", "unreachable-card"} <= set(codes(WIDENING % "none"))
    assert {"darkness-gap", "unreachable-card"}.isdisjoint(codes(WIDENING % "damp"))


@pytest.mark.parametrize(
    ("effect", "code"),
    [
        ("heal self by turn - 3", "formula-out-of-range"),
        ("if turn > 3: heal self by turn - 3", None),
        ("if turn > 3: do nothing; otherwise: heal self by turn - 3", "formula-out-of-range"),
        ("heal self by max(0, turn - 3)", None),
        ("heal self by 9 / (d6 / 2)", "division-by-zero"),
        ("heal self by (9 / (turn / 2) if turn > 1)", None),
        ("if heroes = 1 or 6 / (heroes - 1) > 1: do nothing", None),
    ],
)
def test_formulas_are_tried_only_where_they_are_used(effect, code):
    assert codes(f'gadget "G" {{ effect: as an action: {effect} }}') == ([code] if code else [])


def test_the_shipped_content_is_clean():
    assert [d.message for d in lu_lang.check(CASES.parent.parent / "content")] == []


def _pair(plain="", strong="", reach="1..8"):
    return (
        f'weapon "Plain" {{\ndarkness: 1..8\nattack: d6\n{plain}\n}}\n'
        f'weapon "Strong" {{\ndarkness: {reach}\nattack: d6 + 1\n{strong}\n}}\ncounter gold\n'
    )


HEALS = "effect: as an action: heal self by 1"
RAT = 'die ink { faces: 1 blot, 1 blank }\ncreature "Rat" { attack: d4 + 1 per blot }\n'
CRAB = 'creature "Crab" { effect: resist 6 }\n'
WAND = 'tag magic\ngadget "Wand" {\ndarkness: 1..8\nneeds: magic\n}\n'
RIFLE = 'slot under\nweapon "Rifle" { slots: under }\n'
GAMBLE = """
pool luck {{ die: d6 }}
pool wind {{ die: d4 }}
outcome great
outcome good
outcome bad
check gamble {{
  rolls: 1 luck
  outcomes:
    - great if {}
    - good if {}
    - bad
}}
"""
SOUND = GAMBLE.format("total on luck dice >= 30", "highest luck die >= 4")
GUST = 'detail "Gust" {{ adds: 1 {} }}\nscene "S" {{ details: "Gust" }}'


@pytest.mark.parametrize(
    ("code", "faulty", "sound"),
    [
        ("dominated-item", _pair("price: 2 gold"), _pair("price: 1 gold", "price: 2 gold")),
        ("dominated-item", _pair(HEALS, HEALS), _pair(HEALS, HEALS + "\nside effect: defeat self")),
        ("dominated-item", _pair(reach="1..9"), _pair(reach="1..2")),
        (
            "dominated-item",
            _pair() + 'mission "M"',
            _pair() + 'mission "M" { leaves out: "Strong" }',
        ),
        (
            "symbol-never-rolled",
            RAT + 'gadget "G" { effect: add 1 ink }',
            RAT + 'rule "R" { effect: add 1 ink }',
        ),
        (
            "invulnerable-target",
            CRAB + 'hero "H" { attack: d6 }',
            CRAB + 'hero "H" { attack: d8 }\nweapon "W" { attack: d4 }',
        ),
        ("unusable-gear", WAND + 'hero "H"', WAND + 'hero "H"\nhero "I" { skills: magic }'),
        ("unfillable-slot", RIFLE, RIFLE + 'weapon "Bayonet" { slot: under }'),
        ("mismatched-check", GAMBLE.format("highest luck die >= 4", "highest luck die = 6"), SOUND),
        ("mismatched-check", GAMBLE.format("highest luck die >= 7", "highest luck die = 6"), SOUND),
        ("mismatched-check", SOUND + GUST.format("wind"), SOUND + GUST.format("luck")),
    ],
)
def test_a_check_tells_a_fault_from_its_sound_twin(code, faulty, sound):
    pack_of(faulty), pack_of(sound)
    assert (len(findings(faulty, code)), findings(sound, code)) == (1, [])


@pytest.mark.parametrize(
    ("manifest", "expansion", "expected"),
    [
        ("", "", []),
        ("ignores: stranding-room", "", []),
        ("errors: stranding-room", "", ["Pit"]),
        ("", 'change room "Hole" { one way: yes }', ["Hole"]),
    ],
)
def test_an_expansion_is_warned_only_of_what_it_causes(here, manifest, expansion, expected):
    base = f'pack "Base" {{ {manifest} }}\n{TRAP}room "Hole" {{ exits: none }}'
    more = f'pack "More" {{ extends: "../base" }}\n{expansion}'
    write_files(here, {"base/pack.lu": base, "more/pack.lu": more})
    assert [it.message.split('"')[1] for it in lu_lang.check("more")] == expected
    if not manifest:
        assert all(it.change == "new" for it in diff("base", "more", games=0).findings)
