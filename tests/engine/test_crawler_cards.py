from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.attacks.summary import odds_of
from lu_lang.api.games import Game, prepare
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.model.base import Declared
from lu_lang.model.figures import Monster
from lu_lang.model.items import Item
from lu_lang.terminal.table_view import option_text
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.narration import story
from tests.engine.test_random_effects import see_spelt_the_same
from tests.helpers import pack_of

TEXT = (Path(__file__).parent / "crawler_cards.lu").read_text("utf-8")
PACK = pack_of(TEXT)


@pytest.mark.parametrize("case", PACK.scenarios, ids=lambda case: case.name)
def test_scenario(case):
    assert run_scenario(Rulebook(PACK), case) is None


def test_each_is_spelt_so_that_it_reads_the_same():
    see_spelt_the_same(PACK)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "Martyr's Oath",
            "Once per game, before another ally within 2 hexes takes damage, if that ally would "
            "fall, you may swap places with that ally and take the hit yourself.",
        ),
        (
            "Flooded Relay",
            "After a figure takes electric damage, deal that much damage to all other figures. "
            "This can't set itself off.",
        ),
        ("Reliquary", "This weapon deals holy damage."),
        ("Smoke Bomb", "Action: End the fight with no reward."),
    ],
)
def test_its_text_reads_like_its_card(name, words):
    assert rules_text(PACK.named(Declared)[name]) == [words]


def odds(attack, target="Rat", effect=None):
    pack = pack_of(TEXT + f'weapon "It" {{ attack: {attack}\n effect: {effect or "add 0"} }}')
    duel = Duel(pack.named(Item)["It"], target=pack.named(Monster)[target])
    return odds_of(Striker(pack), duel)


@pytest.mark.parametrize("keep", [max, min])
@pytest.mark.parametrize("played", ["", "\n - after this rolls: do nothing"])
def test_the_odds_of_rolling_twice_are_those_of_every_pair(keep, played):
    effect = f"\n - roll twice and keep the {'higher' if keep is max else 'lower'}{played}"
    totals = [bone + d4 for bone in (0, 0, 0, 1, 1, 3) for d4 in range(1, 5)]
    kept = Counter(keep(pair) for pair in product(totals, repeat=2))
    expected = {total: Fraction(count, len(totals) ** 2) for total, count in kept.items()}
    assert odds("1 bone + d4 + 2 per skull", effect=effect).distribution == expected


def test_the_odds_of_a_picked_reroll_are_those_of_the_best_pick():
    rolls = list(product((0, 1), range(1, 7)))
    best = sum(max(soft + d6, Fraction(1, 2) + d6, soft + Fraction(7, 2)) for soft, d6 in rolls)
    found = odds("1 soft + d6", effect="after this rolls: reroll up to 1 die")
    assert found.mean == best / len(rolls)


def test_the_odds_follow_other_dice_and_another_type():
    assert odds("3", "Imp", "roll 4 instead; the damage becomes holy").distribution == {3: 1}


def test_the_odds_say_that_they_leave_out_what_a_monster_learns():
    assert odds("2 bone", "Mimic").rounds.left_out == ("Mimic",)


def test_the_odds_say_that_they_leave_out_a_move():
    assert odds("1", effect="while self has moved: add 2").left_out == ("It",)


def test_the_rounds_follow_a_wound():
    rounds = odds("1", effect="before this attacks a wounded enemy: add 8").rounds
    assert rounds.falls_in == {2: 1}


FIGHT = """
die soft { faces: 1 blank, 1 pip }
damage fire
entrance "Door" { exits: +1 }
room "Cave" { exits: +1 }
weapon "Club" { attack: 2 soft + 1
  range: 9
}
treasure "Gem" { darkness: 1..20 }
encounter "Rat" { darkness: 1..20
  health: 30
  attack: 1
}
boss "King" { health: 1
  attack: 1
  appears: turn > 9
}
mission "Go" { boss: "King" }
hero "Ann" { starts with: "Club"
  effect:
    - add 1 soft + 2; the damage becomes fire; reroll up to 1 blank
    - before self attacks: add 1 soft
    - as an action: end the fight ENDING
}
"""


def in_a_fight(ending=""):
    game = Game(prepare(pack_of(FIGHT.replace("ENDING", ending))), 0, Recorder())
    game.apply(game.legal_actions()[0])
    return game


def take(game, verb):
    game.apply(next(it for it in game.legal_actions() if it.verb == verb))


def test_the_menu_shows_the_dice_that_will_be_rolled():
    game = in_a_fight()
    logged = len(entries_of(game))
    shown = option_text(game.state, game.decision, game.legal_actions()[0])
    assert "4 soft + 3 (fire), reroll 1 blank" in shown
    assert len(entries_of(game)) == logged


def test_narration_says_what_is_triggered():
    game = in_a_fight()
    take(game, "attack")
    entries = entries_of(game)
    assert "Ann: Before you attack, add 1 soft die." in story(entries, game.setup.book.pack)
    assert "Ann: Before self attacks: add 1 soft." in story(entries)


@pytest.mark.parametrize(("ending", "finds"), [("", True), ("with no reward", False)])
def test_a_fight_with_no_reward_gives_no_treasure(ending, finds):
    game = in_a_fight(ending)
    take(game, "use")
    assert ("The treasure deck gives Gem" in story(entries_of(game))) == finds
