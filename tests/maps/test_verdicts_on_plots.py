"""Every kind of plot leaves no verdict unknown, on a small deck and on the shipped one."""

import pytest

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.maps.verdicts import MapVerdicts
from lu_lang.limits import SEARCH_MOVES_IN_CHECK
from lu_lang.workspace.loading import loaded
from tests.helpers import ROOT, findings, write_files


def test_the_plots_are_all_decided():
    found = findings((ROOT / "tests/doors/plots.lu").read_text("utf-8"))
    assert sorted((it.code, it.severity) for it in found) == [
        ("soft-lock", "note"),
        ("soft-lock", "warning"),
    ]
    mistakes = " ".join(it.hints[0] for it in found)
    assert 'Going back from "Tunnel" leaves no way to win before `doom >= 6`.' in mistakes
    assert '"Weak Roof" left, leaves no way to win.' in mistakes


MIXES = """
pack "Mixes" { extends: "london-underground" }
track doom
treasure "Idol"
treasure "Iron Key"
treasure "Clue" {
  darkness: 1..20
  copies: 5
  set aside: yes
}
room "Shrine" {
  exits: +1
  contains: "Idol"
  set aside: yes
}
room "Altar" {
  exits: +1
  effect: between rooms: raise doom by 1; heal heroes by 2
  set aside: yes
}
quest "Fetch" { stages: carry "Idol" back to the entrance }
entrance "Locked Stairs" { exits: +1, 0 to "Hall" }
room "Hall" {
  exits: 0 to "Pump" spending "Iron Key", 0 to "Vault" spending "Iron Key"
  contains: "Iron Key"
}
room "Pump" { exits: 0 to "Hall" }
room "Vault" { exits: 0 to "Hall" }
mission "Vault" {
  entrance: "Locked Stairs"
  win: room is "Vault"
}
mission "Idol" {
  entrance: "Baker Street Stairs"
  adds: "Shrine"
  objective: "Fetch"
  lose: doom >= 12
  effect: after a turn ends: raise doom by 1 + (1 if darkness > 15)
}
mission "Altar" {
  entrance: "Baker Street Stairs"
  boss: "Vampire"
  adds: "Altar"
  lose: doom >= 3
}
mission "Countdown" {
  entrance: "Baker Street Stairs"
  boss: "Vampire"
  lose: doom >= 20
  effect: after a turn ends: raise doom by 1
}
mission "Clues" {
  entrance: "Baker Street Stairs"
  adds: "Clue"
  win: the party has 3 "Clue"
}
"""


def verdicts_of(explorer, mission):
    return MapVerdicts(explorer, explorer.games(explorer.pack.mission(mission)))


@pytest.fixture(scope="module")
def mixes(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("mixes"), {"pack.lu": MIXES})
    return Explorer(loaded(folder), shortest=False, effort=SEARCH_MOVES_IN_CHECK)


@pytest.mark.parametrize(
    ("mission", "mistake"),
    [
        ("Vault", 'Spending "Iron Key" on "Pump"'),
        ("Idol", 'Going from "Shrine"'),
        ("Altar", 'with "Altar"'),
        ("Clues", "with no tile left"),
    ],
)
def test_a_mix_with_the_whole_deck_is_decided(mixes, mission, mistake):
    verdicts = verdicts_of(mixes, mission)
    assert verdicts.win.verdict == "possible"
    assert mistake in verdicts.trap.found.mistake


def test_a_doom_track_that_counts_turns_is_a_limit_on_turns(mixes):
    verdicts = verdicts_of(mixes, "Countdown")
    assert (verdicts.win.verdict, verdicts.last_turn) == ("possible", 21)
    assert verdicts.trap == (None, "")


def test_a_timed_objective_behind_levers_can_be_met():
    explorer = Explorer(loaded(ROOT / "tests/forty_cards"), shortest=False)
    assert len(verdicts_of(explorer, "The Nursery").win.witness) == 8
