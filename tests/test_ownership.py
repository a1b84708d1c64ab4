"""A file is lu's only if lu wrote it at that path and nobody has touched it since."""

import os
import shutil
from pathlib import Path

import pytest

from lu_lang.diagnostics import UsageError
from lu_lang.workspace import ownership
from tests.helpers import lu, lu_json, write_files

GAME = 'pack "Game"\nroom "Cave" { exits: +1 }\ntreasure "Coin" { copies: 2 }\ntreasure "Gem"\n'
COIN = "plain-card/fronts/treasure-coin-x{}.png"
OUTPUTS = {
    "svg": ["graph", "rooms"],
    "json": ["build"],
    "html": ["report"],
}


@pytest.fixture
def game(here):
    write_files(here, {"game/pack.lu": GAME})
    return here / "game" / "pack.lu"


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def printed(*options, pack="game"):
    return lu_json("print", "-p", pack, "-o", "out", *options)


@pytest.mark.parametrize("ending", OUTPUTS)
def test_an_output_is_replaced_but_not_its_copy_or_an_edit(ending, game):
    def status(name, *more):
        return lu(*OUTPUTS[ending], "-p", "game", "-o", f"{name}.{ending}", *more).exit_code

    assert (status("a"), status("a")) == (0, 0)
    os.mkdir("sent")
    shutil.copy2(f"a.{ending}", "sent")
    os.rename(f"a.{ending}", f"b.{ending}")
    Path(f"a.{ending}").write_text("mine")
    before = files_in(".")
    assert (status("sent/a"), status("b"), status("a")) == (2, 2, 2)
    assert files_in(".") == before
    assert (status("a", "--force"), status("a")) == (0, 0)


@pytest.mark.parametrize("touch", ["lock", "link", "lose the ledger", "break the ledger"])
def test_what_is_in_doubt_is_the_users(touch, here, monkeypatch):
    monkeypatch.setattr(ownership.ledger, "user_state_path", lambda *_, **__: here)
    path = here / "a.svg"
    ownership.write_outputs({path: "lu's"})
    [ledger] = here.glob("*.sqlite")
    if touch == "lock":
        path.chmod(0o444)
    elif touch == "link":
        path.symlink_to(path.rename("b.svg"))
    elif touch == "lose the ledger":
        ledger.unlink()
    else:
        ledger.write_text("rubbish" * 100)
    assert ownership.remove_outputs([path]) == []
    with pytest.raises(UsageError, match="isn't as lu left it"):
        ownership.write_outputs({path: "new"})
    ownership.write_outputs({path: "new"}, force=True)
    assert path.read_text() == "new"


def test_not_even_force_replaces_a_folder_or_a_pipe(game):
    os.mkfifo("pipe")
    for name in ("game", "pipe"):
        refusal = lu("build", "-p", "game", "-o", name, "--force")
        assert (refusal.exit_code, "can't be written" in refusal.stderr) == (2, True)
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("call", "file"),
    [
        (["new", "room", "Hall", "-p", "game"], "game/pack.lu"),
        (["check", "game", "--write-baseline", "old.json"], "old.json"),
        (["build", "-p", "game", "-o", "new.json"], "new.json"),
    ],
)
def test_an_edit_made_while_lu_writes_is_kept(call, file, game, monkeypatch):
    lu("check", "game", "--write-baseline", "old.json")
    monkeypatch.setattr(os, "fsync", lambda _: Path(file).write_text("# Saved just now."))
    assert lu(*call).exit_code == 2
    assert Path(file).read_text() == "# Saved just now."


def test_work_is_removed_only_as_it_was_seen(here):
    old, new = here / "old.lu", here / "new.lu"
    old.write_bytes(b"edited")
    with pytest.raises(ownership.ChangedMeanwhile):
        ownership.write_work({new: "x"}, seen={old: b"as read"}, remove=[old])
    assert list(here.iterdir()) == [old]
    ownership.write_work({new: "x"}, seen={old: b"edited"}, remove=[old])
    assert list(here.iterdir()) == [new]


def test_a_reprint_removes_and_lists_only_this_packs_own_images(game, here):
    write_files(here, {"other.lu": 'treasure "Ring"'})
    printed(pack="other.lu")
    printed()
    shutil.copytree("out/plain-card", "out/sent-to-printer")
    sent = files_in("out/sent-to-printer")
    game.write_text(GAME.replace("copies: 2", "copies: 3"))
    said = lu("print", "-p", "game", "-o", "out").stdout
    assert f"Removed {Path('out', COIN.format(2))}," in said and said.count("Removed") == 1
    assert "Left 1 image that this pack doesn't make: plain-card/fronts/treasure-ring" in said
    assert files_in("out/sent-to-printer") == sent
    assert sorted(os.listdir("out/plain-card/fronts")) == [
        "room-cave-x1.png",
        "treasure-coin-x3.png",
        "treasure-gem-x1.png",
        "treasure-ring-x1.png",
    ]


@pytest.mark.parametrize("note", [b"", b"% Annotated."])
def test_a_selection_leaves_the_whole_pdf_and_no_stale_image(note, game):
    printed()
    pdf = Path("out/print-and-play.pdf")
    pdf.write_bytes(whole := pdf.read_bytes() + note)
    game.write_text(GAME.replace("copies: 2", "copies: 3"))
    run = printed("--only", "Coin", "--force")
    assert (run["documents"], run["removed"]) == (
        ["print-and-play-selection.pdf"],
        [COIN.format(2)],
    )
    assert pdf.read_bytes() == whole and len(os.listdir("out/plain-card/fronts")) == 3
    assert printed("--force")["removed"] == ["print-and-play-selection.pdf"]


def test_one_selection_replaces_another(game):
    for name in ("Coin", "Gem"):
        run = printed("--only", name)
        assert (run["documents"], run["removed"]) == (["print-and-play.pdf"], [])


@pytest.mark.parametrize(
    "command",
    [
        ["print", "-p", "game"],
        ["print", "--test-sheet"],
        ["export", "-p", "game"],
        ["import", "rooms.csv"],
    ],
)
def test_no_folder_is_made_under_a_file_name(command, game):
    Path("rooms.csv").write_text("name,exits\nHall,+1\n")
    refused = lu(*command, "-o", "out.json")
    assert refused.exit_code == 2 and "named like a file" in refused.output
    assert not os.path.exists("out.json")
    assert lu(*command, "-o", "v1.2").exit_code == 0
