"""Each bot's wins and speed on the first release's cards, beside that release's bot."""

import os

from lu_lang.api.simulation import paired_difference
from tests.benchmarks.side_by_side import workers
from tests.benchmarks.timing import FIRST_RELEASE, Row, duration

GAMES = int(os.environ.get("LU_BENCH_GAMES", 10_000)) // 50
"""For each mission."""
_MISSIONS = 10
_GAMES_OF = {"sensible": GAMES, "novice": GAMES, "expert": max(1, GAMES // 40)}


def run():
    old, new = [], {bot: [] for bot in _GAMES_OF}
    with workers("bot_work.py") as (ours, first):
        for mission in range(_MISSIONS):
            old.append(first(mission, GAMES, {}))
            for bot, games in _GAMES_OF.items():
                new[bot].append(ours(mission, games, {"bot": bot}))
    old_time = sum(taken for _, taken in old) / (GAMES * _MISSIONS)
    for bot, games in _GAMES_OF.items():
        ours, theirs = ("".join(it[:games] for it, _ in each) for each in (new[bot], old))
        times = [taken / games for _, taken in new[bot]]
        taken = sum(times) / _MISSIONS
        yield Row(
            f"`{bot}`: {len(ours):,} games over the ten missions",
            f"{ours.count('W') / len(ours):.0%} won, {duration(taken)} a game,"
            f" and {duration(max(times))} in the slowest mission",
            f"{paired_difference(ours, theirs).text} points over commit {FIRST_RELEASE},"
            f" {old_time / taken:.3g} times as fast",
        )
