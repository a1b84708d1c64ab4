"""A cheap number that a quest's chance can't exceed, in a game where nothing acts unasked.

The party has to walk through a door at the right Darkness, and find a fitting tile behind it.
However it times its tries, the share of such tiles among those left averages their share of the
whole deck. So the chance is at most that share, times the most tries that the luckiest tiles
would allow, each try weighed by the chance that the boss hasn't come before it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from lu_lang.analysis.exploration.conditions import Condition, Traits
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.masks import mask_of, union, values_of
from lu_lang.model.items import Quest
from lu_lang.rules.exploration import clamp

_ROUNDING = 1e-12


class Ceilings:
    """For the quests of one mission. It raises `TooManyOutcomes`."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._scale = dungeon, dungeon.scale
        self.size = dungeon.tiles_by_traits.total()
        self._turns = range(2, min(dungeon.mission.last_turn, self.size) + 1)
        """Those on which a room can count for a quest."""
        telling = dungeon.roll.traits if dungeon.roll else frozenset()
        self._exits: dict[tuple[Traits, int], set[int]] = defaultdict(set)
        self._kinds: Counter[tuple[Traits, int]] = Counter()
        for room in dungeon.rooms:
            self._kinds[dungeon.traits_of(room), room.shift] += room.copies
            if room.exits:
                self._exits[dungeon.traits_of(room) & telling, room.shift].update(room.exit_numbers)
        self._numbers = tuple(sorted(set().union(*self._exits.values())))
        self._most_tries, self._row = cache(self._tries), cache(self._passing)

    def of(self, quest: Quest, is_unplaced: bool = False) -> float:
        """A quest that doesn't yet say where it is drawn is taken to be drawn in the first room."""
        least, anywhere = 1.0, self._first_rooms() if is_unplaced else self._scale.range.numbers()
        for room in map(self._dungeon.condition, quest.find):
            fitting = self.fitting_tiles(room)
            if not fitting:
                return 0.0
            doors = tuple(self._doors(room, list(fitting), turn) for turn in self._turns)
            drawn_at = quest.darkness.numbers() if quest.darkness else anywhere
            tries = min(self._most_tries(doors, drawn_at), quest.within or len(doors))
            least = min(least, tries and tries * fitting.total() / self.size + _ROUNDING)
        return least

    def _first_rooms(self) -> range:
        dungeon, scale = self._dungeon, self._scale
        doors = scale.after(1 << dungeon.start, dungeon.entrance.exit_numbers)
        depths = [*values_of(scale.after(doors, tuple({room.shift for room in dungeon.rooms})))]
        return range(min(depths), max(depths) + 1) if doors else range(0)

    def looks_fine(self, quest: Quest, enough: float) -> bool:
        """Where one try right after the draw is enough, the ceiling is not worth its time."""
        if not quest.darkness or not self._turns:
            return False
        drawn_at = mask_of(quest.darkness.numbers()) & self._scale.everything
        doors = self._scale.after(drawn_at, self._numbers)
        return all(
            (fitting := self.fitting_tiles(room)).total() >= enough * self.size
            and doors & self._doors(room, list(fitting), self._turns[0])
            for room in map(self._dungeon.condition, quest.find)
        )

    def fitting_tiles(self, room: Condition) -> Counter[tuple[Traits, int]]:
        """How many tiles could meet a stage, by their traits and shift."""
        tiles: Counter[tuple[Traits, int]] = Counter()
        for (traits, shift), copies in self._kinds.items():
            tiles[traits & room.traits, shift] += copies
        turns = self._turns if room.uses_turn else (1,)
        return Counter(
            {it: n for it, n in tiles.items() if any(room.might_hold_at(it[0], t) for t in turns)}
        )

    def passes(self, traits: Traits, turn: int, darkness: int) -> float:
        """The chance that the boss doesn't come."""
        roll = self._dungeon.roll
        if turn >= self._dungeon.mission.last_turn:
            return 0
        return 1 - float(roll.at(darkness, turn, traits)) if roll and not roll.terms else 1

    def _doors(self, room: Condition, tiles: Sequence[tuple[Traits, int]], turn: int) -> int:
        before = self._scale.before
        return union(before(room.might_hold_at(traits, turn), (shift,)) for traits, shift in tiles)

    def _tries(self, wanted: tuple[int, ...], drawn_at: range) -> float:
        """`wanted` has, for each turn, the Darkness after an exit that makes a try."""
        scale = self._scale.range
        low, depths = scale.low, scale.numbers()
        numbers = set(self._numbers)
        moved = {
            change: [clamp(darkness + change, scale) - low for darkness in depths]
            for change in numbers.union(shift for _, shift in self._exits)
        }
        first = {
            moved[number][it - low] for number in numbers for it in drawn_at if scale.holds(it)
        }
        tries = nothing = [0.0] * len(depths)
        most = 0.0
        for turn, doors in reversed(list(zip(self._turns, wanted, strict=True))):
            onward = [nothing]
            beyond = {change: [tries[door] for door in ends] for change, ends in moved.items()}
            passing = {traits: self._row(traits, turn) for traits, _ in self._exits}
            for (traits, shift), exits in self._exits.items():
                best = list(map(max, nothing, *(beyond[number] for number in exits)))
                onward.append([passing[traits][room] * best[room] for room in moved[shift]])
            tries = [(doors >> d & 1) + on for d, on in enumerate(map(max, nothing, *onward), low)]
            most = max([most, *(tries[door] for door in first)])
        return most

    def _passing(self, traits: Traits, turn: int) -> list[float]:
        return [self.passes(traits, turn, darkness) for darkness in self._scale.range.numbers()]
