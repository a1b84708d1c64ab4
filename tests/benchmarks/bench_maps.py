"""`lu check` on large drawn maps, beside its time for the tour."""

from tests.benchmarks.timing import LU, Row, duration, process
from tests.helpers import CASES


def run():
    tour, _ = process([*LU, "check", str(CASES / "tour.lu")])
    for name in ("maps/large-trap.lu", "wide-map.lu"):
        taken, _ = process([*LU, "check", str(CASES / name)])
        yield Row(f"lu check {name}", f"{duration(taken)}, {taken / tour:.1f} times the tour's")
