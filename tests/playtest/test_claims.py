from concurrent.futures import BrokenExecutor
from unittest.mock import patch

import pytest

from lu_lang.api.claims import claims
from lu_lang.api.simulation import simulate, study
from lu_lang.playtest.evidence import Weighing, settle
from lu_lang.playtest.goals import goals_of
from tests.helpers import findings, lu, pack_of, write_files
from tests.playtest.toys import COIN, toy


def found(sentence, thorough=True, more=""):
    claim = f'claim "Fair" {{ that: {sentence} }}\n{more}'
    return [it for it in findings(COIN + claim, thorough=thorough) if it.code.startswith("claim")]


@pytest.mark.parametrize(
    "sentence",
    [
        "bots win 50 to 80% of the time",
        'bots win more than 75% of the time with "Ann" and "Bo"',
        "bots win at least 50% of the time with 1 to 2 heroes taking random exits",
        "bots reach a stalemate less than 5% of the time with 1 hero",
        "the best exits beat lighter exits by at most 10 points",
        "novice bots win at least 10% of the time",
        "expert bots beat sensible bots by at most 50 points with 1 hero",
        "the best exits beat darker exits by at most 10 points for novice bots",
    ],
)
def test_a_true_claim_holds(sentence):
    assert found(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "code", "words"),
    [
        ("bots win at most 80% of the time with 1 to 2 heroes", "failed", "With 2 heroes, bots"),
        ("the best exits beat random exits by at least 15 points", "failed", "by 0 points"),
        ("sensible bots beat novice bots by at least 10 points", "failed", "novice bots by 0"),
        ("bots win at least 200/3% of the time", "undecided", "3,000 games"),
        ("bots win at least 1% of the time with 3 heroes", "undecided", "has 2 heroes"),
    ],
)
def test_any_other_gives_the_true_value(sentence, code, words):
    (finding,) = found(sentence)
    assert finding.code == f"claim-{code}"
    assert words in finding.message


def test_games_are_played_only_on_request_and_only_on_a_pack_with_no_mistakes():
    assert found("bots win at most 1% of the time", thorough=False) == []
    assert found("bots win at most 1% of the time", more='room "Odd" { exits: many }') == []


def test_an_expansion_is_held_to_its_base_only_by_lu_claims(here):
    write_files(
        here,
        {
            "base/pack.lu": 'pack "Base"',
            "base/game.lu": COIN + 'claim "Hard" { that: bots win at most 1% of the time }',
            "more/pack.lu": 'pack "More" { extends: "../base" }',
        },
    )
    assert "claim-failed" in lu("check", "--thorough", "base").stdout
    assert lu("check", "--thorough", "more").exit_code == 0
    assert "No games were played" in lu("claims", "-p", "more").stdout
    assert "FAILS" in lu("claims", "-p", "more", "--thorough").stdout


DUNGEON = """
die coin { faces: 1 head, 1 blank }
trait holy
entrance "Gate" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 5
}
encounter "Rat" {
  darkness: 2..2
  health: 1
  attack: 0
}
treasure "Axe" {
  darkness: 2..2
  effect: add 2 coin
}
hero "Ann" {
  traits: holy
  health: 1
  attack: 2 coin
  range: 9
}
hero "Bo" {
  health: 1
  attack: 0
}
hero "Cy" {
  health: 1
  attack: 2 coin
  range: 9
}
boss "Ogre" {
  appears: turn = 2 and d4 > 1
  health: 2
  attack: 1
  range: 9
}
rule "Roof" { effect: after a round starts, if round > 28: deal 1 damage to heroes }
mission "Delve" {
  boss: "Ogre"
  party: "Ann"
  last turn: 3
  fleeing: no
}
mission "Dash" {
  boss: "Ogre"
  party: "Ann"
  last turn: 2
}
"""
"""The Axe doubles an attack. In "Delve", the roll brings the Ogre 3 times in 4, at Darkness 3.
Otherwise the last turn does, at 4. Bo never wins, and the Roof falls on him while the Rat lives."""


@pytest.mark.parametrize(
    ("true", "false", "words"),
    [
        (
            "bots that meet the boss do so by its own roll 60% to 90% of the time",
            "bots that meet the boss do so by its own roll at least 90% of the time",
            "the boss comes by its own roll in",
        ),
        (
            "bots go past darkness 3 10% to 40% of the time",
            "novice bots go past darkness 4 at least 20% of the time",
            "novice bots go past Darkness 4 in 0% of",
        ),
        (
            'bots that lose fall to "Roof" less than 30% of the time',
            'bots that lose fall to "Roof" less than 30% of the time with "Bo"',
            '"Roof" fells the last hero in 100% of',
        ),
        (
            "bots attack 1.6 to 2.5 times as hard by the boss",
            "bots attack at least 3 times as hard by the boss",
            "against the boss in",
        ),
        (
            "bots win at least 20% of the time with 2 of 3 sampled parties of 1 heroes",
            "bots win at least 20% of the time with 3 of 3 sampled parties of 1 heroes",
            'not for 1, such as "Bo"',
        ),
        (
            "bots win at least 20% of the time with 1 of 1 sampled parties of 1 heroes including"
            " a holy hero",
            "bots win at most 20% of the time with 1 of 1 sampled parties of 1 heroes including"
            " a holy hero",
            'such as "Ann"',
        ),
    ],
)
def test_sentences_about_the_course_of_a_game_and_about_many_parties(true, false, words):
    pack = pack_of(DUNGEON + f'claim "C" {{\n mission: "Delve"\n that:\n- {true}\n- {false}\n}}')
    holding, failing = claims(pack, play=True)
    assert (holding.holds, failing.holds) == (True, False)
    assert (holding.sentence, failing.sentence) == (true, false)
    assert words in failing.truth


@pytest.mark.parametrize(("across", "holds"), [("", False), (" across the missions", True)])
def test_missions_can_be_taken_together(across, holds):
    sentence = f"bots that meet the boss do so by its own roll 20% to 55% of the time{across}"
    (row,) = claims(pack_of(DUNGEON + f'claim "C" {{ that: {sentence} }}'), play=True)
    assert (row.sentence, row.holds) == (sentence, holds)


def test_more_parties_than_there_are_leave_a_claim_undecided():
    (finding,) = found("bots win at least 1% of the time with 2 of 3 sampled parties of 1 hero")
    assert (finding.code, "only 2 such parties" in finding.message) == ("claim-undecided", True)


def test_a_slow_claim_is_played_only_by_lu_claims():
    text = COIN + 'claim "Hard" {\n slow: yes\n that: bots win at most 1% of the time\n}'
    assert [it for it in findings(text, thorough=True) if it.code.startswith("claim")] == []
    assert [row.holds for row in claims(pack_of(text), play=True)] == [False]


def test_the_goal_of_keeping_pace_needs_heroes_who_grow():
    def pace(text):
        deep = text.replace("turn = 2 and d4 > 1", "turn = 3").replace(
            "2..2\n  health", "2..3\n  health"
        )
        games = simulate(pack_of(deep), "Delve", games=200)
        return goals_of(games, study(toy(COIN), games=1).rivals, None)[0]

    assert pace(DUNGEON.replace("add 2 coin", "add 4 coin")).met is True
    unarmed = pace(DUNGEON.replace("add 2 coin", "add 0 coin"))
    assert unarmed.met is False and "The aim is 1.75" in unarmed.finding


def test_a_party_on_the_line_plays_no_more_once_another_size_has_failed():
    asked = []

    def weighing(name, verdicts):
        def after(games):
            asked.append((name, games))
            return verdicts.get(games), name

        return Weighing([], (10, 20, 30), after)

    sizes = [weighing("holds", {10: True}), weighing("close", {}), weighing("fails", {20: False})]
    assert [holds for holds, _ in settle(dict(enumerate(sizes))).values()] == [True, None, False]
    assert asked == [("holds", 10), ("close", 10), ("fails", 10), ("close", 20), ("fails", 20)]


def test_a_claim_that_fails_in_one_mission_says_how_many_it_left_undecided():
    # A roll brings the Ogre 3 times in 4 in "Delve", which no number of games can tell from 75%.
    sentence = "bots that meet the boss do so by its own roll at least 75% of the time"
    text = DUNGEON.replace("last turn: 2", "last turn: 1") + f'claim "Roll" {{ that: {sentence} }}'
    (finding,) = (it for it in findings(text, thorough=True) if it.code == "claim-failed")
    assert 'In "Dash"' in finding.message
    assert "Play stopped there, with 1 other mission undecided." in finding.message


def test_a_worker_that_is_stopped_leaves_the_claim_undecided():
    with (
        patch("lu_lang.playtest.workers.cores", return_value=2),
        patch("lu_lang.playtest.workers._result", side_effect=BrokenExecutor),
    ):
        (finding,) = found("bots win at least 5% of the time")
    assert finding.code == "claim-undecided" and "was stopped" in finding.message
