import pytest

import lu_lang
from tests.helpers import CASES, findings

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
