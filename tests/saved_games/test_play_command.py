import errno
import json
import os
import re
from itertools import count

import pytest

from tests.helpers import lu, lu_json, write_files

GAME = """
die bone { faces: 1 blank, 5 pip }
entrance "Door" { exits: +1, +3 }
room "Cave" { exits: +1
  copies: 4 }
hero "Ann" { starts with: "Club" }
hero "Bob, the Bold" { attack: 2 bone }
weapon "Club" { attack: 3 bone }
encounter "Rat" { darkness: 1..20
  health: 4
  attack: d4 }
boss "King" { health: 5
  attack: 1
  appears: turn > 2 }
mission "Go" { boss: "King" }
"""


@pytest.fixture
def game(here):
    write_files(here, {"game.lu": GAME})
    return ["-p", "game.lu"]


def test_a_bot_plays_and_the_log_replays(game):
    played = lu("play", *game, "--auto", "--seed", 1, "--log", "a.log")
    assert played.exit_code == 0 and "Rolls bone: " in played.stdout
    assert played.stdout.endswith("The boss is defeated: you win.\n")
    replayed = lu("replay", "a.log", *game)
    assert played.stdout.partition("\n")[2] in replayed.stdout
    assert replayed.exit_code == 0 and "agrees with the log" in replayed.stdout
    report = lu_json("replay", "a.log", *game)
    assert (report["verified"], report["result"], report["seed"]) == (True, "won", 1)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("health: 4", "health: 9", "In the log: Rat appears, with 4 health."),
        ("+1, +3", "+2, +4", "Now:        That isn't a legal choice."),
        ("copies: 4", "copies: 5", "The room deck has gained Cave since then."),
    ],
)
def test_changed_content_says_where_the_game_diverges(game, here, old, new, said):
    lu("play", *game, "--auto", "--seed", 1, "--log", "a.log")
    write_files(here, {"game.lu": GAME.replace(old, new)})
    result = lu("replay", "a.log", *game)
    assert result.exit_code == 1 and said in result.stdout
    where = lu_json("replay", "a.log", *game)["divergence"]
    assert (
        json.loads((here / "a.log").read_text().split("\n")[where["line"] - 1]) == where["logged"]
    )


def test_undo_save_and_resume_give_the_game_of_the_choices_kept(game, here):
    first = lu("play", *game, "--seed", 1, input="2\nundo\n1\nD3\nsave a.log\nq\n")
    assert "Your last choice is taken back." in first.stdout and "Ann walks" in first.stdout
    assert "Go on with" in lu("replay", "a.log", *game).stdout
    assert "you win" in lu("play", *game, "--resume", "a.log", input="a\n" * 99).stdout
    lu("play", *game, "--seed", 1, "--log", "b.log", input="1\nd3\n" + "auto\n" * 99)
    assert (here / "a.log").read_text() == (here / "b.log").read_text()


def test_a_full_disk_lets_the_players_save_elsewhere(game, here, monkeypatch):
    writes = count()

    def sync(_):
        if next(writes) == 1:
            raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", sync)
    result = lu("play", *game, "--seed", 1, "--log", "a.log", input="1\nsave b.log\nq\n")
    assert result.exit_code == 0 and "No space left" in result.stdout
    lu("play", *game, "--seed", 1, "--log", "c.log", input="1\n")
    assert (here / "b.log").read_text() == (here / "c.log").read_text()


def test_what_is_typed_wrong_is_asked_again(game):
    result = lu("play", *game, input="0\n99\n\nu\nlook clbu\nlook club\ngear\n²\n")
    assert result.exit_code == 0 and result.stdout.count("Type a number from 1 to 3") == 4
    assert 'Did you mean "Club"?' in result.stdout and "attack 3 bone" in result.stdout


def test_no_game_is_written_over_unasked(game, here):
    lu("play", *game, "--log", "a.log", input="1\n")
    saved = (here / "a.log").read_text()
    for name in ("a.log", "game.lu"):
        assert lu("play", *game, "--auto", "--log", name).exit_code == 2
        assert "already exists" in lu("play", *game, input=f"save {name}\n").stdout
    assert ((here / "a.log").read_text(), (here / "game.lu").read_text()) == (saved, GAME)
    again = ("play", *game, "--auto", "--log", "a.log", "--seed")
    assert [lu(*again, *more).exit_code for more in ([1, "--force"], [1], [2])] == [0, 0, 2]


def test_the_party_is_named_loosely(game):
    report = lu_json("play", *game, "--auto", "--party", "bob, the bold,ANN, ann")
    assert report["party"] == ["Bob, the Bold", "Ann", "Ann"]
    assert "1 to 6 heroes, not 7" in lu("play", *game, "--party", ",".join(["Ann"] * 7)).stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: "", "isn't a log of a game"),
        (lambda text: text.replace('"lu log": 2', '"lu log": 3'), "is in log format 3"),
        (lambda text: text.replace('"lu log": 2', '"lu log": "2"'), "Line 1 of a.log is damaged"),
        (lambda text: text[:-20], "is damaged"),
        (lambda text: text.replace('"seed": 1', '"seed": "1"'), "Line 1 of a.log is damaged"),
        (lambda text: text + "[" * 100_000, "is damaged"),
        (lambda text: text.replace('"Go"', '"Stop"', 1), 'no mission called "Stop"'),
    ],
)
def test_a_bad_log_is_refused(game, here, change, said):
    lu("play", *game, "--auto", "--seed", 1, "--log", "a.log")
    (here / "a.log").write_text(change((here / "a.log").read_text()))
    result = lu("replay", "a.log", *game)
    assert result.exit_code == 2 and said in result.stderr


def test_a_log_that_was_edited_does_not_verify(game, here):
    lu("play", *game, "--auto", "--seed", 1, "--log", "a.log")
    text = (here / "a.log").read_text()
    for edited in (text.replace('[["pip"]', "[7", 1), text[: text.index('{"event": "ended"')]):
        (here / "a.log").write_text(edited)
        assert lu("replay", "a.log", *game).exit_code == 1


def test_a_declined_option_is_told_as_declined(here):
    rule = 'rule "Dare" { effect: after the game starts: you may deal 1 damage to heroes }'
    write_files(here, {"game.lu": GAME + rule})
    told = lu("play", "-p", "game.lu", "--auto", "--seed", 1).stdout
    assert re.search(r"Dare: After .* you may .*\n  The players decline the option.\n", told)
    assert "no symbol dice" not in told


def test_the_table_shows_a_quests_last_turn_and_the_darkness_behind(here):
    quest = 'quest "Errand" {\ndarkness: 19..20\nfind: darkness > 9\nwithin: 4\nreward: "Club"\n}\n'
    rule = 'rule "Call" { effect: after the party enters a new room: gain "Errand" }'
    write_files(here, {"game.lu": GAME.replace("darkness: 1..20", "darkness: 9") + quest + rule})
    told = lu("play", "-p", "game.lu", "--seed", 1, input="1.\nlook bone\n").stdout
    assert ", by turn 5\n" in told and "Go back to Door: Darkness 1" in told
    assert "bone (die, faces 1 blank and 5 pip)" in told


def test_ctrl_c_warns_once_of_an_unsaved_game(game, monkeypatch):
    answers = iter(["1"])

    def ask(_):
        for answer in answers:
            return answer
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", ask)
    assert lu("play", *game, "--seed", 1).stdout.count("The game isn't saved.") == 1
