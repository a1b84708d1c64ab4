"""Every phrase has a meaning and examples, and each example compiles to that phrase."""

import pytest

from lu_lang.model.fields import phrases
from lu_lang.model.phrasebook import TOPICS, description_of
from tests.helpers import compiled, lu, lu_json

WORDS = """
trait flooded
trait sacred
trait undead
trait arcane
damage heat
damage cold
tag metal
tag mind
die white { faces: 1 dot, 1 star, 1 blank }
die blue { faces: 1 bolt, 1 blank }
die black { faces: 1 dot }
slot hilt
counter fury
track doom { limit: 6 }
field "cost" { type: number }
field "rarity" { type: word }
outcome done
check leap { outcomes: done }
challenge "Leap the Gap"
attachment "Silver Hilt" { slot: hilt }
attachment "Barbed Tip" { slot: hilt }
""" + "".join(
    f'{kind} "{name}"\n'
    for kind, names in {
        "status": ("Hobbled", "Sickened", "Hunted"),
        "encounter": ("Goblin", "Pit Trap", "Engineer"),
        "treasure": ("Fire Flask", "Iron Key"),
        "weapon": ("Cleaver", "Blunderbuss"),
        "room": ("Hall", "Vault", "Guard Room"),
        "quest": ("Lost Locket",),
        "boss": ("Ogre King",),
        "hero": ("Scout",),
    }.items()
    for name in names
)
ON_A_WEAPON = 'weapon "Example" {{\neffect: {}\n}}'.format
ON_A_QUEST = 'quest "Example" {{\n{}\n}}'.format
PLACES = {
    "steps": [
        ON_A_WEAPON("after self hits: HERE"),
        ON_A_WEAPON("HERE"),
        ON_A_QUEST("effect: after a turn ends: HERE"),
    ],
    "events": [ON_A_WEAPON("after HERE: do nothing")],
    "who": [ON_A_WEAPON("after self hits: raise fury of HERE by 1")],
    "terms": [
        ON_A_WEAPON("after self hits: heal self by HERE"),
        ON_A_WEAPON("after self hits, if HERE: do nothing"),
        ON_A_WEAPON("before self takes damage, if HERE: do nothing"),
        ON_A_WEAPON("after self heals: raise doom by HERE"),
        ON_A_QUEST("find: darkness > HERE"),
        "check example {\nrolls: 2 white\noutcomes: done\ncounts: raise doom by HERE\n}",
    ],
    "stages": [ON_A_QUEST("stages: HERE")],
    "script": ['scenario "Example" {\nscript: HERE\n}'],
}


def compiles_to(model, text):
    compilation = compiled(text + WORDS)
    return not compilation.diagnostics and any(
        isinstance(phrase, model)
        for kind in ("weapons", "quests", "checks", "scenarios")
        for card in getattr(compilation.pack, kind)
        if card.name.lower() == "example"
        for phrase in phrases(tuple(vars(card).values()))
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_every_phrase_has_a_meaning_and_examples_that_compile_to_it(topic):
    wrong = []
    for model in TOPICS[topic].classes:
        entry = description_of(model)
        assert entry.meaning and entry.examples, f"{model.__name__} lacks its docstring."
        wrong += [
            example
            for example in entry.examples
            if not any(compiles_to(model, it.replace("HERE", example)) for it in PLACES[topic])
        ]
    assert wrong == []


def test_explain_shows_one_topic():
    assert "  forfeit the reward\n      For the rest of the turn" in lu("explain", "Steps").stdout
    assert list(lu_json("explain", "events")) == ["events"]
