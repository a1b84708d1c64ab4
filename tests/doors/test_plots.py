"""Cards that change the dungeon, quests with stages, objectives, and bosses that steps bring."""

from random import Random

import pytest

from lu_lang import load
from lu_lang.bots.random_bot import RandomBot
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.engine.setup import prepare, starting_decks
from lu_lang.model.base import Declared
from lu_lang.model.pack import Pack
from lu_lang.rules.unfinished import missing_fields
from lu_lang.wording.card_text import rules_text
from tests.doors.walking import Walk
from tests.engine.invariants import checked
from tests.helpers import ROOT, pack_of, write_files

TEXT = (ROOT / "tests/doors/plots.lu").read_text("utf-8")
PLOTS = pack_of(TEXT)


@pytest.mark.parametrize("scenario", PLOTS.scenarios, ids=lambda it: it.name)
def test_scenario(scenario):
    assert run_scenario(Rulebook(PLOTS), scenario) is None


def test_no_card_needs_a_dummy_field_and_the_model_survives_json():
    assert [it.name for it in PLOTS.every(Declared) if missing_fields(it, PLOTS)] == []
    assert Pack.model_validate_json(PLOTS.model_dump_json()).model_dump() == PLOTS.model_dump()


@pytest.mark.parametrize("mission", [it.name for it in PLOTS.missions])
def test_games_keep_the_invariants_and_the_bot_wins_some(mission):
    setup = prepare(Rulebook(PLOTS), mission)
    bot = SensibleBot(setup)
    for seed in range(20):
        setup.play(checked(RandomBot(seed)), seed)
    assert any(setup.play(checked(bot), seed).outcome.result == "won" for seed in range(20))


@pytest.mark.parametrize("mission", [it.name for it in PLOTS.missions])
def test_a_copy_made_at_any_decision_plays_on_as_the_game_does(mission):
    for seed in range(4):
        game, random, copies = Walk(PLOTS, mission, seed).game, Random(seed), []
        while game.decision:
            copies.append(game.copy())
            game.apply(random.choice(game.legal_actions()))
        for copy in copies[::3]:
            for at in game.choices[len(copy.choices) :]:
                copy.apply(copy.legal_actions()[at])
            assert (copy.outcome, copy.state.room.name) == (game.outcome, game.state.room.name)


RULES_TEXT = {
    "Library": "this room gains a +2 exit to Crypt",
    "Weak Roof": "On entry: Close the way back.",
    "Dark Platform": "Once the party has left: After a turn ends, the exits of this room get 1 dar",
    "Chute": "The party's next move takes it 2 rooms back toward the entrance.",
    "Lift": "The party's next move is to a new room, at Darkness 2d6 + 4.",
    "Study": "Exit A: To Library. Spend Lockpick to open it.",
    "Crypt": "Contains Idol.",
    "Ghoul Hunt": "Defeat 3 unholy creatures. Then take up your choice of Return the Idol or Keep",
    "Escort": "Keep Engineer alive for 2 turns; then keep Engineer alive as far as the entrance.",
    "The Inquiry": "You win when the party has 3 or more Clue.",
    "Lich": "When it falls, Shade takes its place.",
    "Altar": "Either Lich becomes the boss, or the boss comes.",
}


@pytest.mark.parametrize(("card", "words"), RULES_TEXT.items())
def test_rules_text(card, words):
    assert words in " ".join(rules_text(PLOTS.find(Declared, card)))


def names_in_decks(pack, mission):
    return {it.name for deck in starting_decks(pack, pack.mission(mission)).values() for it in deck}


def test_a_mission_adds_and_leaves_out_cards_by_tag():
    usual, inquiry = names_in_decks(PLOTS, "The Rite"), names_in_decks(PLOTS, "The Inquiry")
    assert (inquiry - usual, usual - inquiry) == ({"Clue"}, {"Ghoul", "Ghoul Hunt", "Altar"})
    assert usual.isdisjoint({"Library", "Study", "Crypt", "Escort"})


def test_a_mission_picks_cards_by_pack_and_a_name_outranks_a_set(tmp_path):
    aside = "{ exits: 0\n set aside: yes }"
    files = {
        "base/pack.lu": f'pack "Base" {{ format: 1 }}\nroom "A" {{ exits: 0 }}\nroom "B" {aside}'
        '\nroom "C" { exits: 0 }\ntreasure "D" { darkness: 1..9 }',
        "more/pack.lu": f'pack "More" {{ extends: "../base" }}\nroom "E" {aside}\n'
        'mission "M" {\n adds: cards from "more", "C"\n leaves out: all rooms from "Base"\n}',
    }
    write_files(tmp_path, files)
    assert names_in_decks(load(tmp_path / "more"), "M") == {"C", "D", "E"}


LAIR = """
entrance "Gate" { exits: +1 to "Lair", +9 }
room "Lair" {
  exits: 0 to "Gate"
  contains: "Gem"
  EXTRA
}
room "Shallow" {
  darkness: 1..3
  exits: 0
}
treasure "Gem"
encounter "Bear" {
  darkness: 1..20
  health: 99
  attack: 0
}
hero "Scout" { attack: 1 }
boss "Wyrm" {
  appears: turn > 20
  health: 1
  attack: 0
}
mission "Go" { boss: "Wyrm" }
"""


def test_what_a_room_contains_waits_for_a_party_that_fled():
    game = Walk(LAIR.replace("EXTRA", "")).game
    for words in ("to Lair", "Flee", "Go back", "to Lair"):
        assert not game.state.heroes[0].items
        game.apply(next(it for it in game.legal_actions() if words in str(it)))
    assert [it.card.name for it in game.state.unclaimed] == ["Gem"]


def test_the_boss_comes_if_no_tile_fits_the_exit():
    walk = Walk(LAIR.replace("EXTRA", "")).do("exit B")
    assert "No tile is left, and Wyrm comes." in walk.story


def test_a_boss_that_is_called_after_the_roll_comes_before_the_next_move():
    text = LAIR.replace("EXTRA", "effect: after a turn ends: bring on the boss")
    walk = Walk(text.replace("1..20", "20..20")).to("Lair")
    assert (walk.table.turn, walk.held) == (1, ["Gem"])
    assert "Wyrm comes, as a card says." in walk.story


@pytest.mark.parametrize("mission", ["The Pneumatic Despatch", "The Sealed Platform"])
def test_the_bot_sees_the_shipped_plots_through(mission):
    setup = prepare(Rulebook(load("beyond-the-veil")), mission)
    bot = SensibleBot(setup)
    ends = (setup.play(bot, seed) for seed in range(12))
    goal = {"The Pneumatic Despatch": "boss defeated"}.get(mission, "mission won")
    assert any(table.outcome == ("won", goal) for table in ends)
