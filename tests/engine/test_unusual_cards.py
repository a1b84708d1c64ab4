from fractions import Fraction
from pathlib import Path

import pytest

from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.api.games import Game, prepare
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.standing import trim_health
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.model.figures import Monster
from lu_lang.model.items import Item
from tests.helpers import compiled, pack_of

TEXT = (Path(__file__).parent / "unusual_cards.lu").read_text("utf-8")
PACK = pack_of(TEXT)


@pytest.mark.parametrize("case", PACK.scenarios, ids=lambda case: case.name)
def test_scenario(case):
    assert run_scenario(Rulebook(PACK), case) is None


def test_a_cursed_item_is_neither_moved_nor_displaced():
    hero = 'hero "Cy" { starts with: "Cursed Mail", "Coat", "Club" }'
    game = Game(prepare(pack_of(TEXT + hero), party=["Cy", "Bob"]), 0)
    game.apply(game.legal_actions()[-1])
    takings = game.legal_actions()[1:]
    assert [action.card.name for action in takings] == ["Coat", "Club"]
    game.apply(takings[0])
    assert [it.target.name for it in game.legal_actions() if it.verb == "wear"] == ["Bob"]


@pytest.mark.parametrize(
    ("choices", "health"),
    [
        (["Padding (Cy)", "Cy wears Padding"], 20),
        (["Padding #2 (Cy)", "Cy wears Padding #2"], 20),
        (["Padding (Cy)", "Cy carries Padding"], 15),
    ],
)
def test_armour_that_is_off_for_a_moment_costs_no_health(choices, health):
    cards = """
armour "Padding" { effect: raise full health of self by 5 }
hero "Cy" { starts with: 2 "Padding" }"""
    game = Game(prepare(pack_of(TEXT + cards), party=["Cy"]), 0)
    for choice in ("Rearrange gear", *choices):
        game.apply(next(it for it in game.legal_actions() if str(it) == choice))
    assert game.state.heroes[0].health == health


def test_endless_extra_activations_name_the_card():
    text = """
creature "Top" {
  health: 1
  attack: 0
  effect: after self activates: self activates again
}
scenario "S" {
  heroes: "Ann"
  monsters: "Top"
  script: a round passes
}"""
    pack = pack_of('hero "Ann"' + text)
    assert '"Top" sets itself off' in run_scenario(Rulebook(pack), pack.scenarios[0]).message


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("as an action: swap self with enemies", "needs one figure"),
        ("as an action: hand self to an ally", "Only an item can change hands"),
        ("as an action: complete this", "Only a quest"),
        ("self cannot be dropped", "Only an item can be dropped"),
        ("monsters hunt the target", "nobody for this to be about"),
        ("widen room ranges by 1", "no Darkness range"),
        ("widen treasure ranges by d4", "can't hang on chance"),
        ("after self hits: explode skull", "after self rolls"),
        ("after self hits: self acts first", "put it on a status"),
    ],
)
def test_misuse_is_explained(effect, words):
    (found,) = compiled(f'{TEXT}gadget "X" {{ effect: {effect} }}').diagnostics
    assert words in " ".join([found.message, *found.hints])


def test_odds_follow_dice_that_explode_or_are_turned():
    pack = pack_of(f'{TEXT}weapon "Pin" {{\n attack: 1 bone\n slots: tip\n}}')
    pin, powder, tip = (pack.find(Item, name) for name in ("Pin", "Powder", "Loaded Tip"))
    exploded = Striker(pack).damage(Duel(pin, parts=(powder,)))
    whole = sum(exploded.values())
    assert Fraction(exploded[1], whole) == Fraction(2, 6) + Fraction(1, 6) * Fraction(3, 6)
    # The bone die ends as a pip (1) or a skull (2), and the soft die adds 0 or 1.
    turned = Striker(pack).damage(Duel(pin, parts=(tip,)))
    assert Fraction(turned[3], sum(turned.values())) == Fraction(4, 6) * Fraction(1, 2)


def test_odds_follow_piercing():
    pack = pack_of(f'{TEXT}creature "Crab" {{\n health: 9\n attack: 1\n effect: resist 3\n}}')
    club, bodkin = pack.find(Item, "Club"), pack.find(Item, "Bodkin")
    dealt = Striker(pack).damage(Duel(club, (bodkin,), target=pack.find(Monster, "Crab")))
    assert Fraction(dealt[1], sum(dealt.values())) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ("win: turn >= 2", ("won", "mission won")),
        ("win: darkness >= 9\nlast turn: 2", ("lost", "out of time")),
        ("effect: after a turn ends, if turn > 20: win the game", ("lost", "out of rooms")),
    ],
)
def test_a_mission_with_another_way_to_win_needs_no_boss(fields, outcome):
    pack = pack_of(f"""
        hero "Ann" {{ attack: 1 }}
        entrance "Door" {{ exits: +1 }}
        room "Cave" {{
          exits: +1
          copies: 3
        }}
        mission "Hold Out" {{
          going back: no
          {fields}
        }}""")
    game = Game(prepare(pack), 0)
    while not game.outcome:
        game.apply(game.legal_actions()[0])
    assert game.outcome == outcome


def test_a_bonus_for_the_weakest_leaves_no_hero_above_full_health():
    text = """
entrance "Gate" { exits: +1 }
hero "Ann" { health: 5 }
hero "Bo" { health: 3 }
rule "Mercy" { effect: raise full health of the weakest hero by 4 }
boss "Ogre" {
  health: 1
  attack: 0
  appears: turn > 5
}
mission "Walk" { boss: "Ogre" }
"""
    table = Game(prepare(pack_of(text), party=["Ann", "Bo"]), 0).state
    ann, bo = table.heroes
    # Ann has the bonus until Bo, who lacks it, drops below her.
    ann.health, bo.health = 6, 7
    trim_health(table)
    assert (ann.health, bo.health) == (5, 3)
