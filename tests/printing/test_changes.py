"""`--new-only` and `--since`."""

import subprocess

import pytest
from PIL import Image

from lu_lang.api.printing import cost_of, print_pack
from lu_lang.printing.changes import wanted_pieces
from lu_lang.workspace.loading import Workspace
from tests.helpers import lu, lu_json, write_files

BASE = """\
pack "Base"
component "Card" {
  holds: treasures, rooms
  size: 1.25 x 1.75
  items per sheet: 4
  price per sheet: $1
}
component "Box" {
  holds: box
  size: 1 x 1
}
trait damp
room "Drain" { exits: +1
  traits: damp }
treasure "Coin" { darkness: 1..3
  copies: 5 }
treasure "Gem" { darkness: 2 }
"""
CARDS = BASE.replace('component "Box" {\n  holds: box\n  size: 1 x 1\n}\n', "")


def wanted(folder, **options):
    pieces, retired = wanted_pieces(Workspace().load(folder), folder, **options)
    return {piece.name: piece.copies for piece in pieces}, {it.name: it.copies for it in retired}


def expansion(here, text, base=BASE):
    manifest = 'pack "More" { extends: "../base" }\n'
    write_files(here, {"base/pack.lu": base, "more/pack.lu": manifest + text})
    return here / "more"


def commit(folder):
    for call in ("init -q", "add -A", "-c user.name=A -c user.email=a@example.com commit -qm A"):
        subprocess.run(["git", "-C", folder, *call.split()], check=True)


@pytest.mark.parametrize(
    "text, new, retired",
    [
        ("", {}, {}),
        ('treasure "Map" { copies: 2 }', {"Map": 2}, {}),
        ('change treasure "Coin" { darkness: 4 }', {"Coin": 5}, {}),
        ('change treasure "Coin" { copies: 7 }', {"Coin": 2}, {}),
        ('change treasure "Coin" { copies: 1 }\nremove treasure "Gem"', {}, {"Coin": 4, "Gem": 1}),
        ('change treasure "Coin" { also: "Penny" }', {}, {}),
        ("change trait damp { hazard: heal heroes by 1 }", {"Drain": 1}, {}),
        ('icon damp { art: "damp.png" }', {"Drain": 1}, {}),
        ('back "Gold" { cards: "Gem" }', {"Gem": 1}, {}),
        ('hero "Ann" { starts with: "Gem" }', {"Ann": 1, "Gem": 1}, {}),
        ('change component "Card" { price per sheet: $2 }', {}, {}),
        ('change component "Box" { size: 2 x 2 }', {"box": 1}, {}),
    ],
)
def test_an_expansion_has_what_it_adds_or_changes(text, new, retired, here):
    assert wanted(expansion(here, text), new_only=True) == (new, retired)


def test_new_names_move_no_colour_or_initials_of_the_base_game(here):
    base = BASE + 'component "Chit" { holds: tokens }\nhero "Anna"\n'
    more = expansion(here, 'trait arcane\ntrait dam { colour: green }\nhero "Andy"', base)
    assert wanted(more, new_only=True) == ({"Andy": 1}, {})


def test_an_expansion_is_costed_alone(here):
    more = expansion(here, 'treasure "Map" { copies: 2 }', CARDS)
    assert (cost_of(more).price, cost_of(more, new_only=True).price) == (3, 1)
    assert lu_json("cost", "-p", more, "--new-only")["components"][0]["items"] == 2


def test_an_expansions_pages_make_a_booklet_of_their_own(here):
    paper = 'component "Paper" {\nholds: booklet\nitems per sheet: 4\n}\n'
    mission = 'mission "{}" {{ win: darkness >= 19 }}\n'
    base = f'{CARDS}{paper}entrance "Door" {{ exits: +1 }}\n{mission.format("Old")}'
    more = expansion(here, mission.format("New"), base)
    faces = [it.face() for it in wanted_pieces(Workspace().load(more), more, True).pieces]
    pages = [(face["number"], face["title"]) for face in faces]
    assert pages == [(1, "More"), (2, "New"), (3, "Notes"), (4, "Notes")]


def test_new_cards_have_the_base_games_backs_and_leave_a_whole_print_alone(here):
    more = expansion(here, 'treasure "Map" { darkness: 1 }', CARDS)
    (base_back,) = {it.back for it in print_pack("base", "a").pieces if it.kind == "treasure"}
    print_pack(more, "out")
    whole = {path: path.read_bytes() for path in (here / "out").rglob("*.*")}
    (new,) = print_pack(more, "out", new_only=True).pieces
    assert new.front == "changes/card/fronts/treasure-map-x1.png"
    assert (here / "out" / new.back).read_bytes() == (here / "a" / base_back).read_bytes()
    assert all(path.read_bytes() == data for path, data in whole.items())


def test_since_sees_edited_cards_and_repainted_pictures(here):
    game = here / "game"
    write_files(game, {"pack.lu": CARDS + 'treasure "Map" { art: "map.png" }'})
    Image.new("RGB", (4, 4), "red").save(game / "map.png")
    commit(here)
    assert "Nothing is new" in lu("print", "-p", game, "-o", "out", "--since", "HEAD").output
    assert not (here / "out").exists()
    Image.new("RGB", (4, 4), "blue").save(game / "map.png")
    assert wanted(game, since="HEAD") == ({"Map": 1}, {})
    text = (game / "pack.lu").read_text().replace("darkness: 2", "darkness: 9")
    write_files(game, {"pack.lu": text.replace("copies: 5", "copies: 4")})
    assert wanted(game, since="HEAD") == ({"Map": 1, "Gem": 1}, {"Coin": 1})
    said = lu("print", "-p", game, "-o", "out", "--since", "HEAD").output
    assert 'Take 1 of the treasure "Coin" out' in said
    refused = lu("print", "-p", game, "-o", "out", "--since", "nowhere")
    assert refused.exit_code == 2 and "no git revision called nowhere" in refused.output
