"""What the report says to change first, and that it says nothing of noise."""

from dataclasses import replace

import pytest

from lu_lang.api.reports import report
from lu_lang.api.simulation import study
from lu_lang.playtest import runs
from lu_lang.playtest.batches import Effort
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.statistics import rate
from lu_lang.playtest.trials import Trial
from tests.helpers import pack_of, write_files
from tests.report.packs import GAME, SECOND_MISSION, edited


def advice_of(folder, text, games):
    write_files(folder, {"game.lu": text})
    return [(it.section, it.text) for it in report(folder / "game.lu", games=games).advice]


def about(advice, section):
    return " ".join(text for where, text in advice if where == section)


def test_it_names_the_hardest_mission_an_overrun_and_a_party(tmp_path):
    changes = {
        "health: 8\n  attack: 4 bone": "health: 200\n  attack: 9 bone",
        'mission "Descent" { boss: "Rat King" }': (
            'mission "Descent" {\n  boss: "Rat King"\n  minutes: 1..2\n}'
        ),
    }
    advice = advice_of(tmp_path, edited(GAME, changes) + SECOND_MISSION, 20)
    assert advice[0][1].startswith('"Descent" came out hardest, and "Burrow" easiest')
    assert '"Descent" promises 2 minutes at most, but 100% of' in about(advice, "missions")
    assert advice[-1][1].startswith("`lu check` finds 1 warning.")


def test_twin_missions_have_no_hardest(tmp_path):
    twins = "".join(f'mission "Twin {at}" {{ boss: "Rat King" }}\n' for at in range(3))
    assert "hardest" not in about(advice_of(tmp_path, GAME + twins, 6), "missions")


def test_it_names_a_party_that_fares_far_worse(tmp_path):
    heroes = "".join(f'hero "{name}" {{ starts with: "Club" }}\n' for name in ("Bo", "Cy", "Di"))
    changes = {"health: 8": "health: 24", "darkness: 1..4": "darkness: 1..1"}
    advice = advice_of(tmp_path, edited(GAME, changes) + heroes, 50)
    assert about(advice, "parties").startswith("The game is harder for 1 hero: the bots win")


def test_it_names_a_deadly_encounter(tmp_path):
    ogre = 'encounter "Ogre" {\n  darkness: 1..20\n  health: 90\n  attack: 30 bone\n  move: 9\n}\n'
    assert about(advice_of(tmp_path, GAME + ogre, 20), "cards").startswith('"Ogre" fells the party')


@pytest.mark.parametrize(("dice", "is_named"), [(0, False), (20, True)])
def test_it_names_a_treasure_that_goes_with_winning(tmp_path, dice, is_named):
    gear = "".join(f'gadget "{it}" {{ darkness: 1..20 }}\n' for it in ("Bead", "Bell", "Cork"))
    gear += f'gadget "Idol" {{\n  darkness: 1..20\n  copies: 3\n  effect: add {dice} bone\n}}\n'
    changes = {"health: 8": "health: 20", "d6 + turn > 8": "turn > 1", "add 1 bone": "add 0 bone"}
    advice = about(advice_of(tmp_path, edited(GAME, changes) + gear, 40), "cards")
    assert advice.startswith('Parties that hold "Idol" win') if is_named else not advice


@pytest.mark.parametrize(("depth", "is_named"), [(6, False), (14, True)])
def test_it_names_a_nearly_impossible_quest(tmp_path, depth, is_named):
    advice = advice_of(tmp_path, edited(GAME, {">= 6": f">= {depth}"}), 0)
    assert ('"Lost Key" is nearly impossible in "Descent"' in about(advice, "quests")) is is_named


def test_a_settled_policy_stops_early_with_the_same_verdicts():
    pack = pack_of(GAME + SECOND_MISSION)
    trial, effort = Trial("Burrow", ("Ada",)), Effort(games=100)
    whole, early = (runs.study(pack, trial, effort, stops) for stops in (False, True))
    assert early.best == whole.best
    assert [goal.met for goal in early.goals] == [goal.met for goal in whole.goals]
    assert sum(rival.score.games for rival in early.rivals) < 400


def test_a_mission_that_stopped_early_weighs_as_much_as_another():
    played = study(pack_of(GAME), games=2)

    def at_random(wins, games):
        first, *others = played.rivals
        score = replace(first.score, wins=wins, games=games, win_rate=rate(wins, games))
        return replace(played, rivals=[replace(first, score=score), *others])

    assert pooled([at_random(0, 25), at_random(100, 100)]).rivals[0].score.win_rate.share == 0.5
