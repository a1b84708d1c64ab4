"""What a plot keeps out of a deck, or out of a place."""

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import deal_dungeon
from lu_lang.rules.exploration import treasure_cards
from tests.helpers import pack_of

PACK = """
entrance "Door" { exits: +1 }
room "Tunnel" {
  exits: +1
  copies: 6
}
room "Pit" {
  exits: +1
  darkness: 5..20
}
quest "Errand" {
  darkness: 1..20
  find: darkness > 3
}
mission "Go" { objective: "Errand" }
mission "Roam" { win: darkness > 6 }
"""


def test_an_objective_is_in_the_deck_of_other_missions_only():
    pack = pack_of(PACK)
    decks = {it.name: [card.name for card in treasure_cards(pack, it)] for it in pack.missions}
    assert decks == {"Go": [], "Roam": ["Errand"]}


def test_a_dealt_map_heeds_a_rooms_darkness():
    book = Rulebook(pack_of(PACK))
    rooms = (room for seed in range(12) for room in deal_dungeon(book, "Go", seed).rooms)
    assert min(room.darkness for room in rooms if room.tile.name == "Pit") == 5
