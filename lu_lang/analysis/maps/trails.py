"""How a search came to a position, in a form that its branches can share."""

from typing import TypeAlias, TypeVar

T = TypeVar("T")
Trail: TypeAlias = tuple["Trail[T]", T] | None
"""The trail before the last step, and that step."""


def steps_of(trail: Trail[T]) -> list[T]:
    steps = []
    while trail:
        trail, step = trail
        steps.append(step)
    return steps[::-1]
