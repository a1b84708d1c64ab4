import json
import os
import re
import struct
import subprocess
import sys
from io import BytesIO

import pytest
import typst
from PIL import Image, ImageOps

import lu_lang
from lu_lang.api.printing import print_pack
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.model.looks import ICONS
from lu_lang.printing.booklet import pages
from lu_lang.printing.edition import Edition
from lu_lang.printing.lettering import Lettering
from lu_lang.printing.mission_page import mission_page, odds_table
from lu_lang.printing.pieces import pieces_of
from lu_lang.printing.press import Plate, Press
from lu_lang.printing.rulebook import exploring, fighting
from lu_lang.printing.sheets import BLEED, PAPERS, Feed
from lu_lang.printing.stock import Stocks
from tests.helpers import CASES, ROOT, lu, lu_json, pack_of, write_files

MICRO = 'component "Micro" {\nholds: treasures\nsize: 1.25 x 1.75\n}\n'
MISSION = 'entrance "Door" { exits: +1 }\nmission "Race" { win: darkness >= 19 }'
DOT = typst.compile(b"#set page(width: 9pt, height: 9pt, fill: red)", format="png")


def printed(here, text, **options):
    write_files(here, {"game/pack.lu": 'pack "Game"', "game/cards.lu": text})
    return print_pack("game", "out", **options)


def refusal(here, text):
    with pytest.raises(ContentError) as caught:
        printed(here, text)
    assert not (here / "out").exists()
    return caught.value.diagnostics


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("print")
    names = ("Brick Junction", "Lightning Bug", "Crossbow", "Holy Water", "Cowboy")
    only = [word for name in names for word in ("--only", name)]
    return folder, lu_json("print", "-p", "london-underground", "-o", folder, *only)["pieces"]


def test_images_have_the_printers_sizes(samples):
    folder, pieces = samples
    sizes = {}
    for piece in pieces:
        for side in ("front", "back"):
            data = (folder / piece[side]).read_bytes()
            sizes.setdefault(piece["kind"], set()).add(struct.unpack(">II", data[16:24]))
            assert struct.unpack(">4sII", data[37:49]) == (b"pHYs", 11811, 11811)
    assert sizes == {
        "room": {(1200, 1050)},
        "encounter": {(600, 1125)},
        "bomb": {(450, 600)},
        "spare": {(450, 600)},
        "stand-in": {(450, 600)},
        "weapon": {(1125, 1725)},
        "hero": {(1125, 1725)},
        "token": {(300, 300)},
    }
    assert len({piece["back"] for piece in pieces if piece["component"] == "Micro Card"}) == 1


def hexagon(left, right, top, bottom):
    quarter, middle = (right - left) / 4, (top + bottom) / 2
    upper = [(left, middle), (left + quarter, top), (right - quarter, top), (right, middle)]
    return [*upper, (right - quarter, bottom), (left + quarter, bottom)]


def rectangle(width, height):
    return [(75, 75), (75 + width, 75), (75 + width, 75 + height), (75, 75 + height)]


@pytest.mark.parametrize(
    "names, safe",
    [
        (("Holy Water", "Nitroglycerin"), rectangle(300, 450)),
        (("Lightning Bug", "Eel Monster"), rectangle(450, 975)),
        (("Electric Gun", "Breast Plate"), rectangle(975, 1575)),
        (("Boiler Room", "Pumping Station"), hexagon(86, 1114, 69, 981)),
        (("Big Game Hunter", "monster 12"), hexagon(76, 223, 83, 212)),
    ],
)
def test_only_background_lies_outside_the_safe_area(names, safe, london, tmp_path):
    last = {piece.name: piece for piece in pieces_of(london) if piece.kind != "spare"}
    pieces = [last[name] for name in names]
    faces = [piece.face() for piece in pieces]
    faces[1] |= (
        {"sign": faces[1]["sign"] | {"colour": faces[0]["sign"]["colour"]}}
        if "sign" in faces[1]
        else {}
    )
    images = Press(tmp_path).images([Plate(face, pieces[0].stock) for face in faces])
    width, height = pieces[0].stock.image
    corners = ", ".join(f"({x}pt, {y}pt)" for x, y in safe)
    source = (
        f"#set page(width: {width}pt, height: {height}pt, margin: 0pt)\n"
        f'#place(image("card.png", width: 100%))#place(polygon(fill: red, stroke: red, {corners}))'
    )
    masked = []
    for image in images:
        (tmp_path / "card.png").write_bytes(image)
        masked.append(typst.compile(source.encode(), root=tmp_path, format="png", ppi=72))
    assert images[0] != images[1] and masked[0] == masked[1]


def test_everything_in_the_shipped_game_fits(tmp_path):
    pack = lu_lang.load("beyond-the-veil")  # It holds the base game too.
    pieces = pieces_of(pack)
    plates = Edition(pieces, pieces).plates
    assert Press(tmp_path).flaws(plates) == []


def test_the_same_input_gives_the_same_bytes(here):
    cards = (
        CASES.joinpath("tour.lu")
        .read_text("utf-8")
        .replace("health: max", "attack: d6\nhealth: max")
    )
    options = {"kinds": ["rooms"], "only": ["Crossbow"]}
    printed(here, cards, **options)
    (here / "game" / "cards.lu").rename(here / "game" / "other.lu")
    command = [sys.executable, "-m", "lu_lang", "print", "-p", "game", "-o", "again"]
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(ROOT), "TZ": "Asia/Tokyo"}
    subprocess.run([*command, "--kind", "room", "--only", "crossbow"], env=environment, check=True)
    assert files_in(here / "out") == files_in(here / "again")


def test_copies_fill_pages_of_plain_cards(here):
    run = printed(here, 'treasure "Coin" { copies: 19 }')
    assert [(piece.component, piece.copies) for piece in run.pieces] == [("Plain Card", 19)]
    pdf = (here / "out" / "print-and-play.pdf").read_bytes()
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 6  # Nine to a page, and their backs.


def test_a_name_is_never_read_as_markup(here):
    names = ['Platform 9: <b>"Low" \\ Road', "#panic() *a* _b_ $x$", "a b", "*a* b"]
    run = printed(here, "".join(f"treasure {json.dumps(name)}\n" for name in names))
    assert sorted(piece.name for piece in run.pieces) == sorted(names)
    assert len({(here / "out" / piece.front).read_bytes() for piece in run.pieces}) == 4


def test_each_card_gets_a_file_of_its_own_inside_the_folder(here):
    names = ["A/B", "A:B", "A B 2", "../../x", "..", " ".join(["é" * 10] * 12)]
    run = printed(here, "".join(f'treasure "{name}"\n' for name in names))
    fronts = {(here / "out" / piece.front).resolve() for piece in run.pieces}
    assert fronts == set((here / "out" / "plain-card" / "fronts").iterdir())
    assert len(fronts) == len(names)


@pytest.mark.parametrize(
    "card, cause",
    [
        (
            'treasure "Tome" {\neffect:\n' + "- after a fight ends: heal heroes by 3\n" * 12 + "}",
            "doesn't fit",
        ),
        ('treasure "Tome" { flavour: "' + "W" * 14 + '" }', "too wide"),
        ('treasure "Antidisestablishmentarianism!"', "too wide"),
        ('treasure "剣道"', "has no 剣 (U+5263) or 道"),
        ('treasure "1\ufe0f\u20e3"', "U+20E3"),
        ('treasure "Map" { flavour: "x\u20dd" }', "U+20DD"),
        ('treasure "Ж\u0d4b"', "U+0D4B"),
        ('treasure "\ue000"', "U+E000"),
        ('trait 火\ntreasure "Coal" { tags: 火 }\ntreasure "Oil" { tags: 火 }', "has no 火"),
    ],
)
def test_what_cant_be_printed_is_an_error_at_the_card(card, cause, here):
    (found,) = refusal(here, MICRO + card)
    assert (found.code, found.start[0]) == ("unprintable", 5) and cause in found.message


def test_a_long_card_can_move_to_a_larger_component(here):
    rules = "- after a fight ends: heal heroes by 3\n" * 12
    text = f'treasure "Tôme Ж" {{\ndarkness: 1..3\neffect:\n{rules}}}\n'
    text += 'treasure "Coin" { darkness: 1 }'
    run = printed(here, f'{MICRO}component "Big" {{ cards: "Tôme Ж" }}\n{text}')
    assert [(piece.kind, piece.component) for piece in run.pieces if piece.name != "Coin"] == [
        ("stand-in", "Micro"),
        ("treasure", "Big"),
    ]


def test_an_unfinished_card_is_named_with_its_field(here):
    result = lu("print", "-p", CASES / "tour.lu", "-o", "out")
    assert result.exit_code == 1 and 'boss "Vampire" has no `attack`' in result.output


def test_every_icon_is_drawn(here):
    traits = "".join(f"trait t{at} {{ icon: {icon} }}\n" for at, icon in enumerate(ICONS))
    every = ", ".join(f"t{at}" for at in range(len(ICONS)))
    assert printed(here, f'{traits}hero "H" {{ traits: {every} }}').pieces


def test_art_comes_from_the_pack_that_names_it(here):
    card = 'treasure "Coin" { art: "art/coin.png" }'
    write_files(here, {"base/pack.lu": 'pack "Base"', "base/deep/cards.lu": card, "base/art/x": ""})
    write_files(here, {"more/pack.lu": 'pack "More" { extends: "../base" }'})
    (here / "base" / "art" / "coin.png").write_bytes(DOT)
    with_art = here / "with" / print_pack("more", "with").pieces[0].front
    without = here / "out" / printed(here, 'treasure "Coin"').pieces[0].front
    assert with_art.read_bytes() != without.read_bytes()


@pytest.mark.parametrize(
    "art, cause",
    [
        ("../secret.png", "outside the pack"),
        ("HERE/secret.png", "outside the pack"),
        ("link.png", "outside the pack"),
        ("missing.png", "isn't there"),
        ("pack.lu", "isn't a PNG, a JPEG or an SVG"),
        ("damaged.png", "is damaged"),
        ("drawing.png", "is damaged"),
    ],
)
def test_bad_art_is_an_error_at_its_line(art, cause, here):
    write_files(here, {"game/drawing.png": "<svg xmlns='http://www.w3.org/2000/svg'/>"})
    (here / "secret.png").write_bytes(DOT)
    (here / "game" / "damaged.png").write_bytes(DOT[:40])
    (here / "game" / "link.png").symlink_to(here / "secret.png")
    (found,) = refusal(
        here, f'treasure "Coin" {{\nart: "{art.replace("HERE", here.as_posix())}"\n}}'
    )
    assert found.start[0] == 2 and cause in found.message


def test_a_reprint_replaces_only_its_own_files(here):
    old, edited = (
        here / "out" / p.front for p in printed(here, 'treasure "A"\ntreasure "B"').pieces
    )
    edited.write_bytes(DOT)
    with pytest.raises(UsageError, match="isn't as lu left it"):
        printed(here, 'treasure "B"')
    printed(here, 'treasure "C"')
    assert not old.exists() and edited.read_bytes() == DOT


def test_a_link_out_of_the_folder_is_not_followed(here):
    (here / "elsewhere").mkdir()
    (here / "out").mkdir()
    (here / "out" / "plain-card").symlink_to(here / "elsewhere")
    with pytest.raises(UsageError, match="leads out"):
        printed(here, 'treasure "A"')
    assert not list((here / "elsewhere").iterdir())


def test_without_typst_a_message_says_how_to_install_it(here, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = lu("print", "-p", CASES / "tour.lu", "-o", "out")
    assert result.exit_code == 2 and "pip install" in result.output


def test_a_mission_with_no_boss_has_a_page():
    pack = pack_of(MISSION)
    page = mission_page(Lettering(pack), pack.mission())
    assert "Win by turn 30, or lose." in json.dumps(page)
    assert page["odds"] is None


def test_a_mission_page_has_the_missions_own_rules(london):
    page = json.dumps(mission_page(Lettering(london), london.mission("The Pendulum Parlour")))
    for words in ("Clockwork Hypnotist", "Going back: ", "Time modifier: ", "Mesmerist", "Minutes"):
        assert words in page
    odds = odds_table(london, london.mission("The Pendulum Parlour"))  # d6 + darkness > 16
    chances = dict(zip(odds["columns"], (words for words, _ in odds["cells"][0]), strict=True))
    assert chances == {
        "1–10": "0",
        "11": "17",
        "12": "33",
        "13": "50",
        "14": "67",
        "15": "83",
        "16–20": "100",
    }


def test_the_rules_follow_the_settings():
    pack = pack_of("settings {\ndarkness scale: 0..9\ngoing back: no\nusual move: 7\n}")
    text = " ".join(text for _, texts in (*exploring(pack, ()), *fighting(pack)) for text in texts)
    assert "from 0 to 9" in text and "can't go back" in text and "7 hexes" in text


def test_a_component_that_is_too_small_gets_one_message_for_each_piece(here):
    (found,) = refusal(here, 'component "Tiny" {\nholds: board\nsize: 0.5 x 0.5\n}')
    assert "the board" in found.message and found.start[0] == 1


def test_a_letter_in_the_games_name_is_reported_there(here):
    write_files(here, {"game/pack.lu": 'treasure "Coin"\npack "剣"'})
    with pytest.raises(ContentError) as caught:
        print_pack("game", "out")
    assert [found.span.text for found in caught.value.diagnostics] == ['"剣"']


@pytest.mark.parametrize("traits, entries", [(3, []), (45, [45]), (62, [31, 31])])
def test_no_reference_page_is_nearly_empty(traits, entries):
    pack = pack_of("".join(f"trait t{at}\n" for at in range(traits)) + MISSION)
    faces = [page.face() for page in pages(Lettering(pack), Stocks(pack).of("booklet"), ())]
    assert [len(face["sections"]) for face in faces if face["title"] == "Reference"] == entries
    assert json.dumps(faces).count("No rule of its own") == traits


def test_a_boxs_third_length_is_the_depth_of_its_sides(here):
    images = set()
    for depth, pixels in (("", None), (" x 2.54", 300)):
        text = f'component "Box" {{\nholds: box\nsize: 10.16 x 10.16{depth} cm\n}}'
        assert pieces_of(pack_of(text))[0].stock.depth == pixels
        images.add((here / "out" / printed(here, text).pieces[0].front).read_bytes())
    assert len(images) == 2


def test_home_sheets_have_the_bleed_that_they_state(tmp_path):
    pieces = pieces_of(pack_of('treasure "Coin"'))
    edition = Edition(pieces, pieces)
    sheets = [sheet._asdict() for sheet in edition.sheets(Feed(PAPERS["a4"]))]
    job = {"paper": PAPERS["a4"], "bleed": BLEED, "sheets": sheets}
    _, backs = Press(tmp_path)._compiler(edition.plates, "sheets", **job).compile(format="png")
    left, top, right, bottom = ImageOps.invert(Image.open(BytesIO(backs)).convert("L")).getbbox()
    at_144_dpi = [pytest.approx(2 * (side + 2 * 4.5), abs=1.5) for side in (180, 252)]
    assert [right - left, bottom - top] == at_144_dpi
