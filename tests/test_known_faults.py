"""Rules that the engine and the analyses must both get right, where similar tools have slipped."""

import pytest

import lu_lang
from lu_lang.api.odds import Situation
from tests.helpers import findings, pack_of

GAME = """
die bone { faces: 5 pip, 1 blank }
entrance "Door" { exits: -2 }
room "Slope" {
  shift: +2
  exits: none
}
hero "Ann" { attack: 3 bone }
creature "Golem" {
  health: 9
  attack: 1
  effect: resist 5
}
mission "Go"
"""
SCENARIOS = {
    "negative halves round down": """
  turn: 7
  script:
    - expect (turn - 10) / 2 = «-2»""",
    "the shift comes after the exit is clamped": """
  darkness: 1
  script:
    - the party enters "Slope" by -2
    - expect darkness = «3»""",
    "resistance above the hit leaves no damage and heals none": """
  monsters: "Golem"
  script:
    - set health of "Golem" to 4
    - the dice show 3 pip
    - "Ann" attacks "Golem"
    - expect health of "Golem" = «4»""",
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_in_the_engine(name):
    def failures(change):
        body = SCENARIOS[name].replace("«", change).replace("»", "")
        text = f'{GAME}scenario "It" {{\n  heroes: "Ann"{body}\n}}'
        pack_of(text)
        return len(findings(text, "scenario-failed"))

    assert (failures(""), failures("1 + ")) == (0, 1)


def test_negative_halves_round_down_in_the_analyses():
    pack = pack_of(GAME)
    assert lu_lang.odds(pack, "(turn - 10) / 2 = -2", situation=Situation(turn=7)).mean == 1
    assert lu_lang.reach(pack, "(turn - 4) / 2 = -2").earliest_turn == 1


def test_resistance_above_the_hit_gives_odds_of_no_damage():
    found = lu_lang.odds(pack_of(GAME), "3 bone", situation=Situation(against="Golem"))
    assert found.distribution == {0: 1}
