"""The odds of checks beside icepool's, and simulated scenes."""

import time

import lu_lang
from lu_lang.api.scenes import check_odds, check_table, simulate_scene
from tests.benchmarks.timing import LU, Row, against, duration, process, seconds
from tests.scenes.peer import Risk


def run():
    pack = lu_lang.load("tomorrow-city")

    def our_table():
        for row in check_table(pack, "risk").rows:
            _ = row.outcomes, row.counts["boons"].at_least_one, row.counts["pressure"].mean

    def their_table():
        risk = Risk()  # One evaluator, so that the cells share its cache.
        for action in range(1, 11):
            for danger in range(11):
                rolls = risk.roll(action, danger)
                _ = rolls[0].probabilities(), rolls[1].probability(">=", 1), rolls[2].mean()

    yield _beside_icepool("Check odds: the table up to 10 against 10", our_table, their_table)
    for dice in ((4, 2), (25, 25)):
        yield _beside_icepool(
            "Check odds: {} against {}".format(*dice),
            lambda dice=dice: check_odds(pack, "{} action against {} danger".format(*dice)),
            lambda dice=dice: Risk().roll(*dice)[0].probabilities(),
        )
    whole, _ = process([*LU, "odds", "-p", "tomorrow-city", "risk"])
    yield Row("lu odds: that table, as a whole process", duration(whole))
    played = seconds(lambda: simulate_scene(pack, "The Night Foundry", games=1000), repeats=1)
    yield Row("1,000 simulated scenes", duration(played))


def _beside_icepool(what, ours, theirs):
    """The least CPU time of each, taking turns."""
    times = {ours: [], theirs: []}
    for _ in range(7):
        for work, taken in times.items():
            start = time.process_time()
            work()
            taken.append(time.process_time() - start)
    our_time, their_time = map(min, times.values())
    return Row(what, duration(our_time), against("icepool", their_time, our_time))
