import csv
import shutil
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import lu_lang
from lu_lang.api.sheets import export_sheets, import_sheets
from lu_lang.english import quoted
from lu_lang.formatter import format_text
from lu_lang.model.fields import fields_by_name
from lu_lang.model.kind_names import shelf_of
from lu_lang.model.kinds import KINDS
from lu_lang.sheets.headings import COMMENTS, NAME, OVERRIDE, SKIP
from lu_lang.source import CONTROL
from lu_lang.workspace.finding import bundled_packs, pack_root
from tests.helpers import lu, lu_json, write_files

BASE = """pack "Base"
settings { last turn: 12 }
trait damp
room "Cellar" {
  traits: damp
  exits: +1, +2
  copies: 3
}
room "Attic" { exits: -1 }
room "Shed" { exits: 0 }
"""
EXPANSION = """settings {
  darkness scale: 1..10
  going back: no
}
# lu-ignore unreachable-card: it comes later
change room "cellar" { traits: none }  # Dried out.
replace room "Attic" { shift: +2 }
remove room "Shed"
mission "Down" { last turn: 30 }
mission "Up"
"""


def there_and_back(pack, folder, sheets):
    export_sheets(pack, folder / sheets)
    result = import_sheets(folder / sheets, output=folder / "back")
    assert result.remarks == []
    assert lu_lang.load(folder / "back") == lu_lang.load(pack)
    copy = shutil.copytree(pack_root(pack), folder / "copy")
    assert import_sheets(folder / sheets, output=copy) == ({}, result.declarations, [], [])
    return result


@pytest.mark.parametrize(
    ("pack", "sheets"),
    [*((name, "cards.xlsx") for name in bundled_packs()), ("london-underground", "csv")],
)
def test_bundled_packs_keep_their_model(pack, sheets, tmp_path):
    there_and_back(pack, tmp_path, sheets)


@pytest.mark.parametrize("sheets", ["cards.xlsx", "csv"])
def test_an_expansion_keeps_its_verbs_settings_and_comments(sheets, tmp_path):
    manifest = 'pack "More" {\n  extends: "../base"\n  notes: unfinished\n}'
    write_files(tmp_path, {"base/pack.lu": BASE, "more/pack.lu": manifest, "more/a.lu": EXPANSION})
    texts = there_and_back(tmp_path / "more", tmp_path, sheets).texts
    rooms = texts[str(tmp_path / "back" / "rooms.lu")]
    assert (
        '# lu-ignore unreachable-card: it comes later\n# Dried out.\nchange room "cellar"' in rooms
    )
    assert "copies" not in rooms
    assert "notes: unfinished" in texts[str(tmp_path / "back" / "pack.lu")]
    assert all(format_text(text, path) == text for path, text in texts.items())


def test_every_kind_has_a_sheet_with_a_column_for_every_field(tmp_path):
    write_files(tmp_path, {"a.lu": "trait damp"})
    export_sheets(tmp_path / "a.lu", tmp_path / "all.xlsx", kinds=KINDS)
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    for kind, model in KINDS.items():
        *headings, _ = [cell.value for cell in book[shelf_of(kind)][1]]
        assert sorted(set(headings) - {NAME, COMMENTS}) == sorted(fields_by_name(model))
        assert not {NAME, OVERRIDE, COMMENTS, SKIP} & fields_by_name(model).keys()
    assert import_sheets(tmp_path / "all.xlsx")[1:3] == (1, [])


TRICKY = ["=x", "+1, +2", "-", "@a", "'", "'=x", "'Tis", '\'"a"', "007", "1e5", "3-9", "1/2/2020"]
TRICKY += ["TRUE", "#N/A", "none", "Total", "Name", "a, b", '"a"', "“b”", "<r>a</r>", " a ", "\\"]
TRICKY += ["- a", "{}", "# a", "a\tb", "_x0041_", "sep=;", "\ufeffa", "👻", "1,500", "n/a"]


def round_trip_of_texts(texts, folder, sheets):
    lines = ['pack "P"']
    for at, text in enumerate(texts):
        lines.append(f'gadget "{at}x" {{ flavour: {quoted(text)} }}')
        if text.strip() and "\n" not in text:
            lines.append(f"treasure {quoted(text)}")
            lines.append(f'quest "{at}" {{ reward: {quoted(text)}, "{at}x" }}')
    write_files(folder, {"game/pack.lu": "\n".join(lines)})
    there_and_back(folder / "game", folder, sheets)


@pytest.mark.parametrize("sheets", ["cards.xlsx", "csv"])
def test_text_that_spreadsheets_trip_over(sheets, tmp_path):
    round_trip_of_texts([*TRICKY, "", "1: a\n\n2: b\n", "\\n", "_x000B_"], tmp_path, sheets)


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(TRICKY) | st.text(max_size=3), max_size=3).map("".join),
    st.sampled_from(["cards.xlsx", "csv"]),
)
@example("¡", "csv")
def test_any_text(tmp_path_factory, text, sheets):
    text = CONTROL.sub("", text)
    round_trip_of_texts([text], tmp_path_factory.mktemp("text"), sheets)


def test_no_exported_cell_is_a_formula(here):
    room = '# =1+1\nroom "=x" {\n exits: +1, +2\n flavour: "@SUM(A1)"\n copies: 2\n shift: -1\n}'
    write_files(here, {"a.lu": room})
    lu("export", "-p", "a.lu", "-o", "a.csv")
    with open("a.csv", encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1][:6] == ["'=x", "'+1, +2", "'@SUM(A1)", "2", "'-1", "'=1+1"]
    lu("export", "-p", "a.lu", "-o", "a.xlsx")
    cells = openpyxl.load_workbook("a.xlsx")["rooms"][2][:6]
    assert [cell.value for cell in cells] == ["=x", "+1, +2", "@SUM(A1)", 2, "-1", "=1+1"]
    assert "".join(cell.data_type for cell in cells) == "sssnss"


def test_exporting_again(here):
    write_files(here, {"a.lu": 'trait damp\nroom "A"'})
    assert lu_json("export", "-p", "a.lu", "-o", "out")["rows"] == {"trait": 1, "room": 1}
    Path("out/traits.csv").unlink()
    Path("out/rooms.csv").write_text("name\nEdited")
    assert lu("export", "-p", "a.lu", "-o", "out").exit_code == 2
    assert not Path("out/traits.csv").exists()
    lu("export", "-p", "a.lu", "-o", "out", "--force")
    write_files(here, {"a.lu": "trait damp", "out/bombs.csv": "name\nMine"})
    lu("export", "-p", "a.lu", "-o", "out", "--force")
    assert lu("import", "out").stdout == 'bomb "Mine"\ntrait damp\n'
    assert "holds one kind" in lu("export", "-p", "london-underground", "-o", "a.csv").stderr
