"""Cards that a designer might add, each with the furthest that it leads, worked out by hand."""

import pytest

from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.games import GENEROUS
from lu_lang.analysis.exploration.searching import plain_proofs
from lu_lang.api.routes import reach
from lu_lang.model.items import Quest
from tests.helpers import pack_of

# Alone, its deepest route is the Sump and then the tunnels: Darkness 3, 6, 8, 10 and 12.
SEWER = """
trait flooded
entrance "Manhole" { exits: +1, +2 }
room "Tunnel" {
  exits: -1, +2
  copies: 4
}
room "Sump" {
  traits: flooded
  exits: +1, +3
  one way: yes
}
encounter "Rat" {
  darkness: 1..20
  health: 1
  attack: 1
}
hero "Ann" { attack: 2 }
boss "Rat King" { appears: d6 + darkness + turn > 24 }
mission "Below" {
  boss: "Rat King"
  last turn: 6
  going back: no
}
"""


def card(kind, *fields, name="New"):
    return "\n".join([f'{kind} "{name}" {{', *fields, "}\n"])


def found(kind, effect, *fields):
    return card(kind, "darkness: 1..4", f"effect: {effect}", *fields)


def rule(effect):
    return card("rule", f"effect: {effect}")


DESIGNS = {
    "two uses add six": (found("treasure", "between rooms: raise darkness by 3", "uses: 2"), 18, 5),
    "a potion is drunk in a fight": (
        found("potion", "as an action: raise darkness by 2", "uses: 1"),
        *(14, 5),
    ),
    "a deck of two gives the wraith in only two of four rooms": (
        card("encounter", "darkness: 1..20", "effect: after self falls: raise darkness by 1"),
        *(14, 5),
    ),
    "a second Sump": (
        found("gadget", 'once per game, between rooms: put "Sump" on top of the room deck'),
        *(15, 6),
    ),
    "no way leads through a room that empties the deck": (
        card("room", "exits: +9", "hazard: discard 5 from the room deck"),
        *(14, 6),
    ),
    "the Sump ends the game before it counts": (
        rule("after the party enters a new room, if room is flooded: lose the game"),
        *(9, 4),
    ),
    "the boss is certain on turn 4": (
        rule("after a turn ends: raise the boss roll by 5 for good"),
        *(10, 4),
    ),
    "the party dies at the end of turn 3": (
        rule("after a turn ends: deal 6 damage to heroes"),
        *(8, 3),
    ),
    "the wounds of three fights kill": (
        rule("after a fight ends: deal 6 damage to heroes"),
        *(8, 3),
    ),
    "each new room is one lighter": (
        rule('after the game starts: give "Glowing" to heroes for good')
        + 'status "Glowing" { effect: after the party enters a new room: lower darkness by 1 }',
        *(7, 5),
    ),
    "another hero starts deeper": (
        card("hero", "effect: once per game, between rooms, if turn = 0: set darkness to 5"),
        *(16, 5),
    ),
    "a quest's reward leads one deeper in three rooms": (
        card("quest", "darkness: 1..4", "find: turn >= 2", 'reward: "Idol"')
        + card(
            "treasure",
            "effect: after the party enters a new room: raise darkness by 1",
            name="Idol",
        ),
        *(15, 5),
    ),
    "the third room burns the last oil": (
        "track oil { start: 3 }\n"
        + rule("after the party enters a room: lower oil by 1; if oil = 0: lose the game"),
        *(6, 2),
    ),
}


@pytest.mark.parametrize("name", DESIGNS)
def test_the_deepest_room(name):
    text, deepest, turn = DESIGNS[name]
    pack = pack_of(SEWER + text)
    assert reach(pack, f"darkness >= {deepest}").earliest_turn == turn
    assert reach(pack, f"darkness > {deepest}").verdict == "impossible"


def timed(deepest, within):
    fields = "darkness: 3..3", f"find: darkness >= {deepest}", f"within: {within}"
    return card("quest", *fields, name="Dash")


@pytest.mark.parametrize(
    ("text", "deepest"),
    [
        ("", 6),
        (found("treasure", "between rooms: raise darkness by 2", "uses: 2", "copies: 2"), 14),
        (found("potion", "as an action: lower darkness by 2"), 6),
        (rule("after the party enters a new room: raise darkness by d2"), 10),
        (rule("after a turn ends: raise the boss roll by 1"), 6),
    ],
)
def test_a_timed_quest_is_bounded_by_what_cards_can_add(text, deepest):
    def is_ruled_out(depth):
        explorer = Explorer(pack := pack_of(SEWER + text + timed(depth, 1)))
        goal = explorer.finishing(pack.named(Quest)["Dash"])
        small = explorer.games(pack.mission()).small_pack(goal, GENEROUS)
        return plain_proofs.is_plainly_impossible(small, goal)

    assert (is_ruled_out(deepest), is_ruled_out(deepest + 1)) == (False, True)


def test_a_quest_that_every_fight_fails_is_not_called_possible():
    text = SEWER + card("quest", "darkness: 1..4", "find: darkness >= 9", name="Far")
    text += card("quest", "darkness: 1..4", "find: darkness >= 3", name="Near")
    pack = pack_of(text + rule('after a round starts: fail "Far"'))
    explorer = Explorer(pack, shortest=False, effort=limits.SEARCH_MOVES_ONCE_UNKNOWN)
    verdicts = [explorer.quest(pack.mission(), it).verdict for it in pack.quests]
    assert verdicts == ["unknown", "possible"]


@pytest.mark.parametrize(
    ("text", "find", "verdict"),
    [
        (rule("after the party enters a room, if darkness < 3: lower turn by 1"), "turn >= 26", 0),
        ("", ", ".join(["room is holy"] * 4), 0),
        (
            "trait gold\n"
            + card("room", "traits: gold", "exits: +1", "set aside: yes", name="Mint")
            + found("gadget", 'once per game, between rooms: shuffle "Mint" into the room deck'),
            "room is gold",
            1,
        ),
        (found("armour", "lower the boss roll by 3"), "turn >= 17", 1),
    ],
)
def test_quests_added_to_the_shipped_game_are_decided(text, find, verdict):
    pack = pack_of(
        text + card("quest", "darkness: 1..9", f"find: {find}", name="Q"), "london-underground"
    )
    explorer = Explorer(pack, shortest=False, effort=limits.SEARCH_MOVES_ONCE_UNKNOWN)
    answer = explorer.quest(pack.mission("Defeat the Gnome Lord"), pack.named(Quest)["Q"])
    assert answer.verdict == ("impossible", "possible")[verdict]
