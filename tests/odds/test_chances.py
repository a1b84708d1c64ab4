import random
from fractions import Fraction
from functools import cache

import pytest

from lu_lang.analysis.exploration.chances.bracket import bracket
from lu_lang.analysis.exploration.chances.ceiling import Ceilings
from lu_lang.analysis.exploration.chances.exact import exact_odds
from lu_lang.analysis.exploration.chances.layers import layers_of
from lu_lang.analysis.exploration.chances.subsets import exact_chance
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.games import Level
from lu_lang.analysis.exploration.goals import Entering
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.stepping.turns import Manner
from lu_lang.api.routes import quest_odds, reach_odds
from lu_lang.questions.routes import condition_of
from tests.benchmarks.decks import GOAL, tile_deck
from tests.helpers import CASES, lu, lu_json, pack_of
from tests.routes.brute_force import FINDS, ROLLS, TRAITS, deck_text, find_text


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


def turns_of(pack, condition=None):
    """For a condition, or else for the pack's quest."""
    explorer = Explorer(pack)
    games = explorer.games(pack.mission())
    goal = (
        Entering(condition_of(pack, condition)) if condition else explorer.finishing(pack.quests[0])
    )
    small = games.small_pack(goal, Level(Detail.EXACT, games.dungeon.party))
    return games.turns(small, goal, Effort(10**8), Manner(idle_until_drawn=not condition))


def test_random_decks_match_brute_force():
    unsure = 0
    for seed in range(25):
        deck = random_deck(seed)
        turns = turns_of(pack_of(deck_text(deck)), find_text(deck["condition"]))
        truth, chance = by_brute_force(deck, [deck["condition"]], None), exact_odds(turns).chance
        assert chance.exact and chance.low == pytest.approx(truth, abs=1e-13), seed
        if truth:
            layers = layers_of(turns)
            assert exact_chance(layers, True) == pytest.approx(truth, abs=1e-13), seed
            low, high = bracket(layers, 0)
            assert low <= truth <= high, seed
        unsure += 0 < truth < 1
    assert unsure > 8


CARDS = [
    "",
    'rule "Gloom" { effect: after a turn ends, if d6 > 4: raise darkness by 1 }',
    'hero "Ann" { effect: once per game, between rooms: lower the boss roll by d4 }',
]


@pytest.mark.parametrize("seed", range(3))
def test_brackets_hold_the_exact_value_and_are_narrow(seed):
    layers = layers_of(turns_of(pack_of(tile_deck(12, turns=7, seed=seed) + CARDS[seed]), GOAL))
    low, high = bracket(layers, 3e6)
    assert low <= exact_chance(layers, True) <= high < low + 0.03


def test_the_ceiling_is_above_the_exact_chance():
    quest = 'quest "Q" {\ndarkness: 3..9\nfind: room is damp and darkness >= 8\nwithin: 2\n}'
    pack = pack_of(tile_deck(5, turns=4) + quest)
    ceiling = Ceilings(Explorer(pack).dungeon(pack.mission())).of(pack.quests[0])
    assert 0 < exact_odds(turns_of(pack)).chance.low <= ceiling < 1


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


def test_a_quest_shows_how_its_chance_falls_with_the_turn_of_the_draw(tmp_path):
    text = (SMALL % "").replace("5..6", "3..7") + 'treasure "Coin" {\ndarkness: 1..20\ncopies: 2\n}'
    (row,) = quest_odds(pack_of(text))
    by_turn = [(it.turn, it.share, it.chance.low) for it in row.prospect.by_turn]
    third = pytest.approx(1 / 3)
    assert by_turn == [(1, third, 0.75), (2, third, 0.5), (3, third, 0.25)]
    assert (row.prospect.drawn, row.prospect.chance.low) == (pytest.approx(1), 0.5)
    (tmp_path / "game.lu").write_text(text)
    shown = " ".join(lu("quests", "Ring", "-p", tmp_path).stdout.split())
    assert "finished 50.0% of the time (exact)" in shown and "3 33.3% 25.0%" in shown
    assert "no boss that comes by a roll" in shown


def test_a_bracket_spans_what_a_fight_may_or_may_not_do(tmp_path):
    effect = "once per game, after self hits: lower darkness by 1"
    shade = f'encounter "Shade" {{\ndarkness: 1..20\neffect: {effect}\n}}'
    (tmp_path / "game.lu").write_text(SMALL % "" + shade)
    found = lu_json("reach", "room is damp and darkness >= 7", "-p", tmp_path)
    assert found["spanned"] == ["Shade"] and not found["chance"]["exact"]
    assert (found["chance"]["low"], found["chance"]["high"]) == (0, 0.5)


def test_what_is_possible_with_no_chance_says_why():
    shown = lu("reach", "turn >= 12", "-p", CASES / "tour.lu").stdout
    assert "needs going back" in " ".join(shown.split())
