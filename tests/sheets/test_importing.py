import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lu_lang import LuError
from lu_lang.api.sheets import import_sheets
from lu_lang.formatter import format_text
from lu_lang.model.fields import fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from tests.helpers import lu, lu_json, pack_of, write_files
from tests.sheets.tools import WORDS, imported, where, workbook


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("kind", "field", "typed", "meant"),
    [
        ("encounter", "darkness", "3–9", "3..9"),
        ("encounter", "darkness", "3 to 9", "3..9"),
        ("encounter", "darkness", "15+", "15..20"),
        ("encounter", "trap", "TRUE", "yes"),
        ("encounter", "health", "１２", "12"),
        ("encounter", "tags", "Left-handed; Steam", "left_handed, steam"),
        ("room", "exits", "-1 +1 +2", "-1, +1, +2"),
        ("room", "hazard", "• Heal heroes by 1.\n• nothing", "heal heroes by 1; nothing"),
        ("room", "flavour", "'Tis a\nlong # {way}", '"\'Tis a\\nlong # {way}"'),
        ("quest", "find", "darkness ≥ 15", "darkness >= 15"),
        ("quest", "reward", "Rope, rope\nSalt, Fine", '"Rope", "Rope", "Salt, Fine"'),
        ("hero", "starts with", "2x Rope, Rope", '2 "Rope", "Rope"'),
        ("boss", "appears", "d6 (-1 if steam room) > 3", "d6 - (1 if room is steam) > 3"),
    ],
)
def test_everyday_wording(kind, field, typed, meant, tmp_path):
    pack, remarks, _ = imported(tmp_path, f"{kind}.csv", table(["name", field], ["A", typed]))
    assert remarks == []
    expected = pack_of(f'{WORDS}{kind} "A" {{ {field}: {meant} }}')
    assert pack.every(KINDS[kind]) == expected.every(KINDS[kind])


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("darkness", "03-Sep", "date"),
        ("health", "3/9/2026", "date"),
        ("health", "2026-03-09", "date"),
        ("health", "2-4", "a range, a date or a calculation"),
        ("health", "1.000", "thousands"),
        ("health", "n/a", "stands in"),
        ("darkness", "46268", "Darkness"),
        ("flavour", "#NAME?", "error"),
        ("flavour", "a\x1b[0m", "invisible"),
        ("flavour", "a" * 10_000, "limit"),
        ("copies", "many", "whole number"),
        ("copies", "2 # or 3", "`#`"),
        ("copies", '2 } room "Smuggled" {', "`}`"),
        ("traits", "Steam/Electric", "`/`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_cell_is_kept_and_flagged(field, typed, cause, tmp_path):
    pack, remarks, text = imported(tmp_path, "encounters.csv", table(["name", field], ["A", typed]))
    assert pack.encounters == pack_of('encounter "A"').encounters
    assert where(remarks) == [("unread-cell", 2, 2)]
    assert cause in remarks[0].message
    assert f"# not imported: {field}: {typed[:1]}" in text


def test_the_command_and_then_lu_check_report_what_was_not_understood(here):
    write_files(here, {"pack.lu": 'pack "P"', "rooms.csv": "Name,Copies,Artist\nHall,many,Me\n,2"})
    report = lu_json("import", "rooms.csv", "-o", ".")
    assert (report["files"], report["declarations"]) == (["rooms.lu"], 1)
    found = [(d["code"], d["row"], d["column"], d["cell"]) for d in report["diagnostics"]]
    assert found == [
        ("unknown-column", 1, 3, None),
        ("unread-cell", 2, 2, "many"),
        ("unread-cell", 3, None, None),
    ]
    assert [d["code"] for d in lu_json("check")["diagnostics"]].count("unread-cell") == 3
    assert lu("import", "rooms.csv").exit_code == 0
    assert lu("import", "rooms.csv", "--strict").exit_code == 1
    assert "# Artist: Me" in lu("import", "rooms.csv", "--column", "artist=comments").stdout
    assert "Me" not in lu("import", "rooms.csv", "--column", "artist=skip").stdout


def test_errors_in_what_was_understood(here):
    write_files(
        here, {"pack.lu": 'pack "P"\ntrait steam', "rooms.csv": "name,traits\nA,steem\na,steam"}
    )
    result = lu("import", "rooms.csv", "-o", "rooms.lu")
    assert result.exit_code == 1
    assert "error[unknown-name] rooms.csv, row 2, column B (traits)" in result.stderr
    assert "Did you mean `steam`?" in result.stderr
    assert "error[duplicate-name] rooms.csv, row 3, column A" in result.stderr
    assert "traits: steem" in Path("rooms.lu").read_text()


def test_a_second_row_of_settings(tmp_path):
    pack, remarks, _ = imported(tmp_path, "settings.csv", "Last Turn\n12\n\\")
    assert (pack.settings.last_turn, where(remarks)) == (12, [("unread-cell", 3, None)])


def test_no_work_is_overwritten_or_doubled(here):
    mine = 'trait damp\nroom "Hall"\n'
    write_files(here, {"pack.lu": 'pack "P"', "mine.lu": mine, "rooms.csv": "name\nHall"})
    for options, cause in [
        (["-o", "mine.lu"], "already exists"),
        (["-o", "mine.lu", "--force"], "also holds traits"),
        (["-o", "rooms.lu"], '"Hall" in mine.lu'),
    ]:
        result = lu("import", "rooms.csv", *options)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert Path("mine.lu").read_text() == mine
    assert not Path("rooms.lu").exists()
    write_files(here, {"mine.lu": 'room "Hall" { copies: 2 }'})
    assert lu("import", "rooms.csv", "-o", "mine.lu", "--force").exit_code == 0
    assert Path("mine.lu").read_text() == 'room "Hall"\n'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--kind"),
        (["--kind", "rom"], "Did you mean `room`"),
        (["--kind", "room", "--column", "Doors=exit count"], "no field called"),
        (["--kind", "room", "--column", "Dors=exits"], "Did you mean `Doors`"),
        (["--kind", "room", "--column", "Doors"], "two sides"),
        (["--sheet", "Rooms"], '"draft"'),
        (["missing.csv"], "can't be read"),
    ],
)
def test_wrong_calls(options, cause, here):
    write_files(here, {"draft.csv": "Name,Doors\nHall,1"})
    result = lu("import", "draft.csv", *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


PIECES = [
    *"{}#\"“\\,;:\n\t\r\0\x1b\u2028 '-+()/",
    "1",
    "3..9",
    "none",
    "yes",
    "a",
    "d6",
    "or",
    "(w/ a)",
]
PIECES += ["Total", "replace", "remove", "(+2 if a room)", "nothing", "1e99", "ß", "²", "- "]
CELLS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=4).map("".join)


@st.composite
def sheets(draw):
    kind = draw(st.sampled_from(sorted(KINDS)))
    names = st.sampled_from([*fields_by_name(KINDS[kind]), "override", "comments", "Odd", ""])
    headings = ["name", *draw(st.lists(names, min_size=1, max_size=4))]
    row = st.tuples(st.sampled_from(["a", "b"]) | CELLS, *[CELLS] * (len(headings) - 1))
    return kind, [headings, *draw(st.lists(row, min_size=1, max_size=3))]


@given(sheets())
def test_any_cells_give_formatted_text_with_a_declaration_for_each_card(tmp_path_factory, sheet):
    kind, rows = sheet
    file = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    file.write_bytes(table(*rows).encode())
    try:
        result = import_sheets(file, kind=kind)
    except LuError as error:
        assert error.exit_status == 2
        return
    [text] = result.texts.values()
    assert format_text(text, "pack.lu") == text
    declarations = parse_document(Source("a.lu", text)).declarations
    assert [each.kind for each in declarations] == [kind] * result.declarations
    assert result.declarations < len(rows)


SAMPLES = [b'name;exits\r\nA;"1; 2"\r\n', workbook({"rooms": [["name", "copies"], ["A", 2]]})]


@settings(max_examples=60)
@given(st.sampled_from(SAMPLES), st.integers(0, 10_000), st.binary(max_size=6), st.integers(0, 6))
def test_damaged_files_are_read_or_refused(tmp_path_factory, data, at, inserted, removed):
    at %= len(data)
    file = tmp_path_factory.getbasetemp() / "rooms.csv"
    file.write_bytes(data[:at] + inserted + data[at + removed :])
    try:
        result = import_sheets(file)
    except LuError as error:
        assert "rooms.csv" in error.message
    else:
        assert result.declarations or result.remarks
