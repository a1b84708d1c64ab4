import json
import random
from fractions import Fraction
from functools import cache

import pytest
from lu_lang.analysis.chances.bracket import bracket
from lu_lang.analysis.chances.ceiling import ceiling
from lu_lang.analysis.chances.course import Perils, through_quest, to_room
from lu_lang.analysis.chances.exact import exact_chance
from lu_lang.analysis.chances.layers import layers_of
from lu_lang.analysis.chances.oddsmaker import chance_of

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.api.routes import condition_of, quest_odds, reach_odds
from tests.benchmarks.decks import GOAL, tile_deck
from tests.helpers import CASES, lu, lu_json, pack_of
from tests.routes.brute_force import FINDS, ROLLS, TRAITS, deck_text, find_text

KNOWN = json.loads((CASES / "decks.json").read_text())


@pytest.mark.parametrize("name", KNOWN)
def test_the_known_chances(name):
    found = lu_json("reach", "-p", CASES / "decks" / f"{name}.lu", KNOWN[name]["condition"])[
        "chance"
    ]
    assert found["exact"]
    assert (
        found["low"] == found["high"] == pytest.approx(Fraction(KNOWN[name]["chance"]), abs=1e-14)
    )


def random_deck(seed):
    chance = random.Random(seed)

    def find(kinds):
        return chance.randrange(kinds), chance.choice(TRAITS), chance.randint(1, 10)

    def room():
        return {
            "trait": chance.choice([*TRAITS, "boss primary"]),
            "exits": [chance.randint(-3, 4) for _ in range(chance.choice([0, 1, 2, 2, 3, 3]))],
            "shift": chance.choice([0, 0, -2, 2]),
            "one_way": False,
            "copies": chance.choice([1, 1, 2, 3]),
        }

    return {
        "entrance": [chance.randint(-2, 3) for _ in range(2)],
        "rooms": [room() for _ in range(chance.randint(3, 5))],
        "boss": chance.sample(TRAITS, 3),
        "roll": (chance.randrange(len(ROLLS)), chance.randint(9, 22)),
        "start": chance.choice([1, 1, 3, 6]),
        "last": chance.randint(3, 7),
        "drawn": (chance.randint(1, 6), 3),
        "condition": find(len(FINDS) - 1),
        "stages": [find(len(FINDS)) for _ in range(chance.randint(1, 2))],
        "within": chance.choice([None, None, 2]),
    }


def by_brute_force(deck, stages, drawn=None):
    """Tries every tile and every exit. It shares no code with the real analysis."""
    rooms, (roll, limit) = deck["rooms"], deck["roll"]
    last = min(deck["last"], sum(room["copies"] for room in rooms))
    if drawn and deck["within"]:
        last = min(last, drawn.turn + deck["within"])

    def without(left, at):
        return (*left[:at], left[at] - 1, *left[at + 1 :])

    def leave(exits, darkness, *state):
        return max((enter(min(20, max(1, darkness + n)), *state) for n in exits), default=0)

    @cache
    def enter(door, turn, left, stage, was):
        total = Fraction()
        for at, room in enumerate(rooms) if turn <= last else ():
            if not left[at]:
                continue
            darkness = min(20, max(1, door + room["shift"]))
            traits = {room["trait"].replace("boss primary", deck["boss"][0])}
            kind, trait, n = stages[stage]
            met = FINDS[kind][1](trait, n, darkness, turn, traits, was)
            worth = 1
            if not (met and stage + 1 == len(stages)):
                calm = sum(
                    not ROLLS[roll][1](limit, r, darkness, turn, traits) for r in range(1, 7)
                )
                state = (turn + 1, without(left, at), stage + met, darkness if met else was)
                worth = Fraction(calm, 6) * leave(room["exits"], darkness, *state)
            total += Fraction(left[at], sum(left)) * worth
        return total

    whole = tuple(room["copies"] for room in rooms)
    if not drawn:
        return leave(deck["entrance"], deck["start"], 1, whole, 0, 0)
    return max(
        sum(
            Fraction(whole[at], sum(whole))
            * leave(room["exits"], darkness, drawn.turn + 1, without(whole, at), 0, darkness)
            for at, room in enumerate(rooms)
        )
        for darkness in drawn.darkness
    )


def perils_of(pack):
    return Perils(Dungeon.of(pack, pack.mission()))


def test_random_decks_match_brute_force():
    unsure = 0
    for seed in range(50):
        deck = random_deck(seed)
        pack = pack_of(deck_text(deck))
        perils = perils_of(pack)
        room = to_room(perils, condition_of(pack, find_text(deck["condition"])))
        quest = through_quest(perils, pack.quests[0])
        for course, stages in [(room, [deck["condition"]])] + [(quest, deck["stages"])] * bool(
            quest
        ):
            truth, chance = by_brute_force(deck, stages, course.drawn), chance_of(course)
            assert chance.exact and chance.low == pytest.approx(truth, abs=1e-13), seed
            assert ceiling(course) >= truth, seed
            if truth:
                low, high = bracket(layers_of(course), 0)
                assert low <= truth <= high, seed
            unsure += 0 < truth < 1
    assert unsure > 35


@pytest.mark.parametrize("seed", range(6))
def test_brackets_hold_the_exact_value_and_are_narrow(seed):
    pack = pack_of(tile_deck(14, turns=8, seed=seed))
    layers = layers_of(to_room(perils_of(pack), condition_of(pack, GOAL)))
    low, high = bracket(layers, 5e6)
    assert low <= exact_chance(layers) <= high < low + 0.02


def test_a_large_deck_gets_an_honest_bracket(london):
    chance = reach_odds(london, "room is electric and darkness >= 15", "Feet of Clay").chance
    assert not chance.exact and chance.confidence == 0.99
    assert 0 < chance.low < chance.high < chance.low + 0.01


SMALL = """
trait damp
entrance "Stairs" { exits: +2 }
room "Tunnel" {
  exits: +2
  copies: 3
}
room "Cistern" {
  traits: damp
  exits: +2
}
quest "Ring" {
  darkness: 5..6
  find: room is damp
}
mission "Descent" { %s }
"""


@pytest.mark.parametrize(
    ("rule", "chance"), [("", 1), ("lose: turn >= 2", 0.5), ("win: darkness >= 7", 0.75)]
)
def test_an_ending_stops_the_party_but_its_room_counts(rule, chance):
    assert reach_odds(pack_of(SMALL % rule), "room is damp").chance.low == chance


def test_a_quest_starts_where_it_can_first_be_drawn():
    (row,) = quest_odds(pack_of(SMALL % ""))
    # Two of the four tiles come after the second, in which it is drawn.
    assert (row.prospect.drawn, row.prospect.chance.low) == ((2, (5,)), 0.5)


def test_the_commands_say_what_they_assume_and_leave_out(tmp_path):
    gloom = 'rule "Gloom" { effect: after a turn ends: raise darkness by 1 }'
    (tmp_path / "game.lu").write_text(SMALL % "" + gloom)
    for call in (["reach", "room is damp"], ["quests"], ["quests", "Ring"]):
        shown = " ".join(lu(*call, "-p", tmp_path).stdout.split())
        assert "never goes back" in shown and 'leaves out the effects of "Gloom"' in shown
    assert lu_json("quests", "-p", tmp_path)["quests"][0]["left_out"] == ["Gloom"]


def test_a_quest_is_drawn_at_the_best_of_its_first_darknesses(tmp_path):
    text = (SMALL % "").replace("{ exits: +2 }", "{ exits: +1, +2 }").replace("5..6", "2..3")
    (tmp_path / "game.lu").write_text(text.replace("is damp", "is damp and darkness = 5"))
    shown = " ".join(lu("quests", "Ring", "-p", tmp_path).stdout.split())
    assert "Darkness 2..3 (whichever is best), it is finished 25.0%" in shown
    assert "no boss with an `appears` yet" in shown


def test_what_is_possible_with_no_chance_says_why():
    shown = lu("reach", "turn >= 12", "-p", CASES / "tour.lu").stdout
    assert "needs going back" in " ".join(shown.split())
