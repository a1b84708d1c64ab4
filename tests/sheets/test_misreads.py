"""Sheets that lu didn't export: nothing is lost, and nothing is read as something else."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl.comments import Comment

from lu_lang import UsageError
from lu_lang.api.sheets import import_sheets
from tests.helpers import lu, write_files
from tests.sheets.tools import imported, where, workbook

GEAR = 'weapon "Club"\nhero "Zoë"\n'


@pytest.mark.parametrize(
    "saved",
    [
        GEAR.encode("cp1252"),
        GEAR.encode("utf-16"),
        GEAR.encode("utf-16-le").replace(b"\xeb", b"e"),
        GEAR.replace("hero", "heor").encode(),
        GEAR.replace('"Club"', '"Club" {').encode(),
        GEAR.replace("hero ", "").encode(),
        GEAR.replace("Zoë", "Z" * 10_001).encode(),
    ],
    ids=range(7),
)
def test_force_never_replaces_what_it_cannot_read(saved, here):
    write_files(here, {"weapons.csv": "name\nClub"})
    Path("gear.lu").write_bytes(saved)
    result = lu("import", "weapons.csv", "-o", "gear.lu", "--force")
    assert (result.exit_code, Path("gear.lu").read_bytes()) == (2, saved)
    assert "can't be read whole" in result.stderr


def test_force_never_writes_through_a_link_that_leads_out(here):
    write_files(
        here, {"rooms.csv": "name\nHall", "game/pack.lu": 'pack "P"', "mine.lu": 'room "A"'}
    )
    Path("game/rooms.lu").symlink_to(here / "mine.lu")
    assert lu("import", "rooms.csv", "-o", "game", "--force").exit_code == 2
    assert Path("mine.lu").read_text() == 'room "A"'


def test_the_last_row_of_a_sheet_can_be_deleted(here):
    write_files(here, {"in/rooms.csv": "name\nHall", "in/bombs.csv": "name\nKeg"})
    lu("import", "in", "-o", "game")
    write_files(here, {"in/bombs.csv": "name\n"})
    result = lu("import", "in", "-o", "game", "--force")
    assert 'Removed bomb "Keg" from' in result.stdout
    assert "0 added, 0 changed and 1 removed" in result.stdout
    assert Path("game/bombs.lu").read_text() == ""
    write_files(here, {"in/rooms.csv": "name\n"})
    assert lu("import", "in/rooms.csv", "-o", "game/rooms.lu", "--force").exit_code == 0
    assert Path("game/rooms.lu").read_text() == ""


def test_a_lone_name_among_fuller_rows_is_reported(tmp_path):
    table = 'name,health,copies\nEarly game,,\nBat,2,1\nLate game\nOgre,4,9\n\'"Wisp"\nAverage,3,5'
    pack, remarks, text = imported(tmp_path, "encounters.csv", table)
    assert [card.name for card in pack.encounters] == ["Bat", "Ogre", "Wisp"]
    assert [remark.cell for remark in remarks] == ["Early game", "Late game", "Average"]
    assert "# not imported: name: Early game" in text
    pack, remarks, _ = imported(tmp_path, "traits.csv", "name,also\ndamp\nhot,warm", words="")
    assert (len(pack.traits), where(remarks)) == (2, [("title-row", 2, 1)])


def reworked(data, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            if (part := change(name, old.read(name))) is not None:
                new.writestr(name, part)
    return stream.getvalue()


def strict(_, xml):
    for part in (b"spreadsheetml", b"officeDocument"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % part
        xml = xml.replace(usual, b"http://purl.oclc.org/ooxml/%s/" % part)
    return xml


@pytest.mark.parametrize(
    ("change", "cause"),
    [(strict, "Strict Open XML"), (lambda name, xml: None if "sheet2" in name else xml, "missing")],
)
def test_a_workbook_is_read_whole_or_refused(change, cause, tmp_path):
    data = workbook({"rooms": [["name"], ["A"]], "bombs": [["name"], ["B"]]})
    (tmp_path / "a.xlsx").write_bytes(workbook({"tags": [["name"], ["c"]]}))
    (tmp_path / "b.xlsx").write_bytes(reworked(data, change))
    with pytest.raises(UsageError, match=cause):
        import_sheets(tmp_path)


@pytest.mark.parametrize(
    ("field", "value", "number_format", "expected"),
    [
        ("flavour", 50, '0"%"', '"50%"'),
        ("flavour", 50, r"0\%", '"50%"'),
        ("flavour", 0.5, "0%", '"50%"'),
        ("health", 5, "0_%", "5"),
        ("darkness", 15, '0"+"', "15..20"),
        ("flavour", "1: bat_x000B_2: rat_x000D_\n3: cat", "@", r'"1: bat\n2: rat\n3: cat"'),
    ],
)
def test_a_cell_is_read_as_it_is_shown(field, value, number_format, expected, tmp_path):
    def change(sheet):
        sheet["B2"].number_format = number_format

    data = workbook({"Encounters": [["name", field], ["A", value]]}, change)
    _, remarks, text = imported(tmp_path, "cards.xlsx", data)
    assert f"{field}: {expected}\n" in text and not remarks


def test_a_pop_up_note_becomes_a_comment(tmp_path):
    def change(sheet):
        sheet["B2"].comment = Comment("Too many?", "")

    data = workbook({"rooms": [["name", "copies"], ["A", 9]]}, change)
    assert imported(tmp_path, "cards.xlsx", data)[2].startswith('# Too many?\nroom "A"')


def test_everyday_headings_give_way_to_a_fields_own_name(tmp_path):
    table = "Name,HP,ATK,Quantity,Image\nBat,2,d4,0,bat.png"
    pack, remarks, text = imported(tmp_path, "encounters.csv", table)
    assert not remarks and pack.encounters[0].copies == 0
    assert 'health: 2\n  attack: d4\n  copies: 0\n  art: "bat.png"' in text
    pack, remarks, _ = imported(tmp_path, "rooms.csv", "name,qty,copies\nA,2,3")
    assert (pack.rooms[0].copies, where(remarks)) == (3, [("unknown-column", 1, 2)])


def test_a_meaning_that_matches_nothing_is_reported(tmp_path):
    meanings = {"Deep": "+2", "Shalow": "-1"}
    _, remarks, _ = imported(tmp_path, "rooms.csv", "name,exits\nA,Deep", meanings=meanings)
    assert [(it.code, "Shalow" in it.message) for it in remarks] == [("unused-meaning", True)]
