from collections import defaultdict
from math import comb
from random import Random

import pytest

from lu_lang.comparison.win_rates import Versions, win_rate_changes
from lu_lang.playtest.batches import Effort
from lu_lang.playtest.looks import LOOKS, looks_up_to, rate_so_far
from tests.helpers import pack_of
from tests.playtest.toys import COIN, toy


def chance_of_ever_missing(truth):
    """Exactly, over every run of games."""
    held, played = {0: 1.0}, 0
    for games in LOOKS:
        more, after = games - played, defaultdict(float)
        steps = [(n, comb(more, n) * truth**n * (1 - truth) ** (more - n)) for n in range(more + 1)]
        steps = [step for step in steps if step[1] > 1e-9]
        for count, chance in held.items():
            for won, share in steps:
                after[count + won] += chance * share
        rates = ((rate_so_far(it, games), chance) for it, chance in after.items() if chance > 1e-9)
        held = {it.count: chance for it, chance in rates if it.low <= truth <= it.high}
        played = games
    return 1 - sum(held.values())


@pytest.mark.parametrize("truth", [0.01, 0.0158, 0.15, 0.4, 0.65])
def test_a_claims_interval_holds_at_all_its_looks_together(truth):
    assert 0.02 < chance_of_ever_missing(truth) <= 0.05


def test_looking_early_raises_no_more_false_alarms():
    chance, looks, alarms = Random(0), looks_up_to(200), 0
    for _ in range(300):
        old, new = ("".join(chance.choices("WL", k=200)) for _ in range(2))
        rows = (win_rate_changes({"A": old}, {"A": new[:it]}, looks=looks)[0] for it in looks)
        alarms += any(row.difference.clear for row in rows)
    assert alarms <= 15


def test_a_comparison_stops_at_the_same_game_whatever_the_workers():
    harder = pack_of(COIN.replace("turn >= 3\n  health: 1", "turn >= 3\n  health: 4"))
    rows = []
    for jobs in (1, 2):
        versions = Versions(toy(COIN), harder, ["Duel"], "sensible")
        list(versions.play(Effort(400, jobs=jobs), looks_up_to(400)))
        rows += versions.changes()
    assert rows[0] == rows[1] and rows[0].difference.clear and rows[0].new.total < 400
