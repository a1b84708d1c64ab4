"""10,000 four-hero games of the shipped missions, on two cores and on one."""

import os

from tests.benchmarks.timing import LU, Row, duration, process

GAMES = int(os.environ.get("LU_BENCH_GAMES", 10_000))
_PACK = ("-p", "london-underground")
_MISSIONS = 10


def run():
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
