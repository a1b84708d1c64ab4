from fractions import Fraction
from itertools import permutations, product

import pytest

from lu_lang.analysis.dice.distributions import distribution
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import build_roll, reroll_order, rerolled
from lu_lang.rules.formulas import Place
from tests.helpers import pack_of

DICE = """
die bone { faces: 1 blank, 1 pip, 1 skull }
die ash { faces: 1 blank, 3 pip }
die moss { faces: 2 blank, 1 pip }
"""


def test_modifiers_give_one_pool_in_any_order():
    pack = pack_of(
        DICE + 'weapon "W" { attack: 2 bone + 1\n effect: add 1 bone; add 1 moss + 1 per skull; '
        "replace 2 bone with 2 ash; replace 2 bone with 2 moss; "
        "replace 1 ash with 1 moss; drop 1 die }"
    )
    weapon = pack.weapons[0]
    rolls = {
        build_roll(weapon.attack, order, pack.named(Die), lambda number: number.value)
        for order in permutations(weapon.effect[0].steps)
    }
    assert [(roll.dice, roll.per) for roll in rolls] == [(("ash", "ash", "moss"), (("skull", 1),))]


def test_a_reroll_takes_the_best_dice_and_each_once():
    order = reroll_order(["moss", "bone", "ash", "ash"], pack_of(DICE).named(Die))
    faces = [("blank",), ("blank",), ("pip",), ("blank",)]
    assert rerolled([("blank", 2)], faces, order) == [1, 3]
    assert rerolled([("blank", 9), ("pip", 1)], faces, order) == [0, 1, 2, 3]


class Scores(Watcher):
    def __init__(self):
        self.seen = []

    def scored(self, score, faces, per):
        self.seen.append(score)


@pytest.mark.parametrize(
    "attack",
    [
        "3 bone + 2 per skull",
        "2 bone - 1 bone + 1 per skull",
        "3 bone - 1 per skull",
        "max(1 bone, 2 bone) + min(1, 1 per skull)",
        "2 * (2 bone + 1 per skull) + 1 bone",
        "3 bone + (4 if 1 per skull > 1 otherwise 1)",
    ],
)
def test_every_roll_of_an_attack_matches_its_exact_distribution(attack):
    rolls = list(product(["blank", "pip", "skull"], repeat=3))
    script = "".join(f'- the dice show {", ".join(roll)}\n- "R" attacks "H"\n' for roll in rolls)
    pack = pack_of(
        f'{DICE}hero "H" {{ health: 999 }}\ncreature "R" {{ health: 1\n attack: {attack} }}\n'
        f'scenario "S" {{ heroes: "H"\n monsters: "R"\n script:\n{script}}}'
    )
    scores = Scores()
    assert run_scenario(Rulebook(pack), pack.scenarios[0], scores) is None
    found = {score: Fraction(scores.seen.count(score), len(rolls)) for score in scores.seen}
    assert found == distribution(pack.creatures[0].attack, pack, Place(1, 1))
