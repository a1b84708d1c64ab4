"""The save for Tabletop Simulator."""

import json
from collections import Counter
from io import BytesIO
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lu_lang.api.printing import print_pack
from lu_lang.diagnostics import UsageError
from lu_lang.printing.lettering import sign
from lu_lang.printing.stock import Stock
from lu_lang.printing.tabletop import objects, pictures
from lu_lang.printing.tabletop.dice import CustomDie
from tests.helpers import lu, write_files

GAME = """\
pack "Game"
component "Tiny" {
  holds: treasures
  size: 1.25 x 1.75
}
component "Middling" {
  holds: heroes, cards
  size: 2 x 3
}
component "Hex" {
  holds: rooms
  shape: hexagon
  size: 2.25 x 2
}
die luck { faces: 2 star, 1 star and moon, 3 blank }
room "Hall" {
  exits: +1, -2
  copies: 2
}
room "Vault" {
  exits: 0
  set aside: yes
}
potion "Tea [b]" {
  darkness: 1
  copies: 3
  effect: as an action: heal self by d3
}
hero "Ann" { starts with: "Tea [b]" }
card "Rain" { copies: 2 }
card "Tax" { copies: 3 }
back "Weather" { cards: "Rain" }
back "Odd" { cards: "T7" }
""" + "".join(f'treasure "T{at}" {{ darkness: 1 }}\n' for at in range(10))
SAVE = {"target": "tabletop-simulator"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table top")
    write_files(folder, {"pack.lu": GAME})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pictures, "_MOST_SLOTS", (3, 3))
        print_pack(folder, folder / "out", **SAVE)
    save = json.loads((folder / "out" / "tabletop-simulator.json").read_text("utf-8"))
    return save, folder / "paper", print_pack(folder, folder / "paper").pieces


def everything(states):
    for state in states:
        yield state
        yield from everything(state.get("ContainedObjects", ()))


def local(address):
    path = address.removeprefix("file:///")
    return Path(path if path[1] == ":" else f"/{path}")


def middle(image, size):
    left, top = ((whole - part + 1) // 2 for whole, part in zip(image.size, size, strict=True))
    return np.asarray(image.convert("RGB").crop((left, top, left + size[0], top + size[1])))


def test_every_card_id_points_at_that_cards_picture(made):
    save, paper, pieces = made
    printed = {(it.name, it.kind == "spare"): it for it in pieces}
    sheets, seen = {}, Counter()
    for card in everything(save["ObjectStates"]):
        if card["Name"] != "Card":
            continue
        number, slot = divmod(card["CardID"], 100)
        deck = card["CustomDeck"][str(number)]
        if number not in sheets:
            sheets[number] = deck, Image.open(local(deck["FaceURL"]))
        sheet, across, down = sheets[number][1], deck["NumWidth"], deck["NumHeight"]
        assert deck == sheets[number][0] and sheet.mode == "RGB" and max(sheet.size) <= 4096
        assert 2 <= across <= 10 and 2 <= down <= 7 and slot < across * down - 1
        width, height = sheet.width // across, sheet.height // down
        left, top = slot % across * width, slot // across * height
        face = sheet.crop((left, top, left + width, top + height))
        piece = printed[
            key := (card["Nickname"].replace("(b)", "[b]"), "Spare" in card["Description"])
        ]
        seen[key] += 1
        assert deck["Type"] == (3 if piece.component == "Hex" else 0)
        for ours, file in ((face, piece.front), (Image.open(local(deck["BackURL"])), piece.back)):
            image = Image.open(paper / file)
            size = tuple(map(min, ours.size, image.size))
            assert (middle(ours, size) == middle(image, size)).all(), key
    assert seen == {key: piece.copies for key, piece in printed.items()}
    assert len(sheets) == 7  # The treasures take two, and each other back has its own.


@pytest.mark.parametrize("cut, most", [((30, 40), 69), ((750, 1050), 19), ((9000, 90), 27)])
def test_a_full_sheet_is_within_the_programs_limits(cut, most, tmp_path):
    stock = Stock("S", cut, cut, cut)
    assert pictures.cards_a_sheet(stock) == most
    Image.new("RGB", (1, 1)).save(card := tmp_path / "card.png")
    files = pictures.Pictures(tmp_path, None)
    sheet = files.add_sheet("s", [card] * most, card, stock)
    size = Image.open(BytesIO(files.files[files.showing[card][0]])).size
    assert sheet.across * sheet.down == most + 1 and max(size) <= 4096


def test_the_table_is_laid(made):
    top = made[0]["ObjectStates"]
    piles = {it["Nickname"]: it for it in top if it["Name"] in ("DeckCustom", "Card")}
    assert {name: len(it.get("DeckIDs", [0])) for name, it in piles.items()} == {
        "Room deck": 2,
        "Treasure deck": 13,
        "Weather": 2,
        "Cards": 3,
        "Vault": 1,
        "Tea (b)": 1,
        "Ann": 1,
    }
    for deck in (piles["Room deck"], piles["Treasure deck"]):
        assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
        assert {str(it // 100) for it in deck["DeckIDs"]} == set(deck["CustomDeck"])
        assert deck["Transform"]["rotZ"] == 180
    assert "Exits: +1, −2" in piles["Room deck"]["ContainedObjects"][0]["Description"]
    assert "d3" in piles["Tea (b)"]["Description"]
    assert {it["Nickname"] for it in top if it["Name"] == "Custom_Model"} == {"luck die", "d3"}
    ids = [it["GUID"] for it in everything(top)]
    assert len(set(ids)) == len(ids) and not any(it["LuaScript"] for it in everything(top))
    places = [np.array([it["Transform"]["posX"], it["Transform"]["posZ"]]) for it in top]
    assert all(abs(one - other).max() > 1.5 for one, other in combinations(places, 2))


def turned(point, rotation):
    """As the program does it: mirrored in x on loading, and then turned about z and about x."""
    x, y, z = -point[0], point[1], point[2]
    about_z, about_x = np.radians(rotation["z"]), np.radians(rotation["x"])
    flat = complex(x, y) * np.exp(1j * about_z)
    return (complex(flat.imag, z) * np.exp(1j * about_x)).real


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6, 8, 20])
def test_a_die_is_fair_and_names_the_face_on_top(count):
    die = CustomDie(
        "D", sign("die"), [(str(at), [sign("bare", letters=str(at))]) for at in range(count)]
    )
    rows = [line.split() for line in die.model.decode().splitlines()]
    points, spots, normals = (
        np.array([row[1:] for row in rows if row[0] == word], float) for word in ("v", "vt", "vn")
    )
    triangles, face = points.reshape(-1, 3, 3), die.plate.face
    assert ((triangles.mean(1) * normals).sum(1) > 0).all()  # Each faces outwards.
    values = objects.die(die, "", "")["RotationValues"]
    assert set(Counter(it["Value"] for it in values).values()) == {len(values) // count}
    down = -(-len(face["sides"]) // face["across"])
    for value in values:
        on_top = [turned(normal, value["Rotation"]) > 0.9999 for normal in normals]
        u, v = spots.reshape(-1, 3, 2)[on_top].mean((0, 1))
        drawn = face["sides"][int((1 - v) * down) * face["across"] + int(u * face["across"])]
        assert sum(on_top) == 2 and drawn[0]["letters"] == value["Value"]


def test_a_shared_save_has_web_addresses_that_follow_the_content(here):
    def addresses(text):
        write_files(here, {"game/pack.lu": f'pack "G"\n{text}'})
        run = print_pack("game", "out", images_at="https://example.com/g/", **SAVE)
        save = json.loads((here / "out" / run.documents[0]).read_text("utf-8"))
        assert str(here) not in json.dumps(save)
        (deck,) = save["ObjectStates"][0]["CustomDeck"].values()
        return run, deck["FaceURL"], deck["BackURL"]

    _, face, back = addresses('treasure "Coin"')
    run, new_face, new_back = addresses('treasure "Coin" { flavour: "Bent." }')
    assert face != new_face and back == new_back
    assert run.removed == [face.replace("https://example.com/g", "tabletop-simulator")]
    names = {f"https://example.com/g/{it.name}" for it in (here / "out").glob("*/plain*")}
    assert names == {new_face, back}
    (here / "out" / run.documents[0]).write_text("Mine")
    assert lu("print", "-p", "game", "-o", "out", "--for", "tabletop-simulator").exit_code == 2
    with pytest.raises(UsageError, match="isn't a web address"):
        print_pack("game", "out", images_at="example.com", **SAVE)
