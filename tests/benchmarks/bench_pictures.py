"""Graphs and cost, as whole processes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.packs import times
from tests.benchmarks.timing import LU, Row, duration, process

GAME = "london-underground"


def run():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for label, pack in (("the game", GAME), ("10 times the game", times(folder / "big", 10))):
            for view in ("darkness", "rooms", "quest", "weapon", "map"):
                call = ["graph", view, "-p", pack, "-o", folder / "picture.svg"]
                yield _row(f"`lu graph {view}`, {label}", call)
            yield _row(f"`lu cost`, {label}", ["cost", "-p", pack])


def _row(what, call):
    taken, memory = process([*LU, *call], repeats=1)
    return Row(what, f"{duration(taken)}, {memory:.0f} MB")
