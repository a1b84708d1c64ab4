"""What is derived from the footprints of steps: cards in play, what bears, what a mistake hides."""

import pytest

from lu_lang.api.odds import Situation, odds
from lu_lang.comparison.bearing import grounds_of_quests
from lu_lang.model.aspects import DARKNESS
from lu_lang.model.pack import Pack
from lu_lang.printing.spares import spares_of
from lu_lang.rules.bearing import FIGHTING, bearing_on
from lu_lang.rules.in_play import cards_in_play
from tests.helpers import findings, pack_of

GAME = """
settings { last turn: 4 }
entrance "Door" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 4
}
hero "Ann" { attack: 2 }
boss "King" {
  health: 3
  attack: 1
  appears: turn >= 4
}
mission "Go" { boss: "King" }
"""
CHAIN = """
track doom {
  limit: 3
  escalation: raise darkness by 2
}
track noise
status "Cursed" { effect: after a turn ends: raise doom by 1 }
treasure "Idol" { effect: between rooms: give "Cursed" to heroes }
treasure "Horn" {
  darkness: 1..20
  effect: between rooms: raise noise by 1
}
treasure "Lamp" { effect: between rooms: lower darkness by 1 }
weapon "Club" {
  darkness: 1..20
  attack: 2
  effect: after this hits: push the target by 1
}
quest "Errand" {
  darkness: 1..20
  find: darkness >= 3
  reward: "Idol"
}
mission "Bare" {
  boss: "King"
  leaves out: "Errand"
}
"""


def test_cards_come_into_play_by_way_of_others_and_only_in_their_missions():
    pack = pack_of(GAME + CHAIN)
    go, bare = (
        {card.name for card in cards_in_play(pack, pack.mission(name)).cards}
        for name in ("Go", "Bare")
    )
    assert go - bare == {"Go", "Errand", "Idol", "Cursed"}
    assert "Lamp" not in go


def test_what_bears_on_darkness_is_closed_over_readers_and_writers():
    pack = pack_of(GAME + CHAIN)
    bearing = bearing_on([DARKNESS], cards_in_play(pack, pack.mission("Go")), FIGHTING)
    names = {card.name for card in bearing.cards}
    assert {"doom", "Cursed", "Idol", "Errand"} <= names
    assert names.isdisjoint({"Horn", "Club", "Lamp"})


@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ("raise darkness by 2", "raise darkness by 3", True),
        ("limit: 3", "limit: 2", True),
        ("copies: 4", "copies: 4\n one way: yes", True),
        ("copies: 4", 'copies: 4\n flavour: "Long"', False),
        ("health: 3", "health: 30", False),
        ("raise noise by 1", "raise noise by 2", False),
    ],
)
def test_a_diff_asks_about_a_quest_again_only_if_its_chance_can_move(old, new, moves):
    packs = (pack_of(text) for text in (GAME + CHAIN, (GAME + CHAIN).replace(old, new)))
    before, after = (grounds_of_quests(pack, pack.mission("Go")) for pack in packs)
    assert (before != after) == moves


FAR = """
treasure "Prize"
quest "Far" {
  darkness: 1..20
  find: darkness >= 15
  reward: "Prize"
}
"""


@pytest.mark.parametrize(
    ("effect", "is_hidden"),
    [
        ("between rooms: lower the boss roll bye 9", True),
        ("between rooms: increase darkness by 9", True),
        ("between rooms: set rule last turn too 20", True),
        ('between rooms: complete "Far" now', True),
        ("instead of a boss appears; do nothing", True),
        ("between rooms: increase turn by 9", True),
        ("between rooms: complete every quest", True),
        ("between rooms: heal heroes bye 2", False),
        ("after a turn ends: raise health of heroes bye 2", False),
        ("after a fight starts: deal 2 damage too heroes", False),
    ],
)
def test_a_mistake_holds_back_only_the_verdicts_that_it_may_have_changed(effect, is_hidden):
    codes = [it.code for it in findings(GAME + FAR + f'rule "R" {{ effect: {effect} }}')]
    assert codes == ["unsatisfiable-quest"] * (not is_hidden) + ["syntax-error"]


def test_a_mistake_in_another_mission_holds_nothing_back():
    other = 'mission "Other" {\n boss: "King"\n effect: raise darkness bye 1\n}'
    assert findings(GAME + FAR + other, "unsatisfiable-quest")


def test_a_plain_exit_is_its_number_in_json():
    pack = pack_of('room "Fork" { exits: -1, +2 }')
    [room] = pack.rooms
    assert room.model_dump(mode="json")["exits"] == [-1, 2]
    assert Pack.model_validate_json(pack.model_dump_json()).rooms == pack.rooms


def test_odds_count_what_a_rooms_hazard_leaves_on_the_heroes(london):
    def most(**situation):
        return max(odds(london, "Handgun", situation=Situation(**situation)).distribution)

    assert (most(), most(room="Plague Pit"), most(room="unholy")) == (3, 2, 2)
    assert most(room="Plague Pit", round=2) == 3


@pytest.mark.parametrize(
    ("hazard", "mean", "left_out"),
    [
        ('give "Weak" to heroes', 2, ()),
        ('if d2 = 1: give "Weak" to heroes', 2.5, ()),
        ('give "Weak" to monsters', 3, ()),
        ("deal 99 damage to heroes", 3, ()),
        ('give "Weak" to heroes for 1 round', 3, ("Pit",)),
        ('you may give "Weak" to heroes', 3, ("Pit",)),
    ],
)
def test_a_hazard_is_counted_or_named(hazard, mean, left_out):
    pack = pack_of(f"""
        status "Weak" {{ effect: add -1 }}
        weapon "Club" {{ attack: 3 }}
        room "Pit" {{ hazard: {hazard} }}
    """)
    answer = odds(pack, "Club", situation=Situation(room="Pit"))
    assert (answer.mean, answer.left_out) == (mean, left_out)


@pytest.mark.parametrize(("count", "spares"), [("2", 2), ("(heroes)", 6), ("d4", 4), ("(doom)", 6)])
def test_there_are_spares_for_the_most_that_a_step_can_bring(count, spares):
    heroes = "".join(f'hero "Hero {number}"\n' for number in range(6))
    pack = pack_of(f"""
        track doom
        treasure "Ash"
        rule "Fire" {{ effect: between rooms: shuffle {count} "Ash" into the treasure deck }}
        {heroes}
    """)
    assert list(spares_of(pack).shuffled_in.values()) == [spares]
