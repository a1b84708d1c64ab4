import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.dice.distributions import pool_weights, weights_of
from lu_lang.analysis.dice.tallies import Tools, tallied
from lu_lang.analysis.dice.weights import RollCombiner, chances_of
from lu_lang.api.odds import Situation, odds
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import face_value, reroll_order, rerolled, sides_of
from lu_lang.rules.formulas import Place
from tests.helpers import CASES, lu, lu_json, pack_of

FACES = {
    "bone": ["dot", "dot", "star", "blank", "blank", "blank"],
    "iron": ["dot", "star", "moon", "blank"],
    "glass": ["dot and star", "star and moon", "moon", "blank", "dot"],
}
PACK = pack_of(
    "".join(f"die {n} {{ faces: {', '.join(sides)} }}\n" for n, sides in FACES.items())
    + "die house { faces: -1, 0, 0, 3 }\n"
    # Its trigger has the engine play every roll of an attack.
    + 'creature "Dummy" { effect: before self takes damage: raise damage by 0 }'
)


@pytest.mark.parametrize("case", json.loads((CASES / "odds.json").read_text()))
def test_the_known_answers(case):
    answer = lu_json("odds", "-p", CASES / "tour.lu", *case["arguments"])
    assert (answer["distribution"], answer["mean"]) == (case["distribution"], case["mean"])


def as_chances(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items()}


@pytest.mark.parametrize("seed", range(40))
def test_random_pools_match_icepool(seed):
    chance = random.Random(seed)
    counts = {name: chance.randint(1, 9) for name in chance.sample(sorted(FACES), 2)}
    per = {
        symbol: chance.choice([1, 2, 40]) for symbol in chance.sample(["star", "moon"], seed % 3)
    }
    count, sides, armour = chance.randint(1, 4), chance.randint(1, 12), chance.randint(0, 12)
    terms = [f"{n} {name}" for name, n in counts.items()] + [f"{n} per {s}" for s, n in per.items()]
    text = f"max(0, {' + '.join(terms)} + {count}d{sides} - {armour})"

    def worth(face):
        return (face != "blank") + sum(per.get(symbol, 0) for symbol in face.split(" and "))

    total = sum(n @ icepool.Die(list(map(worth, FACES[name]))) for name, n in counts.items())
    expected = (total + count @ icepool.d(sides) - armour).clip(0, None)
    assert odds(PACK, text).distribution == as_chances(expected)


def test_a_per_counts_the_dice_of_the_whole_formula_or_of_its_argument():
    whole, own = Counter(), Counter()
    for bone, iron in product(FACES["bone"], FACES["iron"]):
        higher = max(bone != "blank", 2 * (iron != "blank"))
        whole[higher + 3 * [bone, iron].count("star")] += 1
        own[max(bone != "blank", 2 * (iron != "blank") + 3 * (iron == "star"))] += 1
    for text, expected in (
        ("max(1 bone, 1 iron * 2) + 3 per star", whole),
        ("max(1 bone, 1 iron * 2) + max(0, 3 per star)", whole),
        ("max(1 bone, 1 iron * 2 + 3 per star)", own),
    ):
        assert odds(PACK, text).distribution == chances_of(expected)
    coin = pack_of("die coin { faces: 1 star, 1 blank }")
    best = odds(coin, "max(1 coin + 1 per star, 1 coin + 1 per star)")
    assert best.distribution == {0: Fraction(1, 4), 2: Fraction(3, 4)}


NEWER = ["2d3kl1", "1dF", "1 house", "total moon on 1 glass", "1 per moon"]


def random_formula(chance, depth):
    if depth == 0:
        return chance.choice(
            ["d4", "2d3", "1 bone", "2 iron", "3", "turn", "1 per star", "-2", *NEWER]
        )
    one, two, three = (random_formula(chance, chance.randrange(depth)) for _ in range(3))
    test = chance.choice(["<", "=", "!=", ">="])
    return chance.choice(
        [
            *(f"({one} {sign} {two})" for sign in "++-*/"),
            f"min({one}, {two})",
            f"(min(2, {one})) bone",
            f"({one} if not {two} {test} {three} otherwise {three})",
            f"({one} if {two} {test} 2 or {three} {test} 1 and turn > 2)",
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_quick_ways_agree_with_the_slow_one(seed):
    text = random_formula(random.Random(seed), 3)
    formula, place = odds(PACK, text).duel.attack, Place(1, 3)
    weights = weights_of(formula, PACK, place)
    tools = Tools(PACK.named(Die), RollCombiner(), lambda part: weights_of(part, PACK, place))
    slow = {value: weight for (value, _), weight in tallied(formula, tools).items()}
    assert chances_of(weights) == chances_of(slow)
    if "per" not in text:
        low, high = bounds_of(formula, {"turn": (2, 4)}, PACK.named(Die))
        assert low <= min(weights) <= max(weights) <= high


@pytest.mark.parametrize(
    "text",
    [
        "max(1 bone + 1 per star, 1 iron + 2 per star) + 1 per moon",
        "(1 iron) bone + 1 per star",
        "2 bone + (1 per star) iron + 1 per star",
        "(1 iron if 1 per star > 0 otherwise d2) + 1 bone - 1 per moon",
        "(d3 if 1 per star > 0) + max(0, 1 bone + (1 per star) bone)",
        "total moon on 2 glass - 1 per star + 2 house + d2!",
        *(random_formula(random.Random(seed), 2) for seed in range(100, 140)),
    ],
)
def test_the_engine_and_the_odds_agree(text):
    played = odds(PACK, f"{text} + 500", situation=Situation(against="Dummy"))
    assert played.distribution == odds(PACK, f"{text} + 500").distribution


@pytest.mark.parametrize(
    "rerolls", [[("blank", 1)], [("blank", 2)], [("dot", 1), ("star", 1)], [("moon", 9)]]
)
def test_rerolls_match_trying_every_roll(rerolls):
    dice, rolled, per = PACK.named(Die), ["bone", "glass", "iron"], [("star", 2)]
    sides = [sides_of(dice[name]) for name in rolled]
    expected = Counter()
    for first, second in product(product(*sides), repeat=2):
        again = rerolled(rerolls, first, reroll_order(rolled, dice))
        expected[sum(face_value((second if n in again else first)[n], per) for n in range(3))] += 1
    assert chances_of(pool_weights(rolled, [], per, rerolls, dice)) == chances_of(expected)


def test_a_pack_of_nothing_but_dice_answers(tmp_path):
    (tmp_path / "dice.lu").write_text("die bone { faces: 1 dot, 2 blank }")
    shown = lu("odds", "-p", tmp_path, "2 bone").stdout
    assert "4/9" in shown and "█" in shown and "Mean: 0.67 (2/3)" in shown
    assert "True 27.8% (5/18)" in lu("odds", "-p", tmp_path, "2d6 > 8").stdout


def test_a_divisor_that_may_be_zero_is_named():
    def divisors(command, question, *more):
        call = (command, "-p", CASES / "tour.lu", question, *more)
        found = lu_json(*call)["doubtful_divisors"]
        assert ("dividing by it gives 0" in lu(*call).stdout) == bool(found)
        return found

    assert divisors("odds", "d6 / (d6 - 1)") == ["d6 - 1"]
    assert divisors("odds", "d6 / (turn - 1)", "--turn", 2) == []
    assert divisors("reach", "darkness / (turn - 1) > 1") == ["turn - 1"]
    assert divisors("reach", "darkness / turn > 1") == []


def test_a_formula_can_start_with_a_minus():
    assert lu_json("odds", "-p", CASES / "tour.lu", "-1 + max(d6, 1)")["mean"] == "5/2"


@pytest.mark.parametrize(
    "formula", ["60d100 * 60d100", "d100*d100*d100*d100", "d100 * 10000 + d100 * 100 + d100"]
)
def test_too_many_outcomes_are_refused(formula):
    result = lu("odds", "-p", CASES / "tour.lu", formula)
    assert (result.exit_code, "too many outcomes" in result.stderr) == (2, True)
