import json
import os
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pygraphviz
import pytest

import lu_lang
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.api import games, graphs
from lu_lang.api.routes import quests, reach
from tests.helpers import CASES, ROOT, findings, lu, pack_of

TOUR = CASES / "tour.lu"
VIEWS = ("darkness", "rooms", "quest", "weapon", "map")
DECKS = sorted((CASES / "decks").glob("*.lu"))


def words(picture):
    root = ElementTree.fromstring(picture.svg())
    assert {element.tag.split("}")[1] for element in root.iter()} <= {
        *("svg", "g", "text", "path", "polygon", "ellipse")
    }
    return [text.text for text in root.iterfind(".//{*}text")]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("pack", ["london-underground", TOUR])
def test_each_view_needs_only_a_pack(view, pack, here):
    assert lu("graph", view, "-p", pack, "-o", "out.dot").exit_code == 0
    graph = pygraphviz.AGraph("out.dot")
    assert "Legend\\l" in {node.attr["label"] for node in graph}


@pytest.mark.parametrize(
    "ending, start", [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")]
)
def test_only_an_unedited_picture_of_ours_is_replaced(ending, start, here):
    path = here / f"slots.{ending}"
    call = ("graph", "weapon", "-p", TOUR, "-o", path)
    assert lu(*call, "Crossbow").exit_code == 0
    first = path.read_bytes()
    assert first.startswith(start)
    assert lu(*call, "Greatsword").exit_code == 0
    assert path.read_bytes() != first
    for theirs in (first[:30] + b" " + first[30:], b"mine"):
        path.write_bytes(theirs)
        assert lu(*call).exit_code == 2
        assert path.read_bytes() == theirs
    assert lu(*call, "--force").exit_code == 0


def test_names_show_as_typed():
    names = ['Platform 9: <b>"Low" \\ Road', "<R&amp;D \\N \\l>", 'ends in \\"', "ends in \\"]
    rooms = "".join(f"room {json.dumps(name)} {{ exits: +1 }}\n" for name in names)
    assert set(names) <= set(words(graphs.rooms_graph(pack_of(rooms))))


def test_text_shows_on_a_machine_with_no_fonts(here):
    (here / "none.conf").write_text("<fontconfig/>")
    script = (
        "import lu_lang.workspace.fonts as fonts, lu_lang.cli.app as app;"
        "fonts._OTHER_FOLDERS = ''; app.main()"
    )
    environment = os.environ | {"FONTCONFIG_FILE": "none.conf", "PYTHONPATH": str(ROOT), "PATH": ""}
    command = [sys.executable, "-c", script, "graph", "rooms", "-p", TOUR, "-o", "rooms.pdf"]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert done.returncode == 0 and b"fontconfig" not in done.stderr.lower()
    assert sys.platform != "linux" or b"Roboto" in (here / "rooms.pdf").read_bytes()


def test_gaps_are_those_that_the_check_finds():
    pack = lu_lang.load(TOUR)
    depths = Survey(Explorer(pack), pack.mission())
    assert depths.stock(pack.encounters).gaps == set(range(7, 21))
    assert "7..20" in findings(TOUR.read_text("utf-8"), "darkness-gap")[0].message
    assert words(graphs.darkness_graph(pack)).count("gap") == 14 + 2 + 1  # And the legend.


def test_the_boss_zone_holds_the_formula():
    pack = lu_lang.load(TOUR)
    depths = Survey(Explorer(pack), pack.mission())
    for turn in range(1, 25):
        for darkness in range(1, 21):
            chances = [
                Fraction(sum(roll + darkness + turn + bonus > 36 for roll in range(1, 7)), 6)
                for bonus in (0, 2)
            ]
            assert list(depths.boss_chances(turn, darkness)) == chances
    assert depths.boss_chances(25, 1) == (1, 1)


@pytest.mark.parametrize("path", DECKS[::3], ids=lambda path: path.stem)
def test_nothing_reachable_is_drawn_as_out_of_reach(path):
    pack = lu_lang.load(path)
    depths = Survey(Explorer(pack), pack.mission())
    for darkness in range(1, 21):
        answer = reach(pack, f"darkness = {darkness}")
        assert len(depths.quickest(darkness).witness or ()) == len(answer.witness)
        for turn, step in enumerate(answer.witness, 1):
            assert depths.standing[turn] >> step.darkness & 1


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_a_quest_shows_its_witness_or_its_reason(path):
    pack = lu_lang.load(path)
    answer = quests(pack)[0].answer
    shown = words(graphs.quest_graph(pack))
    rooms = {tile.name for tile in (*pack.rooms, *pack.entrances)}
    assert [word for word in shown if word in rooms][1:] == [step.room for step in answer.witness]
    assert answer.reason.replace("`", "") in " ".join(shown)


def test_filters_narrow_the_picture(london):
    holy = words(graphs.rooms_graph(london, traits=["Holy"]))
    assert "Buried Shrine" in holy and "Boiler Room" not in holy
    of_boss = words(graphs.rooms_graph(london, "The Crypt Below", ["electric"]))
    assert "Guard Post" in of_boss and "Supply Tunnel" not in of_boss
    crossbow = words(graphs.weapon_graph(london, ["crossbow"]))
    assert {"point with shaft", "Lightning Tip"} <= set(crossbow) and "Holy Hilt" not in crossbow
    hilts = words(graphs.weapon_graph(london, slots=["hilt"]))
    assert "Knife" in hilts and "Crossbow" not in hilts


def test_a_played_map_has_the_rooms_of_the_game(london, here):
    lu("play", "-p", "london-underground", "-m", "The Runaway", "--auto", "--seed", 1, "--log", "a")
    rooms = games.replay(london, "a").game.state.dungeon.rooms
    shown = words(graphs.played_map_graph(london, "a"))
    assert "the party" in shown
    assert all(room.name in " ".join(shown) for room in rooms)
    assert sum(word.startswith("#") for word in shown) == len(rooms)  # One is the legend's.


def test_a_seed_deals_one_map(london):
    first, again, other = (graphs.map_graph(london, seed=seed, tiles=8).dot() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "call, cause",
    [
        (("rooms", "-o", "a.jpg"), "must end in .svg"),
        (("rooms", "--slot", "hilt"), "no use for --slot"),
        (("map", "--log", "a", "--seed", "1"), "no use for --seed"),
        (("map", "--log", "missing"), "can't be read"),
        (("weapon", "Crosbow"), 'Did you mean "Crossbow"'),
        (("rooms", "--trait", "steam"), "no room with that trait"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause, here):
    result = lu("graph", *call, "-p", TOUR)
    assert result.exit_code == 2 and cause in result.output
    assert not list(here.iterdir())


def test_a_name_beside_its_option_is_refused(here):
    result = lu("graph", "darkness", "A", "-m", "B", "-p", "london-underground")
    assert result.exit_code == 2 and "doesn't go with --mission" in result.stderr


def test_unfinished_content_is_drawn():
    pack = pack_of(
        'settings { darkness scale: 1..2 }\nentrance "E" { exits: +1 }\nroom "R"\nmission "M"\n'
        'quest "Q"\nweapon "W"\n'
    )
    assert "unknown" in words(graphs.darkness_graph(pack))
    assert "Unknown in M" in " ".join(words(graphs.quest_graph(pack)))
    assert "dead end" in words(graphs.rooms_graph(pack))
    assert "W" in words(graphs.weapon_graph(pack))
