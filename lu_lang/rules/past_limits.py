"""What a formula works out has the same limits as what is typed. Nothing is cut to fit."""

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.english import quoted

_LONGEST_SHOWN = 10**15


class TooManyOutcomes(Exception):
    """No exact answer can be had within the limits."""


class PastLimit(ContentError, TooManyOutcomes):
    """A game stops with this message. An analysis that can do without the answer says "unknown"."""

    def __init__(self, what: str, amount: int, most: int, card: str | None = None) -> None:
        super().__init__(
            f"{f'On {quoted(card)}, {what}' if card else what[0].upper() + what[1:]} comes to"
            f" {f'{amount:,}' if abs(amount) < _LONGEST_SHOWN else 'a huge number'},"
            f" and the limit is {most:,}.",
            f"To stop it at the limit, write `min({most}, ...)`.",
        )
        self._parts = what, amount, most

    def on(self, card: str) -> "PastLimit":
        """The same, naming the card whose formula it is."""
        return PastLimit(*self._parts, card)


def within(most: int, amount: int, what: str, card: str | None = None) -> int:
    if not -most <= amount <= most:
        raise PastLimit(what, amount, most, card)
    return amount


def dice_in_pool(count: int, die: str, card: str | None = None) -> int:
    """It stops at 0."""
    return within(limits.DICE, count, f"the number of `{die}` dice", card) if count > 0 else 0
