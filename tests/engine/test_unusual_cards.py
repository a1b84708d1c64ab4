from pathlib import Path

import pytest

from lu_lang.api.games import Game, prepare
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios import run_scenario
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
