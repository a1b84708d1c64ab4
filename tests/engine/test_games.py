import os
import random
import shutil
import subprocess
import sys
from collections import Counter

import pytest

import lu_lang
from lu_lang.api import games
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import deal_dungeon
from lu_lang.rules.hexes import distance, neighbour
from tests.engine.invariants import play_many
from tests.helpers import ROOT, pack_of

SMALL = """
entrance "Door" { exits: +1 }
room "Cave" { exits: +1
  copies: 3 }
hero "Ann" { attack: 3 }
boss "King" { health: 5
  attack: 1
  appears: turn > 20 }
mission "Go" { boss: "King" }
"""


def events(text, seed=0, bot=None):
    setup = games.prepare(pack_of(text))
    return entries_of(games.recorded_game(setup, bot or games.SensibleBot(setup), seed))


def of_kind(entries, event):
    return [entry for entry in entries if entry["event"] == event]


def test_a_game_goes_the_same_way_with_nobody_watching():
    pack = lu_lang.load("london-underground")
    bot = games.SensibleBot(games.prepare(pack, "The Runaway"))
    for seed in range(5):
        watched, unwatched = bot.play(seed, Recorder()), bot.play(seed)
        assert (watched.outcome, watched.clock) == (unwatched.outcome, unwatched.clock)
        assert [it.health for it in watched.figures] == [it.health for it in unwatched.figures]


def test_every_mission_ends_with_every_size_of_party():
    pack = lu_lang.load("beyond-the-veil")
    every_kind = 6 * len(pack.missions)
    assert sum(play_many(pack, every_kind).values()) == every_kind
    results = Counter()
    for outcome, count in play_many(pack, 20, sensible=True).items():
        results[outcome.result] += count
    assert results["won"] and results["lost"]


def test_a_seed_gives_one_game_under_any_hash_seed_and_order_of_files(tmp_path):
    base = ROOT / "content" / "london-underground"
    files = sorted(file for file in base.glob("*.lu") if file.name != "pack.lu")
    random.Random(1).shuffle(files)
    shutil.copy(base / "pack.lu", tmp_path)
    for at, file in enumerate(files):
        shutil.copy(file, tmp_path / f"{at:02}.lu")
    script = (
        "import sys, lu_lang; from lu_lang.api.games import *\n"
        "pack = lu_lang.load(sys.argv[1])\n"
        "for seed, mission in enumerate(pack.missions[:2]):\n"
        "    setup = prepare(pack, mission.name)\n"
        "    for bot in SensibleBot(setup), RandomBot(seed):\n"
        "        print(entries_of(recorded_game(setup, bot, seed)))\n"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script, str(folder)],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(ROOT)},
            capture_output=True,
            check=True,
        ).stdout
        for folder, hash_seed in ((base, "1"), (tmp_path, "2"))
    )
    assert first == second and first.count(b"'ended'") == 4


def test_stepping_and_calling_back_give_the_same_game(london):
    setup = games.prepare(london, london.missions[0].name)
    recorder = Recorder()
    setup.play(games.RandomBot(3), 7, recorder)
    assert entries_of(games.recorded_game(setup, games.RandomBot(3), 7)) == recorder.entries


def test_listing_actions_changes_nothing_and_undo_goes_back(london):
    game = games.new_game(london, london.missions[0].name, seed=5, record=True)
    bot = games.SensibleBot(game.setup)
    seen = []
    for _ in range(40):
        before = list(entries_of(game))
        seen.append((before, list(map(str, game.legal_actions()))))
        action = bot(game.state, game.decision)
        assert entries_of(game) == before
        game.apply(action)
    earlier = game.undo(15, Recorder())
    assert (entries_of(earlier), list(map(str, earlier.legal_actions()))) == seen[25]
    assert len(game.choices) == 40


def test_each_legal_action_has_words_of_its_own(london):
    for seed, mission in enumerate(london.missions):
        bot = games.RandomBot(seed)

        def player(table, decision, bot=bot):
            assert len(set(map(str, decision.options))) == len(decision.options)
            return bot(table, decision)

        games.prepare(london, mission.name).play(player, seed)


def test_an_illegal_action_is_refused_and_the_game_goes_on():
    game = games.new_game(pack_of(SMALL))
    way = game.legal_actions()[0]
    with pytest.raises(UsageError, match="isn't one of the legal actions"):
        game.apply(way._replace(number=3))
    game.apply(way)
    assert (game.state.turn, game.state.darkness) == (1, 2)


@pytest.mark.parametrize(
    ("old", "new", "why", "turn"),
    [
        ("", "", "no tiles", 3),
        ('boss: "King"', 'boss: "King"\n last turn: 2', "last turn", 2),
        ("turn > 20", "darkness >= 3", "roll", 2),
        ("exits: +1\n", "exits: none\n one way: yes\n", "no way on", 1),
    ],
)
def test_why_the_boss_comes(old, new, why, turn):
    entries = events(SMALL.replace(old, new))
    assert [entry["why"] for entry in of_kind(entries, "boss_rolled") if entry["appears"]] == [why]
    assert of_kind(entries, "entered")[-1]["turn"] == turn
    assert entries[-1] == {"event": "ended", "result": "won", "reason": "boss defeated"}


def test_a_fight_that_nobody_can_win_is_a_stalemate():
    entries = events(SMALL.replace("attack: 3", "attack: 0").replace("attack: 1", "attack: 0"))
    assert len(of_kind(entries, "round_started")) == 30
    assert entries[-1]["result"] == "stalemate"


def test_turning_the_clock_back_for_ever_still_ends():
    text = SMALL + 'rule "Loop" { effect: after a turn ends: lower turn by 1 }'

    def to_and_fro(table, decision):
        return decision.options[-1]

    assert events(text, bot=to_and_fro)[-1]["reason"] == "game too long"


RATS = """
encounter "Rat" { darkness: 1..20
  health: 1
  attack: 1
  copies: 9 }
treasure "Coin" { darkness: 1..20
  copies: 9 }
"""


@pytest.mark.parametrize(("heroes", "cards"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_one_creature_and_one_treasure_for_each_two_heroes(heroes, cards):
    setup = games.prepare(pack_of(SMALL.replace("> 20", "> 1") + RATS), party=["Ann"] * heroes)
    drawn = of_kind(entries_of(games.recorded_game(setup, games.SensibleBot(setup), 0)), "drew")
    assert [entry["card"] for entry in drawn] == ["Rat"] * cards + ["Coin"] * cards


def test_the_sides_start_six_apart():
    game = games.new_game(pack_of(SMALL + RATS), party=["Ann"] * 6)
    game.apply(game.legal_actions()[0])
    heroes, monsters = game.state.sides
    assert min(game.state.board.apart[a.hex][b.hex] for a in heroes for b in monsters) == 6


def test_fleeing_costs_a_free_attack_the_treasure_and_a_turn_back():
    game = games.new_game(pack_of(SMALL + RATS))
    for verb in ("exit", "flee"):
        game.apply(next(action for action in game.legal_actions() if action.verb == verb))
    hero = game.state.heroes[0]
    assert (hero.health, hero.items) == (14, [])
    assert [action.verb for action in game.legal_actions()] == ["back"]
    game.apply(game.legal_actions()[0])
    assert (game.state.turn, game.state.darkness, len(game.state.monsters)) == (2, 1, 0)


def test_a_draw_reshuffles_once_and_may_give_nothing():
    entries = events(SMALL + RATS.replace("1..20", "3..3"))
    drawn = [
        (e["card"], e["passed_over"]) for e in of_kind(entries, "drew") if e["deck"] != "treasure"
    ]
    assert drawn == [(None, 18), ("Rat", 0), (None, 17)]


def test_tiles_touch_their_exit_or_lie_straight_on_past_others(london):
    dungeon = deal_dungeon(Rulebook(london), london.missions[0].name, seed=2)
    taken = {room.hex for room in dungeon.rooms}
    assert len(taken) == len(dungeon.rooms) > 20
    gaps = set()
    for room in dungeon.rooms:
        for way in (way for way in room.exits if way.leads_to):
            place = neighbour(room.hex, way.direction)
            while place != way.leads_to.hex:
                assert place in taken
                place = neighbour(place, way.direction)
            gaps.add(distance(room.hex, place))
    assert {1, 2} <= gaps


def test_unfinished_cards_are_named_with_their_fields():
    text = SMALL.replace("attack: 1", "") + 'encounter "Rat" { darkness: 1..3 }'
    with pytest.raises(ContentError) as refusal:
        games.prepare(pack_of(text))
    assert refusal.value.message == (
        'This can\'t be played yet: the encounter "Rat" has no `attack` or `health` and '
        'the boss "King" has no `attack`.'
    )


def test_an_unfinished_card_that_can_never_come_into_play_is_no_bar():
    assert events(SMALL + 'creature "Rat"')[-1]["result"] == "won"
    with pytest.raises(ContentError, match='"Rat"'):
        events(SMALL + 'creature "Rat"\nrule "R" { effect: after the party flees: summon "Rat" }')


def test_a_loop_of_triggers_names_its_cards():
    text = SMALL + (
        'status "Tick" { effect: after self gains "Tick": remove "Tick" from self; '
        'give "Tock" to self }\n'
        'status "Tock" { effect: after self gains "Tock": remove "Tock" from self; '
        'give "Tick" to self }\n'
        'rule "Start" { effect: after the game starts: give "Tick" to heroes }'
    )
    with pytest.raises(ContentError) as refusal:
        events(text)
    assert (
        refusal.value.message == 'The effects of "Tick" and "Tock" set each other off without end.'
    )
