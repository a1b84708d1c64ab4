"""The quick sums behind a sampled bracket, held to brute force."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lu_lang.analysis.exploration.chances import estimates
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import take_out, turn_over
from lu_lang.analysis.exploration.chances.sampled.exits import ExitPatterns
from lu_lang.analysis.exploration.chances.sampled.finds import Finds
from lu_lang.analysis.exploration.chances.sampled.parties import Parties
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.goals import Entering
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.questions.routes import condition_of
from tests.helpers import pack_of
from tests.odds.test_sampled import DEEP, LOOK, found, game

DEPTHS = 6
PARTIES = 4_000


@given(st.lists(st.lists(st.integers(-9, 9), min_size=1, max_size=4), min_size=1, max_size=5))
def test_patterns_give_each_tiles_best_exit(exits):
    worth, patterns = (
        np.random.default_rng(0).random((2, 1, DEPTHS, 3)),
        ExitPatterns(exits, DEPTHS),
    )
    best = [*patterns.best(worth)]
    for (kind, own), darkness in product(enumerate(exits), range(DEPTHS)):
        doors = np.clip(darkness + np.array(own), 0, DEPTHS - 1)
        quick = best[patterns.of_kind[kind]][:, :, patterns.places[kind, darkness]]
        assert np.array_equal(quick, worth[:, :, doors].max(axis=2))


@pytest.mark.parametrize("darkness", ["1..20", "1..4", "5..9"])
def test_no_way_through_the_exits_finds_a_card_sooner_than_its_bound(darkness):
    deep = 'treasure "Gem" {\ndarkness: 4..20\ncopies: 6\n}\n'
    pack = pack_of(game(deep + found(LOOK, f"darkness: {darkness}")))
    games, goal = Explorer(pack).games(pack.mission()), Entering(condition_of(pack, DEEP))
    course = Course(games, estimates.pack_to_sample(games, 1, goal), [goal], Effort(10**6))
    tiles, aid, random = (
        course.tiles,
        np.flatnonzero(course.bearing_cards),
        np.random.default_rng(0),
    )
    kinds = tiles.shuffled(course.moves - 1, 1, random)
    kinds = np.concatenate([kinds, kinds[-1:]])
    finds = Finds(course, Parties.new(course, 1, 0, random), kinds)
    find, everyone, gaps = n.Find([], 0, aid, aid), np.arange(PARTIES), []
    for exits in product((0, -1), repeat=course.moves - 1):
        parties, at, missed = Parties.new(course, PARTIES, 0, random), course.start_darkness, 1
        for move, way in enumerate(exits, 1):
            at = tiles.shifted[kinds[move, 0], tiles.doors[kinds[move - 1, 0], at, way]]
            matches = np.tile(course.ranges[0][at], (PARTIES, 1))
            _, cards = turn_over(parties.places, parties.mark, everyone, matches, random)
            take_out(parties.places, everyone, cards)
            missed *= 1 - finds.at_most(move, find, aid, slice(None))[at, 0]
            gaps.append((parties.places[:, aid] >= 0).mean() - missed)
    assert min(gaps) > -0.02 and max(gaps) < 0.1
