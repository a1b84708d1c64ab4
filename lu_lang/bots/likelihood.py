"""The chance that the next room meets a condition, for a bot to plan by."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache

from lu_lang.engine.setup import Setup
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.rules.formulas import Place, actual_trait

Traits = frozenset[str]

_FADING = 0.75
"""What is left of a goal's pull, one Darkness further from it."""


class Likelihood:
    """Each case is worked out once, and cases that the condition can't tell apart are one."""

    def __init__(
        self,
        condition: f.Formula | None,
        chance_at: Callable[[Place], float],
        setup: Setup,
        tiles: Mapping[Traits, int],
    ) -> None:
        self._chance_at, self._setup = chance_at, setup
        parts = list(phrases(condition))
        read = {part.name for part in parts if isinstance(part, f.Variable)}
        self._by_darkness, self._by_turn = "darkness" in read, "turn" in read
        self._by_previous = "previous darkness" in read
        tests = (part for part in parts if isinstance(part, f.HasLabel))
        labels = {actual_trait(test.label, setup.boss_traits) for test in tests}
        self._rooms: Counter[Traits] = Counter()
        for traits, copies in tiles.items():
            self._rooms[traits & labels] += copies
        self._in_room, self._in_any = cache(self._room), cache(self._any_room)
        self._nearby = cache(self._best_nearby)

    def at(self, darkness: int, turn: int) -> float:
        return self._in_any(darkness * self._by_darkness, turn * self._by_turn, 0)

    def lure(self, darkness: int, turn: int, previous: int, traits: Traits | None) -> float:
        """The chance, or a part of the chance at a Darkness near by. `traits` may be known."""
        case = (darkness * self._by_darkness, turn * self._by_turn, previous * self._by_previous)
        nearby = self._nearby(*case)
        return nearby if traits is None else max(self._in_room(*case, traits), _FADING * nearby)

    def _room(self, darkness: int, turn: int, previous: int, traits: Traits) -> float:
        setup = self._setup
        place = Place(darkness, turn, traits, setup.boss_traits, previous, len(setup.party))
        return self._chance_at(place)

    def _any_room(self, darkness: int, turn: int, previous: int) -> float:
        rooms = self._rooms
        met = sum(self._in_room(darkness, turn, previous, it) * rooms[it] for it in rooms)
        return met / max(1, rooms.total())

    def _best_nearby(self, darkness: int, turn: int, previous: int) -> float:
        levels = self._setup.mission.darkness_scale.numbers() if self._by_darkness else [darkness]
        return max(
            self._in_any(at, turn, previous) * _FADING ** abs(at - darkness) for at in levels
        )
