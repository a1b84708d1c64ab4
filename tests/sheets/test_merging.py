"""Exported sheets that go back into the pack that they came from."""

import csv
import shutil
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lu_lang
from lu_lang import LuError
from lu_lang.api.sheets import export_sheets, import_sheets
from tests.helpers import lu, lu_json, write_files

UPPER = """# The upper floors.

# Where it starts.
room "Hall" {
\tEXITS:  +1,+2   # Keep these shallow.
\t# Enough for two games.
\tcopies: 3
}
trait damp

room "Attic" { exits: -1 }  # Rare.
room "Shed"
"""
LOWER = """room "Cellar" {
  traits: damp
  hazard:
    # The first.
    - heal heroes by 1
    - heal heroes by 2  # lu-ignore idle-effect: known
}

# The end.
"""
FILES = {"pack.lu": 'pack "Game"\n', "upper.lu": UPPER, "deep/lower.lu": LOWER}
CLAIM = """weapon "Cudgel" { attack: d4 }
claim "C" {
  that:
    - "Cudgel" averages at least 9  # lu-ignore claim-failed: known
    - "Cudgel" averages at least 8
}
"""


@pytest.fixture
def game(here):
    write_files(here / "game", FILES)
    export_sheets("game", "out")
    return here / "game"


@contextmanager
def editing(file="out/rooms.csv"):
    """The rows by name, to change in place. A column that the first row lacks is deleted."""
    with open(file, encoding="utf-8-sig", newline="") as stream:
        reader = csv.DictReader(stream)
        rows = {row["name"]: row for row in reader}
    yield rows
    with open(file, "w", encoding="utf-8", newline="") as stream:
        headings = list(next(iter(rows.values()), reader.fieldnames))
        writer = csv.DictWriter(stream, headings, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows.values())


def back(sheets="out"):
    return [change[:3:2] for change in import_sheets(sheets, output="game").changes]


def files():
    found = Path("game").rglob("*.*")
    return {path.relative_to("game").as_posix(): path.read_bytes().decode() for path in found}


def edit_source(file, old, new):
    path = Path("game", file)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("card", "cells", "old", "new"),
    [
        ("Hall", {"copies": "4"}, "copies: 3", "copies: 4"),
        ("Hall", {"copies": ""}, "\tcopies: 3\n", ""),
        ("Hall", {"one way": "TRUE"}, "copies: 3\n", "copies: 3\n\tone way: yes\n"),
        ("Hall", {"name": "Foyer", "copies": "0"}, ('"Hall"', ": 3"), ('"Foyer"', ": 0")),
        ("Hall", {"name": "HALL"}, '"Hall"', '"HALL"'),
        ("Attic", {"exits": "0 +1"}, "{ exits: -1 }", "{ exits: 0, +1 }"),
        ("Attic", {"comments": "Common."}, "# Rare.", "# Common."),
        ("Attic", {"comments": ""}, "  # Rare.", ""),
        ("Attic", {"shift": "1"}, " exits: -1 }  # Rare.", "  # Rare.\n  exits: -1\n  shift: 1\n}"),
        ("Shed", {"flavour": "1: a\n2: b"}, '"Shed"', '"Shed" {\n  flavour: "1: a\\n2: b"\n}'),
        ("Shed", {"comments": "New."}, 'room "Shed"', '# New.\nroom "Shed"'),
        ("Cellar", {"hazard": "heal heroes by 1\nheal heroes by 3"}, "by 2", "by 3"),
        ("Cellar", {"hazard": "heal heroes by 1"}, LOWER.splitlines(True)[5], ""),
        (
            "Cellar",
            {"hazard": "nothing\nheal heroes by 1\nheal heroes by 2"},
            "hazard:\n",
            "hazard:\n    - nothing\n",
        ),
    ],
)
def test_only_what_was_edited_is_rewritten(card, cells, old, new, game):
    with editing() as rows:
        rows[card] |= cells
    expected = FILES
    for was, now in zip(old, new, strict=True) if isinstance(old, tuple) else [(old, new)]:
        expected = {name: text.replace(was, now) for name, text in expected.items()}
    assert back() == [("changed", cells.get("name", card))]
    assert files() == expected
    assert (back(), files()) == ([], expected)


def test_rows_are_added_deleted_copied_and_sorted(game):
    with editing() as rows:
        rows["Annex"] = rows["Attic"] | {"name": "Annex", "comments": ""}
        del rows["Hall"]
        for name in sorted(rows):
            rows[name] = rows.pop(name)
    report = lu("import", "out", "-o", "game").stdout
    assert 'Added room "Annex" to game/upper.lu.' in report
    assert 'Removed room "Hall" from game/upper.lu.' in report
    assert "1 added, 0 changed and 1 removed" in report
    rest = UPPER[UPPER.index("trait") :] + '\nroom "Annex" {\n  exits: -1\n}\n'
    assert files() == FILES | {"upper.lu": f"# The upper floors.\n\n{rest}"}
    assert back() == []


def test_a_sheets_last_row_is_deleted_and_what_that_breaks_is_told(game):
    with editing("out/traits.csv") as rows:
        rows.clear()
    report = lu_json("import", "out/traits.csv", "-o", "game")
    assert [(it["action"], it["name"]) for it in report["changes"]] == [("removed", "damp")]
    [error] = report["diagnostics"]
    assert (error["code"], error["file"], error["line"]) == (
        "unknown-name",
        "game/deep/lower.lu",
        2,
    )


def test_the_packs_own_edits_outlast_a_stale_export(game):
    edit_source("upper.lu", "copies: 3", "copies: 5")
    edit_source("upper.lu", 'room "Shed"', 'room "Barn"')
    edit_source("upper.lu", "# Rare.", "# Rarer.")
    edit_source("deep/lower.lu", "traits: damp", "TRAITS:  Damp,")
    expected = files()
    with editing() as rows:
        rows["Attic"]["exits"] = "0"
        rows["Cellar"]["hazard"] = "heal heroes by 1\nheal heroes by 4"
    assert set(back()) == {
        ("kept", "Hall"),
        ("left out", "Shed"),
        ("changed", "Attic"),
        ("changed", "Cellar"),
    }
    expected = {
        it: text.replace("-1", "0").replace("by 2", "by 4") for it, text in expected.items()
    }
    assert files() == expected
    assert (set(back()), files()) == ({("kept", "Hall"), ("left out", "Shed")}, expected)


@pytest.mark.parametrize(
    ("old", "new", "edit"),
    [
        ("copies: 3", "copies: 5", lambda rows: rows["Hall"].update(copies="4")),
        ("copies: 3", "copies: 5", lambda rows: rows["Hall"].update(shift="1")),
        ("copies: 3", "copies: 5", lambda rows: rows.pop("Hall")),
        ("# Rare.", "# Rarer.", lambda rows: rows.pop("Attic")),
        ("# Rare.", "# Rarer.", lambda rows: rows["Attic"].update(comments="Common.")),
        ('room "Shed"', "", lambda rows: rows["Shed"].update(copies="2")),
        (
            "trait damp",
            'trait damp\nroom "A"',
            lambda rows: rows.update(A={"name": "A", "shift": 1}),
        ),
        ('room "Shed"', 'rom "Shed"', lambda rows: rows["Hall"].update(copies="4")),
        ("damp", "damp", lambda rows: rows.update(A=rows["Hall"])),
    ],
)
def test_what_cannot_be_settled_stops_the_import(old, new, edit, game):
    edit_source("upper.lu", old, new)
    with editing() as rows:
        edit(rows)
        rows["Cellar"]["copies"] = "2"
    before = files()
    with pytest.raises(LuError, match="Nothing was written"):
        import_sheets("out", output="game", force=True)
    assert files() == before


def test_one_export_serves_for_edit_after_edit(game):
    for name, copies in [("Hall", "4"), ("Foyer", "5.0"), ("Lobby", "5"), ("Hall", "3")]:
        with editing() as rows:
            list(rows.values())[1].update(name=name, copies=copies)
        assert back() == [("changed", name)]
    assert files() == FILES


def test_another_copy_of_the_export_undoes_nothing(game):
    shutil.copytree("out", "other")
    with editing() as rows:
        rows["Hall"]["copies"] = "4"
    back()
    with editing("other/rooms.csv") as rows:
        rows["Attic"]["exits"] = "0"
    assert back("other") == [("kept", "Hall"), ("changed", "Attic")]


def test_a_deleted_column_or_an_unread_cell_loses_nothing(game):
    with editing() as rows:
        del rows["Cellar"]["exits"], rows["Cellar"]["hazard"]
        rows["Cellar"]["Artist"] = ""
        rows["Hall"] |= {"copies": "lots", "Artist": "Me"}
        rows["Attic"] |= {"name": "", "copies": "2"}
    assert back() == [("changed", "Hall")]
    kept = "# not imported: copies: lots\n# not imported: Artist: Me\n"
    text = UPPER.replace('room "Hall"', f'{kept}room "Hall"')
    assert files()["upper.lu"].startswith(text) and back() == []
    import_sheets("out", output="game", meanings={"lots": "9"}, columns={"Artist": "skip"})
    assert files()["upper.lu"].startswith(UPPER.replace("copies: 3", "copies: 9"))


def test_a_workbook_and_windows_line_ends(game):
    windows = "\ufeff" + UPPER.replace("\n", "\r\n")
    (game / "upper.lu").write_bytes(windows.encode())
    export_sheets("game", "cards.xlsx")
    book = openpyxl.load_workbook("cards.xlsx")
    sheet = book["rooms"]
    sheet.title = "Tiles"
    headings = [cell.value for cell in sheet[1]]
    sheet.cell(3, headings.index("copies") + 1, 4)
    for cell in sheet[5][:-1]:  # The hidden column is left as it was.
        cell.value = None
    sheet.append(headings)  # Sorted as if they were a card.
    sheet.delete_rows(1)
    book.create_sheet("Bombs").append(["name"])
    book["Bombs"].append(["Keg"])
    book.save("cards.xlsx")
    assert back("cards.xlsx") == [("changed", "Hall"), ("removed", "Shed"), ("added", "Keg")]
    windows = windows.replace("copies: 3", "copies: 4").replace('room "Shed"\r\n', "")
    assert files() == FILES | {"upper.lu": windows, "bombs.lu": 'bomb "Keg"\n'}


def test_an_expansion_and_its_renamed_pack(game):
    more = (
        'pack "More" { extends: "../game" }\nchange room "Hall" { copies: 1 }\nremove room "Shed"\n'
    )
    write_files(Path("more"), {"pack.lu": more})
    export_sheets("more", "sheets")
    more = more.replace('"More"', '"Much More"')
    write_files(Path("more"), {"pack.lu": more})
    with editing("sheets/rooms.csv") as rows:
        rows["Hall"]["override"] = "replace"
    assert not import_sheets("sheets", output="more", pack="game").remarks
    assert Path("more/pack.lu").read_text() == more.replace("change", "replace")
    assert files() == FILES


def test_another_pack_gets_the_cards_as_new_ones(game):
    write_files(Path("other"), {"pack.lu": 'pack "Other"\ntrait damp'})
    for copies in (4, 5):
        with editing() as rows:
            rows["Hall"]["copies"] = copies
        import_sheets("out/rooms.csv", output="other/rooms.lu")
        assert [room.copies for room in lu_lang.load("other").rooms] == [1, 1, copies, 1]


def test_a_stamp_in_format_1_is_read(here):
    source = '# Wet.\nroom "Hall" {\n  exits: +1, +2  # Deep.\n}\n'
    sheet = (
        "name,exits,comments,lu export 1 (leave this column as it is) room xlrasujra "
        ":x7e54krwxxlrnc72yjxmxio4krmxv323gxloxbragndjxx4oymiquy xvwwvv5vr\n"
        'Foyer,"+1, +2","Dry.\nexits: # Deep.",x7e54krwx\n'
    )
    write_files(here, {"game/pack.lu": f'pack "Game"\n{source}room "Shed"\n', "a.csv": sheet})
    assert back("a.csv") == [("changed", "Foyer"), ("removed", "Shed")]
    assert files()["pack.lu"].endswith(source.replace("Hall", "Foyer").replace("Wet", "Dry"))


@pytest.mark.parametrize(("old", "new"), [(" :x", " :y"), ("lu export 1", "lu export 2")])
def test_an_altered_stamp_is_refused(old, new, game):
    path = Path("out/rooms.csv")
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(LuError, match=r"was altered|later lu"):
        back()


@pytest.mark.parametrize("output", ["a.lu", "b.lu"])
@pytest.mark.parametrize("first", ['"Cudgel" averages at least 9\n', ""])
def test_an_ignore_comment_never_moves_to_another_bullet(output, first, here):
    write_files(here, {"a.lu": CLAIM})
    export_sheets("a.lu", "out")
    with editing("out/claims.csv") as rows:
        rows["C"]["that"] = f'"Cudgel" averages at least 8\n{first}'
    import_sheets("out", output=output)
    [found] = [it for it in lu_json("check", output)["diagnostics"] if it["code"] != "unfinished"]
    assert found["code"] == "claim-failed"
    assert Path(output).read_text().splitlines()[found["line"] - 1].endswith("at least 8")


CELLS = {
    "copies": ["", "2"],
    "exits": ["", "none", "0", "+1\n+2"],
    "hazard": ["", "none", "heal heroes by 2", "nothing\nheal heroes by 3\nheal heroes by 1"],
    "comments": ["", "a\nb", "exits: # c\nhazard: nothing # d", "below: # e"],
}
LAYOUTS = [
    'room "A"',
    'room "A", # a',
    'room "A" {}',
    'room "A" { exits: 0 } room "B" { copies: 2 } # b',
    'room "A" # a\n{ exits: 0 # b\n hazard: nothing # c\n  - heal heroes by 1 },\n# d',
    'room "A" {\n hazard:\n • heal heroes by 2 # b\n\n # c\n} # d\n',
]


@settings(max_examples=60)
@given(
    st.sampled_from(LAYOUTS),
    st.fixed_dictionaries({}, optional={it: st.sampled_from(CELLS[it]) for it in CELLS}),
)
def test_editing_the_source_gives_the_game_that_new_files_would(tmp_path_factory, layout, cells):
    folder = tmp_path_factory.mktemp("merge")
    write_files(folder, {"a.lu": layout})
    export_sheets(folder / "a.lu", folder / "rooms.csv")
    with editing(folder / "rooms.csv") as rows:
        rows["A"] |= cells
    for output in ("a.lu", "b.lu"):
        assert not import_sheets(folder / "rooms.csv", output=folder / output).remarks
    assert lu_lang.load(folder / "a.lu") == lu_lang.load(folder / "b.lu")
    assert not import_sheets(folder / "rooms.csv", output=folder / "a.lu").texts
