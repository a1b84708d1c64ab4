"""A card with `copies: 0` stays declared, and the game is as if it weren't."""

import pytest

from lu_lang.printing.pieces import pieces_of
from tests.helpers import findings, lu, pack_of, write_files

GAME = """\
entrance "Door" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 9
}
encounter "Rat" {
  darkness: 1..20
  health: 1
  attack: 1
}
treasure "Coin" { darkness: 1..20 }
hero "Ann" { attack: d6 }
boss "King" {
  appears: turn > 3
  health: 4
  attack: 1
}
mission "Down" {
  boss: "King"
  party: "Ann"
}
component "Cards" {
  holds: rooms, encounters, treasures, quests
  price per item: $1
}
"""
SHELVED = """room "Pit" {
  exits: +3
  copies: 0
}
encounter "Bat" {
  darkness: 1..20
  health: 9
  attack: 9
  copies: 0
}
treasure "Gem" {
  darkness: 1..20
  copies: 0
}
treasure "Relic" { copies: 0 }
quest "Errand" {
  darkness: 1..20
  find: darkness >= 3
  reward: "Coin"
  copies: 0
}
"""


@pytest.mark.parametrize(
    "command", ["draws --darkness 3", "boss King", "cost", "simulate --games 5 --seed 1"]
)
def test_answers_are_the_same(command, here):
    answers = []
    for text in (GAME, GAME + SHELVED):
        write_files(here, {"a.lu": text})
        result = lu(*command.split(), "-p", "a.lu")
        assert result.exit_code == 0, result.output
        answers.append(result.stdout)
    assert answers[0] == answers[1]


def test_it_is_no_mistake():
    assert [it.code for it in findings(GAME + SHELVED)] == [it.code for it in findings(GAME)]


def test_it_does_not_fill_a_gap_or_stand_for_a_card_that_does():
    gapped = GAME.replace("darkness: 1..20\n  health: 1", "darkness: 3..20\n  health: 1")
    assert len(findings(gapped + SHELVED, "darkness-gap")) == 1
    assert not findings(GAME + SHELVED.replace("Gem", "Amber"), "darkness-gap")


def test_a_report_has_no_grid_for_quests_that_are_in_no_deck(here):
    quest = 'quest "Errand" {\ndarkness: 1..20\nfind: turn > 1\nreward: "Coin"\ncopies: 0\n}\n'
    write_files(here, {"game.lu": GAME + quest})
    assert lu("report", "-p", "game.lu", "--games", 0, "-o", "report.html").exit_code == 0
    assert "quest-errand--mission-down" not in (here / "report.html").read_text("utf-8")


def test_it_is_printed_only_as_the_spare_that_the_game_calls_for():
    def printed(text):
        return {(piece.kind, piece.name, piece.copies) for piece in pieces_of(pack_of(text))}

    assert printed(GAME + SHELVED) == printed(GAME)
    carried = GAME.replace("{ attack: d6 }", '{\nattack: d6\nstarts with: "Gem"\n}')
    assert printed(carried + SHELVED) - printed(GAME) == {("spare", "Gem", 1)}
