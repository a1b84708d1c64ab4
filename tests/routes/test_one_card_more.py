"""Ordinary cards, each added to the shipped game, whose decks are too large to go through."""

import pytest

from lu_lang.analysis.exploration.chances.estimates import SKIM, estimates
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.goals import EludingBoss, MeetingBoss
from lu_lang.model.items import Quest
from tests.helpers import findings, pack_of


def shade(effect):
    fields = "darkness: 3..12\ncopies: 2\nhealth: 4\nattack: 1"
    return f'encounter "Shade" {{\n{fields}\neffect: {effect}\n}}'


def hazard(steps):
    return f'room "Odd Room" {{\nexits: -1, +1, +2\nhazard: {steps}\n}}'


def on_london(cards, mission, shortest=False):
    pack = pack_of(cards, "london-underground")
    return pack, Explorer(pack, shortest, effort=20_000), pack.mission(mission)


CHARM = 'treasure "Charm" {\ndarkness: 2..12\neffect: lower the boss roll by 1\n}'
DOOM = """
track doom {
  limit: 12
  escalation: lose the game
}
rule "Dread" { effect: after a turn ends, if darkness >= 10: raise doom by 1 }
"""
EARLY, LATE = MeetingBoss(10, range(1, 21)), EludingBoss(15, None)


@pytest.mark.parametrize(
    ("cards", "early", "late"),
    [
        (CHARM, "impossible", "possible"),
        (DOOM, "impossible", "possible"),
        (shade("after self appears: raise the boss roll by 1"), "possible", "impossible"),
        (shade("after self falls: lower darkness by 1"), "impossible", "impossible"),
        (hazard("discard 2 from the room deck"), "impossible", "impossible"),
    ],
)
def test_a_card_counts_only_for_the_way_that_it_pushes_the_boss(cards, early, late):
    _, explorer, mission = on_london(cards, "Defeat the Gnome Lord")
    assert [explorer.answer(mission, goal).verdict for goal in (EARLY, LATE)] == [early, late]


def test_a_quest_with_stages_is_pursued():
    quest = """
    quest "Clear the Crypt" {
      darkness: 3..9
      stages:
        - defeat 3 unholy creatures
        - find a room where darkness > previous darkness
    }"""
    pack, explorer, mission = on_london(quest, "The Crypt Below")
    assert explorer.quest(mission, pack.named(Quest)["Clear the Crypt"]).verdict == "possible"


def test_a_route_that_avoids_a_chute_is_played_in_a_deck_that_holds_it():
    chute = hazard("send the party to a new room at darkness 12")
    pack, explorer, mission = on_london(chute, "The Crypt Below", shortest=True)
    answer = explorer.quest(mission, pack.named(Quest)["Demonbane's Journal"])
    assert answer.verdict == "possible"


def test_missions_that_may_have_a_soft_lock_share_one_note():
    (note,) = findings(DOOM + 'remove claim "Time to gear up"', "undecided", "london-underground")
    assert note.severity == "note" and "or 6 more has a soft lock" in note.message


def test_a_game_that_cant_be_followed_as_far_as_a_draw_spans_every_chance():
    rule = 'rule "Grief" { effect: after a hero falls: raise darkness by 1 }'
    pack, explorer, mission = on_london(rule, "The Crypt Below")
    goal = explorer.finishing(pack.named(Quest)["Demonbane's Journal"])
    ((odds, spanned),) = estimates(explorer.games(mission), [goal], SKIM._replace(steps=30_000))
    assert (odds.chance.low, odds.chance.high) == (0, 1) and "Grief" in spanned
