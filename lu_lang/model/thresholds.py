"""What a claim holds a number to: `at least 3`, `40% to 65% of the time`."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from lu_lang.model.base import Fault, Phrase

_ROUNDING = Fraction(1, 10**12)


class Quotient(Phrase):
    says = "{number}[ / {over}]"
    type: Literal["quotient"] = "quotient"
    number: int | Decimal
    over: Annotated[int, Interval(ge=1)] | None = None

    @property
    def value(self) -> Fraction:
        return Fraction(self.number) / (self.over or 1)


class Limit(Phrase):
    unit: ClassVar[Fraction] = Fraction(1)

    way: Literal["at least", "at most", "more than", "less than", "exactly"] | None = None
    amount: Quotient
    up_to: Quotient | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.up_to and self.up_to.value < self.amount.value:
            return Fault("This runs backwards.", "The smaller number comes first.", "out-of-range")
        return None

    def judge(self, low: Fraction | float, high: Fraction | float | None = None) -> bool | None:
        """Whether a value between `low` and `high` meets it. None if that depends on the value."""
        amount = self.amount.value * self.unit
        top = self.up_to.value * self.unit if self.up_to else amount
        ends = [_snapped(end, amount, top) for end in (low, low if high is None else high)]
        if self.way in (None, "exactly"):
            if ends[1] < amount or ends[0] > top:
                return False
            return (amount <= ends[0] and ends[1] <= top) or None
        meets = {
            "at least": amount.__le__,
            "at most": amount.__ge__,
            "more than": amount.__lt__,
            "less than": amount.__gt__,
        }[self.way]
        return meets(ends[0]) if meets(ends[0]) == meets(ends[1]) else None


def _snapped(value: Fraction | float, *marks: Fraction) -> Fraction:
    """A float that misses a mark only by rounding is on it."""
    exact = Fraction(value)
    near = (mark for mark in marks if abs(mark - exact) <= _ROUNDING * mark)
    return next(near, exact) if isinstance(value, float) else exact


class Threshold(Limit):
    says = "[{way} ]{amount}[ to {up_to}]"
    type: Literal["threshold"] = "threshold"


class Share(Limit):
    says = "[{way} ]{amount}%[ to {up_to}%] of the time"
    unit = Fraction(1, 100)
    type: Literal["share"] = "share"

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if (self.up_to or self.amount).value > 100:
            return Fault("Nothing happens over 100% of the time.", "Use 0 to 100.", "out-of-range")
        return super().fault(supplied)
