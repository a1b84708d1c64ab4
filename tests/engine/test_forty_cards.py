"""Cards that were thought up with no eye to the language: each plays and reads as it should."""

from pathlib import Path

import pytest

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.model.base import Declared
from lu_lang.wording.card_text import rules_text
from lu_lang.workspace.loading import Workspace
from tests.helpers import compiled

FOLDER = Path(__file__).parents[1] / "forty_cards"

TEXTS = {
    "Plague Rat": "Add 1 to the roll for each other rat monster.",
    "Grave Priest": "After a round ends, heal the most wounded monster by 2.",
    "Iron Conductor": "Once per game, after it takes damage, if it is at half health or less, "
    "it gains Enraged, then push all heroes by 2 hexes.",
    "Berserker": "Add 1 white die for every 2 health you are missing.",
    "Veteran": "Once per game, after you defeat a monster, you gain 1 extra action.",
    "Pit": "On entry: For each hero, if a d6 rolls 3 or less, that hero takes 2 damage and gains "
    "Incapacitated.",
    "Gas Vent": "Action: If a d6 rolls 4 or more, this room's effects end for good.",
    "Leaden Hands": "Drop 1 die. You cannot heal. This treasure cannot be dropped.",
    "Gambler's Tonic": "Free action: Either heal yourself by 3, or draw 2 cards from the treasure "
    "deck and keep 1.",
    "Blood Altar": "Between rooms, once for each hero: A hero spends 2 health. That hero draws 1 "
    "card from the treasure deck.",
    "Flooded Tunnel": "Heroes cannot attack with projectile weapons.",
    "East Lever": "Between rooms, once per game: Raise the levers track by 1.",
    "Rat Catcher": "Success: Each hero draws 1 card from the treasure deck.",
    "Rising Dread": "Before a monster attacks, add 1 to the roll for every 3 turns.",
}


@pytest.fixture(scope="module")
def pack():
    compilation = Workspace().load(FOLDER)
    assert not compilation.diagnostics
    return compilation.pack


def test_each_plays_as_its_card_says(pack):
    written, book = (FOLDER / "scenarios.lu").read_text("utf-8"), Rulebook(pack)
    own = [case for case in pack.scenarios if f'scenario "{case.name}"' in written]
    assert len(own) == written.count("scenario ")
    assert {case.name: failure for case in own if (failure := run_scenario(book, case))} == {}


@pytest.mark.parametrize("name", TEXTS)
def test_its_text_is_fit_to_print(pack, name):
    assert TEXTS[name] in rules_text(pack.named(Declared)[name])


@pytest.mark.parametrize(
    ("effect", "hint"),
    [
        ("after a hero without a light item activates: heal self by 1", "has a metal item"),
        ("between rooms: discard a random item held by heroes", "`held by` takes one figure"),
        ("once per hero, between rooms: heal self by 1", "on a hero"),
        ("once per hero, after a round ends: heal self by 1", "once per game"),
        ("as an action: self draws 1 from the encounter deck", "Start the step with `draw`"),
    ],
)
def test_a_near_miss_gets_one_message(effect, hint):
    [found] = compiled(f'tag light\ntreasure "It" {{ effect: {effect} }}').diagnostics
    assert hint in found.hints[0]
