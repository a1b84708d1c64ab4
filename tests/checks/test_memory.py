"""An editor's findings are those of `lu check`, though it works out only what an edit touches."""

import re

import pytest

from lu_lang.checks.memory import Memory
from lu_lang.checks.running import checks_in_waves, run_checks
from lu_lang.diagnostics import in_reading_order
from lu_lang.engine.scenarios import running
from lu_lang.rules.edits import Edit, Routes
from tests.helpers import compiled

GAME = """
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  flavour: "Dark."
  exits: +1
  copies: 3
}
weapon "Cudgel" {
  attack: 3
  range: 1
  effect: ignore 1 resistance
}
weapon "Pin" {
  darkness: 1..20
  attack: 1
}
armour "Coat" { effect: resist 1 }
status "Sore" { effect: resist 1 }
hero "Ann" {
  health: 9
  starts with: "Coat", "Cudgel"
}
encounter "Rat" {
  darkness: 1..20
  health: 5
  attack: 2
  effect: after self takes damage: give "Sore" to self
}
boss "King" {
  health: 3
  attack: 1
  effect: resist 3
  appears: turn > 3
}
quest "Journal" {
  darkness: 1..20
  find: darkness >= 2
  reward: "Pin"
}
rule "Law" { effect: after a turn ends: raise darkness by 0 }
mission "Descent" { boss: "King" }
mission "Other" { boss: "King" }
scenario "A blow" {
  heroes: "Ann"
  monsters: "Rat"
  script:
    - "Ann" holds "Cudgel"
    - a fight starts
    - "Ann" attacks "Rat"
    - expect health of "Rat" = 2
}
claim "Bites" { that: "Rat" averages exactly 1 against "Ann" }
claim "Late" { that: "King" never comes before turn 4 }
"""


def essence(findings):
    return [
        (it.code, it.message, it.hints, it.span, it.others) for it in in_reading_order(findings)
    ]


def last_wave(text, memory):
    compilation = compiled(text)
    *_, wave = checks_in_waves(compilation, memory)
    return compilation, [*compilation.diagnostics, *wave.findings]


def test_after_each_edit_the_findings_are_those_of_a_fresh_check():
    memory, codes = Memory(), set()
    assert not compiled(GAME).diagnostics
    hopeless = GAME.replace("darkness >= 2", "turn < 0")
    edits = [hopeless, f"# Moved.{hopeless}", GAME, GAME.replace('"Coat", ', ""), GAME + "tag x"]
    edits += [GAME.replace("attack: 3", "attack: ?"), GAME.replace("attack: 3", "attack: 0"), GAME]
    for digit in reversed(list(re.finditer(r"(?<![.\d])[0-8](?![.\d])", GAME))):
        text = edits[-1]
        edits.append(f"{text[: digit.start()]}{int(digit[0]) + 1}{text[digit.end() :]}")
    for text in edits:
        compilation, recalled = last_wave(text, memory)
        assert essence(recalled) == essence(run_checks(compilation)), text
        codes |= {it.code for it in recalled}
    assert codes >= {
        "scenario-failed",
        "claim-failed",
        "invulnerable-target",
        "unsatisfiable-quest",
    }


@pytest.mark.parametrize(
    ("old", "new", "is_played"),
    [
        ("Dark.", "Light.", False),
        ("attack: 1\n}\narmour", "attack: 2\n}\narmour", False),
        ('"Coat" { effect: resist 1', '"Coat" { effect: resist 2', False),
        ('"Sore" { effect: resist 1', '"Sore" { effect: resist 2', True),
        ("darkness by 0", "darkness by 1", True),
    ],
)
def test_a_scenario_is_played_again_only_for_a_card_on_its_table(monkeypatch, old, new, is_played):
    memory, played = Memory(), []
    last_wave(GAME, memory)
    monkeypatch.setattr(running, "run_scenario", lambda *_: played.append(True))
    last_wave(GAME.replace(old, new), memory)
    assert old in GAME and any(played) == is_played


@pytest.mark.parametrize(
    ("old", "new", "is_touched"),
    [
        ("attack: 3", "attack: 4", False),
        ("range: 1", "range: 2", False),
        ("health: 5", "health: 6", False),
        ("resist 3", "resist 4", False),
        ("  attack: 3\n", "", True),
        ("health: 9", "health: 1", True),
        ('"Coat" { effect: resist 1', '"Coat" { effect: resist 2', True),
        ("ignore 1 resistance", "after a turn ends: lower darkness by 1", True),
        ("copies: 3", "copies: 4", True),
        ("resist 3", "raise actions of self by 1", False),
        ("ignore 1 resistance", "raise full health of self by 1", True),
    ],
)
def test_routes_hang_on_all_but_how_fights_go(old, new, is_touched):
    before, after = compiled(GAME).pack, compiled(GAME.replace(old, new)).pack
    assert before != after and Routes(before).are_touched_by(Edit(before, after)) == is_touched


def test_an_attack_bears_on_routes_where_a_blow_can_change_the_dungeon():
    game = GAME.replace(
        'after self takes damage: give "Sore" to self', "after self hits: raise darkness by 5"
    )
    before, after = compiled(game).pack, compiled(game.replace("attack: 2", "attack: 0")).pack
    assert Routes(before).are_touched_by(Edit(before, after))
