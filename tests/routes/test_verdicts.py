import pytest

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.api.routes import quests, reach, reach_odds
from lu_lang.questions.routes import condition_of
from lu_lang.terminal.routes import answer_text
from tests.helpers import CASES, findings, lu, lu_json, pack_of

GAME = """
trait damp
entrance "Stairs" { exits: -2, +2 }
room "Sump" {
  traits: damp
  exits: +2
}
room "Tunnel" {
  exits: +2
  copies: 9
}
boss "Rat King" { appears: %s }
mission "M" {
  boss: "Rat King"
  %s
}
"""


def answer(condition, extra="", appears="darkness > 30", mission=""):
    return reach(pack_of(GAME % (appears, mission) + extra), condition)


def gadget(steps):
    return f'gadget "Toy" {{\n  darkness: 1..20\n  effect: between rooms: {steps}\n}}'


@pytest.mark.parametrize(
    ("condition", "options", "words"),
    [
        ("darkness >= 12", {"appears": "d6 + darkness > 8"}, "certain from Darkness 8"),
        ("darkness >= 12", {"appears": "turn >= 4"}, "at least 6 turns, but the boss"),
        ("darkness >= 12", {"mission": "last turn: 5"}, "by turn 5, the mission's last"),
        ("darkness >= 12", {"mission": "win: darkness = 7"}, "ends the game first"),
        (
            "room is damp",
            {"mission": 'leaves out: "Sump"'},
            "No room in this mission's deck is damp",
        ),
        ("darkness = 2", {}, "only ever bring such a room to Darkness 1, 3, 5"),
        ("darkness = 1 and turn = 2", {"mission": "start darkness: 9"}, "needs a new room where"),
        ("darkness > 20", {}, "at any Darkness from 1 to 20"),
        ("darkness >= 5 and turn = 1", {}, "on turn 1 exits and shifts only ever bring"),
        ("room is boss primary", {}, "boss lacks the trait"),
    ],
)
def test_impossible_comes_with_a_reason(condition, options, words):
    found = answer(condition, **options)
    assert found.verdict == "impossible"
    assert words in found.reason


LEFT_BEHIND = """
trait holy
status "Sure"
treasure "Cross"
creature "Dog" { health: 3 }
entrance "Gate" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 4
  hazard: %s
}
hero "Monk" {
  traits: holy
  health: 7
  starts with: "Cross"
  has: "Sure"
}
hero "Thief" { health: 5 }
mission "M" { party size: 2..2 }
rule "Curse" { effect: after the party enters a room, if %s: set darkness to 18 }
"""


@pytest.mark.parametrize(
    ("hazard", "sign"),
    [
        ('banish "Monk"', "the party is not holy"),
        ('banish "Monk"', 'not the party has "Cross"'),
        ('banish "Monk"', 'not the party has "Sure"'),
        ('defeat "Monk"', "number of heroes = 1"),
        ('deal 7 damage to "Monk"', "number of holy heroes = 0"),
        ("do nothing", "full health of heroes = 12"),
    ],
)
def test_a_card_sees_the_party_as_it_is(hazard, sign):
    assert reach(pack_of(LEFT_BEHIND % (hazard, sign)), "darkness = 18").verdict == "possible"


def test_an_ally_that_falls_outside_a_fight_stops_working():
    text = LEFT_BEHIND % ('recruit "Wisp"; deal 1 damage to "Wisp"', "turn = 9")
    wisp = 'creature "Wisp" {\nhealth: 1\neffect: after a turn ends: set darkness to 18\n}'
    assert reach(pack_of(text + wisp), "darkness = 4 and turn = 3").verdict == "possible"


@pytest.mark.parametrize("sign", ["full health of heroes = 12", 'health of "Dog" = 3'])
def test_a_chance_counts_the_health_that_a_card_asks_about(sign):
    pack = pack_of(LEFT_BEHIND % ('recruit "Dog"', sign))
    assert reach_odds(pack, "darkness = 18 and turn = 1").chance.high == 1


def test_the_shift_comes_after_the_exit_is_clamped():
    text = 'entrance "E" { exits: -2 }\nroom "R" {\nshift: +2\nexits: none\n}\nmission "M"'
    assert reach(pack_of(text), "turn = 1").witness[0].darkness == 3


@pytest.mark.parametrize(
    ("condition", "options", "card", "verdict"),
    [
        ("darkness = 2", {}, "raise darkness by 1", "possible"),
        ("darkness = 2", {}, "lower turn by 2", "impossible"),
        ("darkness = 2", {}, "heal self by 1", "impossible"),
        ("darkness >= 12", {"appears": "turn >= 4"}, "lower turn by 2", "possible"),
        ("darkness >= 12", {"mission": "last turn: 5"}, "set rule last turn to 9", "possible"),
        ("darkness >= 12", {"appears": "darkness >= 8"}, "lower turn by 2", "impossible"),
        ("darkness >= 12", {"appears": "darkness >= 8"}, "lower darkness by 2", "impossible"),
        ("darkness >= 12", {"appears": "darkness >= 8"}, "raise darkness by 4", "possible"),
        ("turn >= 9", {"appears": "turn >= 4"}, "lower turn by 2", "impossible"),
        ("turn >= 9", {"appears": "turn >= 4"}, "raise turn by 9", "possible"),
        (
            "room is damp",
            {"mission": 'leaves out: "Sump"'},
            'shuffle "Sump" into the room deck',
            "possible",
        ),
    ],
)
def test_what_a_card_allows_is_possible_with_it(condition, options, card, verdict):
    assert answer(condition, **options).verdict == "impossible"
    found = answer(condition, gadget(card), **options)
    assert found.verdict == verdict
    assert any("Toy" in step.uses for step in found.witness) == (verdict == "possible")


@pytest.mark.parametrize(
    ("extra", "verdict"),
    [
        (gadget("lower the boss roll by 3"), "possible"),
        (gadget("reroll the boss roll"), "impossible"),
        (gadget("raise the boss roll by 3"), "impossible"),
        (gadget("reorder the top 3 of the room deck"), "impossible"),
        ('rule "R" { effect: once per game, instead of the boss appears: do nothing }', "possible"),
        ('rule "R" { effect: instead of a creature appears: do nothing }', "impossible"),
    ],
)
def test_a_card_may_keep_the_boss_away(extra, verdict):
    appears = "d6 + darkness > 8"
    assert answer("darkness >= 11", extra, appears).verdict == verdict
    assert answer("darkness = 2", extra, appears).verdict == "impossible"


def test_a_boss_may_keep_itself_away():
    shy = "darkness > 4\n effect: instead of self appears, if turn < 9: do nothing"
    assert answer("darkness >= 12", appears=shy).verdict == "possible"


def test_a_card_may_bring_the_boss():
    text = GAME % ("d6 + darkness > 30", "")
    horn = gadget("raise the boss roll by 20")
    assert "boss-never-appears" in [each.code for each in findings(text)]
    assert "boss-never-appears" not in [each.code for each in findings(text + horn)]
    rule = 'rule "R" { effect: %s the boss roll by 1 }'
    assert answer("darkness = 7", rule % "raise").verdict == "possible"
    assert answer("darkness = 7", rule % "lower", "d6 + darkness > 30").verdict == "possible"
    assert answer("darkness = 7", rule % "lower", "d20 < darkness - 10").verdict == "possible"


EASY = "darkness: 1..9\nfind: darkness = 9"
NO_ROOM = "darkness: 1..9\nfind: darkness = 2"
NEVER_DRAWN = "darkness: 2..2\nfind: darkness = 9"
BY_FIGHTING = "effect: after a fight ends: complete this"


@pytest.mark.parametrize(
    ("fields", "extra", "verdict"),
    [
        (NO_ROOM, "", "impossible"),
        (f"{NO_ROOM}\n{BY_FIGHTING}", 'encounter "Rat" { darkness: 1..20 }', "possible"),
        (NO_ROOM, f'quest "Z" {{ {BY_FIGHTING} }}', "impossible"),
        (NO_ROOM, gadget('complete "Q"'), "possible"),
        (NEVER_DRAWN, gadget('complete "Q"'), "impossible"),
        (NEVER_DRAWN, 'rule "R" { effect: widen treasure ranges by 1 }', "possible"),
        (EASY, 'rule "R" { effect: after a turn ends: fail "Q" }', "impossible"),
    ],
)
def test_a_card_may_find_or_finish_a_quest(fields, extra, verdict):
    rows = quests(pack_of(GAME % ("darkness > 30", "") + f'quest "Q" {{\n{fields}\n}}\n{extra}'))
    assert rows[0].answer.verdict == verdict


def test_turning_the_clock_back_makes_no_tile():
    quest = 'quest "Q" {\n  darkness: 1..9\n  find: room is damp, room is damp\n}\n'
    (row,) = quests(pack_of(GAME % ("turn > 9", "") + quest + gadget("lower turn by 2")))
    assert row.answer.verdict == "impossible"
    assert 'too few fit: the deck has 1 of "Sump"' in row.answer.reason


GLOOM = "after the party enters a room: raise darkness by 2"
GLOOMY = f'status "Gloomy" {{ effect: {GLOOM} }}\n'


@pytest.mark.parametrize(
    ("extra", "blamed"),
    [
        (gadget("raise darkness by 1"), None),
        (f'rule "Gloom" {{ effect: {GLOOM} }}', "Gloom"),
        (GLOOMY, None),
        (
            GLOOMY + 'rule "R" { effect: after the game starts: give "Gloomy" to heroes for good }',
            "R",
        ),
        (f'treasure "Curse" {{\n  darkness: 1..20\n  effect: {GLOOM}\n}}', "Curse"),
    ],
)
def test_an_effect_that_spoils_every_route_is_blamed(extra, blamed):
    found = answer("darkness = 5 and turn = 2", extra.replace("by 2", "by 5"))
    assert found.verdict == ("impossible" if blamed else "possible")
    assert [it.card.name for it in found.blamed] == [blamed] * bool(blamed)


def large_deck(gains):
    rooms = [
        f'room "Flat {n}" {{\nexits: 0, {-n % 4 - 3}\nshift: {-(n % 3)}\ncopies: 3\n}}'
        for n in range(60)
    ]
    rooms += [f'room "Drop {n}" {{ exits: -1, +{gain} }}' for n, gain in enumerate(gains)]
    return pack_of('entrance "E" { exits: 0, +1 }\nmission "M"\n' + "\n".join(rooms))


def test_a_large_deck_is_still_finite():
    pack = large_deck([1, 2, 2, 3, 4])
    assert reach(pack, "darkness >= 14").earliest_turn == 6
    assert reach(pack, "darkness >= 15").verdict == "impossible"


def test_too_little_effort_gives_unknown():
    pack = pack_of((CASES / "decks" / "one-way-blocks-quest-1.lu").read_text())
    assert Explorer(pack, effort=2).quest(pack.mission(), pack.quests[0]).verdict == "unknown"


def test_a_route_that_is_not_proved_shortest_has_no_earliest_turn(london):
    found = Explorer(london, shortest=False).reach(
        london.missions[0], condition_of(london, "darkness > 9")
    )
    assert (found.verdict, found.earliest_turn) == ("possible", None)


def test_steps_back_and_again_are_marked():
    steps = lu_json("reach", "-p", CASES / "tour.lu", "turn >= 12")["witness"]
    assert len(steps) == 12
    assert any(step["exit"] == "back" for step in steps)
    assert any(step.get("again") for step in steps)


def test_a_mistake_in_the_condition_is_shown():
    result = lu("reach", "-p", CASES / "tour.lu", "room is electrik")
    assert result.exit_code == 2
    assert "Did you mean `electric`?" in result.stderr


@pytest.mark.parametrize(
    ("amount", "uses", "copies", "deepest"),
    [(1, 1, 1, 7), (2, 1, 1, 9), (1, 2, 1, 9), (1, 1, 2, 9)],
)
def test_a_quest_gains_just_the_turns_that_cards_give_back(amount, uses, copies, deepest):
    cards = f"""
        gadget "Watch" {{
          darkness: 1..1
          uses: {uses}
          copies: {copies}
          effect: between rooms: lower turn by {amount}
        }}
        room "Landing" {{
          exits: 0, +2
          copies: 3
          hazard: draw 1 from the treasure deck
        }}
        quest "Dash" {{
          darkness: 3..3
          find: darkness >= %d
          within: 1
        }}
    """
    game = (GAME % ("darkness > 30", "")).replace("-2, +2", "0")
    verdicts = [
        quests(pack_of(game + cards % it))[0].answer.verdict for it in (deepest, deepest + 1)
    ]
    assert verdicts == ["possible", "impossible"]


BEARER = """
hero "Ann"
hero "Bob" { %s }
treasure "Ember" { %s }
rule "Flare" { effect: after the party enters a new room, if "%s" has "Ember": set darkness to 19 }
"""


@pytest.mark.parametrize("taker", ["Ann", "Bob"])
def test_a_witness_says_who_takes_a_found_item_where_that_bears(taker):
    found = answer("darkness = 19 and turn = 2", BEARER % ("", "darkness: 1..20", taker))
    assert found.witness[0].gear[-1] == ("give", "Ember", taker)
    assert f'draw "Ember", give "Ember" to "{taker}"' in answer_text(found)


def test_a_witness_says_which_gear_changes_hands_before_the_first_move():
    found = answer("darkness = 19 and turn = 1", BEARER % ('starts with: "Ember"', "", "Ann"))
    assert found.opening_gear == (("give", "Ember", "Ann"),)
    assert 'At the start, give "Ember" to "Ann".' in answer_text(found)


@pytest.mark.parametrize("count", [1, 9])
def test_a_route_is_played_with_the_tiles_that_a_fight_discards(count):
    """The first room's fight can't be avoided, and nine more tiles are all that is left."""
    cards = f"""
    hero "Ann" {{ attack: 5 }}
    encounter "Mole" {{
      darkness: 1..20
      health: 1
      attack: 0
      effect: once per fight, after a round starts: discard {count} from the room deck
    }}
    """
    assert (answer("turn = 2", cards).verdict == "possible") is (count == 1)


def test_an_exit_with_no_tile_is_no_move_of_the_earliest_turn():
    """After one move the deck can be empty. Then the boss comes, and its fall ends the quest."""
    text = """
    trait damp
    entrance "Stairs" { exits: +2 }
    room "Sump" {
      traits: damp
      exits: +2
      copies: 2
    }
    hero "Ann" {
      attack: 5
      effect: after a creature attacks: discard 1 from the room deck
    }
    encounter "Rat" { darkness: 1..3 \n health: 1 \n attack: 1 }
    boss "Rat King" { health: 1 \n attack: 1 \n effect: after self falls: complete "Errand" }
    quest "Errand" { darkness: 1..3 \n find: room is damp }
    mission "M" { boss: "Rat King" \n starting gap: 1 }
    """
    (row,) = quests(pack_of(text))
    assert row.answer.verdict == "possible" and row.answer.earliest_turn in (None, 1)


@pytest.mark.parametrize("find", ["room is the entrance", 'room is "Sump"'])
def test_a_check_of_two_quests_takes_any_term_in_a_find(find):
    cards = f"""
    quest "Errand" {{ darkness: 1..9 \n find: turn >= 2 and {find} }}
    quest "Chore" {{ darkness: 1..9 \n find: room is damp }}
    """
    pack = pack_of(GAME % ("darkness > 30", "") + cards)
    found = Explorer(pack, shortest=False).quest(pack.mission(), pack.quests[-1])
    assert found.verdict == ("possible" if "Sump" in find else "impossible")
