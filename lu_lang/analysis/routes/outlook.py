"""From where a goal could still be met, if the deck were endless and the party forgetful.

Every real route is also a route here, so a state with no outlook can be dropped unexplored.
"""

from collections.abc import Sequence

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Goal, union
from lu_lang.analysis.routes.supply import Shape

Outlook = list[list[list[int]]]
"""By turn, stage and shape: the Darkness from which the rest can be done in time."""


def outlook_of(
    dungeon: Dungeon, goal: Goal, shapes: Sequence[Shape], deadline: int, back_from: int
) -> Outlook:
    """The last shape is the entrance's. Going back counts from the stage `back_from` on."""
    scale, stages = dungeon.scale, goal.stages
    laid = _laid_by(dungeon, shapes, deadline)
    outlook = [[[0] * len(shapes) for _ in stages] for _ in range(deadline + 1)]
    for turn in range(deadline, 0, -1):
        goes_on = [dungeon.goes_on(shape.traits, turn) for shape in shapes]
        for at, stage in enumerate(stages):
            entered = []
            for index, shape in enumerate(shapes):
                met = stage.could_be_met_at(shape.traits, turn, scale.everything)
                if at + 1 < len(stages):
                    met &= goes_on[index] & outlook[turn][at + 1][index]
                elif stage.is_draw:
                    met &= goes_on[index]
                entered.append((goes_on[index] & outlook[turn][at][index], met))
            doors = union(
                scale.before(stays | met, (shape.shift,))
                for shape, (stays, met) in zip(shapes[:-1], entered, strict=False)
            )
            doors_back = union(
                scale.after((stays | met * stage.anywhere) & seen, shape.exits)
                for shape, (stays, met), seen in zip(shapes, entered, laid[turn - 1], strict=True)
            )
            outlook[turn - 1][at] = [
                scale.before(doors, shape.exits)
                | (scale.after(doors_back, (shape.shift,)) * (shape.lets_back and at >= back_from))
                for shape in shapes
            ]
    return outlook


def _laid_by(dungeon: Dungeon, shapes: Sequence[Shape], deadline: int) -> list[list[int]]:
    """By turn and shape: the Darkness at which such a room could be on the table."""
    scale = dungeon.scale
    laid = [[0] * (len(shapes) - 1) + [1 << dungeon.start]]
    for turn in range(1, deadline):
        earlier = list(zip(shapes, laid[-1], strict=True))
        doors = union(scale.after(seen, shape.exits) for shape, seen in earlier)
        now = [
            seen | (scale.after(doors, (shape.shift,)) & dungeon.goes_on(shape.traits, turn))
            for shape, seen in earlier[:-1]
        ]
        laid.append([*now, 1 << dungeon.start])
    return laid
