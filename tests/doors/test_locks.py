"""Exits that lead to named rooms, and their locks, as whole games play them."""

import json

import pytest

from lu_lang import load
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import prepare
from lu_lang.model.pack import Pack
from lu_lang.terminal.table_view import table_lines
from tests.doors.walking import Walk
from tests.helpers import CASES

MAPS = sorted([*CASES.glob("maps/*.lu"), *CASES.glob("locks/*.lu"), CASES / "wide-map.lu"])

HOUSE = """
treasure "Key"
treasure "Lamp"
track alarm
entrance "Gate" { exits: +2 to "Hall", +5 to "Shed" if the party has "Lamp" }
room "Hall" {
  exits: 0 to "Gate", +1 to "Shed", +3 to "Vault" spending "Key", 0 to "Attic" spending "Key"
}
room "Shed" {
  exits: +4 to "Hall"
  contains: "Key", "Lamp"
  shift: +1
}
room "Vault" { exits: 0 to "Hall" spending "Key" }
room "Attic" { exits: none }
hero "Scout" { attack: 5 }
mission "Heist" {
  win: room is "Attic" and alarm = 0
  going back: no
}
"""


def test_a_locked_exit_is_no_move_until_the_party_has_its_key():
    walk = Walk(HOUSE)
    assert walk.ways == ["Take exit A (+2) to Hall"]
    walk.to("Hall")
    assert walk.ways == ["Take exit A (+0) to Gate", "Take exit B (+1) to Shed"]
    walk.to("Shed", "Hall")
    assert walk.held == ["Key", "Lamp"]
    assert "Take exit C (+3) to Vault, spending Key" in walk.ways


def test_a_key_is_spent_once_and_opens_both_sides_of_one_lock():
    walk = Walk(HOUSE).to("Hall", "Shed", "Hall", "Vault")
    assert walk.held == ["Lamp"]
    walk.to("Hall", "Vault", "Hall")
    assert not any("Attic" in way for way in walk.ways)


def test_a_named_room_keeps_its_darkness_and_gives_its_contents_once():
    walk = Walk(HOUSE).to("Hall", "Shed")
    assert walk.table.darkness == 5
    walk.to("Hall", "Gate", "Shed")
    assert (walk.table.darkness, walk.held) == (5, ["Key", "Lamp"])
    assert [room.name for room in walk.table.dungeon.rooms] == ["Gate", "Hall", "Shed"]
    assert not walk.table.decks["room"].pile


def test_a_condition_is_tested_each_time_but_going_back_is_never_locked():
    text = HOUSE.replace('if the party has "Lamp"', "if turn < 1").replace("back: no", "back: yes")
    walk = Walk(text).to("Shed", "Gate")
    assert walk.ways == ["Take exit A (+2) to Hall"]


def test_a_mission_is_won_in_a_named_room():
    walk = Walk(HOUSE).to("Hall", "Shed", "Hall", "Attic")
    assert walk.table.outcome == ("won", "mission won")


def test_with_every_exit_shut_there_is_no_way_on():
    walk = Walk(HOUSE.replace('+2 to "Hall"', '+2 to "Hall" closed'))
    assert walk.table.outcome == ("lost", "out of rooms")


def test_a_copy_has_its_own_locks():
    walk = Walk(HOUSE).to("Hall", "Shed", "Hall")
    before, copy = walk.ways, walk.game.copy()
    walk.to("Vault", "Hall")
    assert [str(way) for way in copy.decision.options if way.verb != "rearrange"] == before


@pytest.mark.parametrize("path", MAPS, ids=lambda path: path.stem)
def test_each_case_plays_to_an_end(path):
    pack = load(path)
    assert Pack.model_validate_json(pack.model_dump_json()).rooms == pack.rooms
    assert Walk(pack).at_random(seed=1).table.outcome


@pytest.mark.parametrize(("name", "answer"), json.loads((CASES / "maps.json").read_text()).items())
def test_the_bot_wins_each_map_that_can_be_won_and_small_ones_at_once(name, answer):
    table = SensibleBot(prepare(Rulebook(load(CASES / f"maps/{name}.lu")))).play(seed=0)
    assert (table.outcome.result == "won") == bool(answer["earliest_turn"])
    if answer["earliest_turn"] and not name.startswith("large"):
        assert table.turn == answer["earliest_turn"]


def test_the_terminal_says_which_exits_are_barred_and_why():
    shown = [line.plain for line in table_lines(Walk(HOUSE).to("Hall").table)]
    assert "Exit C (+3) to Vault is locked: it takes Key, which the party doesn't have." in shown
    assert "Still to try from Gate (1): Shed (if the party has Lamp)." in shown
