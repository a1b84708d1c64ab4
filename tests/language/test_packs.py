import errno
import os

import pytest

import lu_lang
from lu_lang import limits
from lu_lang.workspace.loading import Workspace
from lu_lang.workspace.ownership import write_work
from tests.helpers import lu, lu_json, write_files

BASE = {
    "base/pack.lu": 'pack "Base"\nsettings { last turn: 12 }',
    "base/deep/rooms.lu": (
        'room "A" { exits: 1 }\nroom "B" {\nexits: 2\ncopies: 2\n}\nroom "C" { exits: 3 }'
    ),
}
MORE = 'pack "More" { extends: "../base" }\n'


def errors(*paths):
    return [d for d in lu_lang.check(*paths) if d.severity == "error"]


def test_an_expansion_adds_replaces_changes_and_removes(here):
    changes = 'replace room "a" { exits: 9 }\nchange room "B" { shift: 1 }\nremove room "C"\n'
    more = 'room "D" { exits: 4 }\nmission "M"\nsettings { start darkness: 3 }'
    write_files(here, BASE | {"more/pack.lu": MORE + changes + more})
    pack = lu_lang.load("more")
    rooms = [(room.name, room.exit_numbers, room.shift, room.copies) for room in pack.rooms]
    assert rooms == [("A", (9,), 0, 1), ("B", (2,), 1, 2), ("D", (4,), 0, 1)]
    assert (pack.name, pack.mission().last_turn, pack.mission().start_darkness) == ("More", 12, 3)


def test_overriding_by_accident_is_an_error(here):
    write_files(here, BASE | {"more/pack.lu": MORE + 'room "A"\nchange room "Z"'})
    twice, missing = errors("more")
    assert "replace room" in twice.hints[0]
    assert twice.others[0].span.source.path == os.path.join("base", "deep", "rooms.lu")
    assert missing.code == "unknown-name"


def test_removing_what_the_base_needs_is_the_expansion_s_mistake(here):
    needing = {"base/mission.lu": 'mission "M" { leaves out: "C" }'}
    write_files(here, BASE | needing | {"more/pack.lu": MORE + 'remove room "C"'})
    (error,) = errors("more")
    assert (error.file, error.span.text) == (os.path.join("more", "pack.lu"), '"C"')
    assert error.others[0].span.source.path.endswith("mission.lu")


def test_a_base_that_two_packs_share_counts_once(here):
    top = 'pack "Top" { extends: "../more", "../base" }'
    write_files(here, BASE | {"more/pack.lu": MORE, "top/pack.lu": top})
    assert len(lu_lang.load("top").rooms) == 3


def test_a_missing_base_gives_one_message(here):
    text = 'pack "P" { extends: "london-undergrund" }\nroom "A" { traits: steam }'
    write_files(here, {"pack.lu": text})
    (error,) = errors(".")
    assert error.hints == ('Did you mean "london-underground"?',)


def test_a_newer_format_is_refused(here):
    write_files(here, {"pack.lu": 'pack "P" { format: 99 }'})
    assert errors(".")[0].hints == ("Upgrade lu.",)


def test_what_a_path_means(here, monkeypatch):
    loose = {"loose/a.lu": "trait damp", "loose/b.lu": 'room "R" { traits: damp }'}
    write_files(here, BASE | loose | {"base/bad.lu": "oops", "base/.hidden/x.lu": "oops"})
    assert errors("loose") == []
    assert [d.code for d in errors("loose/b.lu")] == ["unknown-name"]
    assert [d.file for d in errors("base/deep/rooms.lu")] == [os.path.join("base", "bad.lu")]
    assert len(errors(".")) == 2
    monkeypatch.chdir(here / "base" / "deep")
    assert lu("build").exit_code == 1


def test_exit_statuses(here):
    write_files(here, {"warns.lu": 'room "A"', "fails.lu": "oops", "empty/notes.txt": ""})
    statuses = [
        lu(*call.split()).exit_code
        for call in (
            "check warns.lu",
            "check --strict warns.lu",
            "check fails.lu",
            "check empty",
            "check nowhere",
            "check empty/notes.txt",
            "build",
            "build -p fails.lu",
        )
    ]
    assert statuses == [0, 1, 1, 2, 2, 2, 2, 1]


def test_the_json_shape(here):
    write_files(here, {"a.lu": 'trait steam\nroom "A" {\n  traits: steem\n  exits: 1\n}'})
    (found,) = lu_json("check", "a.lu")["diagnostics"]
    assert found == {
        "code": "unknown-name",
        "severity": "error",
        "message": "There is no trait called `steem`.",
        "hints": ["Did you mean `steam`?"],
        "file": "a.lu",
        "line": 3,
        "column": 11,
        "end_line": 3,
        "end_column": 16,
        "others": [],
    }


def test_links_never_lead_out_of_a_pack_or_round_in_circles(here):
    write_files(here, BASE | {"secret/secret.lu": "the password"})
    (here / "base/out.lu").symlink_to("../secret/secret.lu")
    (here / "base/folder").symlink_to("../secret")
    (here / "base/deep/loop").symlink_to("..")
    (here / "base/self.lu").symlink_to("self.lu")
    os.mkfifo(here / "base/pipe.lu")
    assert [d.code for d in errors("base")] == ["unreadable-file"] * 4
    assert "password" not in lu("check", "base").output


def test_files_past_the_limits_are_refused(here, monkeypatch):
    write_files(here, {"long.lu": "boss " + "(" * 10_000, "big.lu": "# padding\n" * 3000})
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    assert [d.code for d in errors("long.lu", "big.lu")] == ["too-large"] * 2


def test_an_edit_is_seen_by_the_next_compilation(here):
    write_files(here, {"pack.lu": "trait damp { also: wet }", "b.lu": 'room "R" { traits: wet }'})
    workspace = Workspace()
    assert workspace.load(here).pack.rooms[0].traits == ("damp",)
    workspace.buffers[here / "pack.lu"] = "trait wet"
    assert workspace.load(here).pack.rooms[0].traits == ("wet",)
    workspace.buffers[here / "pack.lu"] = ""
    assert [d.code for d in workspace.compile(here).diagnostics] == ["unknown-name"]


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_loses_nothing(failure, here, monkeypatch):
    def fail(_):
        raise failure

    write_files(here, {"a.lu": "old"})
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((lu_lang.UsageError, KeyboardInterrupt)):
        write_work({here / "a.lu": "new"}, force=True)
    assert [(path.name, path.read_text()) for path in here.iterdir()] == [("a.lu", "old")]
