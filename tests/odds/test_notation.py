"""Dice as people write them, with icepool as the oracle."""

from fractions import Fraction

import icepool
import pytest

import lu_lang
from lu_lang.api.bosses import boss_odds
from lu_lang.api.formatting import format_text
from lu_lang.api.odds import Situation, odds
from lu_lang.api.scenes import challenge_odds, check_odds
from lu_lang.model.spelling import spell
from lu_lang.wording.card_text import rules_text
from tests.helpers import findings, lu, lu_json, pack_of
from tests.odds.test_dice import as_chances

DICE = """
die house { faces: 0, 0, 1, 1, 2, 2 }
die odd { faces: -2, 0, 5, 2 blank, skull }
die grip { faces: 1 heart and heart and surge, 2 heart, 1 surge, 2 blank }
creature "Dummy" { health: 9 }
"""
PACK = pack_of(DICE)
d, Die = icepool.d, icepool.Die
FUDGE, HOUSE = Die([-1, 0, 1]), Die([0, 0, 1, 1, 2, 2])


def exploding(sides):
    return d(sides).explode(depth=10)


ORACLE = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "4D6DL1": lambda: d(6).highest(4, 3),
    "5d4dh2": lambda: d(4).lowest(5, 3),
    "2d20kl1 + 5": lambda: d(20).lowest(2, 1) + 5,
    "2d20kh": lambda: d(20).highest(2, 1),
    "3d8k3": lambda: 3 @ d(8),
    "9d7kl4 - 3d1kh2": lambda: d(7).lowest(9, 4) - 2,
    "d6!": lambda: exploding(6),
    "3d4! - d2!": lambda: 3 @ exploding(4) - exploding(2),
    "2d1!": lambda: Die([22]),
    "4d3!kh2": lambda: exploding(3).highest(4, 2),
    "3d3kl2!": lambda: exploding(3).lowest(3, 2),
    "d6!=3": lambda: d(6) != 3,
    "d6! = 7": lambda: exploding(6) == 7,
    "d6!>=d6!": lambda: exploding(6) >= exploding(6),
    "4dF + 2": lambda: 4 @ FUDGE + 2,
    "3 dF": lambda: 3 @ FUDGE,
    "3d20!": lambda: 3 @ exploding(20),
    "3d4!kh1": lambda: exploding(4).highest(3, 1),
    "dF": lambda: FUDGE,
    "5dFkl2": lambda: FUDGE.lowest(5, 2),
    "3 house": lambda: 3 @ HOUSE,
    "2 odd + 3 per skull": lambda: 2 @ Die([-2, 0, 5, 0, 0, 4]),
    "(2d3kh1) house": lambda: d(3).highest(2, 1) @ HOUSE,
    "total heart on 3 grip": lambda: 3 @ Die([2, 1, 1, 0, 0, 0]),
    "total heart on 3 grip dice - 1 per surge": lambda: 3 @ Die([1, 1, 1, -1, 0, 0]),
    "4d6kh3 given result >= 15": lambda: d(6).highest(4, 3).reroll(range(15), depth="inf"),
    "2d6 >= 10 GIVEN the result is not 7": lambda: (2 @ d(6)).reroll([7], depth="inf") >= 10,
    "d6 + d8 given d6 > 4": lambda: Die([5, 6]) + d(8),
    "total heart on 2 grip given rolled surge = 0": lambda: 2 @ Die([1, 1, 0, 0]),
    "1 grip given 1 per heart >= 1 or result = 0": lambda: Die([1, 1, 1, 0, 0]),
}


@pytest.mark.parametrize("text", ORACLE)
def test_the_odds_match_icepool(text):
    found = odds(PACK, text)
    assert found.distribution == as_chances(ORACLE[text]())
    assert odds(PACK, spell(found.duel.attack)).duel.attack == found.duel.attack


@pytest.mark.parametrize(
    ("attack", "effect", "expected"),
    [
        ("12d10kh3 + 4dF", "add 2 house", lambda: d(10).highest(12, 3) + 4 @ FUDGE + 2 @ HOUSE),
        ("4d6kh3", "drop 2 dice", lambda: 2 @ d(6)),
        ("3d3kh2", "after self rolls: add 2dF", lambda: d(3).highest(3, 2) + 2 @ FUDGE),
    ],
)
def test_an_attack_rolls_them(attack, effect, expected):
    pack = pack_of(f'{DICE}weapon "W" {{ attack: {attack}\n effect: {effect} }}')
    damage = expected().clip(0, None)
    assert odds(pack, "W").distribution == as_chances(damage)
    hits = odds(pack, "W given result > 0", situation=Situation(against="Dummy"))
    assert hits.distribution == as_chances(damage.reroll([0], depth="inf"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d6 given result > 6", "never true"),
        ("d6 given", "none here"),
        ("d6 given result", "true or false"),
        ("d6 + d6 given d6 > 3", "which of the question's dice"),
        ("d6 > d8 given result > 3", "no one roll"),
        ("d6 given number of heroes > 1", "game in progress"),
        ("total heart on grip dice", "say how many"),
        ("100d100!kh50", "too many outcomes"),
    ],
)
def test_what_has_no_answer_is_refused(tmp_path, text, words):
    (tmp_path / "dice.lu").write_text(DICE)
    assert words in lu("odds", "-p", tmp_path, text).stderr


def test_an_answer_says_what_it_counted_and_what_it_was_given(tmp_path):
    (tmp_path / "dice.lu").write_text(DICE)
    assert "`total SYMBOL on 3 grip`" in lu("odds", "-p", tmp_path, "3 grip").stdout
    assert "SYMBOL" not in lu("odds", "-p", tmp_path, "total heart on 3 grip + 1 odd").stdout
    assert "\n  33..66 " in lu("odds", "-p", tmp_path, "d6!").stdout
    given = lu_json("odds", "-p", tmp_path, "2d6 given result > 9")["given"]
    assert given == {"condition": "result > 9", "chance": "1/6"}


def test_a_packs_own_names_keep_their_meaning():
    pack = pack_of("""
        trait given
        trait result
        trait d6x
        trait d20kh1
        die df { faces: 2df, 2 blank }
        weapon "Given Blade" { attack: 4df\n effect: replace 2df with 1df }
    """)
    assert odds(pack, "4df").mean == 2 and odds(pack, "Given Blade").mean == Fraction(3, 2)
    here = Situation(room="given, result")
    assert odds(pack, "(2 if room is given and room is result)", situation=here).mean == 2
    question = "d4 + (1 if room is given) given room is given and result > 3"
    assert odds(pack, question, situation=here).mean == Fraction(9, 2)
    assert odds(pack, "Given Blade given result = 3").mean == 3
    assert pack_of('track df\nweapon "W" { attack: df }').weapons[0].attack.track == "df"


def test_they_are_formatted_and_worded():
    messy = 'weapon "W" { attack: 4D6KH3+d6!+4df+TOTAL heart ON 2 grip }\ndie n { faces: 0,- 1 }\n'
    clean = format_text(messy)
    assert "4d6kh3 + d6! + 4dF + total heart on 2 grip" in clean and "0, -1" in clean
    steps = "deal 2d6kh1 damage to enemies; heal self by total heart on 2 grip"
    [card] = pack_of(f'{DICE}gadget "G" {{ effect: as an action: {steps} }}').gadgets
    text = " ".join(rules_text(card))
    assert "2d6kh1 damage" in text and "the hearts on 2 grip dice" in text


def test_a_boss_and_a_scenario_roll_them():
    text = """
        entrance "Gate" { exits: +1 }
        room "Hall" { exits: +1\n copies: 9 }
        hero "Ann" { attack: 3d6kh2 + d4! + 2dF + 2 odd }
        boss "Ogre" { appears: 2d6kl1 + 1 odd + turn > 11\n health: 50\n attack: 1 }
        mission "M" { boss: "Ogre" }
        scenario "S" {
          heroes: "Ann"
          monsters: "Ogre"
          script:
            - the dice show 5, -2, 1, 6, 3, 4, 4, 2, -1, 0
            - "Ann" attacks "Ogre"
            - expect health of "Ogre" = 50 - (3 + 9 + 10 - 1)
        }
    """
    assert not [it for it in findings(DICE + text) if it.severity == "error"]
    pack = pack_of(DICE + text)
    assert boss_odds(pack, "Ogre").arrival[1] == Fraction(1, 36 * 6)
    assert lu_lang.simulate(pack, games=5).wins


CHECK = """
die fate { faces: -1, -1, 0, 0, 1, 2 }
outcome held
outcome swept
track gale { start: 2 }
counter luck
check brace {
  rolls: 3 fate
  outcomes:
    - held if total on fate dice >= gale
    - swept
  counts: set luck to highest fate die - lowest fate die + number of fate dice showing 0
}
hero "Ann" { health: 4 }
challenge "Deck" { results: on swept: lose the game }
scene "Calm" { steps: set gale to 0; heroes face "Deck" }
scene "Storm" { steps: set gale to 7; heroes face "Deck" }
"""


def test_a_check_compares_its_dice_with_a_track():
    pack, fate = pack_of(CHECK), Die([-1, -1, 0, 0, 1, 2])
    assert not findings(CHECK, "mismatched-check")
    at_first = check_odds(pack, "brace: 3 fate")
    assert at_first.outcomes["held"] == (3 @ fate).probability(">=", 2)
    luck = icepool.map(lambda *dice: max(dice) - min(dice) + dice.count(0), fate, fate, fate)
    assert at_first.counts["luck"].distribution == as_chances(luck)
    [ann, _] = challenge_odds(pack, "Deck given gale = 0")
    assert ann.odds.outcomes["held"] == (3 @ fate).probability(">=", 0)
    wins = [lu_lang.api.scenes.simulate_scene(pack, it, games=20).wins for it in ("Calm", "Storm")]
    assert wins[0] > wins[1] == 0
    [wrong] = findings(CHECK.replace(">= gale", ">= (1 if room is the entrance)"), "wrong-type")
    assert "only its dice and the tracks" in wrong.message


def test_a_check_takes_a_condition():
    city = lu_lang.load("tomorrow-city")
    plain = check_odds(city, "4 action against 2 danger").outcomes
    for condition in ("result is not failure", "result >= partial", "highest action die > 3"):
        found = check_odds(city, f"4 action against 2 danger given {condition}")
        assert found.outcomes["success"] == plain["success"] / (1 - plain["failure"])
    for condition in ("boons >= 1", "success"):
        assert check_odds(city, f"4 action vs 2 danger given {condition}").outcomes["success"] == 1
