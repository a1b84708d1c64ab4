from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import sqrt

import icepool
import pytest

from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.dice.weights import chances_of
from lu_lang.api.odds import Situation, best_builds, compare, odds
from lu_lang.engine.rules.attacks import attack
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.watcher import Watcher
from lu_lang.rules.builds import misfit
from tests.helpers import CASES, lu, lu_json, pack_of

GAME = """
trait damp
damage fire
slot head
slot haft
slot lining
die bone { faces: 2 dot, 1 star, 3 blank }
die iron { faces: 3 dot, 1 star, 1 moon, 1 blank }
weapon "Cudgel" {
  attack: 3 bone
  slots: head, haft
}
weapon "Sling" {
  attack: d4
  reload: 1
}
attachment "Spike" {
  slot: head
  darkness: 9..12
  effect: add 1 iron + 1 per star
}
attachment "Ember" {
  slot: head
  effect: add 2 fire damage
}
attachment "Flare" {
  slot: head
  effect: after this rolls, if rolled star >= 2: add d4
}
attachment "Wrap" {
  slot: haft
  effect: reroll up to 2 blank
}
attachment "Ferrule" {
  slot: haft
  effect: replace 2 bone with 2 iron
}
attachment "Spring" {
  slot: haft
  effect: while round = 1: add 2
}
armour "Apron" { effect: resist 1 fire }
hero "Porter" {
  starts with: "Apron"
  effect: once per round, after self hits, if rolled star >= 1: attack the target for d2 damage
}
creature "Wisp" {
  health: 500
  attack: d4
  deals: fire
  effect: before self takes damage, if damage > 2: set damage to 2
}
creature "Rat" { health: 4 }
creature "Slug" {
  health: d2
  effect: before self activates: heal self by 1
}
boss "Rat King" {
  health: 500
  time modifier: resist (turn / 5)
}
"""
PACK = pack_of(GAME)
KING = Situation(against="Rat King", turn=5)


@pytest.mark.parametrize(
    ("parts", "situation"),
    [
        (["Spike", "Wrap"], KING),
        (["Ember", "Ferrule"], KING),
        (["Flare", "Wrap"], KING),
        (["Ember", "Spring"], Situation(against="Wisp", held_by="Porter")),
    ],
)
def test_the_engines_frequencies_agree(parts, situation):
    exact = odds(PACK, "Cudgel", parts, situation)
    striker, chance, games, seen = Striker(PACK), Chance(1), 1500, Counter()
    for _ in range(games):
        table, attacker, _, target = striker.stage(exact.duel, chance, Watcher())
        attack(table, attacker, attacker.profile.arms[0], target)
        seen[500 - target.health] += 1
    assert set(seen) <= set(exact.distribution)
    for value, p in exact.distribution.items():
        assert abs(seen[value] - games * p) <= 4 * sqrt(games * p * (1 - p)) + 1


def test_playing_every_roll_gives_what_the_pool_gives():
    striker = Striker(PACK)
    for parts in (["Spike", "Wrap"], ["Ember", "Ferrule"], ["Ember", "Wrap"]):
        found = odds(PACK, "Cudgel", parts, KING)
        assert chances_of(striker._played(partial(striker.stage, found.duel))) == found.distribution


@pytest.mark.parametrize(
    ("what", "situation", "mean"),
    [
        ("Sling", Situation(against="Rat King", turn=4), Fraction(10, 4)),
        ("Sling", Situation(against="Rat King", turn=10), Fraction(3, 4)),
        ("Sling", Situation(against="Wisp"), Fraction(7, 4)),
        ("Wisp", Situation(against="Porter"), Fraction(6, 4)),
        ("Wisp", Situation(against="Apron"), Fraction(6, 4)),
        ("d4", Situation(against="Apron"), Fraction(10, 4)),
        ("d4", Situation(against="Rat", wearing=["Apron"], deals="fire"), Fraction(6, 4)),
    ],
)
def test_armour_and_resistance(what, situation, mean):
    assert odds(PACK, what, situation=situation).mean == mean


def test_rounds_match_icepool_and_count_reloading():
    rounds = odds(PACK, "Sling", situation=Situation(against="Rat")).rounds
    for shots in range(1, 5):
        expected = (shots @ icepool.d4).probability(">=", 4)
        assert rounds.within(2 * shots - 1) == rounds.within(2 * shots) == expected


def test_rounds_follow_conditions_and_rolled_health():
    rounds = odds(PACK, "Cudgel", ["Spring"], Situation(against="Rat")).rounds
    pool = 3 @ icepool.Die([0, 1])
    assert rounds.within(2) == (pool + 2 + pool).probability(">=", 4)
    slug = odds(PACK, "Sling", situation=Situation(against="Slug")).rounds
    assert (slug.within(1), slug.left_out) == (Fraction(7, 8), ("Slug",))
    assert odds(PACK, "Sling", situation=replace(KING, turn=20)).rounds.stalemate == 1


def test_rounds_name_the_rules_that_they_leave_out():
    pack = pack_of(
        GAME + 'rule "Rockfall" { effect: after a round starts: deal 1 damage to heroes }'
    )
    for target, left_out in (("Rat", ()), ("Porter", ("Porter", "Rockfall"))):
        assert odds(pack, "d4", situation=Situation(against=target)).rounds.left_out == left_out


@pytest.mark.parametrize("situation", [KING, Situation(against="Wisp")])
def test_the_ranking_is_that_of_trying_every_build(situation):
    cudgel = PACK.weapons[0]
    builds = [
        b for n in range(3) for b in combinations(PACK.attachments, n) if not misfit(cudgel, b)
    ]
    means = [odds(PACK, "Cudgel", [part.name for part in b], situation).mean for b in builds]
    best = best_builds(PACK, "Cudgel", situation=situation, top=99)
    assert best.complete
    assert [build.mean for build in best.builds] == sorted(means, reverse=True)


@pytest.mark.parametrize(
    "bonus",
    ['(2 if self has "Gem")', "carats of items held by self", "number of items held by self"],
)
def test_a_part_that_does_nothing_itself_is_ranked_if_another_card_reads_it(bonus):
    pack = pack_of(f"""
        slot hilt
        field "carats" {{ type: number }}
        weapon "Club" {{\n slots: hilt\n attack: 1 + {bonus}\n }}
        attachment "Rope" {{ slot: hilt }}
        attachment "Gem" {{\n slot: hilt\n {"carats: 2" * ("carats" in bonus)}\n }}
    """)
    best = best_builds(pack, "Club").builds[0]
    assert (best.mean, [part.name for part in best.duel.parts]) == (3, ["Gem"])


def test_the_ranking_can_leave_out_deep_gear():
    def used(found_by):
        best = best_builds(PACK, "Cudgel", top=99, found_by=found_by)
        return {part.name for build in best.builds for part in build.duel.parts}

    assert used(9) - used(8) == {"Spike"}
    assert [build.duel.attack.name for build in best_builds(PACK).builds] == ["Cudgel", "Sling"]


def test_comparing_two():
    found = compare(odds(PACK, "d6"), odds(PACK, "Sling"))
    assert (found.more, found.same, found.less) == (Fraction(7, 12), Fraction(1, 6), Fraction(1, 4))


def test_the_command_shows_each_kind_of_answer(tmp_path):
    (tmp_path / "game.lu").write_text(GAME)
    call = ["odds", "-p", tmp_path, "--against", "Rat"]
    assert "Rounds to take its 4 health" in lu(*call, "Sling").stdout
    assert "A is higher" in lu(*call, "Cudgel", "--versus-with", "Spike").stdout
    assert '"Cudgel" with' in lu(*call, "--best").stdout
    assert lu_json(*call, "Sling")["rounds"]["distribution"]["1"] == "1/4"
    assert lu_json(*call, "Sling", "--versus", "d4")["same"] == "1/4"
    assert lu_json(*call, "--best")["complete"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Crossbow", "--with", "Holy Hilt"], "needs a hilt slot"),
        (["Greatsord"], 'Did you mean "Greatsword"?'),
        (["2 whit"], "`white`"),
        (["Holy Hilt"], "is an attachment"),
        (["2d6", "--with", "Holy Hilt"], "Only a weapon"),
        (["d6 > 3", "--against", "Vampire"], "true or false"),
        (["d6", "--darkness", "21"], "off the scale"),
        (["d6", "--room", "electrik"], '"electric"'),
        ([], "Say what to roll"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(arguments, said):
    result = lu("odds", "-p", CASES / "tour.lu", *arguments)
    assert result.exit_code == 2 and said in result.stderr
