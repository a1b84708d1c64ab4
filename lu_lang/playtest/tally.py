"""What a batch of games comes to. It holds whole numbers only, so order never matters."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

LETTERS = {"won": "W", "lost": "L", "stalemate": "S"}


@dataclass
class Tally:
    counts: defaultdict[str, Counter[Any]] = field(default_factory=lambda: defaultdict(Counter))
    """By topic. Its size depends on the pack, and not on the number of games."""
    extremes: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For each kind of telling game, the least measure seen and the seed that gave it."""
    outcomes: str = ""
    """A letter for each game, in the order of their seeds, if they were asked for."""

    @property
    def games(self) -> int:
        return self.counts["result"].total()

    def nominate(self, kind: str, measure: int, seed: int) -> None:
        entry = (measure, seed)
        self.extremes[kind] = min(self.extremes.get(kind, entry), entry)

    def __add__(self, later: "Tally") -> "Tally":
        both = Tally(outcomes=self.outcomes + later.outcomes)
        for part in (self, later):
            for topic, counts in part.counts.items():
                both.counts[topic].update(counts)
            for kind, entry in part.extremes.items():
                both.nominate(kind, *entry)
        return both

    def grouped(self, topic: str) -> dict[Any, Counter[Any]]:
        """A topic whose keys are pairs, by the first of each."""
        groups: dict[Any, Counter[Any]] = defaultdict(Counter)
        for (group, key), count in sorted(self.counts[topic].items()):
            groups[group][key] = count
        return dict(groups)


def commonest(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(counts, key=lambda entry: (-entry[1], entry[0])))
