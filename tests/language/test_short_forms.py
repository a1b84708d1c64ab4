"""The everyday ways to say a thing give the same model as the long ones."""

import pytest

from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.api.odds import odds
from lu_lang.wording.card_text import rules_text
from lu_lang.workspace.loading import Workspace
from tests.helpers import pack_of, write_files

WORDS = 'die bone { faces: pip, blank }\ndamage heat\ncreature "Imp"\n'


def card_with(effect, words=WORDS):
    return pack_of(f'{words}gadget "G" {{ effect: {effect} }}').gadgets[0]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("while self is wounded: add 1", "while health of self < full health of self: add 1"),
        ("while self is not wounded: add 1", "while health of self = full health of self: add 1"),
        ("reroll all blank", "reroll up to 100 blank"),
        ("resist all damage", "resist all"),
        ("resist 2 heat damage from rooms", "resist 2 heat from rooms"),
        ("another hero resists 1", "one other hero resists 1"),
        ("after each round ends: lower the turn by 1", "after a round ends: lower turn by 1"),
    ],
)
def test_a_short_form_means_its_long_one(short, long):
    assert card_with(short) == card_with(long)


@pytest.mark.parametrize("amount", ["2 bone", "d4 + 2 bone", "(turn / 2) bone", "(1 + turn) bone"])
@pytest.mark.parametrize("step", ["deal {} damage to enemies", "attack enemies for {} damage"])
def test_a_die_before_the_word_damage_is_rolled(step, amount):
    plain, bracketed = (step.format(it) for it in (amount, f"({amount})"))
    assert card_with(f"as an action: {plain}") == card_with(f"as an action: {bracketed}")


def test_a_pack_with_a_tag_called_wounded_keeps_it(tmp_path):
    write_files(
        tmp_path,
        {
            "base/pack.lu": 'pack "Base"\ngadget "G" { effect: while self is wounded: add 1 }',
            "more/pack.lu": 'pack "More" { extends: "../base" }\ntag wounded',
        },
    )
    workspace = Workspace()
    packs = [workspace.load(tmp_path / name).pack for name in ("base", "more")]
    assert [it.gadgets[0].effect[0].condition.type for it in packs] == ["compare", "has_label"]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("round divides by 2", "the round is even"),
        ("round does not divide by 2", "the round is odd"),
        ("turn divides by 3", "the turn is a multiple of 3"),
        ('number of "Imp" > 0', "any Imp is in play"),
        ('number of "Imp" = 0', "no Imp is in play"),
        ("not the target is self", "you are not the target"),
        ("the weapon is this", "the weapon is this gadget"),
    ],
)
def test_rules_text_reads_as_a_card_would(condition, words):
    assert rules_text(card_with(f"while {condition}: add 1")) == [
        f"While {words}, add 1 to the roll."
    ]


def test_multiples_have_exact_odds_and_sound_bounds():
    pack = pack_of('boss "B" { appears: turn divides by 3 }')
    assert odds(pack, "d6 divides by 3").mean * 3 == 1
    assert odds(pack, "d6 - 9 does not divide by 0").mean == 1
    assert bounds_of(pack.bosses[0].appears, {"turn": (2, 4)}) == (0, 1)
    assert bounds_of(pack.bosses[0].appears, {"turn": (4, 4)}) == (0, 0)
