from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import lu_lang
from lu_lang.api.scenes import challenge_odds, check_odds, check_table
from lu_lang.diagnostics import UsageError
from lu_lang.rules.dice_checks import DiceCheckRules, Seen
from tests.helpers import lu, lu_json, pack_of
from tests.scenes.peer import Risk

CITY = lu_lang.load("tomorrow-city")

# Unequal dice, repeated faces, three pools, and every way to read them.
ODD = """
pool light { die: d4 }
pool dark { die: d3 }
die rune { faces: 2 heart, 1 heart and heart and surge, 1 blank }
die ward { faces: 1 heart, 1 surge and heart and heart, 2 surge }
outcome high
outcome low
counter a1
counter a2
counter a3
check numbers {
  rolls: 1 light, 1 rune
  against: 1 dark
  cancelling: dark cancels matching light
  outcomes:
    - high if total on light dice + total heart on rune dice > 2 * highest dark die
    - low
  counts:
    - set a1 to lowest light die - lowest dark die
    - raise a2 by number of dark dice * number of rune dice showing heart
}
check symbols {
  rolls: 1 rune
  against: 1 ward
  cancelling: each ward die cancels one matching rune die
  outcomes:
    - high if total heart on rune dice > total surge on ward dice
    - low
  counts: set a3 to number of rune dice showing surge + number of ward dice
}
"""


def test_the_published_example():
    [odile] = [
        row
        for row in challenge_odds(CITY, "Dive for Cover", ["Badly Sprained Ankle"])
        if row.hero == "Odile Marsh"
    ]
    assert odile.reasons == [
        "Quick (+1 action)",
        "Duck and Weave (+1 action)",
        "Heavy Machinery (+1 action)",
        "Broken Doughboy (+1 danger)",
        "Badly Sprained Ankle (+1 danger)",
    ]
    assert odile.odds.dice == {"action": 4, "danger": 2}
    assert odile.odds == check_odds(CITY, "4 action against 2 danger")
    answer = lu_json("odds", "-p", "tomorrow-city", "4 action against 2 danger")
    outcomes = {"success": "9253/23328", "partial": "5215/11664", "failure": "5/32"}
    assert answer["outcomes"] == outcomes
    assert answer["counts"]["boons"]["at_least_one"] == "2243/23328"
    assert answer["counts"]["pressure"]["mean"] == "125/729"


def by_the_book(action, danger):
    """One roll, as the rules describe it."""
    action, pressure = list(action), 0
    for die in danger:
        if die in action:
            action.remove(die)
        else:
            pressure += die == 6
    best = max(action, default=0)
    outcome = "success" if best == 6 else "partial" if best >= 4 else "failure"
    return outcome, max(0, action.count(6) - 1), pressure


def chances(values):
    seen = Counter(values)
    return {value: Fraction(count, seen.total()) for value, count in seen.items()}


def columns_of(odds):
    possible = {outcome: chance for outcome, chance in odds.outcomes.items() if chance}
    return [possible, *(count.distribution for count in odds.counts.values())]


def test_small_pools_match_enumeration():
    for odds in check_table(CITY, "0..3 action against 0..2 danger").rows:
        action, danger = odds.dice.values()
        rolls = product(range(1, 7), repeat=action + danger)
        results = [by_the_book(roll[:action], roll[action:]) for roll in rolls]
        assert columns_of(odds) == list(map(chances, zip(*results, strict=True)))


def test_larger_pools_match_icepool():
    rows = [*check_table(CITY, "risk").rows, check_odds(CITY, "17 action against 13 danger")]
    assert len(rows) == 111
    risk = Risk()
    for odds in rows:
        theirs = risk.roll(*odds.dice.values())
        assert columns_of(odds) == [
            dict(zip(theirs[at].outcomes(), theirs[at].probabilities(), strict=True))
            for at in range(3)
        ]


@pytest.mark.parametrize(
    "question", ["0..3 light + 0..1 rune against 0..2 dark", "symbols: 0..3 rune vs 0..2 ward dice"]
)
def test_the_odds_of_any_check_match_play_of_every_roll(question):
    pack = pack_of(ODD)
    check, rows = check_table(pack, question)
    rules = DiceCheckRules(pack, check)
    for odds in rows:
        hands = (product(rules.sides[pool], repeat=size) for pool, size in odds.dice.items())
        rolls = (dict(zip(odds.dice, roll, strict=True)) for roll in product(*hands))
        verdicts = [rules.verdict(rules.read(rules.cancel(roll)), {}) for roll in rolls]
        results = [(verdict.outcome, *verdict.counts) for verdict in verdicts]
        assert columns_of(odds) == list(map(chances, zip(*results, strict=True)))


def test_each_reading_of_one_roll():
    pack = pack_of(ODD)
    rules = DiceCheckRules(pack, pack.checks[0])
    runes = [("heart", "heart", "surge"), ("heart",), ("blank",)]
    left = rules.cancel({"light": [4, 2, 2, 3], "rune": runes, "dark": [2, 1, 3, 3]})
    assert (sorted(left["light"]), sorted(left["dark"])) == ([2, 4], [1, 3])
    seen = Seen(rules.read(left), {})
    assert [rules.compiled(it)(seen) for it in rules.readings] == [6, 3, 3, 2, 1, 2, 2]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("4 acton against 2 danger", "Did you mean `action`?"),
        ("2 danger against 4 action", "`risk` starts with 1 action against 0 danger"),
        ("2 action + 1 action", "the same dice twice"),
        ("101 action", "from 0 to 100"),
        ("5..2 action", "runs backwards"),
        ("100 action against 100 danger", "Ask about fewer dice"),
        ("The Night Foundry", "lu simulate"),
    ],
)
def test_a_bad_question_is_refused(question, message):
    result = lu("odds", "-p", "tomorrow-city", question)
    assert (result.exit_code, message in " ".join(result.output.split())) == (2, True), (
        result.output
    )


def test_dice_that_two_checks_roll_need_a_name():
    with pytest.raises(UsageError, match="`numbers` and `symbols`"):
        check_odds(pack_of(ODD), "2 rune")


def test_odds_that_depend_on_darkness_say_so_and_can_be_asked_deeper():
    asked = ("odds", "-p", "beyond-the-veil", "Duck the Jet")
    assert ", at Darkness 1: 3 action against 1 danger" in lu(*asked).stdout
    deep = lu_json(*asked, "--darkness", 15)["heroes"][0]
    assert (deep["darkness"], deep["dice"]["danger"]) == (15, 4)
    assert "off the scale" in lu(*asked, "--darkness", 21).stderr
    assert "Darkness" not in lu("odds", "-p", "tomorrow-city", "Dive for Cover").stdout


def test_a_fresh_hero_rolls_in_the_first_round():
    text = 'challenge "C" { adds: (round) danger }\nscene "S" { steps: heroes face "C" }'
    assert challenge_odds(pack_of(text, "tomorrow-city"), "C")[0].odds.dice["danger"] == 1


def test_amounts_that_are_next_to_impossible_share_a_line():
    # Of nine dice, 36 * 25 + 9 * 5 + 1 = 946 rolls in 10,077,696 have seven sixes or more.
    told = lu("odds", "-p", "tomorrow-city", "0 action against 9 danger").stdout
    assert told.split()[-2:] == ["7+", "0.0094%"]
