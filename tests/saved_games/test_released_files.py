"""What the first release stored. The files in `tests/released` must never be made again."""

import gzip
import json
import shutil
from hashlib import sha256

import pytest

from lu_lang.api import games
from lu_lang.engine.log import PARAMETERS
from tests.helpers import ROOT, lu, lu_json, write_files

RELEASED = ROOT / "tests/released/format-1"


@pytest.fixture(autouse=True)
def copies(here):
    shutil.copytree(RELEASED, here, dirs_exist_ok=True)
    for packed in here.glob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))


@pytest.mark.parametrize("name", ["london", "veil", "scene", "midway"])
def test_a_log_of_a_bundled_game_needs_no_pack(name):
    assert lu_json("replay", f"{name}.log")["verified"]


@pytest.mark.parametrize(
    ("name", "pack"),
    [("midway", []), ("midway", ["-p", "london-underground"]), ("expansion", ["-p", "expansion"])],
)
def test_a_game_resumes_although_the_bundled_cards_have_changed(name, pack, here, monkeypatch):
    write_files(here, {"today/london-underground/pack.lu": 'pack "London Underground"'})
    monkeypatch.setattr("lu_lang.workspace.finding.bundled_folder", lambda _: here / "today")
    before = games.read_log(f"{name}.log").entries
    assert lu("play", "--resume", f"{name}.log", *pack, input="auto\n").exit_code == 0
    after = games.read_log(f"{name}.log")
    assert after.content and len(after.entries) > len(before)
    assert all(old.items() <= new.items() for old, new in zip(before, after.entries, strict=False))


def test_a_log_of_a_designers_game_is_told_even_without_its_pack():
    assert lu_json("replay", "alone.log", "-p", "alone.lu")["verified"]
    told = lu("replay", "alone.log")
    assert "you win" in told.stdout and "Name its pack with --pack." in told.stderr


def test_no_event_has_lost_a_detail(here):
    for event, details in json.loads((here / "events.json").read_text()).items():
        assert {*details} <= {*PARAMETERS[event]}


def test_the_first_releases_packs_are_untouched():
    files = sorted((ROOT / "lu_lang/saved_games/first_release").glob("*.txt"))
    digest = sha256("".join(file.read_text("utf-8") for file in files).encode())
    assert digest.hexdigest()[:16] == "ee857774ed295d5d"


def test_a_baseline_still_accepts_its_findings(here):
    accepted = json.loads((here / "baseline.json").read_text())["findings"]
    every = lu_json("check", "draft")["diagnostics"]
    new = lu_json("check", "draft", "--baseline", "baseline.json")["diagnostics"]
    assert len(every) - len(new) == len(accepted) == 122
