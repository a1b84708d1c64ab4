"""What every step is."""

from typing import ClassVar

from lu_lang.model.aspects import ANY_FIGURE, ANY_ITEM, Aspect, Thing, presence
from lu_lang.model.base import Declared, Fault
from lu_lang.model.footprints import Played
from lu_lang.model.formulas import Who, is_whole_group
from lu_lang.model.sorts import (
    misuse,
)


class Operation(Played):
    wants: ClassVar[tuple[str, ...]] = ("moment",)

    def needs(self) -> frozenset[str]:
        return frozenset(self.wants)

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


def figures_among(who: Who, this: Declared | None) -> tuple[Thing, ...]:
    """A status stands for the figure that has it."""
    meant = who.means(this)
    if any(it.aspect is Aspect.STATUS for it in meant):
        return ANY_FIGURE
    return tuple(it for it in meant if any(map(it.overlaps, ANY_FIGURE)))


def items_among(who: Who, this: Declared | None) -> tuple[Thing, ...]:
    """An attachment or a status stands for what it is on, too."""
    meant = who.means(this)
    if this and this.keyword in ("attachment", "status") and meant == (presence(this),):
        return (ANY_ITEM,)
    return tuple(it for it in meant if it.aspect is Aspect.ITEM)


def only_one(who: Who) -> Fault | None:
    if is_whole_group(who):
        hint = "Say which, as in `a hero` or `the nearest enemy`."
        return Fault("This needs one figure, not a whole group.", hint)
    return None
