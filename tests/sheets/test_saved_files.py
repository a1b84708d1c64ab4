"""Files as spreadsheet programs save them, and as they should never be."""

import datetime
import io
import zipfile

import pytest

from lu_lang import UsageError, limits
from lu_lang.api.sheets import import_sheets
from tests.helpers import pack_of
from tests.sheets.tools import imported, where, workbook

CLEAN = 'name,exits,copies\nCafé,"-1, +2",2\nHall,0,\n'
ROOMS = 'room "Café" {\nexits: -1, +2\ncopies: 2\n}\nroom "Hall" { exits: 0 }'
SEMICOLONS = "name;exits;copies\nCafé;-1, +2;2\nHall;0;\n"
TABS = SEMICOLONS.replace(";", "\t")
SAVED = {
    "clean": (CLEAN, []),
    "marked UTF-8": (CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), []),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), []),
    "Unicode text": (TABS.encode("utf-16"), []),
    "big-endian": (f"\ufeff{TABS}".encode("utf-16-be"), []),
    "UTF-32": (TABS.encode("utf-32"), []),
    "Windows": (SEMICOLONS.encode("cp1252"), ["guessed-encoding"]),
    "stated separator": ("sep=|\n" + SEMICOLONS.replace(";", "|"), []),
    "bars": (SEMICOLONS.replace(";", "|"), []),
    "a table in Markdown": ("| name | exits | copies |\n| Café | -1, +2 | 2 |\n| Hall | 0 | |", []),
    "everyday heading": (CLEAN.replace("copies", "Qty"), []),
    "title": ("Rooms, second draft\n\n" + SEMICOLONS, ["title-row"]),
    "title that names the kind": ("Room,,\n" + CLEAN, ["title-row"]),
    "headings": (CLEAN.replace("name,exits,copies", " Room Name ,EXITS, Copies:"), []),
    "empty rows and columns": (',,,\n,name,exits,copies,\n,Café,"-1, +2",2.0,\n  \n,Hall,0', []),
    "headings again": (CLEAN.replace("Hall", "name,exits,copies\nHall"), []),
    "numbered columns": ("name,Exit 2,Exit 1,copies\nCafé,2,-1,2E+00\nHall,,0,-", []),
    "total": (CLEAN + "Total,,2\n", ["unread-cell"]),
    "workbook": (
        workbook(
            {
                "Sheet1": [
                    [],
                    [None, "Room", "Exits", "Copies"],
                    [None, "Café", "-1, +2", 2.0],
                    [None, "Hall", 0],
                ]
            }
        ),
        [],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_same_rooms(way, tmp_path):
    content, codes = SAVED[way]
    pack, remarks, _ = imported(tmp_path, "My Game - Rooms (2).csv", content)
    assert pack.rooms == pack_of(ROOMS).rooms
    assert [remark.code for remark in remarks] == codes


@pytest.mark.parametrize("name", ["cards-damage_types.csv", "Damage-Types.CSV"])
def test_the_file_names_the_kind(name, tmp_path):
    assert imported(tmp_path, name, "name\nFrost Bite")[0].damage_types[0].name == "frost_bite"


def test_named_encoding(tmp_path):
    data = "name\nПодвал".encode("cp1251")
    assert imported(tmp_path, "rooms.csv", data, encoding="cp1251")[0].rooms[0].name == "Подвал"
    for wrong in ("utf-8", "nonsense", "hex"):
        with pytest.raises(UsageError, match="can't be read as"):
            imported(tmp_path, "rooms.csv", data, encoding=wrong)


def test_pasted_quotes_stay(tmp_path):
    table = 'name\tflavour\nA\t"Run," he said\nB\tA 9" nail'
    pack, _, _ = imported(tmp_path, "rooms.tsv", table)
    assert [room.flavour for room in pack.rooms] == ['"Run," he said', 'A 9" nail']
    pack, _, _ = imported(tmp_path, "rooms.tsv", 'name\tflavour\nA\t"Run\nB\tNine inches, 9"')
    assert len(pack.rooms) == 2


def test_commas_without_quotes_are_flagged(tmp_path):
    _, remarks, _ = imported(tmp_path, "rooms.csv", "name,exits\nA,-1,+2")
    assert where(remarks) == [("unread-cell", 2, 3)]


def test_what_a_workbook_did_to_its_cells(tmp_path):
    def change(sheet):
        sheet["B6"].number_format = "0%"
        sheet.merge_cells("C2:C3")

    values = [datetime.date(2026, 9, 3), "#DIV/0!", "=A1", 2.5, 1]
    rows = [["name", "health", "darkness"], *([f"E{n}", v] for n, v in enumerate(values))]
    rows[1].append("3..9")
    data = workbook({"Encounters": rows, "Notes": [["Remember the milk"]], "Sheet3": []}, change)
    pack, remarks, text = imported(tmp_path, "cards.xlsx", data)
    assert {card.health for card in pack.encounters} == {None}
    assert [bool(card.darkness) for card in pack.encounters] == [True, True] + [False] * 3
    assert str(remarks[0].place).endswith("cards.xlsx, sheet Encounters, row 2, column B (health)")
    for remark, cause in zip(
        remarks, ["date", "error", "never been worked", "whole", "%", "left out"], strict=True
    ):
        assert cause in remark.message
    assert "2026-09-03" in text


def rezipped(data, change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return stream.getvalue()


def test_formulas_give_their_results_unless_they_were_meant_as_text(tmp_path):
    data = workbook({"rooms": [["name", "copies", "exits"], ["A", "=2*2", "=-1+2"]]})
    data = rezipped(data, lambda xml: xml.replace(b"<v />", b"<v>4</v>").replace(b"A1:C2", b"A1"))
    pack, remarks, text = imported(tmp_path, "cards.xlsx", data)
    assert (pack.rooms[0].copies, pack.rooms[0].exits) == (4, ())
    assert where(remarks) == [("unread-cell", 2, 3)]
    assert "exits: -1+2" in text


SMALL = workbook({"rooms": [["name"], ["A"]]})
ENTITIES = b'<!DOCTYPE a [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
REFUSED = {
    "nothing in": b"",
    "row 3 can't be read": b'name,exits\nA,1\nB,"1, 2\nC,3\n',
    "isn't text": "name\nA".encode("utf-16-le"),
    "password": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "No column is headed `name`": b"exits,copies\n1,2",
    "no rows under": b"name,exits",
    "XLSX workbook": SMALL[:-30],
    "can't be read as an XLSX": rezipped(SMALL, lambda xml: ENTITIES + xml),
    "when unpacked": rezipped(SMALL, lambda xml: xml + b" " * 200_000),
    "5,000 cells": rezipped(SMALL, lambda xml: xml.replace(b'r="2"', b'r="999999999"')),
    "limit of 1,000 rows": rezipped(SMALL, lambda xml: xml + b"</row>" * 1_001),
    "1,000 rows": b"name\n" + b"A\n" * 1_001,
    "cells, empty ones included": b"name\n" + b"," * 6_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause, tmp_path, monkeypatch):
    for name, limit in {
        "UNPACKED_WORKBOOK_BYTES": 100_000,
        "SHEET_ROWS": 1_000,
        "SHEET_CELLS": 5_000,
    }.items():
        monkeypatch.setattr(limits, name, limit)
    (tmp_path / "rooms.csv").write_bytes(REFUSED[cause])
    with pytest.raises(UsageError, match=cause):
        import_sheets(tmp_path / "rooms.csv", output=tmp_path / "rooms.lu")
    assert not (tmp_path / "rooms.lu").exists()


@pytest.mark.parametrize(
    "field, number_format, expected",
    [
        ("weight", '0.0" grams"', "weight: 2.5 grams"),
        ("weight", r"General\ \g\r\a\m\s", "weight: 2.5 grams"),
        ("weight", "+0.0;[Red]\\-0.0", "weight: 2.5\n"),
        ("weight", "[$-409]0.00_)", "weight: 2.5\n"),
        ("price per sheet", "[$£-809]#,##0.00", "sheet: £2.5"),
        ("price per sheet", r"#,##0.00\ [$€-407]", "sheet: €2.5"),
        ("price per sheet", '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "sheet: $2.5"),
    ],
)
def test_a_unit_in_a_cells_format_is_read(field, number_format, expected, tmp_path):
    def change(sheet):
        sheet["B2"].number_format = number_format

    data = workbook({"Components": [["name", field], ["Card", 2.5]]}, change)
    _, remarks, text = imported(tmp_path, "cards.xlsx", data)
    assert expected in text and not remarks


def test_measures_as_people_type_them(tmp_path):
    table = "name;size;price per sheet;weight\nA;63×88,5 mm;2,40 €;0,9 grams\nB;2x3;1,200;\n"
    _, remarks, text = imported(tmp_path, "components.csv", table)
    for value in ("63 x 88.5 mm", "€2.40", "0.9 grams", "2 x 3"):
        assert f": {value}\n" in text
    assert [remark.cell for remark in remarks] == ["1,200"]


def test_a_heading_merged_across_the_table_is_no_card(tmp_path):
    rows = [["name", "health"], ["Vermin"], ["Rat", 2], ["Bat", 1]]
    data = workbook({"Encounters": rows}, lambda sheet: sheet.merge_cells("A2:B2"))
    pack, remarks, text = imported(tmp_path, "cards.xlsx", data)
    assert [card.name for card in pack.encounters] == ["Bat", "Rat"]
    assert [remark.cell for remark in remarks] == ["Vermin"] and "Vermin" in text
