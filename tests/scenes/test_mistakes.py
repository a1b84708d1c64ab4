import pytest

from tests.helpers import findings

SERUM = 'potion "P" {{\ntags: serum\nprice: 1 cred\neffect: as an action: heal self by 1\n{}\n}}'
HERO = 'hero "H" {{\ncounters: 4 cred\n{}\n}}'
CHECK = "change check risk {{ {} }}"


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (SERUM.format(""), "required-by-tag", "no `side effect`, and every `serum` needs one"),
        (SERUM.format("side effect: do nothing"), "required-by-tag", "no `side effect`"),
        (SERUM.format('side effect: give "Tird" to self'), "unknown-name", "Tird"),
        (HERO.format('starts with: 3 "Grapnel Pistol"'), "unaffordable-gear", "has 4 cred"),
        (HERO.format("chooses: 2 of robot or vehicle"), "unaffordable-gear", "at least 7"),
        (HERO.format('has: "Quik"\nchooses: 2 of tool'), "unknown-name", "Quik"),
        ('challenge "C" { helped by: sped }', "unknown-name", "no tag called `sped`"),
        ('challenge "C" { adds: (highest action die) danger }', "wrong-type", "can't be used here"),
        ('outcome draw\nchallenge "C" { results: on draw: nothing }', "mismatched-check", "`draw`"),
        ('pool odd { die: d8 }\nchallenge "C" { adds: 1 odd }', "mismatched-check", "no `odd`"),
        ("replace pool action { die: 2d6 }", "wrong-type", "one die"),
        ("replace pool danger { die: d4 }", "mismatched-check", "No `danger` die shows 6"),
        (CHECK.format("outcomes: success if highest action die > 1"), "wrong-type", "no outcome"),
        (CHECK.format("outcomes:\n- success\n- failure\n"), "wrong-type", "nothing after it"),
        (CHECK.format("counts: set boons to d6"), "wrong-type", "can't be used here"),
        (CHECK.format("against: 1 action, 0 danger"), "duplicate-name", "rolled twice"),
    ],
)
def test_one_mistake_gives_one_error(text, code, words):
    errors = [it for it in findings(text, extends="tomorrow-city") if it.severity == "error"]
    errors = [it for it in errors if it.code != "scenario-failed"]
    assert [(it.code, words in it.message) for it in errors] == [(code, True)], errors


def test_gear_that_can_just_be_paid_for_is_fine():
    text = HERO.format("chooses: 4 of tool or robot with repeats")
    assert findings(text, extends="tomorrow-city") == []


def test_a_challenge_or_a_detail_that_nothing_uses_is_reported():
    text = 'challenge "C"\ndetail "D" { adds: 1 danger }'
    found = findings(text, "unused-definition", extends="tomorrow-city")
    assert [it.message for it in found] == [
        'Nothing uses the challenge "C".',
        'Nothing uses the detail "D".',
    ]
