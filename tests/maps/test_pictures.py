import pygraphviz
import pytest

from lu_lang.api.bosses import boss_odds
from lu_lang.api.graphs import keys_graph, rooms_graph
from lu_lang.diagnostics import UsageError
from lu_lang.printing.lettering import Lettering
from lu_lang.printing.map_figure import map_figure
from lu_lang.printing.mission_page import has_second_page
from lu_lang.terminal.bosses import boss_json, boss_text
from lu_lang.workspace.loading import loaded
from tests.helpers import CASES, ROOT, pack_of

WASTED = CASES / "maps" / "wasted-key-1.lu"


def test_a_drawn_map_has_a_node_for_each_room_and_an_edge_for_each_door():
    graph = pygraphviz.AGraph(string=rooms_graph(WASTED).dot())
    labels = [edge.attr["label"] or "" for edge in graph.edges()]
    assert (len(graph.nodes()), len(labels)) == (10, 9)
    assert sum("spends Iron Key" in label for label in labels) == 3


def test_a_route_a_trap_and_what_is_out_of_reach_are_drawn():
    assert "The shortest win takes 6 moves." in rooms_graph(WASTED, route=True).svg()
    assert "turn 2" in rooms_graph(WASTED, to="room 4").svg()
    assert "the mistake" in rooms_graph(WASTED, trap=True).svg()
    assert rooms_graph(CASES / "maps" / "unwinnable-2.lu").svg().count(">out of reach") == 3


def test_the_keys_come_in_order():
    picture = keys_graph(WASTED).svg()
    assert "Iron Key: 2 in rooms, for 3 locks." in picture
    assert "5. Room 8" in picture
    with pytest.raises(UsageError, match="no doors"):
        keys_graph(CASES / "tour.lu")


def test_a_name_stays_text():
    name = "<b>\\\\N & co</b>"
    pack = pack_of(f'entrance "Gate" {{ exits: 0 to "{name}" }}\nroom "{name}" {{ exits: none }}')
    assert "&lt;b&gt;\\N &amp; co&lt;/b&gt;" in rooms_graph(pack).svg()


def test_a_map_is_on_its_missions_page_unless_it_is_large():
    small, large, deck = map(loaded, (WASTED, CASES / "wide-map.lu", CASES / "tour.lu"))
    assert "Room 8" in map_figure(small, small.missions[0])["picture"]
    assert [has_second_page(it, it.missions[0]) for it in (small, large, deck)] == [0, 1, 0]


def test_each_kind_of_boss_is_shown():
    plots = (ROOT / "tests" / "doors" / "plots.lu").read_text("utf-8")
    pack = pack_of(plots.replace("last turn: 8", "last turn: 2"))
    told = {
        it: " ".join(boss_text(boss_odds(pack, it)).split()) for it in ("Warden", "Lich", "Shade")
    }
    assert '"Altar" can bring on "Warden", on turn 1 at the earliest.' in told["Warden"]
    assert '"Altar" can make "Lich" the boss' in told["Lich"]
    assert told["Shade"].startswith('"Shade" comes in "The Rite" with no roll.')
    phase = boss_json(boss_odds(pack, "Shade"))["comings"][-1]
    assert (phase["how"], phase["card"]) == ("phase", "Lich")


MINE = """
treasure "Key" { darkness: 1..20 }
hero "Ann" { attack: 1 }
entrance "Gate" { exits: +1 to "Vault" }
entrance "Shaft" { exits: +1 }
room "Vault" { exits: none }
room "Tunnel" { exits: +1 }
room "Stair" { exits: +1 to "Vault" spending "Key" }
mission "Drawn" {
  entrance: "Gate"
  win: room is "Vault"
}
"""
DEALT = 'mission "Dealt" {\n  entrance: "Shaft"\n  win: room is "Vault"\n}'


def test_a_plain_tile_that_another_mission_deals_is_no_lost_room():
    assert "Tunnel" in rooms_graph(pack_of(MINE)).dot()
    drawn = rooms_graph(pack_of(MINE + DEALT), mission="Drawn").dot()
    assert "Stair" in drawn and "Tunnel" not in drawn


def test_a_route_and_a_key_are_followed_through_the_deck():
    pack = pack_of(MINE + DEALT)
    graph = pygraphviz.AGraph(string=rooms_graph(pack, mission="Dealt", route=True).dot())
    assert [edge.attr["penwidth"] for edge in graph.edges()] == ["4"] * 3
    assert "Key: in the deck, for 1 lock." in keys_graph(pack, mission="Dealt").dot()


def test_a_route_leaves_out_the_exit_that_faces_it():
    back = MINE.replace('"Vault" { exits: none }', '"Vault" { exits: -1 to "Gate" if turn > 3 }')
    graph = pygraphviz.AGraph(string=rooms_graph(pack_of(back), route=True).dot())
    assert sorted(edge.attr["penwidth"] for edge in graph.edges()) == ["2.6", "4"]


def test_an_exit_past_the_sixth_prints_in_bold_like_the_rest():
    assert Lettering(pack_of(MINE)).runs("Exit G (+1): To Vault.")[0] == {"bold": "Exit G (+1): "}
