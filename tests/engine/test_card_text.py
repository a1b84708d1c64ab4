import pytest

from lu_lang.model.base import Declared
from lu_lang.wording.card_text import rules_text
from tests.engine.test_scenarios import CARDS
from tests.helpers import pack_of


@pytest.mark.parametrize(
    ("kind", "fields", "text"),
    [
        ("armour", "effect: resist 1 blunt or venom from rusty attacks",
         "Resist 1 blunt or venom damage from rusty attacks."),
        ("gadget", "effect: after self hits, if rolled skull >= 2: heal self by 1",
         "After you hit, if the dice show 2 or more skulls, heal yourself by 1."),
        ("creature", "effect: while health of self * 2 < full health of self: add 2 bone",
         "While it is below half health, add 2 bone dice."),
        ("attachment", "effect: after this hits: push the target by 1",
         "After this weapon hits, push the target by 1 hex."),
        ("hero", 'effect: once per fight, instead of self gains "Lit": do nothing',
         "Once per fight, when you would gain Lit, it doesn't happen."),
        ("bomb", 'effect: as an action on an enemy within 4: deal d6 damage to the target; '
         'if d6 > 3: give "Lit" to the target for 2 rounds; discard this',
         "Action: Target an enemy within 4 hexes. Deal d6 damage to the target, then if a d6 rolls "
         "more than 3, the target gains Lit for 2 rounds and discard this bomb."),
        ("room", "hazard: for each hero: deal 1 bone venom damage to the target",
         "On entry: Deal 1 bone die of venom damage to each hero."),
        ("rule", "effect: after a hero falls: for each monster: heal the target by 1; "
         "defeat the target",
         "After a hero falls, for each monster, heal that monster by 1 and defeat that monster."),
        ("status", "effect: while the attack is rusty: drop 1 die",
         "In rusty attacks, drop 1 die."),
        ("gadget", "effect: raise actions of self by 1", "You have +1 action."),
        ("room", "effect: add 1 per skull", "In every attack, add 1 per skull."),
        ("quest", "find: room is damp and darkness >= 9\n within: 3",
         "Within 3 turns, find a new room that is damp, where Darkness is 9 or more."),
        ("quest", "find: room is damp and darkness >= 9 or turn > 5",
         "Find a new room where (the room is damp and Darkness is 9 or more), "
         "or the turn is more than 5."),
    ],
)  # fmt: skip
def test_wording(kind, fields, text):
    assert rules_text(pack_of(f'{CARDS}\n{kind} "X" {{\n{fields}\n}}').find(Declared, "X")) == [
        text
    ]


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        ('as an action: summon "Ogre"', "Action: Summon an Ogre."),
        ("reroll all slash", "Reroll all slashes."),
        ("reroll up to 2 torch", "Reroll up to 2 torches."),
        ("replace 2 baddies with 1 baddies", "Replace 2 baddies dice with 1 baddies."),
    ],
)
def test_a_designers_own_words_are_inflected(effect, text):
    words = 'creature "Ogre"\ndie baddies { faces: 1 slash, 1 torch }\n'
    assert rules_text(pack_of(f'{words}gadget "X" {{ effect: {effect} }}').gadgets[0]) == [text]


def test_cards_whose_effects_differ_read_differently(london):
    by_text = {}
    for card in london.every(Declared):
        if card.keyword not in ("scenario", "ability") and getattr(card, "effect", None):
            kept = by_text.setdefault((card.keyword, *rules_text(card)), card)
            assert kept.effect == card.effect
    assert len(by_text) > 100
