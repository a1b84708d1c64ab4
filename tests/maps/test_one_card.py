"""One card that works on the map leaves no quest of a plain deck unknown."""

import pytest

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.maps import odds
from lu_lang.api.routes import reach_odds
from tests.helpers import CASES, pack_of

BASE = (CASES / "one-card" / "base.lu").read_text("utf-8")
DEEP, SOON = "Too Deep", "Too Soon"
CARDS = {
    "secret passage": (
        'exits: +1\neffect: between rooms, if d6 >= 5: add a +1 exit to "Study"\n}\n'
        'room "Study" {\nexits: -1',
        [],
    ),
    "cave-in": ("exits: +1, +2\nhazard: close the way back", []),
    "chute": ("exits: +1\nhazard: send the party back 2 rooms", []),
    "deep room": ("exits: -3\ndarkness: 12..20", []),
    "lift": ("exits: 0\nhazard: send the party to a new room at darkness 14 + d4", [DEEP, SOON]),
    "platform": ("exits: 0, +1\nonce left: after a turn ends: raise the exits by 1", [DEEP]),
}


@pytest.mark.parametrize("card", CARDS)
def test_every_quest_is_decided(card):
    fields, now_possible = CARDS[card]
    pack = pack_of(f'{BASE}\nroom "The Card" {{\n{fields}\n}}')
    explorer = Explorer(pack, shortest=False, effort=200_000)
    quests = pack.quests
    answers = {it.name: explorer.quest(pack.missions[0], it) for it in quests}
    possible = ["The Drowned Bell", *now_possible]
    assert {name: it.verdict for name, it in answers.items()} == {
        name: "possible" if name in possible else "impossible" for name in answers
    }
    assert all(it.reason for it in answers.values())


@pytest.mark.parametrize("card", ["cave-in", "chute", "deep room"])
def test_the_bracket_for_a_large_deck_holds_the_exact_chance(card, monkeypatch):
    short = BASE.replace('boss: "Rat King"\n', 'boss: "Rat King"\nlast turn: 3\n')
    pack = pack_of(f'{short}\nroom "The Card" {{\n{CARDS[card][0]}\n}}')
    exact = reach_odds(pack, "darkness >= 5").chance
    monkeypatch.setattr(odds, "_MOST_DECK", 0)
    bracket = reach_odds(pack, "darkness >= 5").chance
    assert exact.exact and not bracket.exact
    assert 0 < bracket.low <= exact.low <= bracket.high
