"""An answer that doesn't follow a card's effect names the card, and decides no claim."""

import pytest

from lu_lang.api.bosses import boss_odds
from lu_lang.api.claims import claims
from lu_lang.api.odds import Situation, best_builds, odds
from lu_lang.terminal.bosses import boss_text
from lu_lang.terminal.odds import odds_text
from tests.helpers import findings, pack_of

GAME = """
entrance "Door" {{ exits: +1 }}
room "Hall" {{
  exits: +1
  copies: 12
}}
status "Wall" {{ effect: resist 1 }}
weapon "Club" {{
  attack: 2
  effect: {club}
}}
creature "Sack" {{
  health: 12
  attack: 0
  effect: {sack}
}}
quest "Errand" {{
  darkness: 1..20
  find: darkness >= 4
  effect: {errand}
}}
boss "King" {{
  appears: d6 + turn > 8
  effect: {king}
}}
mission "Trip" {{
  boss: "King"
  effect: {trip}
}}
"""
NO_EFFECTS = dict.fromkeys(("club", "sack", "errand", "king", "trip"), "none")
KILL = '"Club" kills "Sack" within 6 rounds at least 100% of the time'
MEAN = '"Club" averages exactly 2 against "Sack"'
ALWAYS = '"King" always comes by turn 8'
REACHED = "a room at darkness 12 or more is reached at most 0% of the time"


def game(**effects):
    return GAME.format_map(NO_EFFECTS | effects)


def judged(sentence, **effects):
    [row] = claims(pack_of(game(**effects) + f'claim "Meant" {{ that: {sentence} }}'))
    return row


@pytest.mark.parametrize(
    ("sentence", "card", "effect"),
    [
        (ALWAYS, "king", "instead of self appears, if turn < 10: do nothing"),
        (ALWAYS, "trip", "lower the boss roll by 3"),
        (ALWAYS, "trip", "between rooms: lower the boss roll by 3"),
        ('"King" comes by turn 2 at most 0% of the time', "trip", "raise the boss roll by 3"),
        ('"King" never comes before turn 3', "trip", "set rule last turn to 2"),
        ('"King" never comes before turn 5', "trip", "lower the boss roll by 3"),
        (REACHED, "trip", "after a turn ends: raise darkness by 2"),
        ('"Errand" is finished 1% to 100% of the time', "errand", "after a turn ends: fail this"),
    ],
)
def test_an_effect_overturns_a_claim_about_the_dungeon(sentence, card, effect):
    assert {judged(sentence).holds, judged(sentence, **{card: effect}).holds} == {True, False}


@pytest.mark.parametrize(
    ("sentence", "card", "effect"),
    [
        (KILL, "club", "after this attacks: deal 5 damage to self"),
        (KILL, "club", "after this hits: deal 5 damage to heroes"),
        (KILL, "club", "after this hits: deal 5 damage to other figures within 1 of the target"),
        (KILL, "club", "after this hits: push the target by 4"),
        (KILL, "club", "\n- after this hits: push the target by 1\n- add distance to the target"),
        (KILL, "sack", "after self takes damage: move self away from the attacker by 9"),
        (KILL, "sack", "after self takes damage: deal 5 damage to the attacker"),
        (KILL, "sack", "after self takes damage: attack the attacker for 5 damage"),
        (KILL, "sack", "while health of self <= 6: lower actions of enemies by 1"),
        (MEAN, "sack", 'after a fight starts: give "Wall" to self'),
        (MEAN, "sack", 'before a round starts: give "Wall" to self'),
        (MEAN, "sack", 'after the game starts: give "Wall" to self for good'),
        (KILL, "sack", "after self appears: banish self"),
        (MEAN, "club", 'before self activates: give "Wall" to enemies'),
    ],
)
def test_a_claim_that_an_effect_could_overturn_is_undecided(sentence, card, effect):
    assert judged(sentence).holds is not None
    row = judged(sentence, **{card: effect})
    assert row.holds is None
    assert f'"{card.title()}"' in row.truth


@pytest.mark.parametrize(
    ("sentence", "card", "effect"),
    [
        (ALWAYS, "trip", "raise the boss roll by 3"),
        (REACHED, "king", "after self hits: raise darkness by 9"),
        (KILL, "club", "after this hits: push the target by 1"),
        (KILL, "sack", "after self takes damage: move self away from the attacker by 1"),
        (KILL, "club", "after this hits: deal 1 damage to the target"),
        (KILL, "club", "after this hits: deal 1 damage to other enemies within 1 of the target"),
        (KILL, "trip", "after a round starts, if round > 12: deal 1 damage to heroes"),
        (MEAN, "sack", "after a round starts: heal self by 1"),
    ],
)
def test_an_effect_that_cannot_overturn_it_leaves_it_standing(sentence, card, effect):
    assert judged(sentence, **{card: effect}).holds is True


def test_the_odds_name_what_they_leave_out():
    pack = pack_of(
        game(sack='after a fight starts: give "Wall" to self', trip="raise the boss roll by 1")
    )
    answer = odds(pack, "Club", situation=Situation(against="Sack"))
    assert answer.left_out == ("Sack",)
    assert 'leaves out what "Sack" can do before the attack' in odds_text(answer)
    assert 'what "Trip" can do' in " ".join(boss_text(boss_odds(pack)).split())


def test_one_build_with_too_many_outcomes_leaves_the_others_ranked(monkeypatch):
    monkeypatch.setattr("lu_lang.limits.ATTACKS_PLAYED", 100)
    pack = pack_of("""
        slot head
        die bone { faces: 2 star, 2 dot, 2 blank }
        weapon "Club" {
          attack: 4 bone
          slots: head, head
        }
        attachment "Rune" {
          slot: head
          effect: after this rolls: explode star
        }
        attachment "Spike" {
          slot: head
          effect: add 1
        }
    """)
    best = best_builds(pack, "Club")
    assert [[part.name for part in it.duel.parts] for it in best.builds] == [["Spike"], []]
    assert (best.unknown, best.complete) == (("Rune",), False)


def test_a_boss_that_the_win_forestalls_is_blamed_on_the_win():
    text = (
        game()
        .replace("d6 + turn > 8", "turn >= 5")
        .replace('boss: "King"', 'boss: "King"\nwin: turn >= 4')
    )
    [found] = findings(text, "boss-never-appears")
    assert found.hints[0] == "The mission's `win` or `lose` ends the game first."
