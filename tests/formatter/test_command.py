import os
import subprocess
import sys

import pytest

from lu_lang.formatter import format_text
from tests.helpers import CASES, ROOT, lu, lu_json, write_files

MESSY, TIDY = "SLOT  hilt\n", "slot hilt\n"


def test_it_rewrites_what_parses_and_names_what_does_not(here):
    write_files(here, {"a.lu": MESSY, "b.lu": TIDY, "c.lu": 'ROOM "A" { exits: 1 2 }'})
    result = lu("fmt")
    assert result.exit_code == 1
    assert "c.lu:1:21" in result.stdout
    assert "1 file formatted, 1 file already tidy and 1 file left untouched" in result.stdout
    assert (here / "a.lu").read_text() == TIDY
    assert (here / "c.lu").read_text() == 'ROOM "A" { exits: 1 2 }'


def test_check_and_diff_change_nothing(here):
    write_files(here, {"a.lu": MESSY})
    assert lu("fmt", "--check", "a.lu").exit_code == 1
    assert (
        lu("fmt", "--diff").stdout
        == "--- a.lu\n+++ a.lu\n@@ -1,1 +1,1 @@\n-SLOT  hilt\n+slot hilt\n"
    )
    assert lu_json("fmt", "--check") == {"files": ["a.lu"], "changed": ["a.lu"], "diagnostics": []}
    assert (here / "a.lu").read_text() == MESSY
    assert lu("fmt").exit_code == lu("fmt", "--check").exit_code == 0


@pytest.mark.parametrize("saved", [b"slot hilt\r\n", b"\xef\xbb\xbfslot hilt\n"])
def test_a_file_keeps_its_line_ends_and_mark(here, saved):
    (here / "a.lu").write_bytes(saved)
    assert lu("fmt", "--check").exit_code == 0
    (here / "a.lu").write_bytes(saved.replace(b"slot", b"SLOT "))
    assert lu("fmt", "--check").exit_code == 1
    lu("fmt")
    assert (here / "a.lu").read_bytes() == saved


def test_git_can_apply_the_diff(here):
    tour = (CASES / "tour.lu").read_text("utf-8")
    typed = "\n" + tour.replace("  copies", "\n\n\tcopies").replace("slot b", "SLOT b").rstrip()
    write_files(here, {"a.lu": typed, "b.lu": "\n"})
    subprocess.run(["git", "apply", "-p0"], input=lu("fmt", "--diff").stdout, text=True, check=True)
    assert (here / "a.lu").read_text() == format_text(typed)
    assert (here / "b.lu").read_text() == ""


def test_bytes_that_are_not_utf8_are_left_alone(here):
    (here / "a.lu").write_bytes(b'SLOT a\nroom "Caf\xe9"\n')
    assert lu_json("fmt")["diagnostics"][0]["line"] == 2
    assert (here / "a.lu").read_bytes() == b'SLOT a\nroom "Caf\xe9"\n'


def test_only_what_is_named_is_touched(here):
    write_files(
        here, {"p/pack.lu": 'PACK "P"', "p/a.lu": MESSY, "p/sub/b.lu": MESSY, "q/c.lu": MESSY}
    )
    assert lu_json("fmt", "--check", "p/a.lu", "p/a.lu")["files"] == ["p/a.lu"]
    assert lu_json("fmt", "--check", "p/sub")["files"] == ["p/sub/b.lu"]
    assert len(lu_json("fmt", "--check", ".")["files"]) == 4
    assert lu("fmt", "nowhere").exit_code == 2


@pytest.mark.parametrize("named", ["games", "games/p", "games/p/out.lu", "games/p/out/secret.lu"])
def test_it_never_writes_through_a_link_that_leads_out(here, named):
    write_files(here, {"outside/secret.lu": MESSY, "games/p/pack.lu": 'pack "P"\n'})
    (here / "games/p/out.lu").symlink_to(here / "outside/secret.lu")
    (here / "games/p/out").symlink_to(here / "outside")
    (here / "games/loose.lu").symlink_to(here / "outside/secret.lu")
    assert lu("fmt", named).exit_code == 1
    assert (here / "outside/secret.lu").read_text() == MESSY


def test_a_link_inside_the_pack_stays_a_link(here):
    write_files(here, {"pack.lu": 'pack "P"\n', "real.txt": MESSY})
    (here / "link.lu").symlink_to("real.txt")
    lu("fmt")
    assert (here / "link.lu").is_symlink()
    assert (here / "real.txt").read_text() == TIDY


def test_a_full_disk_loses_nothing(here, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_files(here, {"a.lu": MESSY})
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in lu("fmt").stderr
    assert [(path.name, path.read_text()) for path in here.iterdir()] == [("a.lu", MESSY)]


def test_it_imports_no_library_that_it_does_not_use(here):
    write_files(here, {"a.lu": MESSY})
    command = [sys.executable, "-X", "importtime", "-m", "lu_lang", "fmt"]
    imports = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    ).stderr
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "lark" in names
    assert not names & {
        "numpy",
        "networkx",
        "pygls",
        "rich",
        "jinja2",
        "openpyxl",
        "lu_lang.checks",
    }
