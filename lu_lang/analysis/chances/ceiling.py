"""A cheap number that the chance of a course can't exceed.

The party has to walk through a door at the right Darkness, and find a fitting tile behind it.
However it times its tries, the share of such tiles among those left averages their share of the
whole deck. So the chance is at most that share, times the most tries that the luckiest tiles
would allow, each try weighed by the chance that the boss hasn't come before it.
"""

from collections import Counter, defaultdict
from itertools import cycle

from lu_lang.analysis.bosses.arrival import Traits
from lu_lang.analysis.chances.course import Course
from lu_lang.analysis.routes.goals import Stage
from lu_lang.rules.exploration import clamp

_ROUNDING = 1e-12


def ceiling(course: Course) -> float:
    """Raises `TooManyOutcomes`."""
    least = 1.0
    for stage in course.stages:
        fitting = fitting_tiles(course, stage)
        share = fitting.total() / max(1, course.perils.size)
        least = min(least, share and share * _most_tries(course, stage, fitting) + _ROUNDING)
    return least


def fitting_tiles(course: Course, stage: Stage) -> Counter[tuple[Traits, int]]:
    """How many tiles could meet the stage, by their traits and shift."""
    everything = course.perils.dungeon.scale.everything
    turns = course.turns if stage.uses_turn else course.turns[:1]
    tiles: Counter[tuple[Traits, int]] = Counter()
    for shape, copies in course.perils.tiles.items():
        tiles[shape.traits & stage.traits, shape.shift] += copies
    for traits, shift in list(tiles):
        if not any(stage.could_be_met_at(traits, turn, everything) for turn in turns):
            del tiles[traits, shift]
    return tiles


def _most_tries(course: Course, stage: Stage, fitting: Counter[tuple[Traits, int]]) -> float:
    scale, known = course.perils.dungeon.scale, course.perils.tries
    turns = course.turns if stage.uses_turn else course.turns[:1]
    doors = tuple(stage.doors(scale, fitting, turn) for turn in turns)
    question = (course.turns, course.drawn, doors)
    if question not in known:
        known[question] = _tries_at(course, dict(zip(course.turns, cycle(doors))))
    return known[question]


def _tries_at(course: Course, wanted: dict[int, int]) -> float:
    """`wanted` has, for each turn, the Darkness after an exit that makes a try."""
    perils = course.perils
    dungeon, scale = perils.dungeon, perils.dungeon.scale
    low, depths = scale.range.low, scale.range.numbers()
    exits: dict[tuple[Traits, int], set[int]] = defaultdict(set)
    for shape in dungeon.deck:
        if shape.exits:
            exits[shape.traits & dungeon.telling_traits, shape.shift].update(shape.exits)
    changes = {c for (_, shift), numbers in exits.items() for c in (shift, *numbers)}
    moved = {
        change: [clamp(darkness + change, scale.range) - low for darkness in depths]
        for change in changes.union(dungeon.hall.exits)
    }
    tries = nothing = [0.0] * len(depths)
    for turn in reversed(course.turns[1:] if course.drawn else course.turns):
        onward = [nothing]
        beyond = {change: [tries[door] for door in doors] for change, doors in moved.items()}
        for (traits, shift), numbers in exits.items():
            best = list(map(max, nothing, *(beyond[number] for number in numbers)))
            passes = perils.row(traits, turn)
            onward.append([passes[room] * best[room] for room in moved[shift]])
        doors = wanted[turn]
        tries = [(doors >> d & 1) + on for d, on in enumerate(map(max, nothing, *onward), low)]
    if course.drawn:
        starts, first = course.drawn.darkness, set().union(*exits.values())
    else:
        starts, first = (dungeon.start,), set(dungeon.hall.exits)
    return max(
        (tries[moved[number][start - low]] for number in first for start in starts), default=0
    )
