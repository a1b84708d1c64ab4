"""A full disk or Ctrl-C, part of the way through a command that writes."""

import errno
import os
import subprocess
import sys

import pytest

from tests.helpers import lu, write_files

GAME = """
entrance "Door" { exits: +1, +3 }
room "Cave" { exits: +1 }
hero "Ann" { attack: 2 }
boss "King" { health: 5
  attack: 1
  appears: turn > 2 }
mission "Go" { boss: "King" }
"""
SHEETS = {"in/rooms.csv": "name,exits\nNew,+1\n", "in/treasures.csv": "name\nCoin\n"}
OLD_CARDS = {"out/rooms.lu": 'room "Old"\n', "out/treasures.lu": 'treasure "Older"\n'}


@pytest.fixture(params=["full disk", "ctrl-c"])
def failing(request, monkeypatch):
    """Runs a command in which every write fails, once some have been spared."""
    is_full = request.param == "full disk"

    def run(*arguments, spared=0, input=None):
        writes = iter(range(spared))

        def sync(_):
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left") if is_full else KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", sync)
            result = lu(*arguments, input=input)
        assert ("No space left" in result.output) if is_full else result.exit_code == 130
        return result

    return run


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_fmt_leaves_each_file_tidy_or_as_it_was(failing, here):
    write_files(here, {"a.lu": "trait   a", "b.lu": "trait   b"})
    assert failing("fmt", spared=1).exit_code
    assert files_in(here) == {"a.lu": "trait a\n", "b.lu": "trait   b"}


@pytest.mark.parametrize("old", [{}, OLD_CARDS], ids=["new files", "old files"])
def test_import_writes_all_of_its_files_or_none(old, failing, here):
    write_files(here, SHEETS | old)
    call = ["import", "in", "-o", "out", *["--force"] * bool(old)]
    assert failing(*call, spared=1).exit_code
    assert files_in(here) == SHEETS | old
    assert lu(*call).exit_code == 0
    assert '"Coin"' in files_in(here)["out/treasures.lu"]


def test_a_new_pack_is_whole_or_not_there(failing, here):
    assert failing("new", "game", spared=2).exit_code
    assert files_in(here) == {}


def test_a_failed_save_leaves_the_last_one(failing, here):
    write_files(here, {"game.lu": GAME})
    lu("play", "-p", "game.lu", "--log", "a.log", input="1\n")
    before = files_in(here)
    failing("play", "-p", "game.lu", "--resume", "a.log", spared=1, input="1\n")
    assert files_in(here) == before
    assert lu("replay", "a.log", "-p", "game.lu").exit_code == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="No device is always full.")
def test_a_result_that_can_not_be_written_gives_a_message():
    with open("/dev/full", "w") as full:
        call = [sys.executable, "-m", "lu_lang", "explain", "room"]
        done = subprocess.run(call, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.partition(":")[0]) == (2, "The result can't be written")
