"""What every step is."""

from typing import ClassVar

from lu_lang.model.base import Fault, Phrase
from lu_lang.model.formulas import Group, Who
from lu_lang.model.sorts import (
    misuse,
)


class Operation(Phrase):
    wants: ClassVar[tuple[str, ...]] = ("moment",)

    def needs(self) -> frozenset[str]:
        return frozenset(self.wants)

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


def only_one(who: Who) -> Fault | None:
    if isinstance(who, Group) and who.quantifier == "all" and who.noun != "boss":
        hint = "Say which, as in `a hero` or `the nearest enemy`."
        return Fault("This needs one figure, not a whole group.", hint)
    return None
