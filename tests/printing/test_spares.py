from collections import Counter
from itertools import combinations

import pytest

from lu_lang.api.printing import cost_of
from lu_lang.model.items import Item
from lu_lang.printing.pieces import pieces_of
from lu_lang.printing.spares import spares_of
from tests.helpers import pack_of

GAME = """
settings { party size: 1..2 }
component "Small" { holds: treasures, encounters, heroes }
component "Large" { holds: weapons }
weapon "Axe" { darkness: 1..5 }
gadget "Lamp" { darkness: 1..5 }
gadget "Rope"
potion "Tea" { darkness: 1..5 }
encounter "Rat" { darkness: 1..5 }
encounter "Ghost" {
  darkness: 1..5
  effect:
    - after self appears: summon 3 "Rat"
    - after self falls: shuffle 2 "Axe" into the treasure deck
}
quest "Errand" {
  darkness: 1..5
  copies: 2
  reward: "Lamp"
  success: gain "Tea"
}
hero "A" { starts with: 2 "Axe", "Rope" }
hero "B" { starts with: "Axe", 3 "Rope" }
hero "C" {
  starts with: "Axe"
  chooses: 4 of "Tea" or "Lamp" with repeats
}
"""


def test_what_comes_from_outside_the_decks_has_cards_of_its_own():
    pieces = pieces_of(pack_of(GAME))
    assert {(p.kind, p.name): p.copies for p in pieces if p.kind not in ("hero", "quest")} == {
        ("stand-in", "Axe"): 1,
        ("spare", "Axe"): 2,
        ("weapon", "Axe"): 1 + 3 + 2,
        ("gadget", "Lamp"): 1,
        ("spare", "Lamp"): 4 + 2,
        ("gadget", "Rope"): 4,
        ("potion", "Tea"): 1,
        ("spare", "Tea"): 1 + 2,
        ("encounter", "Ghost"): 1,
        ("encounter", "Rat"): 1,
        ("spare", "Rat"): 1,
    }
    spares = {piece.name: piece.face() for piece in pieces if piece.kind == "spare"}
    assert {face["aside"] for face in spares.values()} == {"Spare"}
    assert [name for name, face in spares.items() if face["darkness"]] == ["Axe"]


def test_every_party_finds_its_starting_gear_without_opening_the_deck(london):
    at_hand = Counter()
    for piece in pieces_of(london):
        if isinstance(piece.about, Item):
            if piece.kind == "stand-in":
                at_hand[piece.name] -= piece.copies
            elif piece.kind == "spare" or piece.back.name != "treasure" or not piece.about.darkness:
                at_hand[piece.name] += piece.copies
    for party in combinations(london.heroes, london.settings.party_size.high):
        stacks = (stack for hero in party for stack in hero.starts_with)
        assert Counter(s.item for s in stacks for _ in range(s.count)) <= at_hand


def test_the_cost_counts_every_printed_piece(london):
    printed = Counter()
    for piece in pieces_of(london):
        printed[piece.stock.name] += piece.copies
    assert {line.component.name: line.items for line in cost_of(london).lines} == printed


@pytest.mark.parametrize(
    "count, spares, is_known",
    [("d4", 4, True), ("(min(alarm, 3))", 3, True), ("(alarm)", 2, False)],
)
def test_a_formula_is_taken_at_its_greatest(count, spares, is_known):
    found = spares_of(
        pack_of(
            'settings { party size: 1..2 }\ntrack alarm\ntreasure "Coin" {\ndarkness: 1\n'
            f'effect: after a fight ends: shuffle {count} "Coin" into the treasure deck\n}}'
        )
    )
    assert (found.shuffled_in.total(), not found.unbounded) == (spares, is_known)
