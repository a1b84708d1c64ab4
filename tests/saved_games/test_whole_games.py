"""A saved game outlives its pack, and is never lost to another game or to an error."""

import json

import pytest

import lu_lang
from lu_lang.api import games
from lu_lang.saved_games.content import compiled, content_of
from lu_lang.saved_games.save_file import SaveFile
from tests.helpers import ROOT, lu, lu_json, write_files

GAME = (ROOT / "tests/released/format-1/alone.lu").read_text("utf-8")
TO_THE_END = "auto\n" * 99


@pytest.fixture
def saved(here):
    """A game that has just begun."""
    write_files(here, {"game.lu": GAME})
    lu("play", "-p", "game.lu", "--seed", 2, "--log", "a.log", input="1\n")
    return here / "a.log"


@pytest.mark.parametrize("name", ["london-underground", "beyond-the-veil", "tomorrow-city"])
def test_the_content_is_the_whole_game(name):
    pack = lu_lang.load(name)
    played = pack.model_copy(update={"scenarios": (), "claims": (), "components": ()})
    assert compiled(content_of(pack.sources)) == played


def test_a_log_has_no_comments_and_no_file_names(here):
    text = GAME.replace("health: 4", 'health: 4 # secret\n  flavour: "a # b"') + "# secret\n"
    write_files(here, {"game/secret.lu": text})
    lu("play", "-p", "game", "--auto", "--log", "a.log")
    log = (here / "a.log").read_text()
    assert "secret" not in log and "a # b" in log


@pytest.mark.parametrize("edit", [GAME + 'room "New" { exits: +2 }', "not a pack", None])
@pytest.mark.parametrize("with_pack", [[], ["-p", "game.lu"]])
def test_a_game_resumes_as_it_was_begun(saved, here, edit, with_pack):
    lu("play", "-p", "game.lu", "--seed", 2, "--log", "b.log", input="1\n" + TO_THE_END)
    (here / "game.lu").write_text(edit) if edit else (here / "game.lu").unlink()
    assert lu("play", "--resume", saved, *with_pack, input=TO_THE_END).exit_code == 0
    assert saved.read_text() == (here / "b.log").read_text()
    assert lu_json("replay", saved)["verified"]


def test_a_logs_content_reads_no_file(saved, here):
    write_files(here, {"other/pack.lu": 'pack "Other"\nroom "Elsewhere" { exits: +1 }'})
    head, *events = saved.read_text().splitlines()
    head = json.loads(head)
    head["content"][0] += 'pack "Mine" { extends: "other" }'
    saved.write_text("\n".join([json.dumps(head), *events]))
    assert lu_json("replay", saved)["verified"]


def test_after_a_mended_rule_the_game_is_told_whole_and_goes_on_where_it_agrees(saved, here):
    lu("play", "--resume", saved, input=TO_THE_END)
    whole = games.read_log(saved).entries
    # As if a release had given the boss one health too many.
    saved.write_text(saved.read_text().replace('"King", "health": 5', '"King", "health": 6'))
    before = saved.read_text()
    told = lu("replay", saved)
    assert told.exit_code == 1 and "you win" in told.stdout
    assert "In the log: King appears, with 6 health." in told.stdout
    resumed = lu("play", "--resume", saved, input="quit\n")
    assert "King appears, with 5 health." in resumed.stderr and saved.read_text() == before
    agreed = games.read_log(here / "a-2.log").entries
    choices = [at for at, entry in enumerate(whole) if entry["event"] == "chose"]
    boss = next(at for at, entry in enumerate(whole) if entry.get("figure") == "King")
    assert agreed == whole[: max(at for at in choices if at < boss)]


def test_a_log_whose_content_is_refused_still_tells_its_game(saved):
    saved.write_text(saved.read_text().replace("copies: 4", "copies: many"))
    told = lu("replay", saved)
    assert "Turn 1: the party takes" in told.stdout and "content has a mistake" in told.stderr


def test_an_event_may_gain_a_detail(saved):
    saved.write_text(saved.read_text().replace(', "passed_over": 0', ""))
    assert lu_json("replay", saved)["verified"]


def test_two_terminals_keep_both_games(saved, here, monkeypatch):
    def other_terminal_plays_first(_):
        file = SaveFile(saved)
        game = games.load_game(file.read()).game
        if game.outcome:
            return "quit"
        game.play_out(games.SensibleBot(game.setup))
        file.save(game)
        return "1"

    monkeypatch.setattr("builtins.input", other_terminal_plays_first)
    assert "now kept in a-2.log" in lu("play", "--resume", "a.log").stdout
    assert games.load_game(saved).game.outcome
    assert len(games.load_game(here / "a-2.log").game.choices) == 2


@pytest.mark.parametrize("name", ["~game.log", "a\0b", "x" * 300, ".", "game.lu/a.log", "~"])
def test_no_bad_name_ends_the_game(saved, here, name):
    result = lu("play", "-p", "game.lu", "--seed", 2, input=f"1\nsave {name}\nsave b.log\n")
    assert result.stdout.count("Saved, and") == 1
    assert (here / "b.log").read_text() == saved.read_text()


def test_a_choice_that_runs_into_an_error_is_taken_back(here):
    loop = """
    status "A" { effect: after self gains "A": remove "A" from self; give "B" to self }
    status "B" { effect: after self gains "B": remove "B" from self; give "A" to self }
    rule "Start" { effect: after the party enters a room: give "A" to heroes }
    """
    write_files(here, {"game.lu": GAME + loop})
    result = lu("play", "-p", "game.lu", input="1\nsave a.log\n")
    told = " ".join(result.stdout.split())
    assert "without end" in told and "That choice is taken back." in told
    assert lu_json("replay", "a.log")["verified"]
    assert lu("play", "-p", "game.lu", "--auto", "--log", "b.log").exit_code == 1
    assert lu_json("replay", "b.log")["verified"]
