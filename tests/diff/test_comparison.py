import random

import pytest

from lu_lang.api.comparing import diff
from lu_lang.api.simulation import Interrupted, sweep
from lu_lang.comparison.text import comparison_text
from lu_lang.comparison.win_rates import win_rate_changes
from lu_lang.workspace.finding import bundled_packs
from tests.helpers import lu, lu_json, on_games, pack_of, write_files
from tests.report.packs import GAME, SECOND_MISSION, edited


@pytest.fixture
def compare(here):
    def compare(changes, old=GAME, games=0, **options):
        write_files(here, {"old/game.lu": old, "new/game.lu": edited(old, changes)})
        return diff("old", "new", games=games, **options)

    return compare


def never(*_):
    raise AssertionError("No game should be played.")


def cards_text(comparison):
    return comparison_text(comparison).split("\n\n")[0].splitlines()[1:]


def odds(comparison):
    return {(it.subject, it.measure): (it.old.text, it.new.text) for it in comparison.odds}


def test_layout_comments_and_letter_case_are_no_change(compare):
    changes = {
        "attack: 2 bone": "Attack:   2 BONE # weak",
        "\n": "\r\n\r\n",
        '"Club" }': '"club" }',
    }
    with on_games(never):
        same = compare(changes, games=50)
    assert comparison_text(same).startswith("Nothing changed.")


def test_a_change_of_looks_plays_no_games(compare):
    with on_games(never):
        found = compare({"  health: 8": '  flavour: "Squeak"\n  health: 8'}, games=50)
    assert cards_text(found) == ['  boss "Rat King"', '+   flavour: "Squeak"']
    assert found.left_out == ["No change bears on play, so no odds or games were needed."]


def test_cards_are_compared_field_by_field(compare):
    found = compare(
        {
            "last turn: 6": "last turn: 7",
            "  copies: 3\n": "",
            '"Ghoul"': '"Ghast"',
            "effect: add 1 bone": "effect:\n    - add 1 bone\n    - add 2",
            "trait damp\n": "trait damp\ntag rusty\n",
            'hero "Ada" { starts with: "Club" }': 'hero "Bo" { health: 9 }',
        }
    )
    # The mission inherits the setting, and is not itself a change.
    assert cards_text(found) == [
        *("  settings", "-   last turn: 6", "+   last turn: 7", "+ tag rusty"),
        *('  room "Crypt"', "-   copies: 3", "+   # copies: 1 by default"),
        *('- encounter "Ghoul"', '+ encounter "Ghast"  # renamed, and otherwise the same'),
        *('  attachment "Strap"', "    effect:", "+     - add 2"),
        *('- hero "Ada"', '-   starts with: "Club"', '+ hero "Bo"', "+   health: 9"),
    ]


def test_finishing_a_card_with_nothing_is_a_change(compare):
    found = compare({'"Nook"': '"Nook" { exits: none }'}, old='room "Nook"\n')
    assert cards_text(found) == ['  room "Nook"', "+   exits: none"]
    assert [(it.change, it.code) for it in found.findings] == [("gone", "unfinished")]


def test_findings_and_verdicts_that_changed(compare):
    claim = 'claim "Late" { that: "Rat King" never comes before turn 3 }\n'
    old = GAME + claim + 'treasure "Relic" { darkness: 20 }\n'
    found = compare({"darkness >= 6": "darkness >= 20", "turn > 8": "turn > 7"}, old)
    new = {it.code for it in found.findings if it.change == "new"}
    assert {"claim-failed", "unsatisfiable-quest"} <= new and "unreachable-card" not in new
    assert [(it.subject, it.missions, it.old, it.new) for it in found.verdicts] == [
        ('claim "Late"', [], "holds", "fails"),
        ('quest "Lost Key"', ["Descent"], "possible", "impossible"),
    ]
    assert odds(found)['quest "Lost Key"', 'chance to finish in "Descent"'][1] == "0%"


def test_a_quest_that_takes_longer_is_a_changed_verdict(compare):
    [verdict] = compare({"darkness >= 6": "darkness >= 8"}).verdicts
    assert (verdict.old, verdict.new) == ("possible on turn 2", "possible on turn 3")


def test_a_changed_die_moves_the_cards_that_roll_it(compare):
    moved = odds(compare({"3 dot, 3 blank": "6 dot"}))
    assert moved["die bone", "chance of blank"] == ("50.0%", "0%")
    assert moved['weapon "Club"', "mean damage"] == ("2.00", "4.00")
    assert moved['encounter "Ghoul"', "mean damage"] == ("1.50", "3.00")


def test_odds_of_attachments_draws_and_bosses(compare):
    changes = {"add 1 bone": "add 3 bone\n  copies: 3", "d6 + turn > 8": "turn > 4"}
    moved = odds(compare(changes))
    assert moved['attachment "Strap"', 'mean damage on "Club"'] == ("2.50", "3.50")
    assert moved['attachment "Strap"', "chance of being drawn at Darkness 1"] == ("50.0%", "75.0%")
    assert moved['mission "Descent"', "boss's mean turn"] == ("4.67", "5.00")
    assert ('weapon "Club"', "mean damage") not in moved


def test_a_real_effect_is_told_from_no_effect(compare):
    [harder] = compare({"health: 8": "health: 80"}, games=40).win_rates
    assert harder.difference.clear and harder.difference.high < 0
    assert harder.old == sweep(pack_of(GAME), games=40)[0].win_rate
    with on_games(never):
        assert not compare({"slot grip": 'slot grip\ncreature "Unused"'}, games=40).win_rates
    found = compare({"slot grip": "slot grip\ntag unused"}, games=40)
    assert (found.win_rates[0].flipped, found.win_rates[0].difference.clear) == (0, False)
    assert "The bots won and lost the same games." in " ".join(comparison_text(found).split())


def test_a_boss_is_nothing_to_the_other_missions(compare):
    found = compare({"health: 8": "health: 9"}, GAME + SECOND_MISSION, games=3)
    assert [row.mission for row in found.win_rates] == ["Descent"]


def test_a_few_flipped_games_prove_nothing():
    assert not win_rate_changes({"A": "WW"}, {"A": "LL"})[0].difference.clear
    assert win_rate_changes({"A": "W" * 8}, {"A": "L" * 8})[0].difference.clear


@pytest.mark.parametrize("shared_luck", [0, 0.9])
def test_noise_is_seldom_called_an_effect(shared_luck):
    chance = random.Random(1)

    def version():
        luck = [chance.choice("WL") for _ in range(50)]
        return {
            mission: "".join(
                it if chance.random() < shared_luck else chance.choice("WL") for it in luck
            )
            for mission in "ABCDEFGH"
        }

    trials = (win_rate_changes(version(), version()) for _ in range(200))
    assert sum(any(row.difference.clear for row in rows) for rows in trials) <= 200 * 0.06


@pytest.mark.parametrize(
    ("old", "changes", "why"),
    [
        (GAME, {"  health: 8\n": ""}, "in the new version. This can't be played yet"),
        (GAME.replace("hero ", "# "), {"2 bone": "1"}, "no heroes"),
        ("die bone { faces: 3 dot, 3 blank }", {"3 dot": "1 dot"}, "reach no mission or scene"),
    ],
    ids=["unfinished", "no heroes", "dice"],
)
def test_a_pack_that_cant_be_played_keeps_the_rest(compare, old, changes, why):
    with on_games(never):
        found = compare(changes, old, games=None)
    assert found.cards and not found.win_rates
    assert why in " ".join(found.left_out)


def test_scenes_and_checks_are_compared(here):
    harder = "change check risk { against: 4 danger }"
    write_files(here, {"hard/pack.lu": f'pack "Hard" {{ extends: "tomorrow-city" }}\n{harder}'})
    found = diff("tomorrow-city", "hard", games=30)
    assert odds(found)["check risk", "success"] == ("16.7%", "8.0%")
    assert any(subject.startswith("challenge") for subject, _ in odds(found))
    assert found.win_rates[-1].mission is None and found.win_rates[-1].difference.high < 0
    assert not diff("tomorrow-city", bundled_packs()["tomorrow-city"]).cards


def test_ctrl_c_keeps_the_missions_that_both_versions_finished(compare):
    def progress(done, total):
        if done == total * 3 // 4:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped, on_games(progress):
        compare({"4 bone": "5 bone"}, GAME + SECOND_MISSION, games=4)
    assert [row.mission for row in stopped.value.done.win_rates] == ["Burrow"]
    assert stopped.value.done.odds


def test_the_command_gives_json_and_refuses_a_broken_side(compare, here):
    compare({"health: 8": "health: 9"})
    answer = lu_json("diff", "old", "new", "--games", 2)
    field = {"field": "health", "old": ["8"], "new": ["9"], "default": None}
    assert answer["cards"][0]["fields"] == [field]
    assert answer["win_rates"][0]["new"]["total"] == 2
    write_files(here, {"new/game.lu": "roomy"})
    refusal = lu("diff", "old", "new")
    assert refusal.exit_code == 1 and "new has mistakes" in refusal.stderr


def test_a_card_that_joins_or_leaves_a_deck_shows_its_chance(compare):
    twin = 'treasure "Rat" {\ndarkness: 5..20\ncopies: 3\n}\nhero "Ada"'
    drawn = ('treasure "Rat"', "chance of being drawn at Darkness 5")
    assert odds(compare({'hero "Ada"': twin})) == {drawn: ("0%", "75.0%")}
    old = edited(GAME, {'hero "Ada"': twin})
    assert odds(compare({twin: 'hero "Ada"'}, old)) == {drawn: ("75.0%", "0%")}


def test_a_second_symbol_on_a_face_moves_the_mean(compare):
    found = compare({"3 dot, 3 blank": "2 dot, 1 dot and dot, 3 blank"})
    assert odds(found) == {("die bone", "mean dot"): ("0.50", "0.67")}


def test_damage_is_not_placed_by_what_only_the_boss_roll_asks(compare):
    old = edited(GAME, {"d6 + turn": "d6 + darkness", "8\n  attack: 4 bone": "8\n  attack: turn"})
    found = odds(compare({"attack: turn": "attack: turn + 1"}, old))
    assert [measure for _, measure in found] == ["mean damage on turn 1", "mean damage on turn 6"]


def test_a_scene_is_not_called_a_mission(compare):
    old = 'hero "Ada" { health: 3 }\nscene "Fall" { steps: deal 1 damage to heroes }'
    text = comparison_text(compare({"deal 1": "deal 3"}, old, games=20))
    assert "1 scene got harder." in " ".join(text.split()) and "mission" not in text.lower()


def test_verdicts_are_asked_again_only_after_an_edit_that_bears_on_them(compare, monkeypatch):
    asked = []

    def quest_changes(*versions):
        asked.append(versions)
        return []

    monkeypatch.setattr("lu_lang.comparison.diffing.quest_changes", quest_changes)
    monkeypatch.setattr("lu_lang.comparison.odds.of_missions", lambda *_: ())
    harder = {"attack: 3 bone": "attack: 5 bone"}
    compare(harder)
    assert not asked
    dread = 'rule "Dread" { effect: once per game, after a hero takes damage: raise darkness by 1 }'
    compare(harder, GAME + dread)
    assert asked
