"""Steps by which a card remembers. It holds one figure, one set of dice and one type of damage."""

from typing import ClassVar, Literal

from lu_lang.model import aspects as a
from lu_lang.model.base import Declared, Fault
from lu_lang.model.footprints import Footprint, Way, Write, writing
from lu_lang.model.formulas import Who
from lu_lang.model.sorts import FIGURE, misuse
from lu_lang.model.steps.operation import Operation, only_one


class RememberFigure(Operation):
    """The card keeps one figure in mind, as `the remembered figure`.

    > remember the target
    """

    says = "remember {who}"
    roles: ClassVar = {"who": (FIGURE, "be remembered")}
    type: Literal["remember_figure"] = "remember_figure"
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_one(self.who) or misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.MEMORY)


class RememberBlow(Operation):
    """The card keeps the dice and the type of the damage in hand, as `the remembered dice` and as
    `remembered` wherever a type goes. Damage with no dice or no type leaves that part as it was.

    > after self takes damage: remember the hit
    """

    says = "remember the {blow}"
    wants = ("moment", "rolled")
    type: Literal["remember_blow"] = "remember_blow"
    blow: Literal["hit", "attack"]

    def footprint(self, this: Declared | None) -> Footprint:
        return Footprint((a.ROLL, a.DAMAGE), (Write(a.MEMORY, Way.ALTER),))


class Forget(Operation):
    """The card forgets its figure, dice and type. What it doesn't remember does nothing.

    > forget everything
    """

    says = "forget everything"
    type: Literal["forget"] = "forget"

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.MEMORY)


MemoryStep = RememberFigure | RememberBlow | Forget
