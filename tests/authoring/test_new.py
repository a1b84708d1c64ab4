import json
import os
from types import SimpleNamespace

import pytest

import lu_lang
from lu_lang.api.creating import new_card, new_pack
from lu_lang.authoring.drafting import commented_card
from lu_lang.model.kinds import CARD_KINDS
from tests.helpers import compiled, lu, lu_json, pack_of, write_files


def assert_clean(folder):
    result = lu("check", "--strict", folder)
    assert (result.exit_code, result.stdout) == (0, "No problems found.\n")
    assert lu("fmt", "--check", folder).exit_code == 0


def test_the_starter_pack_is_clean_plays_and_has_a_workflow(here):
    assert lu("new", "my-first_game").exit_code == 0
    assert_clean("my-first_game")
    games = lu_json("simulate", "-p", "my-first_game", "--games", 20, "--seed", 1, "--jobs", 1)
    assert games["wins"] >= 5
    assert lu_lang.load("my-first_game").name == "My First Game"
    assert "lu check --strict" in (here / "my-first_game/.github/workflows/lu.yml").read_text()


@pytest.mark.parametrize("base", ["starter", "london-underground"])
def test_an_expansion_is_clean_and_plays(here, base):
    new_pack("starter")
    assert lu_json("new", "packs/extra", "--extends", base)["mission"] == "Extra"
    assert_clean("packs/extra")
    played = lu("play", "-p", "packs/extra", "--mission", "Extra", "--auto", "--seed", 1)
    assert (played.exit_code, "Turn 1" in played.stdout) == (0, True)


def test_an_expansion_of_a_pack_with_no_mission_compiles(here):
    write_files(here, {"dice/pack.lu": 'pack "Dice"\ndie coin { faces: 1 head, 1 blank }'})
    assert new_pack("more", extends="dice").mission is None
    assert [die.name for die in lu_lang.load("more").dice] == ["coin"]


@pytest.mark.parametrize("existing", ["game/old.lu", "game/.github/workflows/lu.yml", "game"])
def test_nothing_is_overwritten(here, existing):
    write_files(here, {existing: "mine"})
    result = lu("new", "game")
    assert (result.exit_code, "already exists" in result.stderr) == (2, True)
    assert [path.read_text() for path in here.rglob("*") if path.is_file()] == ["mine"]


def test_a_full_disk_leaves_no_half_of_a_pack(here, monkeypatch):
    room = iter(range(3))

    def filling(_):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", filling)
    assert lu("new", "game").exit_code == 2
    assert list((here / "game").iterdir()) == []


@pytest.mark.parametrize("start", ["empty", "starter"])
def test_a_card_of_any_kind_compiles(here, start):
    if start == "empty":
        write_files(here, {"game/pack.lu": 'pack "Empty"\n'})
    else:
        new_pack("game")
    for kind, model in CARD_KINDS.items():
        name = f'New "{kind}"' if model.quoted else f"new_{kind}"
        made = new_card(kind, "new cost" if kind == "field" else name, "game")
        assert (here / made.file).read_text().split("\n")[made.line - 1].startswith(kind)
    pack = lu_lang.load("game")
    assert pack.find(CARD_KINDS["room"], 'New "room"').exits
    assert lu("fmt", "--check", "game").exit_code == 0


def test_a_card_of_any_kind_speaks_the_words_of_a_big_pack():
    base = compiled("", extends="london-underground")
    cards = [commented_card(kind, f"new{kind}", base) for kind in CARD_KINDS]
    pack = pack_of("\n".join(cards), extends="london-underground")
    assert pack.find(CARD_KINDS["mission"], "newmission").party


def test_a_card_joins_its_kind_and_the_file_is_kept_as_saved(here):
    saved = '\ufeffROOM "A" {exits: +2}\r\n# last'.encode()
    write_files(here, {"pack.lu": 'pack "P"\n'})
    (here / "tiles.lu").write_bytes(saved)
    assert lu("new", "Room", "B").stdout == 'Added the room "B" at tiles.lu:5.\n'
    written = (here / "tiles.lu").read_bytes()
    assert written.startswith(saved)
    assert written.count(b"\n") == written.count(b"\r\n")
    assert lu_lang.load().rooms[1].exit_numbers == (2,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["room"], "needs a name"),
        (["rom", "A"], "Did you mean `room`?"),
        (["room", "sump"], 'already a room called "sump"'),
        (["weapon", "Miner’s Tea"], "already a potion"),
        (["trait", "two words"], "one word"),
        (["trait", "d6"], "reserved"),
        (["room", "A\nB"], "one line"),
        (["room", "A", "--file", "../out.lu"], "wouldn't be a part of the pack"),
        (["room", "A", "--file", ".hidden/a.lu"], "wouldn't be a part of the pack"),
        (["room", "A", "-p", "london-underground"], "bundled pack"),
        (["other", "--extends", "london"], "Did you mean london-underground?"),
    ],
)
def test_a_wrong_call_changes_nothing(here, monkeypatch, arguments, message):
    new_pack("game")
    monkeypatch.chdir("game")
    before = {path: path.read_bytes() for path in here.rglob("*.lu")}
    result = lu("new", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert {path: path.read_bytes() for path in here.rglob("*.lu")} == before


def test_the_workflow_goes_where_github_runs_it_and_needs_no_variable(here):
    write_files(here, {".git/HEAD": ""})
    workflow = here / ".github/workflows/lu.yml"
    assert str(workflow.relative_to(here)) in new_pack("games/one").files
    assert "vars." not in workflow.read_text()
    workflow.write_text("mine")
    new_pack("games/two")
    assert list(here.rglob("*.yml")) == [workflow] and workflow.read_text() == "mine"


def test_the_workflow_installs_the_lu_that_wrote_it(here, monkeypatch):
    commit = {"vcs": "git", "commit_id": "abc"}
    origin = json.dumps({"url": "https://me:secret@example.org/lu_lang", "vcs_info": commit})
    installed = SimpleNamespace(read_text=lambda _: origin)
    monkeypatch.setattr("lu_lang.authoring.workflow.distribution", lambda _: installed)
    assert "LU_SOURCE" not in lu("new", "game").stdout
    workflow = (here / "game/.github/workflows/lu.yml").read_text()
    assert 'LU_SOURCE: "git+https://example.org/lu_lang@abc"' in workflow
