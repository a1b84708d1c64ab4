from random import Random

import pytest

from lu_lang.playtest.statistics import difference, paired_difference, percent, rate, spread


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
    assert shown == ["0%", "0.1%", "0.4%", "50%", "99.9%", "100%"]
