"""What a turn can lead to: the goal met, the game over, or the party ready to move on."""

from typing import NamedTuple

from lu_lang.analysis.exploration.stepping.forks import (
    Cues,
    Fork,
    Unfollowed,
)
from lu_lang.analysis.exploration.stepping.parts import RoomState, Situation


class Progress(NamedTuple):
    stage: int = 0
    """How many of the goal's steps are done. Drawing its card is the first."""
    previous: int = 0
    drawn_on: int = 0
    """These two are kept only where they matter."""


class Point(NamedTuple):
    situation: Situation
    darkness: int
    marker: int
    progress: Progress


class Ready(NamedTuple):
    """The party has done all that it will in its room, and picks a way."""

    point: Point
    state: RoomState
    going_back: bool


class End(NamedTuple):
    is_met: bool
    progress: Progress = Progress()
    marker: int = 0
    """Only for `Manner.idle`."""


Leaf = Ready | End | Unfollowed
Tree = Leaf | Fork[Leaf]
MET = End(True, Progress(1))


def leaves(tree: Tree) -> dict[Leaf, Cues]:
    """Each different end, with the cues of the first way to it."""
    if not isinstance(tree, Fork):
        return {tree: ()}
    if tree.leaves is None:
        tree.leaves = {}
        for _, cues, branch in tree.branches:
            for leaf, later in leaves(branch).items():
                if leaf not in tree.leaves:
                    tree.leaves[leaf] = cues + later
    return tree.leaves
