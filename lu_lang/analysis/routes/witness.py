"""A route as a designer reads it: one step a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Literal, NamedTuple

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Goal
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import actual_traits, next_darkness

NEW, BACK, AGAIN = range(3)


class Move(NamedTuple):
    way: int
    number: int = 0
    """The exit's number or, for `AGAIN`, its position among the room's used exits."""
    shape: int = 0
    met: bool = False


class Step(NamedTuple):
    exit: int | Literal["back"]
    room: str
    darkness: int
    again: bool = False
    """It goes through an exit that was used before."""
    meets: int | None = None
    """The stage that it meets. For a quest, 0 is drawing the card."""

    @property
    def is_new(self) -> bool:
        return self.exit != "back" and not self.again


Witness = tuple[Step, ...]


@dataclass
class _Visited:
    step: Step
    parent: "_Visited | None"
    beyond: list["_Visited"] = field(default_factory=list)


def witness_of(moves: Sequence[Move], alike: Sequence[Sequence[Room]], dungeon: Dungeon) -> Witness:
    """Names the rooms: `alike` holds, for each shape, the rooms that the search took as one."""
    tiles = [chain.from_iterable(repeat(room, room.copies) for room in rooms) for rooms in alike]
    here = _Visited(Step(0, dungeon.entrance.name, dungeon.start), None)
    steps: list[Step] = []
    for move in moves:
        if move.way == BACK:
            assert here.parent
            here = here.parent
            steps.append(here.step._replace(exit="back"))
        elif move.way == AGAIN:
            here = here.beyond[move.number]
            steps.append(here.step._replace(again=True))
        else:
            room = next(tiles[move.shape])
            darkness = next_darkness(
                here.step.darkness, move.number, room.shift, dungeon.scale.range
            )
            here.beyond.append(_Visited(Step(move.number, room.name, darkness), here))
            here = here.beyond[-1]
            met = sum(step.meets is not None for step in steps)
            steps.append(here.step._replace(meets=met if move.met else None))
    return tuple(steps)


def still_serves(witness: Witness, dungeon: Dungeon, goal: Goal) -> bool:
    """Whether a route that was found with the same tiles, start and scale meets this goal too."""
    rooms = dungeon.pack.named(Room)
    stage = previous = 0
    if len(witness) > dungeon.mission.last_turn:
        return False
    for turn, step in enumerate(witness, 1):
        if not step.is_new:
            return False
        traits = actual_traits(rooms[step.room].traits, dungeon.boss_traits)
        wanted = goal.stages[stage]
        met = wanted.met_at(traits, turn, previous) >> step.darkness & 1
        if met != (step.meets is not None) and not (met and wanted.is_draw):
            return False
        must_go_on = turn < len(witness) or wanted.is_draw
        if must_go_on and not dungeon.goes_on(traits, turn) >> step.darkness & 1:
            return False
        if step.meets is not None:
            stage, previous = stage + 1, step.darkness
    return True
