import re
from math import comb
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lu_lang.numerals import percent
from lu_lang.playtest.statistics import cautious_rate, difference, paired_difference, rate, spread


def test_intervals_match_newcombes_worked_examples():
    assert (rate(81, 263).low, rate(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (rate(0, 20).low, rate(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)
    gap = difference(rate(56, 70), rate(48, 80))
    assert (gap.low, gap.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize(("first", "second"), [(0.5, 0.5), (0.6, 0.35), (0.05, 0.0)])
@pytest.mark.parametrize("alike", [0, 0.9])
def test_a_paired_interval_holds_the_true_difference(first, second, alike):
    random, held = Random(1).random, 0
    for _ in range(300):
        lucks = [(luck := random(), luck if random() < alike else random()) for _ in range(100)]
        one = "".join("LW"[luck < first] for luck, _ in lucks)
        other = "".join("LW"[luck < second] for _, luck in lucks)
        gap = paired_difference(one, other)
        held += gap.low <= first - second <= gap.high
    assert held >= 0.92 * 300


def test_pairing_finds_what_two_separate_batches_would_miss():
    before, after = "W" * 50 + "L" * 50, "W" * 60 + "L" * 40
    assert paired_difference(after, before).clear
    assert not difference(rate(60, 100), rate(50, 100)).clear
    assert not paired_difference(before, before).clear


def test_two_games_of_two_prove_nothing():
    gap = paired_difference("WW", "LL")
    assert not gap.clear and gap.low <= 0 < gap.change


def test_a_spread_gives_percentiles():
    found = spread({5: 1, 1: 1, 2: 8})
    assert (found.mean, found.low, found.median, found.high) == (2.2, 1, 2, 2)


def test_only_never_is_0_and_only_always_is_100():
    shown = [percent(share) for share in (0, 1e-6, 0.004, 0.5, 0.9999, 1)]
    assert shown == ["0%", "0.0001%", "0.4%", "50.0%", ">99.9%", "100%"]


@given(st.integers(0, 2000), st.sampled_from([0, 1, 7, 100, 9970, 99_000, 9_000_000]))
@example(1998, 2)
@example(30, 9970)
def test_an_interval_holds_its_estimate_as_printed(some, others):
    for found in (rate(some, some + others), rate(others, some + others)):
        share, low, high = map(float, re.findall(r"[\d.]+", found.text))
        assert low <= share <= high and low < high
        assert low - 1e-6 <= 100 * found.low and 100 * found.high <= high + 1e-6
        assert "e" not in found.text


def test_rates_near_the_ends_keep_their_digits():
    assert rate(1998, 2000).text == "99.9% (99.6 to 100)"
    assert rate(30, 10_000).text == "0.3% (0.2 to 0.5)"
    assert rate(3, 10_000).text == "0.03% (0.01 to 0.089)"


@pytest.mark.parametrize("truth", [0.0005, 0.001, 0.01, 0.05])
def test_a_rare_event_is_seldom_ruled_commoner_than_it_is(truth):
    wrong = [n for n in range(101) if cautious_rate(n, 100, 1.96).low > truth]
    assert sum(comb(100, n) * truth**n * (1 - truth) ** (100 - n) for n in wrong) <= 0.025


def test_one_lost_game_links_no_card_to_losing():
    assert not difference(cautious_rate(0, 1, 3.5), cautious_rate(990, 999, 3.5)).clear
