"""What happens in a check, as sentences."""

from collections import Counter
from collections.abc import Callable, Iterator
from textwrap import wrap

from lu_lang.english import capitalised, listed

Sides = list[int | list[str]]
_WIDTH = 76

ENDINGS = {
    "scene won": "The scene's goal is met",
    "scene over": "The scene is seen through",
    "scene lost": "The scene has gone wrong",
    "scene unmet": "The scene ends short of its goal",
    "challenge too long": "The challenge drags on without end",
}


def _with_text(headline: str, text: str | None) -> str:
    return "\n".join(
        [headline, *wrap(text or "", _WIDTH, initial_indent="  ", subsequent_indent="  ")]
    )


def _pooled(dice: str, reasons: list[str]) -> str:
    return "\n".join(
        [f"The pool is {dice}{':' if reasons else '.'}", *(f"  {it}" for it in reasons)]
    )


def _checked(pools: list[str], rolled: list[Sides], left: list[Sides], outcome: str) -> str:
    width = max(map(len, pools)) + 1
    lines = [
        f"{capitalised(pool) + ':':<{width}} {', '.join(marked(sides, kept))}"
        for pool, sides, kept in zip(pools, rolled, left, strict=True)
        if sides
    ]
    cancelled = (
        "The dice in brackets cancel. " if sum(map(len, rolled)) > sum(map(len, left)) else ""
    )
    return "\n".join([*lines, f"{cancelled}The outcome is {outcome}."])


def marked(rolled: Sides, left: Sides) -> Iterator[str]:
    """The dice that cancel are in brackets."""
    kept = Counter(map(_shown, left))
    for side in map(_shown, rolled):
        kept[side] -= 1
        yield side if kept[side] >= 0 else f"[{side}]"


def _shown(side: int | list[str]) -> str:
    return str(side) if isinstance(side, int) else " and ".join(side)


SENTENCES: dict[str, str | Callable[..., str]] = {
    "opened": lambda scene, heroes, text: _with_text(f"{scene}, with {listed(heroes)}.", text),
    "challenged": lambda figure, challenge, text: _with_text(f"{figure} faces {challenge}.", text),
    "pooled": _pooled,
    "checked": _checked,
    "escalated": lambda what, holder: (
        f"{holder}'s {what} is at its limit." if holder else f"{what} escalates!"
    ),
}
