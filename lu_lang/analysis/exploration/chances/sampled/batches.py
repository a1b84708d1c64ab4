"""Which goals are sampled together, and how finely, within fixed limits on memory and work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lu_lang.analysis.exploration.chances.chance import Samples
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.tasks import Aim, Tasks
from lu_lang.analysis.exploration.goals import Goal

_MOST_CELLS_HELD, _MOST_CELLS_FORESEEN = 100_000_000, 1_000_000_000
_MOST_SIGHTS, _MOST_NODES_FOR_SIGHTS = 12, 2_000
_CELLS_A_FIND = 20
"""What one card's chance to come costs the high end, beside a worth."""


class Batch(NamedTuple):
    course: Course
    goals: Sequence[Goal]
    samples: Samples
    keeps_turns: bool = True
    """If not, its forecast holds only the worths at the doors, and works a turn out when asked."""


def batches(course: Course, goals: Sequence[Goal], samples: Samples) -> Iterator[Batch]:
    """A goal that is too large even by itself is in none."""
    by_aim: dict[Aim, list[Goal]] = {}
    for goal in goals:
        by_aim.setdefault(Aim.of_goal(course.small.dungeon, goal), []).append(goal)
    is_fine = samples.is_close and course.size <= _MOST_NODES_FOR_SIGHTS
    finest = course.with_sights(_MOST_SIGHTS) if is_fine else course
    most_tasks = _room(finest, course.size) // samples.anchors
    together: list[Goal] = []
    total = 0
    for aim, alike in by_aim.items():
        tasks = len(Tasks(course, [aim], counting=True).all)
        if tasks > most_tasks:
            yield from _coarsely(course, alike, samples, tasks)
            continue
        if total + tasks > most_tasks:
            yield _batch(finest, together, samples, total)
            together, total = [], 0
        together, total = together + alike, total + tasks
    if together:
        yield _batch(finest, together, samples, total)


def _coarsely(course: Course, goals: list[Goal], samples: Samples, tasks: int) -> Iterator[Batch]:
    anchors = min(samples.anchors, _room(course, course.size) // tasks)
    if anchors or _room(course, 2 * sum(map(len, course.leaves))) >= tasks:
        batch = _batch(course, goals, samples._replace(anchors=anchors or 1), tasks)
        yield batch._replace(keeps_turns=bool(anchors))


def _room(course: Course, nodes: int) -> int:
    """How many tasks times anchors a forecast can hold, with a worth for so many nodes."""
    tiles = course.tiles
    cells = max(1, nodes) * course.sights.count * len(tiles.depths) * len(tiles.kinds)
    return _MOST_CELLS_HELD // cells


def _batch(course: Course, goals: list[Goal], samples: Samples, tasks: int) -> Batch:
    worths = course.size * course.sights.count * max(tasks, len(goals))
    finds = _CELLS_A_FIND * (course.moves + 1) * int(course.bearing_cards.sum()) * len(goals)
    most = _MOST_CELLS_FORESEEN // (max(worths, finds) * len(course.tiles.depths))
    return Batch(course, goals, samples._replace(foreseen=min(samples.foreseen, most or 1)))
