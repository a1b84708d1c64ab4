import shlex
from functools import cache

import pytest

from lu_lang.api.simulation import Interrupted, simulate
from lu_lang.api.tuning import tune, write_tuning
from lu_lang.diagnostics import UsageError
from lu_lang.tuning import writing
from tests.helpers import lu, lu_json, on_games, pack_of, write_files

DUEL = """
die coin { faces: 1 head, 1 blank }
entrance "Gate" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 3
}
hero "Ann" {
  health: 4
  attack: 1 coin
  range: 9
}
hero "Bo" {
  health: 4
  attack: 1 coin
  range: 9
}
boss "Ogre" {
  appears: turn >= 1
  health:  9  # Too many.
  attack: 1 coin
  range: 9
}
mission "Duel" {
  boss: "Ogre"
  party: "Ann"
}
"""
SURE = DUEL.replace("1 coin", "1")
"""Ann wins if the Ogre has no more health than she has."""
HEALTH = 'health of "Ogre"'


@cache
def chance(ann, ogre):
    """They toss in turn, Ann first."""
    if not ogre or not ann:
        return float(not ogre)
    both = 1.0 if ogre == 1 else chance(ann - 1, ogre - 1)
    return (both + chance(ann, ogre - 1) + chance(ann - 1, ogre)) / 3


def test_it_finds_the_value_that_is_known_to_be_right():
    assert [ogre for ogre in range(1, 20) if abs(chance(4, ogre) - 0.55) < 0.08] == [4]
    pack, curves = pack_of(DUEL), []
    found = tune(pack, HEALTH, wins=0.55, within=8, games=200, on_curve=curves.append)
    assert (found.met, found.value, found.fields[0].was) == (True, "4", "9")
    assert curves[-1] == found.curve and len(curves[0]) < len(found.curve)
    again = simulate(pack, settings={HEALTH: found.value}, games=200, seed=found.seed)
    assert again.win_rate == found.win_rate


@pytest.mark.parametrize("start", [5, 30, 400])
def test_the_change_is_the_smallest_however_far_off_it_starts(start):
    found = tune(pack_of(SURE), {HEALTH: str(start)}, wins="at least 80%", games=40)
    assert (found.met, found.value) == (True, "4")


def test_what_is_right_stays():
    found = tune(pack_of(SURE), HEALTH, wins="at most 20%", games=40)
    assert (found.met, found.value, found.change) == (True, "9", "")


def test_of_several_fields_the_one_that_matters_moves():
    found = tune(pack_of(SURE), [HEALTH, 'health of "Bo"'], wins=(0.8, 1), games=40)
    assert [it.value for it in found.fields] == ["4", "4"]


def test_a_formula_is_fitted_for_every_party_size():
    start = {HEALTH: "20 * heroes"}
    found = tune(pack_of(SURE), start, parties=[1, 2], wins="at least 80%", games=40)
    assert (found.met, found.value) == (True, "4 * heroes")
    assert [it.amounts[HEALTH] for it in found.confirmed] == [4, 8]


def test_a_length_in_minutes():
    start = {'appears of "Ogre"': "turn >= 1"}
    pack = pack_of(SURE.replace("copies: 3", "copies: 30"))
    found = tune(pack, start, minutes=17, within=0.5, games=20)
    assert (found.met, found.value, found.minutes.mean) == (True, "turn >= 10", 17)


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        (HEALTH, "jumps over the target"),
        ('health of "Bo"', "stays below"),
        ("start darkness", "stays below"),
    ],
)
def test_it_says_when_the_target_is_out_of_reach(here, field, reason):
    write_files(here, {"duel.lu": SURE})
    found = tune("duel.lu", field, wins="50%", games=40, write=True)
    assert not found.met and reason in found.reason
    assert (here / "duel.lu").read_text() == SURE


def test_the_result_does_not_depend_on_the_workers():
    one, two = (tune(pack_of(DUEL), HEALTH, wins="40..70", games=60, jobs=it) for it in (1, 2))
    assert one == two


def test_ctrl_c_gives_the_curve_so_far():
    def stop(curve):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        tune(pack_of(SURE), HEALTH, wins=0.5, games=40, on_curve=stop)
    assert len(stopped.value.done) == 3


QUICK = ("--wins", "at least 80%", "--games", 40, "--jobs", 1)


def test_write_changes_only_the_number(here):
    before = b"\xef\xbb\xbf" + SURE.replace("\n", "\r\n").encode()
    (here / "duel.lu").write_bytes(before)
    answer = lu_json("tune", "-p", "duel.lu", "--vary", HEALTH, *QUICK, "--write")
    assert (answer["value"], answer["win_rate"]["share"], answer["written"]) == (
        "4",
        1,
        ["duel.lu"],
    )
    assert (here / "duel.lu").read_bytes() == before.replace(b"health:  9", b"health:  4")


def test_a_setting_is_written_in_its_mission(here):
    text = SURE.replace('"Ann" {\n  health: 4', '"Ann" {') + "settings { hero health: 2 }\n"
    write_files(here, {"duel.lu": text})
    tune("duel.lu", "hero health", wins="at least 80%", games=40, write=True)
    assert (here / "duel.lu").read_text() == text.replace('"Ann"\n}', '"Ann"\n  hero health: 9\n}')


def test_a_base_pack_is_left_alone_and_gets_a_change(here):
    manifest = 'pack "More" { extends: "../base" }'
    write_files(here, {"base/pack.lu": 'pack "Base"\n' + SURE, "more/pack.lu": manifest})
    said = lu("tune", "-p", "more", "--vary", HEALTH, *QUICK, "--write").stdout
    assert 'health of "Ogre": 4   (was 9)' in said and "tuned.lu" in said
    assert (here / "base/pack.lu").read_text() == 'pack "Base"\n' + SURE
    assert (here / "more/tuned.lu").read_text() == 'change boss "Ogre" {\n  health: 4\n}\n'
    tune("more", ['health of "Ann"'], wins="at most 20%", games=40, write=True)
    tune("more", HEALTH, wins="at least 80%", games=40, write=True)
    assert (here / "more/tuned.lu").read_text() == (
        'change boss "Ogre" {\n  health: 3\n}\n\nchange hero "Ann" {\n  health: 3\n}\n'
    )


def test_a_value_that_was_edited_meanwhile_is_kept(here):
    write_files(here, {"duel.lu": SURE})
    found = tune("duel.lu", HEALTH, wins="at least 80%", games=40)
    write_files(here, {"duel.lu": SURE.replace(":  9", ": 7")})
    with pytest.raises(UsageError, match="has been edited"):
        write_tuning("duel.lu", found)


def test_an_installed_pack_is_refused_before_any_game(here, monkeypatch):
    write_files(here, {"duel.lu": SURE})
    monkeypatch.setattr(writing, "is_installed", lambda path: True)
    with on_games(pytest.fail), pytest.raises(UsageError, match="part of lu itself"):
        tune("duel.lu", HEALTH, wins=0.5, write=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--wins 50%", "Say what may change"),
        ("--vary 'health of Ogre'", "Say what to aim at"),
        ("--vary 'health of Ogre' --wins 150%", "can't win 150%"),
        ("--vary 'health of Ogre' --wins 0.5", "a share or a percentage"),
        ("--vary 'health of Ogre' --wins 60..40", "isn't a win rate"),
        ("--vary 'health of Ogre' --wins '50 minutes'", "isn't a win rate"),
        ("--vary 'health of Ogre' --minutes 0", "isn't a length"),
        ("--vary 'health of Ogre' --wins 50 --games 0", "1 to 100,000 games"),
        ("--vary 'health of Ogre' --wins 50 --bot clever", "no bot called"),
        ("--vary 'boss of Duel' --wins 50", "no number to vary"),
        ("--vary 'minutes of Duel' --wins 50", "no value yet"),
        ("--vary 'health of Ogre' --vary 'Health of \"ogre\"' --wins 50", "twice"),
        ("--vary 'health of Ogre' --wins 50 --write --set fleeing=no", "doesn't go with"),
    ],
)
def test_wrong_calls(here, options, words):
    write_files(here, {"duel.lu": SURE})
    result = lu("tune", "-p", "duel.lu", *shlex.split(options))
    assert result.exit_code == 2 and words in result.stderr
