"""10,000 four-hero games of the shipped missions, on two cores and on one.

Then each bot's wins and speed on the first release's cards, beside that release's bot.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from lu_lang.api.simulation import paired_difference
from tests.benchmarks.timing import FIRST_RELEASE, LU, Row, duration, first_release, process
from tests.helpers import ROOT

GAMES = int(os.environ.get("LU_BENCH_GAMES", 10_000))
_PACK = ("-p", "london-underground")
_MISSIONS = 10


def run():
    yield from _batches()
    yield from bots()


def bots():
    with first_release() as folder:

        def play(tree, games, *bot):
            script, pack = Path(__file__).with_name("bot_work.py"), f"{folder}/content/{_PACK[1]}"
            command = [sys.executable, script, pack, str(games), *bot]
            return json.loads(
                subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree)})
            )

        games = GAMES // _MISSIONS // 5
        old, old_time = play(folder, games)
        for bot in "novice", "sensible", "expert":
            new, taken = play(ROOT, max(1, games // 5) if bot == "expert" else games, bot)
            ours, theirs = "".join(new.values()), "".join(old[it][: len(new[it])] for it in new)
            yield Row(
                f"`{bot}`: {len(ours):,} games over the ten missions",
                f"{ours.count('W') / len(ours):.0%} won, {duration(taken)} a game",
                f"{paired_difference(ours, theirs).text} points over commit {FIRST_RELEASE},"
                f" {old_time / taken:.2g} times as fast",
            )


def _batches():
    def batch(jobs):
        command = [*LU, "sweep", *_PACK, "--games", GAMES // _MISSIONS, "--jobs", jobs]
        return process(command, repeats=1)[0]

    two, one = batch(2), batch(1)
    beside = f"one core: {duration(one)}, {one / two:.2f} times as long"
    yield Row(
        f"`lu sweep`: {GAMES:,} games over the ten missions, two cores", duration(two), beside
    )

    def simulate(games):
        command = [*LU, "simulate", *_PACK, "-m", "The Second Great Stink", "--games", games]
        return process([*command, "--jobs", 2], repeats=1)

    (taken, memory), (_, less) = simulate(GAMES), simulate(GAMES // 10)
    yield Row(
        f"`lu simulate`: {GAMES:,} games of one mission, two cores",
        f"{duration(taken)}, {memory:.0f} MB in its largest process",
        f"a tenth of the games: {less:.0f} MB",
    )
