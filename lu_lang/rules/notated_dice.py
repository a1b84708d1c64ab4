"""What `4d6kh3`, `2d20kl1`, `d6!` and `4dF` mean."""

from collections.abc import Callable

from lu_lang.model.formulas import NotatedDice

MOST_EXPLOSIONS = 10
"""The dice that one `explode` can add, or one die with a `!`."""
FUDGE_FACES = (-1, 0, 1)


def rolled_total(dice: NotatedDice, roll_one: Callable[[], int]) -> int:
    """A die and those that it explodes into are kept or dropped as one."""

    def exploded() -> int:
        total = last = roll_one()
        for _ in range(MOST_EXPLOSIONS * dice.explodes):
            if last != dice.sides:
                break
            total += (last := roll_one())
        return total

    values = sorted([exploded() for _ in range(dice.count)], reverse=dice.keeps == "highest")
    return sum(values[: dice.counted])


def one_die(dice: NotatedDice) -> dict[int, int]:
    """How many equally likely rolls give each value, the lowest first."""
    if dice.sides is None:
        return dict.fromkeys(FUDGE_FACES, 1)
    sides, depth = dice.sides, MOST_EXPLOSIONS * dice.explodes
    return {
        tops * sides + last: sides ** (depth - tops)
        for tops in range(depth + 1)
        for last in range(1, sides + (tops == depth))
    }


def ends_of(dice: NotatedDice) -> tuple[int, int]:
    values = one_die(dice)
    return dice.counted * min(values), dice.counted * max(values)


def rough_mean(dice: NotatedDice) -> float:
    """For a bot. Kept dice are taken to lie evenly spaced over the die's faces."""
    values = one_die(dice)
    mean = sum(value * ways for value, ways in values.items()) / sum(values.values())
    gain = (dice.count - dice.counted) / (dice.count + 1) * (dice.sides or len(values)) / 2
    return dice.counted * (mean - gain if dice.keeps == "lowest" else mean + gain)


def without(dice: NotatedDice, dropped: int) -> NotatedDice:
    """So many fewer are rolled. At least one must be left."""
    count = dice.count - dropped
    return dice.model_copy(update={"count": count, "kept": dice.kept and min(dice.kept, count)})
