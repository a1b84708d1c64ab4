"""Packs whose answers were worked out by other programs."""

import json
from fractions import Fraction

import pytest

from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.api.bosses import boss_odds
from lu_lang.api.claims import claims
from lu_lang.api.draws import draw_odds
from lu_lang.api.routes import quest_odds, quests, reach, reach_odds
from tests.helpers import CASES, findings, lu, pack_of

FAULTS = CASES / "faults"
KNOWN = {
    f"{folder}/{name}": known
    for folder in ("decks", "cards")
    for name, known in json.loads((CASES / f"{folder}.json").read_text()).items()
}
ONE_CARD = json.loads((CASES / "one-card" / "cards.json").read_text())


def on_london(name):
    text = (FAULTS / name / "pack.lu").read_text().split("}\n", 1)[1]
    return text, "london-underground"


def holds(prospect, turn, chance):
    answer = prospect.answer
    assert (answer.verdict, answer.earliest_turn) == ("possible" if turn else "impossible", turn)
    assert len(answer.witness) == (turn or 0)
    if chance is not None:
        assert prospect.chance.exact
        assert prospect.chance.low == pytest.approx(Fraction(chance), abs=1e-13)


@pytest.mark.parametrize("name", KNOWN)
def test_every_verdict_turn_and_chance(name):
    pack, known = pack_of((CASES / f"{name}.lu").read_text()), KNOWN[name]
    holds(reach_odds(pack, known["condition"]), known["earliest_turn"], known["chance"])
    if "quest_earliest_turn" in known:
        (row,) = quest_odds(pack)
        holds(row.prospect, known["quest_earliest_turn"], known.get("quest_chance"))


@pytest.mark.parametrize("card", ONE_CARD)
def test_no_one_card_blinds_the_checker(card):
    pack = pack_of((CASES / "one-card" / "base.lu").read_text() + ONE_CARD[card])
    explorer = Explorer(pack, shortest=False, effort=limits.SEARCH_MOVES_IN_CHECK)
    verdicts = {it.name: explorer.quest(pack.mission(), it).verdict for it in pack.quests}
    # The only route needs all five tiles, and by the third room only the lamp is left to draw.
    bell = "impossible" if card.startswith("passive lamp") else "possible"
    assert verdicts.pop("The Drowned Bell") == bell
    assert set(verdicts.values()) == {"impossible"}


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("rule-moves-last-turn", "can come on turn 3"),
        ("rule-skips-turns", "when turn 7 begins"),
        ("action-delays-boss", 'if the party uses "Hide"'),
        ("action-completes-quest", "can be finished"),
        ("boss-completes-quest", "can be finished"),
    ],
)
def test_a_claim_that_a_card_makes_false_fails(name, truth):
    (row,) = claims(FAULTS / f"{name}.lu")
    assert row.holds is False and truth in row.truth


def test_a_boss_can_complete_a_quest():
    assert quests(FAULTS / "boss-completes-quest.lu")[0].answer.verdict == "possible"


def test_a_draw_cannot_be_refused():
    answer = quests(FAULTS / "draw-cannot-be-refused.lu")[0].answer
    assert answer.verdict == "impossible" and "can't be refused" in answer.reason


@pytest.mark.parametrize(
    ("name", "place"),
    [("reward-blocks-route", ':32: "Idol"'), ("rule-kills-party", ':26: "Bad Air"')],
)
def test_the_card_in_the_way_is_named_with_its_place(name, place):
    shown = lu("reach", "darkness >= 6", "-p", FAULTS / f"{name}.lu").stdout
    assert shown.startswith("Impossible.") and f"{name}.lu{place}" in shown


def test_a_rule_widens_the_draws():
    cards = draw_odds(FAULTS / "rule-widens-draws.lu", 2).treasures.cards
    assert [(it.name, it.chance) for it in cards] == [("Coin", 0.5), ("Crown", 0.5)]


def test_a_mission_stacks_the_deck_for_its_boss():
    assert boss_odds(pack_of(*on_london("mission-stacks-deck")), "King").arrival == {7: 1}


def test_a_mission_raises_the_roll():
    found = reach_odds(pack_of(*on_london("mission-raises-roll")), "turn >= 14", "Mine")
    assert (found.answer.verdict, found.chance.high) == ("impossible", 0)


@pytest.mark.parametrize(
    ("name", "quest"), [("quest-out-of-time", "Too Far"), ("follow-up-quest", "Next")]
)
def test_a_quest_of_an_expansion_is_proved_impossible(name, quest):
    text, base = on_london(name)
    (found,) = findings(text, extends=base)
    assert (found.code, found.severity) == ("unsatisfiable-quest", "error")
    assert found.message == f'The quest "{quest}" can never be finished in any mission.'


def test_turning_the_clock_back_is_no_excuse(london):
    assert reach(london, "darkness >= 20 and turn <= 1", "The Crypt Below").verdict == "impossible"


def test_a_card_of_another_mission_leaves_the_base_untouched():
    text, base = on_london("card-of-another-mission")
    assert findings(text, extends=base) == []


@pytest.mark.parametrize(
    ("old", "new", "holds", "truth"),
    [
        ("", "", False, "It averages 8."),
        (" for good", " for 2 turns", None, 'leaves out what "Chill" can do'),
        ("the game starts", "the party enters a room", None, 'leaves out what "Chill" can do'),
    ],
)
def test_a_status_from_the_start_counts_in_a_claim(old, new, holds, truth):
    (row,) = claims(pack_of((FAULTS / "status-from-the-start.lu").read_text().replace(old, new)))
    assert row.holds is holds and truth in row.truth


THREE_CARDS = """
track doom {
  limit: 6
  escalation: lose the game
}
rule "Doom" { effect: after the party enters a new room, if room is unholy: raise doom by 1 }
rule "Gloom" { effect: after a turn ends, if turn divides by 3: raise darkness by 1 }
gadget "Brass Lantern" {
  darkness: 1..10
  uses: 1
  effect: between rooms: lower darkness by 2
}
"""


def test_ordinary_cards_leave_no_quest_of_the_shipped_game_unknown():
    pack = pack_of(THREE_CARDS, "london-underground")
    explorer, mission = Explorer(pack, shortest=False), pack.mission("Feet of Clay")
    assert {explorer.quest(mission, it).verdict for it in explorer.quests_of(mission)} == {
        "possible"
    }
