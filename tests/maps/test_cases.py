import json
from fractions import Fraction

import pytest

from lu_lang.api.routes import reach, reach_odds
from lu_lang.wording.card_text import rules_text
from lu_lang.workspace.loading import loaded
from tests.helpers import CASES, findings, pack_of
from tests.maps.made_maps import dungeon, text_of

MAPS = json.loads((CASES / "maps.json").read_text("utf-8"))
LOCKS = json.loads((CASES / "locks.json").read_text("utf-8"))


def messages(found, code):
    return [it.message for it in found if it.code == code]


@pytest.mark.parametrize("name", MAPS)
def test_a_drawn_map(name):
    path, known = CASES / "maps" / f"{name}.lu", MAPS[name]
    found, answer = findings(path.read_text("utf-8")), reach(loaded(path), known["condition"])
    assert answer.earliest_turn == known["earliest_turn"]
    assert answer.verdict == ("possible" if known["earliest_turn"] else "impossible")
    assert bool(messages(found, "unwinnable-mission")) == (known["earliest_turn"] is None)
    assert bool(messages(found, "soft-lock")) == known["soft_lock"]
    lost = [f'The party can never enter "{room}".' for room in known["unreachable_rooms"]]
    assert sorted(messages(found, "unreachable-room")) == sorted(lost)
    assert not messages(found, "undecided")


@pytest.mark.parametrize("name", LOCKS)
def test_a_deck_with_locks(name):
    known = LOCKS[name]
    found = reach_odds(CASES / "locks" / f"{name}.lu", known["condition"])
    assert found.answer.verdict == ("possible" if known["earliest_turn"] else "impossible")
    assert found.answer.earliest_turn == known["earliest_turn"]
    assert found.chance.exact
    assert found.chance.low == pytest.approx(float(Fraction(known["chance"])))


def test_the_wide_map_is_fair():
    assert findings((CASES / "wide-map.lu").read_text("utf-8")) == []


@pytest.mark.parametrize(("seed", "has_trap"), [(13, False), (25, False), (12, True)])
def test_a_large_dungeon_is_decided(seed, has_trap):
    found = findings(text_of(dungeon(seed, 66)))
    assert not messages(found, "undecided") + messages(found, "unwinnable-mission")
    assert bool(messages(found, "soft-lock")) == has_trap


def heist(gate, rooms, mission='win: room is "Vault"\ngoing back: no'):
    return (
        f'treasure "Key"\nentrance "Gate" {{ exits: {gate} }}\n{rooms}\n'
        f'room "Vault" {{ exits: 0 to "Gate" }}\nmission "Heist" {{\n{mission}\n}}'
    )


SHED = 'room "Shed" {{\nexits: {}\n{}\n}}'.format


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            heist('0 to "Shed" spending "Key"', SHED('0 to "Vault"', 'contains: "Key"')),
            '"Key" lies behind the door that it opens',
        ),
        (heist('0 to "Vault" spending "Key"', ""), 'No room contains "Key"'),
        (heist('0 to "Vault" closed', ""), "is `closed`, and nothing opens it"),
        (heist('0 to "Vault" if darkness > 5', ""), "which never holds there"),
        (
            heist('0 to "Shed"', SHED('0 to "Vault"', ""), 'win: room is "Vault"\nlose: turn >= 1'),
            "the game ends on turn 1",
        ),
    ],
)
def test_an_unwinnable_mission_says_why(text, reason):
    (found,) = findings(text, "unwinnable-mission")
    assert reason in found.hints[0]


def test_a_bad_shuffle_is_no_soft_lock_but_a_sure_pit_is():
    deck = 'room "Pit" { exits: none }\nroom "Stair" { exits: 0 to "Vault" }'
    assert not findings(heist('0, 0 to "Vault"', deck), "soft-lock")
    (found,) = findings(heist('0, 0 to "Vault"', 'room "Pit" { exits: none }'), "soft-lock")
    assert 'Leaving "Gate" by its +0 exit' in found.hints[0]


def test_a_lever_that_shuts_the_way_is_the_mistake():
    shed = SHED('0 to "Gate"', 'effect: between rooms: close the exit from "Gate" to "Vault"')
    (found,) = findings(heist('0 to "Shed", 0 to "Vault"', shed), "soft-lock")
    assert found.hints[0] == 'Using "Shed" leaves no way to win.'


def test_a_room_that_needs_a_card_must_still_be_new():
    shed = SHED('0 to "Gate"', 'contains: "Key"')
    hall = 'room "Hall" { exits: 0 to "Gate", 0 to "Shed" }'
    pack = pack_of(heist('0 to "Hall", 0 to "Vault"', shed + "\n" + hall))
    assert reach(pack, 'room is "Hall" and the party has "Key"').verdict == "impossible"
    assert reach(pack, 'the party has "Key"').earliest_turn == 4


def test_an_objective_on_a_large_map_is_decided_as_a_win_is():
    quest = 'quest "Errand" {\nstages:\n- reach "R65"\n- return to the entrance\n}\n'
    text = text_of(dungeon(1, 66)).replace('win: room is "R65"', 'objective: "Errand"')
    assert not {it.code for it in findings(quest + text)} & {"undecided", "soft-lock"}


def test_a_hub_can_have_more_exits_than_a_tile_has_sides():
    wings = [f'room "Wing {at}" {{ exits: 0 to "Gate" }}' for at in range(8)]
    exits = ", ".join([*(f'0 to "Wing {at}"' for at in range(8)), '+2 to "Vault"'])
    pack = pack_of(heist(exits, "\n".join(wings)))
    assert reach(pack, 'room is "Vault" and darkness = 3').earliest_turn == 1
    assert "Exit I (+2): To Vault." in rules_text(pack.entrances[0])


def test_a_mission_can_be_named_after_a_room():
    text = heist('0 to "Shed"', SHED('0 to "Vault" spending "Key"', 'contains: "Key"'))
    assert findings(text.replace('"Heist"', '"Shed"')) == []
