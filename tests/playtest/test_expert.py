import re

import pytest

from lu_lang.api.games import entries_of, hint, make_bot, new_game
from lu_lang.api.simulation import compare_bots, simulate, simulated_game
from lu_lang.bots.expert_bot import ExpertBot
from lu_lang.diagnostics import UsageError
from tests.helpers import lu, lu_json, write_files
from tests.playtest.toys import COIN, toy

HARD = COIN.replace("turn >= 3\n  health: 1", "turn >= 3\n  health: 30").replace(
    "attack: 1 coin\n  range: 9\n}\nmission", "attack: 9\n  range: 9\n}\nmission"
)
"""Nobody beats this Ogre in a fight."""
DEEP = HARD.replace("minutes: 1..5", "win: darkness >= 9")
"""Exits alone never get there in time."""
RAT = 'encounter "Rat" { darkness: 1..20 \n copies: 5 \n health: 1 \n attack: 0 }\n'
LEVER = 'rule "Lever" { effect: between rooms: raise darkness by 9 }\n'


@pytest.mark.parametrize(
    "cards",
    [
        LEVER,
        RAT + 'rule "Lever" { effect: as an action: raise darkness by 9 }',
        'rule "Pact" { effect: after a turn ends: either (do nothing) or (raise darkness by 9) }',
        'rule "Dare" { effect: after a turn ends: you may raise darkness by 9; discard this }',
    ],
)
def test_it_finds_what_a_card_is_worth_by_playing_it(cards):
    pack = toy(DEEP + cards)
    assert [simulate(pack, bot=bot, games=2).wins for bot in ("sensible", "expert")] == [0, 2]


def test_it_finds_an_exit_that_the_plan_misjudges_unless_a_policy_picks_them():
    pack = toy(
        DEEP + 'rule "Frost" { effect: after a turn ends, if darkness = 3: raise darkness by 9 }'
    )
    assert simulate(pack, games=2).wins == 0
    assert simulate(pack, bot="expert", games=2).wins == 2
    assert simulate(pack, policy="lighter", bot="expert", games=2).wins == 0


def test_it_gives_gear_to_whoever_beats_the_boss_with_it():
    charm = """
    treasure "Charm" { darkness: 1..20
      effect: after self activates, if self is holy: deal 30 damage to monsters }
    trait holy
    """
    text = HARD.replace('hero "Bo" {', 'hero "Bo" { traits: holy').replace(
        '"Ann"\n', '"Ann", "Bo"\n'
    )
    wins = [simulate(toy(text + charm), bot=bot, games=2).wins for bot in ("sensible", "expert")]
    assert wins == [0, 2]


def test_what_players_cannot_see_never_changes_its_choice(london):
    """Nor the playouts behind it, which is far more than the choice alone would show."""
    unseen = {("act", False), ("act", True), ("explore", False), ("place", False)}
    seeds = iter(range(8))
    while unseen:
        game = new_game(london, "Defeat the Gnome Lord", ["Rogue", "Cowboy"], seed=next(seeds))
        player, expert = make_bot("sensible", game.setup).player_of(game), ExpertBot(game.setup)
        while decision := game.decision:
            situation = (decision.kind, bool(game.state.boss))
            if situation in unseen and (choice := expert.choose(game.copy())).horizon:
                unseen.remove(situation)
                for seed in range(2):
                    assert expert.choose(game.dealt(seed)) == choice
            game.apply(player(game.state, decision))


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_a_game_of_a_batch_can_be_told_again_on_any_number_of_workers(bot):
    pack = toy(COIN + RAT)
    batch = simulate(pack, bot=bot, games=6, outcomes=True)
    told = [simulated_game(pack, seed, bot=bot).outcome.result for seed in range(6)]
    assert batch.outcomes == "".join(result[0].upper() for result in told)
    assert batch == simulate(pack, bot=bot, games=6, outcomes=True, jobs=2)


def test_a_hint_gives_the_choice_and_its_reason_and_leaves_the_game_as_it_is():
    game, twin = (new_game(toy(DEEP + LEVER), record=True) for _ in range(2))
    action, reason = hint(game)
    assert str(action) == "Use Lever"
    assert re.search(r"game (\d+) times .* With this, the party won \1,.* the party won 0,", reason)
    for each in (game, twin):
        each.play_out(make_bot("sensible", each.setup))
    assert entries_of(game) == entries_of(twin)
    with pytest.raises(UsageError, match="over"):
        hint(game)


def test_the_commands_take_a_bot(here):
    write_files(here, {"game.lu": DEEP + LEVER})
    pack = ("-p", "game.lu")
    assert "The expert would type 2: Use Lever" in lu("play", *pack, input="hint\n").stdout
    assert lu_json("play", *pack, "--auto", "--bot", "expert")["result"] == "won"
    told = lu("simulate", *pack, "--bot", "Expert", "--games", 1, "--jobs", 1).stdout
    assert "Bot: expert" in told and "--bot Expert --replay" in told
    swept = lu_json("sweep", *pack, "--bot", "novice,expert", "--games", 1, "--jobs", 1)
    assert [(it["bot"], it["wins"]) for it in swept["batches"]] == [("novice", 0), ("expert", 1)]
    refused = lu("simulate", *pack, "--bot", "expret")
    assert refused.exit_code == 2 and "Did you mean `expert`?" in refused.stderr
    compared = lu("simulate", *pack, "--bots", "all", "--games", 12, "--jobs", 1).stdout
    assert 'In "Duel" the expert gains 100.0 points' in compared
    assert 'It uses "Lever" 1.0 times a game' in " ".join(compared.split())


def test_the_comparison_points_out_a_card_and_is_silent_about_a_fair_game():
    cards = """
    treasure "Valve" { darkness: 2..2 \n effect: between rooms: raise darkness by 9 }
    treasure "Junk" { darkness: 2..2 }
    """
    text = DEEP.replace("exits: -1, +1", "exits: +1") + cards
    study = compare_bots(toy(text), games=50)
    assert [it.name for it in study.standouts if it.kind == "treasure"] == ["Valve"]
    assert compare_bots(toy(COIN.replace("-1, +1", "+1")), games=20).standouts == []
