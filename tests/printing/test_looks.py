"""A pack's own backs, fonts, icons and prose."""

import json
from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from PIL import Image

from lu_lang.api.printing import print_pack
from lu_lang.diagnostics import ContentError
from lu_lang.printing.pieces import pieces_of
from lu_lang.printing.preview import Previewer
from lu_lang.saved_games.content import compiled, content_of
from lu_lang.workspace.loading import Workspace
from tests.helpers import lu, lu_json, pack_of, write_files

SMALL = 'pack "Game"\ncomponent "Small" {\nholds: treasures, rooms\nsize: 1.5 x 2\n}\n'
MISSION = 'entrance "Door" { exits: +1 }\nmission "Race" { win: darkness >= 19 }\n'
MAGENTA = (255, 0, 255)


def svg(inside):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 9 9">{inside}</svg>'


def font_of(letters, rights=0, table=None):
    """Each letter is a block."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (900, 700), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", *(f"g{ord(it)}" for it in letters)], pen.glyph())
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(it): f"g{ord(it)}" for it in letters})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    if table:
        builder.font[table] = DefaultTable(table)
        builder.font[table].data = bytes(12)
    data = BytesIO()
    builder.save(data)
    return data.getvalue()


def game(here, text, files=()):
    write_files(here, {"game/pack.lu": SMALL + text})
    for name, data in dict(files).items():
        (here / "game" / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return here / "game"


def shown(folder, name, kind="treasure", **options):
    previewer = Previewer()
    try:
        return previewer.preview(Workspace().load(folder), folder, kind, name, **options)
    finally:
        previewer.close()


def colours(png):
    return {colour for _, colour in Image.open(BytesIO(png)).convert("RGB").getcolors(1 << 24)}


def refusal(folder, **options):
    with pytest.raises(ContentError) as caught:
        print_pack(folder, "out", **options)
    (found,) = caught.value.diagnostics
    assert not (folder.parent / "out").exists()
    return found


def test_a_cards_own_back_outranks_its_kinds_and_its_decks():
    pack = pack_of(
        'back "Deck" { holds: treasures }\nback "Kind" { holds: potions }\n'
        'back "One" { cards: "Ale" }\nroom "Hall" { exits: +1 }\n'
        + "".join(
            f'{kind} "{name}" {{ darkness: 1 }}\n'
            for kind, name in (("potion", "Ale"), ("potion", "Tea"), ("gadget", "Saw"))
        )
    )
    backs = {it.name: it.back.about and it.back.about.name for it in pieces_of(pack)}
    assert backs == {"Ale": "One", "Tea": "Kind", "Saw": "Deck", "Hall": None}


def test_a_backs_art_reaches_the_edge_of_its_image(here):
    text = 'treasure "Coin"\nback "Gold" {\nholds: treasures\nart: "b.svg"\ntext: "Loot"\n}'
    folder = game(here, text, {"b.svg": svg('<rect width="9" height="9" fill="#f0f"/>')})
    back = Image.open(here / "out" / print_pack(folder, "out").pieces[0].back).convert("RGB")
    assert back.getpixel((0, 0)) == back.getpixel((back.width - 1, back.height - 1)) == MAGENTA
    assert back.getpixel((back.width // 2, back.height // 2)) != MAGENTA


def test_a_packs_font_prints_a_sentence_without_spaces(here):
    card = f'treasure "剣道" {{ flavour: "{"剣道。" * 12}" }}\n'
    font = 'font "Mine" {\nfiles: "f.ttf"\nused for: missing letters\n}\n'
    assert print_pack(game(here, card + font, {"f.ttf": font_of("剣道。")}), "fine").pieces
    assert "has no 道" in refusal(game(here, card + font, {"f.ttf": font_of("剣。")})).message


def test_a_font_is_used_for_what_it_says(here):
    text = 'treasure "oo" { flavour: "o" }\nfont "F" {\nfiles: "f.ttf"\nused for: '
    pictures = {
        shown(game(here, text + use + "\n}", {"f.ttf": font_of("o")}), "oo").picture
        for use in ("everything", "titles", "missing letters")
    }
    assert len(pictures) == 3
    assert shown(game(here, 'treasure "oo" { flavour: "o" }'), "oo").picture in pictures


@pytest.mark.parametrize(
    "name, data, cause",
    [
        ("../f.ttf", font_of("a"), "outside the pack"),
        ("f.ttf", font_of("a")[:90], "damaged"),
        ("f.ttf", b"", "damaged"),
        ("f.woff", font_of("a"), "isn't TrueType"),
        ("f.ttf", font_of("a", table="SVG "), "drawn in SVG"),
        ("f.ttf", font_of("a", rights=2), "may not be put in a PDF"),
    ],
    ids=range(6),
)
def test_a_bad_font_is_an_error_at_its_name(name, data, cause, here):
    folder = game(here, f'treasure "A"\nfont "F" {{ files: "{name}" }}', {name: data})
    found = refusal(folder, draft=True)
    assert cause in found.message and found.span.text == f'"{name}"'


def test_an_icon_stands_for_the_trait_of_its_name(here):
    text = 'trait damp\nroom "Drain" {\nexits: +1\ntraits: damp\n}\nicon damp { art: "i.svg" }'
    inside = '<defs><circle id="c" r="9" fill="#f0f"/></defs><use x:href="#c"/>'
    folder = game(here, text, {"i.svg": svg(inside)})
    assert MAGENTA in colours(shown(folder, "Drain", "room").picture)


@pytest.mark.parametrize(
    "picture, cause",
    [
        (svg('<image href="../mine.png"/>'), "refers to another file"),
        (svg('<filter><feImage x:href="HERE/mine.png"/></filter>'), "refers to another file"),
        (svg('<image href="data:image/svg+xml;base64,AA=="/>'), "refers to another file"),
        ('<!DOCTYPE svg [<!ENTITY e SYSTEM "../mine.png">]>' + svg("&e;"), "isn't plain SVG"),
        ("<svg", "damaged"),
        ("<html/>", "damaged"),
    ],
)
def test_an_svg_brings_in_no_other_file(picture, cause, here):
    Image.new("RGB", (2, 2), MAGENTA).save(here / "mine.png")
    files = {"i.svg": picture.replace("HERE", here.as_posix())}
    assert cause in refusal(game(here, 'treasure "A"\nicon crown { art: "i.svg" }', files)).message


def test_a_draft_marks_a_missing_picture_and_warns(here):
    folder = game(here, 'treasure "Coin" { art: "later.png" }')
    assert "--draft" in lu("print", "-p", folder, "-o", "out").output
    run = lu_json("print", "-p", folder, "-o", "out", "--draft")
    assert [(it["code"], it["severity"]) for it in run["diagnostics"]] == [
        ("missing-art", "warning")
    ]
    assert (230, 230, 230) in colours((here / "out" / run["pieces"][0]["front"]).read_bytes())


def booklet(text):
    return [piece.face() for piece in pieces_of(pack_of(text)) if piece.kind == "booklet"]


def headings(faces):
    return [it["heading"] for face in faces for it in face.get("sections", ()) if it["heading"]]


def test_sections_alone_make_a_booklet_without_the_dungeons_rules():
    faces = booklet('section "A" { text: "x" }\nsection "B" {\ntext: "y"\norder: -1\n}')
    assert headings(faces) == ["B", "A"] and len(faces) == 2


def test_a_section_replaces_or_removes_the_one_with_its_heading():
    usual = headings(booklet(MISSION))
    faces = booklet(MISSION + 'section "setting up" { text: "Mine." }\nsection "Going back"')
    kept = [it.replace("Setting", "setting") for it in usual if it != "Going back"]
    assert headings(faces) == kept
    assert "Mine." in json.dumps(faces) and "A pencil" not in json.dumps(faces)


def test_long_prose_flows_on_and_stays_text(here):
    lines = [f"{at} #panic() $x$ <b> \\ // " + "Take a card and pass. " * 20 for at in range(16)]
    bullets = "".join(f"- {json.dumps(line)}\n" for line in lines)
    folder = game(here, f'section "#Play" {{\ntext:\n{bullets}}}')
    faces = booklet((folder / "pack.lu").read_text().replace('pack "Game"', ""))[1:]
    told = [entry["text"][0][0]["word"] for face in faces for entry in face["sections"]]
    assert len(faces) > 1 and told == [line.strip() for line in lines]
    assert shown(folder, "#Play", "section", format="svg").diagnostics == []


def test_a_saved_game_holds_only_the_names_of_icons():
    pack = pack_of(
        'treasure "Coin" { text: "Pay [gold]." }\nicon gold { art: "private.png" }\n'
        'back "private" { cards: "Coin" }\nfont "private" { files: "a.ttf" }\n'
        'section "private" { text: "[gold]" }'
    )
    content = content_of(pack.sources)
    assert "private" not in content[0] and compiled(content).treasures == pack.treasures


def test_a_square_tile_has_a_square_plan(here):
    folder = game(here, 'room "Hall" { exits: +1 }')
    image = Image.open(BytesIO(shown(folder, "Hall", "room").picture)).convert("RGB")
    floor = Image.new("1", image.size)
    floor.putdata([pixel == (239, 232, 218) for pixel in image.get_flattened_data()])
    left, top, _, _ = floor.getbbox()
    assert floor.getpixel((left + 8, top + 8))


def test_a_preview_shows_a_card_that_cant_be_printed_yet(here):
    folder = game(here, f'encounter "{"W" * 60}" {{ art: "later.png" }}')
    picture, found = shown(folder, "W" * 60, "encounter")
    assert Image.open(BytesIO(picture)).size == (750, 1050)
    assert [it.code for it in found] == ["missing-art", "unprintable"]


def test_the_test_sheet_needs_no_pack(here):
    assert lu_json("print", "-o", "out", "--test-sheet", "--offset", "-1.5mm, 2")["documents"]
    assert (here / "out" / "offset-test.pdf").read_bytes().startswith(b"%PDF")
    for offset, cause in (
        ("1", "isn't an offset"),
        ("nan,0", "isn't an offset"),
        ("0,11", "10 mm"),
    ):
        assert cause in lu("print", "-o", "out", "--test-sheet", "--offset", offset).output
