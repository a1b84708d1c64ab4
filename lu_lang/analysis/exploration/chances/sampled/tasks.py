"""What is left of each of several goals, as one axis of an array."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.nodes import Test
from lu_lang.analysis.exploration.conditions import Condition, Readings
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.model.formulas import Formula

DONE = -1
NO_DEADLINE = 1 << 30


class Aim(NamedTuple):
    rooms: tuple[Condition, ...]
    within: int | None = None

    @staticmethod
    def of(dungeon: Dungeon, rooms: Sequence[Formula], within: int | None) -> "Aim":
        return Aim(tuple(map(dungeon.condition, rooms)), within)

    @staticmethod
    def of_goal(dungeon: Dungeon, goal: Goal) -> "Aim":
        return Aim.of(dungeon, goal.rooms, goal.quest.within if goal.quest else None)

    def fits(self, course: Course) -> list[bool]:
        """By kind of tile: whether it could meet one of the rooms."""
        turns = range(1, course.moves + 1)
        return [
            any(
                room.might_hold_at(kind.interior.traits, turn)
                for room in self.rooms
                for turn in (turns if room.uses_turn else (1,))
            )
            for kind in course.tiles.kinds
        ]


class Task(NamedTuple):
    aim: int
    stage: int
    previous: int
    """The Darkness of the stage before, where that matters."""
    tries: int
    """How many more rooms can count. It is 0 where they aren't counted."""


class Tasks:
    """With `counting`, a task counts its rooms down. Otherwise each party has its own deadline."""

    def __init__(self, course: Course, aims: Sequence[Aim], counting: bool = False) -> None:
        self.aims, self._tiles = aims, course.tiles
        depths = range(len(course.tiles.depths))
        self._tries = [min(it.within or 0, course.moves + 1) * counting for it in aims]
        self.all = [
            Task(at, stage, previous, tries)
            for at, aim in enumerate(aims)
            for stage in range(len(aim.rooms) or 1)
            for previous in (depths if self._remembers(aim, stage) else [0])
            for tries in range(bool(self._tries[at]), self._tries[at] + 1)
        ]
        self._number = {task: at for at, task in enumerate(self.all)}
        self.aim_of = np.array([task.aim for task in self.all])
        self.within = np.array([aim.within or NO_DEADLINE for aim in aims])
        self.first = np.array([[self._at(it, 0, d) for d in depths] for it in range(len(aims))])
        """By aim and the Darkness of the draw."""
        self.next = np.array(
            [[self._at(it.aim, it.stage + 1, d, it.tries) for d in depths] for it in self.all]
        )
        """By task and the Darkness at which it is met."""
        self.staged = np.flatnonzero(self.next[:, 0] != DONE)
        self._holds, self.after = cache(self._holding), cache(self._after)
        self.counted = cache(self._counted)
        self._uses_turn = any(room.uses_turn for aim in aims for room in aim.rooms)

    @staticmethod
    def _remembers(aim: Aim, stage: int) -> bool:
        return stage < len(aim.rooms) and aim.rooms[stage].uses_previous

    def _at(self, aim: int, stage: int, previous: int, tries: int | None = None) -> int:
        previous *= self._remembers(self.aims[aim], stage)
        tries = self._tries[aim] if tries is None else tries
        return self._number.get(Task(aim, stage, previous, tries), DONE)

    def holds(self, test: Test) -> Array:
        """By task, kind of tile and Darkness."""
        return self._holds(test.marker * self._uses_turn, test.readings)[:, :, test.darkness]

    def _holding(self, marker: int, readings: Readings) -> Array:
        depths, kinds = self._tiles.depths, self._tiles.kinds

        @cache
        def row(mask: int) -> list[bool]:
            return [bool(mask >> darkness & 1) for darkness in depths]

        def mask(task: Task, traits: frozenset[str]) -> int:
            rooms = self.aims[task.aim].rooms[task.stage :]
            return (
                rooms[0].holds_at(traits, marker, depths[task.previous], readings) if rooms else 0
            )

        return np.array(
            [[row(mask(it, kind.interior.traits)) for kind in kinds] for it in self.all]
        )

    def _after(self, turns: int) -> tuple[Array, Array]:
        """Each task once so many turns have passed, and those that have then run out."""
        later = [self._with_tries(it, it.tries - turns) for it in self.all]
        return np.array(later), np.flatnonzero([0 < it.tries <= turns for it in self.all])

    def _with_tries(self, task: Task, tries: int) -> int:
        return self._number[task._replace(tries=min(max(1, tries), self._tries[task.aim]))]

    def _counted(self, others: "Tasks") -> Array:
        """By another's task and the turns that it has left: the task here that is most like it."""
        own = [it._replace(aim=self.aims.index(others.aims[it.aim])) for it in others.all]
        turns = range(max(self._tries) + 1)
        return np.array([[self._with_tries(task, left) for left in turns] for task in own])
