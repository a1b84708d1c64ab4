from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from lu_lang.analysis.dice.weights import chances_of
from lu_lang.api.bosses import boss_odds
from lu_lang.api.draws import draw_odds
from lu_lang.terminal.bosses import first_points_text
from tests.helpers import CASES, lu, lu_json, pack_of

GAME = """
trait damp
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: -1, +2
  copies: 3
}
room "Cistern" {
  traits: damp
  exits: -1, +2
  copies: 2
}
boss "Rat King" {
  appears: d6 + darkness + (3 if room is damp) > 10
  health: 4 * heroes + turn
  attack: d4
  time modifier: add (turn - 4) / 2
}
mission "Descent" {
  boss: "Rat King"
  last turn: 12
}
encounter "Newt" {
  traits: damp
  darkness: 3..4
}
encounter "Rat" {
  darkness: 1..2
  copies: 2
}
encounter "Bat" {
  darkness: 3..9
  copies: 3
}
"""
PACK = pack_of(GAME)


def test_a_boss_that_only_time_brings(tmp_path):
    (tmp_path / "boss.lu").write_text('boss "Rat King" { appears: d6 + turn > 16 }')
    found = lu_json("boss", "-p", tmp_path)
    by_turn = found["arrival"]["by_turn"]
    assert [by_turn[turn] for turn in ("10", "11", "12", "16")] == ["0", "1/6", "4/9", "1"]
    assert found["arrival"]["mean"] == "4139/324"
    (room,) = found["rooms"]
    assert (room["possible_soonest"]["turn"], room["certain_soonest"]["turn"]) == (11, 16)
    assert room["grid"]["7"]["13"] == "1/2"
    assert "Mean: turn 12.77 (4139/324)" in lu("boss", "-p", tmp_path).stdout


@pytest.mark.parametrize(
    ("plan", "darkness"),
    [
        ("stay at 8 until turn 7, then dive", [3, 5, 7, 8, 8, 8, 8, 10, 12, 14, 16, 18]),
        ("dive to 7 by 3, climb until turn 4 then stay at 9", [4, 7, 6, 5, 7, *[9] * 7]),
        ("Dive by 9", [10, 19, *[20] * 10]),
    ],
)
def test_plans(plan, darkness):
    assert boss_odds(PACK, plan=plan).darkness == darkness


def test_rooms_come_from_the_shuffled_deck():
    found, expected = boss_odds(PACK), Counter()
    for bonuses in permutations([0, 0, 0, 3, 3]):
        waiting = Fraction(1, 120)
        for turn, (darkness, bonus) in enumerate(zip(found.darkness, bonuses, strict=False), 1):
            comes = Fraction(sum(roll + darkness + bonus > 10 for roll in range(1, 7)), 6)
            expected[turn] += waiting * comes
            waiting *= 1 - comes
    assert found.arrival == dict(+expected)
    assert boss_odds(PACK, plan="stay at 1", room="none").arrival == {12: 1}


def test_first_points_and_strength():
    assert first_points_text(PACK, PACK.bosses[0]) == [
        *("In an ordinary room:", "  First possible at Darkness 5."),
        *("  First certain at Darkness 10.", "In a damp room:"),
        *("  First possible at Darkness 2.", "  First certain at Darkness 7."),
    ]
    health, damage, modifiers = boss_odds(PACK, heroes=3).strength[7]
    assert (health, damage, list(modifiers.values())) == (20, Fraction(9, 2), [2])


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("stay at 30", "off the scale"),
        ("dive until turn 5, then climb until turn 3", "out of order"),
        ("wander", "stay at 8 until turn 7"),
    ],
)
def test_a_wrong_plan_is_refused(plan, said):
    result = lu("boss", "-p", CASES / "tour.lu", "--plan", plan)
    assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize(("room", "wanted"), [("Cistern", {"Newt", "Rat"}), (None, {"Rat"})])
def test_draws_match_every_shuffle(room, wanted):
    drawn, turned = Counter(), Counter()
    for deck in permutations(["Newt", "Rat", "Rat", "Bat", "Bat", "Bat"]):
        count, card = next(it for it in enumerate(deck, 1) if it[1] in wanted)
        drawn[card] += 1
        turned[count] += 1
    found = draw_odds(PACK, 2, room).encounters
    assert {card.name: card.chance for card in found.cards} == chances_of(drawn)
    assert found.turned == chances_of(turned)
    assert found.mean_turned == Fraction(sum(n * times for n, times in turned.items()), 720)


def test_the_draws_command(tmp_path):
    (tmp_path / "game.lu").write_text(GAME)
    call = ["draws", "-p", tmp_path, "--darkness"]
    assert "Newt *" in lu(*call, 2, "--room", "damp").stdout
    assert "whole deck of 6" in lu(*call, 15).stdout
    assert lu_json(*call, 15)["encounters"]["turned_over"]["mean"] == "6"
