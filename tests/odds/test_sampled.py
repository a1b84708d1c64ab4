"""Brackets over sampled decks, held to the exact chance in games that are small enough for it."""

import numpy as np
import pytest

import lu_lang
from lu_lang.analysis.exploration.chances import estimates, prospects
from lu_lang.analysis.exploration.chances.chance import Odds, Samples, between
from lu_lang.analysis.exploration.chances.exact import exact_odds
from lu_lang.analysis.exploration.chances.sampled import batches
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.games import Level
from lu_lang.analysis.exploration.goals import Entering
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.stepping.turns import Manner
from lu_lang.questions.routes import condition_of
from tests.helpers import lu_json, pack_of
from tests.odds.played_out import played_out

GAME = """
trait damp
entrance "Stairs" {{ exits: +1, +2 }}
room "Tunnel" {{
  exits: -1, +3
  copies: 4
}}
room "Cistern" {{
  traits: damp
  exits: 0, +2
  copies: 2
}}
treasure "Coin" {{
  darkness: 1..20
  copies: 7
}}
quest "Ring" {{
  darkness: 1..5
  {quest}
}}
boss "Warden" {{ appears: d6 + darkness > 9 }}
mission "Descent" {{
  boss: "Warden"
  last turn: 4
  {mission}
}}
{cards}
"""
DEEP = "room is damp and darkness >= 6"
CARE = estimates.GLANCE._replace(samples=(Samples(1_200, 500, 200, 3, True),))


def found(effect, more="darkness: 1..20\ncopies: 2"):
    return f'treasure "Aid" {{\n{more}\neffect: {effect}\n}}'


def both_ways(text, condition=None, care=CARE, effort=10**8):
    """The exact odds, and the sampled estimate."""
    pack = pack_of(text)
    explorer = Explorer(pack)
    games = explorer.games(pack.mission())
    quest = not condition and explorer.finishing(pack.quests[-1])
    goal = quest or Entering(condition_of(pack, condition))
    small = games.small_pack(goal, Level(Detail.EXACT, games.dungeon.party))
    manner = Manner(idle_until_drawn=not condition)
    truth = exact_odds(games.turns(small, goal, Effort(effort), manner))
    return truth, estimates.sampled(games, [goal], care)[0]


def game(cards="", quest=f"find: {DEEP}", mission=""):
    return GAME.format(cards=cards, quest=quest, mission=mission)


def met(effect):
    """Two heroes meet two encounters in a room, of which one kind acts."""
    plain = "health: 1\nattack: 0\ncopies: 2\ndarkness"
    return (
        f'encounter "Shade" {{\n{plain}: 3..20\neffect: {effect}\n}}\n'
        f'encounter "Rat" {{\n{plain}: 1..20\n}}\n{PAIR}'
    )


PAIR = 'hero "Ann"\nhero "Bob"'
EACH_DRAWS = 'party: "Ann", "Bob"\nheroes per creature: 1\nheroes per treasure: 1'
ONCE = "darkness: 1..20\nuses: 1"
LOOK = "between rooms: reveal the next room"
OTHER = 'quest "Errand" {\ndarkness: 1..20\nfind: darkness >= 2\n}'
FOLLOWED = {
    "plain": game(),
    "two stages in time": game(quest="find: room is damp, darkness > previous darkness\nwithin: 3"),
    "a lantern": game(found("between rooms: lower darkness by 3", ONCE), "find: darkness <= 1"),
    "a watch": game(found("between rooms: lower turn by 2", ONCE), f"find: {DEEP}\nwithin: 2"),
    "a spyglass": game(found(LOOK, "darkness: 1..20")),
    "one from the start": game(
        f'treasure "Aid" {{\nuses: 1\neffect: {LOOK}\n}}\nhero "Ann" {{ starts with: "Aid" }}'
    ),
    "dice": game(mission="effect: after a turn ends, if d6 > 4: raise darkness by 2"),
    "a quest that acts": game(quest=f"find: {DEEP}\neffect: lower the boss roll by 2"),
    "two finds in a room": game(PAIR, mission=EACH_DRAWS),
    "a monster that comes": game(met("after self appears: raise the boss roll by 2")),
    "a thief": game(mission="effect: after a turn ends: discard 2 from the treasure deck"),
    "a shuffle": game(mission="effect: after a turn ends: shuffle the treasure deck"),
}
SPANNED = {
    "a monster that falls": game(met("after self falls: lower darkness by 2"), mission=EACH_DRAWS),
    "a curse": game(found("raise the boss roll by 3", "darkness: 1..20")),
    "other quests": game(OTHER, mission="effect: after a quest is completed: raise darkness by 3"),
    "a sorter": game(found("between rooms: reorder the top 2 of the room deck", ONCE)),
    "a lookout": game(mission="effect: after a turn ends, if turn = 2: reveal the next room"),
}
GLASSES = {
    "two copies": found(LOOK, ONCE + "\ncopies: 2"),
    "one held, one to find": found(LOOK, ONCE) + '\nhero "Ann" { starts with: "Aid" }',
    "one that lasts, from the start": found(LOOK, "") + '\nhero "Ann" { starts with: "Aid" }',
    "two kinds": found(LOOK, "darkness: 1..4\nuses: 2")
    + "\n"
    + found(LOOK + "; if d2 = 1: discard this", "darkness: 1..20").replace("Aid", "Lens"),
}


@pytest.mark.parametrize("name", [*FOLLOWED, *SPANNED])
def test_a_quests_bracket_holds_its_exact_chance(name):
    truth, (odds, _) = both_ways((FOLLOWED | SPANNED)[name])
    assert truth.chance.exact and 0 < truth.chance.low < 1
    assert odds.chance.low <= truth.chance.low <= odds.chance.high and not odds.chance.exact
    if name in FOLLOWED:
        assert odds.chance.width < 0.1 and odds.drawn == pytest.approx(truth.drawn, abs=0.03)
        by_turn = {it.turn: it.chance.low for it in truth.by_turn}
        assert all(it.chance.low <= by_turn[it.turn] <= it.chance.high for it in odds.by_turn)


@pytest.mark.parametrize("wear", ["", "; if d6 > 1: discard this"])
def test_a_card_that_may_be_found_raises_both_ends(wear):
    without, _ = both_ways(game(), DEEP)
    truth, (odds, spanned) = both_ways(game(found(LOOK + wear, "darkness: 1..20")), DEEP)
    assert without.chance.low < odds.chance.low <= truth.chance.low <= odds.chance.high
    assert odds.chance.width < 0.03 and not spanned


@pytest.mark.parametrize(("most", "levels"), [(12, 10), (9, 5), (4, 4), (1, 4)])
def test_levels_of_sight_tell_less_where_there_would_be_too_many(london, most, levels):
    """Two glasses can break, and each is still to find, held or gone. The third lasts."""
    games = Explorer(london).games(london.mission("The Runaway"))
    goal = Entering(condition_of(london, "room is holy"))
    small = estimates.pack_to_sample(games, 1, goal)
    sights = Course(games, small, [goal], Effort(10**6)).with_sights(most).sights
    staying = sights.looking.diagonal(axis1=1, axis2=2)[:, sights.can_look]
    assert sights.count == levels and np.unique(staying) == pytest.approx([2 / 3, 3 / 4, 1])
    assert sights.looking.sum(axis=2) == pytest.approx(1)


@pytest.mark.parametrize("sights", [1, 40])
@pytest.mark.parametrize("cards", GLASSES.values(), ids=GLASSES)
def test_a_bracket_holds_however_little_it_tells_of_the_glasses(cards, sights, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_SIGHTS", sights)
    truth, (odds, spanned) = both_ways(game(cards), DEEP)
    assert truth.chance.exact and odds.chance.low <= truth.chance.low <= odds.chance.high
    assert odds.chance.width < (0.03 if sights == 40 else 0.1) and not spanned


def test_found_cards_beyond_the_limit_are_spanned_and_named():
    truth, (odds, spanned) = both_ways(FOLLOWED["a lantern"], care=CARE._replace(hands=1))
    assert odds.chance.low <= truth.chance.low <= odds.chance.high < 1 and spanned == ("Aid",)


def test_the_low_ends_party_does_as_well_in_the_engine(london):
    mission, quests = (
        london.mission("The Storm Under Holborn"),
        ["Demonbane's Journal", "A Cry in the Pipes"],
    )
    for played in played_out(london, mission, 100, Samples(600, 200, 60, 3, True), quests).values():
        assert played.draws > 30 and played.is_confirmed
        assert 0.55 < played.low < played.high < played.low + 0.2


def test_a_stage_remembers_the_darkness_of_the_last():
    stage = "stages: find a room where darkness = previous darkness + 3 and darkness >= 6"
    plain, _ = both_ways(game(quest=stage.replace("stages: find a room where", "find:")))
    truth, (odds, _) = both_ways(game(quest=stage))
    assert truth.chance.low == pytest.approx(plain.chance.low) and plain.chance.low > 0
    assert odds.chance.low <= truth.chance.low <= odds.chance.high


STEPS = "find: room is damp, darkness > previous darkness\nwithin: 3"


def within_cells(monkeypatch, cells):
    """The estimates of a plain quest, and of one with 63 times the tasks."""
    monkeypatch.setattr(batches, "_MOST_CELLS_HELD", cells)
    explorer = Explorer(pack := pack_of(game(OTHER, STEPS)))
    goals = [*map(explorer.finishing, pack.quests)]
    care = CARE._replace(samples=(Samples(300, 100, 40, 1),))
    return [it.odds.chance for it in estimates.sampled(explorer.games(pack.mission()), goals, care)]


def test_a_forecast_that_cannot_keep_its_turns_gives_the_same_bracket(monkeypatch):
    kept, worked_out_again = (within_cells(monkeypatch, it)[1] for it in (80_000, 50_000))
    assert kept == worked_out_again and kept.width < 0.2


def test_a_quest_that_is_too_large_leaves_the_others_their_brackets(monkeypatch):
    plain, large = within_cells(monkeypatch, 10_000)
    assert plain.width < 0.2 and large.width == 1


def test_the_expansions_quests_have_brackets():
    """One has three stages, a deadline and a memory of Darkness."""
    pack = lu_lang.load("beyond-the-veil")
    explorer, mission = Explorer(pack), pack.mission("Defeat the Gnome Lord")
    names = "A Pilgrim's Token", "The Unfinished Seance"
    goals = [explorer.finishing(quest) for quest in pack.quests if quest.name in names]
    plain, staged = estimates.estimates(explorer.games(mission), goals, estimates.GLANCE)
    assert plain.odds.chance.width < 0.15 and staged.odds.chance.width < 0.15


def test_a_thorough_table_is_as_close_as_one_quests_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(prospects, "_MOST_PAIRS", ((1, CARE),))
    gems = (f'treasure "Gem {low}" {{ darkness: {low}..20 }}' for low in range(2, 12))
    (tmp_path / "game.lu").write_text(game("\n".join([OTHER, *gems])))

    def width(*options):
        chance = lu_json("quests", "-p", tmp_path, *options)["quests"][-1]["chance"]
        return chance["high"] - chance["low"]

    assert width("--thorough") == pytest.approx(width("Ring"), abs=0.01)
    assert width("--thorough") < width() / 1.5


def test_more_samples_are_taken_only_where_they_would_show():
    def is_tried(width, noise):
        return estimates._is_worth_more_samples(Odds(between(0.5, 0.5 + width), noise=noise))

    assert is_tried(0.057, 0.013) and is_tried(0.3, 0.03)
    assert not is_tried(0.04, 0.04) and not is_tried(0.3, 0.015)
