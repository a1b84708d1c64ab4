import json
from pathlib import Path

import pytest

from lu_lang.api.baselines import new_findings, write_baseline
from tests.helpers import lu, lu_json, write_files

NOTE = "  # not imported: Worth: 3\n"
COIN = f'treasure "Coin" {{\n  darkness: 1..20\n{NOTE}}}\n'
HALL = 'treasure "Gem" {\n  darkness: 1..20\n  tags: shiny\n}\n'


@pytest.fixture
def adopted(here):
    write_files(here, {"game/pack.lu": 'pack "G"', "game/a.lu": COIN + HALL})
    assert lu("check", "game").exit_code == 1
    assert "Accepted 2 findings" in lu("check", "game", "--write-baseline", "old.json").stdout
    return here


def test_moving_cards_or_the_current_folder_changes_nothing(adopted, monkeypatch):
    write_files(adopted, {"game/a.lu": "\n\n" + HALL, "game/b/c.lu": COIN})
    monkeypatch.chdir(adopted / "game" / "b")
    assert lu("check", "--strict", "--baseline", "../../old.json").exit_code == 0
    log = json.loads(lu("check", "--baseline", "../../old.json", "--format", "sarif").stdout)
    assert log["runs"][0]["results"] == []


def test_retyping_a_name_or_a_drifting_chance_changes_nothing(adopted):
    write_files(
        adopted, {"game/a.lu": COIN.replace("Coin", "COIN") + HALL.replace("shiny", "Shiny")}
    )
    assert new_findings("old.json") == []
    write_files(adopted, {"b.lu": 'mission "M" { boss: "4.5%" }'})
    write_baseline("old.json", "b.lu")
    write_files(adopted, {"b.lu": 'mission "M" { boss: "7%" }'})
    assert new_findings("old.json", "b.lu") == []


@pytest.mark.parametrize(
    "text", [COIN.replace(NOTE, NOTE * 2) + HALL, COIN.replace("Coin", "Ring") + HALL]
)
def test_the_same_finding_once_more_or_on_another_card_is_new(text, adopted):
    write_files(adopted, {"game/a.lu": text})
    assert [finding.code for finding in new_findings("old.json", "game")] == ["unread-cell"]
    assert lu("check", "--strict", "--baseline", "old.json").exit_code == 1


def test_mended_findings_are_counted_and_dropped(adopted):
    write_files(adopted, {"game/a.lu": COIN})
    assert lu_json("check", "--baseline", "old.json")["baseline"] == {"accepted": 1, "mended": 1}
    write_baseline("old.json")
    assert lu_json("check", "--baseline", "old.json")["baseline"] == {"accepted": 1, "mended": 0}


def test_packs_keep_their_own_entries(adopted):
    write_files(adopted, {"other/pack.lu": f'pack "O"\n{COIN}'})
    assert len(new_findings("old.json")) == 1
    write_baseline("old.json", "other")
    assert new_findings("old.json") == []
    assert str(adopted) not in Path("old.json").read_text()


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_bytes(b"\xff"), lambda path: path.symlink_to("..")]
)
def test_what_cannot_be_read_is_never_accepted(spoil, adopted):
    spoil(Path("game/b.lu"))
    before = Path("old.json").read_text()
    assert lu("check", "--write-baseline", "old.json").exit_code == 1
    assert Path("old.json").read_text() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(encoding, adopted):
    Path("old.json").write_text(Path("old.json").read_text(), encoding, newline="\r\n")
    assert new_findings("old.json") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<<<<<<< HEAD", "line 1"),
        ("[" * 100_000, "isn't JSON"),
        ('{"name": "mine"}', "isn't a baseline"),
        ('{"lu_baseline": 2}', "version 2"),
        ('{"lu_baseline": 1}', "findings"),
        ('{"lu_baseline": 1, "findings": [{"pack": 3}]}', "Finding 1"),
    ],
    ids=lambda value: value[:20],
)
def test_other_files_are_neither_read_nor_overwritten(text, cause, here):
    write_files(here, {"a.lu": COIN, "old.json": text})
    for option in ("--baseline", "--write-baseline"):
        result = lu("check", option, "old.json")
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert Path("old.json").read_text() == text


def test_nobody_is_told_to_delete_a_file_that_was_named_by_mistake(here):
    write_files(here, {"pack.lu": 'pack "Game"'})
    result = lu("check", "--write-baseline", "pack.lu")
    assert result.exit_code == 2 and "delete" not in result.output
