"""What effects make of the roll for the boss."""

from typing import NamedTuple


class BossRollChanges(NamedTuple):
    bonus: int = 0
    """Added to the first die of `appears`."""
    rerolls: int = 0
    """How many times a roll that would bring the boss is made again."""
    keeps: frozenset[str] = frozenset()
    """`higher` or `lower` of two rolls of that die. Both together cancel."""

    def plus(self, other: "BossRollChanges") -> "BossRollChanges":
        bonus, rerolls = self.bonus + other.bonus, self.rerolls + other.rerolls
        return BossRollChanges(bonus, rerolls, self.keeps | other.keeps)


PLAIN_ROLL = BossRollChanges()
