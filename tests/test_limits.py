"""A value past a limit is refused wherever it arises, and nothing is cut to fit."""

import pytest

import lu_lang
from lu_lang import limits
from lu_lang.analysis.exploration.conditions import RollOdds
from lu_lang.api.odds import Situation, odds
from lu_lang.rules.builds import fits
from lu_lang.rules.past_limits import PastLimit, TooManyOutcomes
from tests.helpers import findings, lu, pack_of
from tests.playtest.toys import COIN

HUGE = " * ".join(["1000000"] * 52)
PARTS = 'counter rage\nstatus "S" { limit: 1000000 }\npotion "Tea" { darkness: 1..20 }\n'


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("add (turn * 100) coin", '"Big", the number of `coin` dice comes to 300'),
        (f"add {HUGE}", '"Big", a formula comes to a huge number'),
        ("add 1000000; add 1000000", '"Ann", an attack comes to 2,000,00'),
        ("raise actions of heroes by 200", "actions comes to 201"),
        ("raise full health of heroes by 1000000", "`full health` comes to 1,000,001"),
        *(
            (f"after a fight starts: {steps}", words)
            for steps, words in {
                "deal (turn * 100) coin damage to monsters": "dice comes to 300",
                "deal 1 coin + (turn * 100) coin + 1 per head damage to monsters": "comes to 300",
                "heal heroes by turn * 1000000": "a formula comes to 3,000,000",
                "raise rage of heroes by 1000000; raise rage of heroes by 1": "1,000,001",
                'give 1000000 "S" to heroes': "stacks comes to 1,000,000, and the limit is 1,000",
                "draw 101 from the treasure deck": "draws comes to 101",
                'shuffle 1001 "Tea" into the treasure deck': "copies comes to 1,001",
                "set rule last turn to turn * 100": "`last turn` comes to 300",
            }.items()
        ),
    ],
    ids=lambda it: it[:30],
)
def test_a_game_stops_at_a_value_past_a_limit(effect, words):
    pack = pack_of(f'{COIN}{PARTS}rule "Big" {{ effect: {effect} }}')
    with pytest.raises(lu_lang.ContentError) as refusal:
        lu_lang.simulate(pack, games=1)
    assert words in refusal.value.message


POOL = 'die bone { faces: 1 pip, 1 blank }\nweapon "W" { attack: (turn * 10) bone }\n'


def test_a_computed_pool_has_its_true_mean_or_is_refused():
    pack = pack_of(POOL)
    for what in ("W", "(turn * 10) bone", "(turn * 10) bone * 1 per pip"):
        with pytest.raises(PastLimit, match="300"):
            odds(pack, what, situation=Situation(turn=30))
    assert odds(pack, "W", situation=Situation(turn=10)).mean == 50
    found = findings(POOL + 'claim "C" { that: "W" averages at most 50 on turn 30 }')
    assert {"formula-out-of-range", "claim-undecided"} <= {it.code for it in found}


def test_a_huge_roll_is_refused_with_a_message(tmp_path):
    (tmp_path / "pack.lu").write_text(f'pack "P"\nweapon "W" {{ attack: {HUGE} }}')
    for what in ("W", HUGE):
        assert "the limit is 1,000,000" in lu("odds", "-p", tmp_path, what).stderr


def test_reroll_all_reaches_past_a_hundred_dice():
    die = "die bone { faces: 1 pip, 1 blank }\n"
    pack = pack_of(die + 'weapon "W" { attack: 100 bone + 2 bone\n effect: reroll all blank }')
    assert odds(pack, "W").mean * 4 == 102 * 3


def test_a_boss_roll_is_bounded_over_all_turns_and_darknesses(monkeypatch):
    monkeypatch.setattr(limits, "DICE_STEPS", 100_000)

    def chances(appears):
        pack = pack_of(f'boss "B" {{ appears: {appears} }}')
        roll = RollOdds(pack.bosses[0].appears, pack, ())
        return [roll.at(darkness, turn) for darkness in range(1, 101, 11) for turn in range(1, 201)]

    assert chances("10d100 + darkness * turn > 1500")[-1] == 1
    with pytest.raises(TooManyOutcomes):
        chances("d100 * darkness + d20 * turn > 5000")


def test_a_dozen_mounts_with_many_slots_each_are_matched_at_once():
    names = [f"s{n}" for n in range(12)]
    slots = ", ".join([" or ".join(names)] * 12)
    text = "".join(f"slot {it}\n" for it in names) + f'weapon "W" {{ slots: {slots} }}'
    [weapon] = pack_of(text).weapons
    assert fits(weapon, names) and not fits(weapon, [*names, "s0"])
