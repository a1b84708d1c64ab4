"""Steps: the things that an effect can do.

The steps that hold other steps are here. The rest have a file for each family, whose names this
package passes on, so that a new step touches only its own file.
"""

# ruff: noqa: F403, F405
from __future__ import annotations

from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang.model import aspects as a
from lu_lang.model.base import Binds, Declared, Fault, construct
from lu_lang.model.footprints import ONLY_ITS_PARTS, Footprint, Played, Way, reading, writing
from lu_lang.model.formulas import Group, Number, Quantity, StatOf, TrackValue, Truth, Variable
from lu_lang.model.sorts import misuse_of_target
from lu_lang.model.steps.cards import *
from lu_lang.model.steps.changes import *
from lu_lang.model.steps.fighting import *
from lu_lang.model.steps.memory import *
from lu_lang.model.steps.operation import Operation as Operation
from lu_lang.model.steps.plots import *
from lu_lang.model.steps.rolls import *
from lu_lang.model.steps.standing import *


class Nothing(Operation):
    """Nothing happens. After `instead of`, this stops the event.

    > instead of self activates: do nothing
    """

    says = "do nothing"
    type: Literal["nothing"] = "nothing"

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Branch(Operation):
    """The steps are taken only if the condition holds.

    > if turn >= 10: heal self by 2; otherwise: heal self by 1
    """

    says = "if {condition}: {steps:steps}[; otherwise: {otherwise:steps}]"
    type: Literal["branch"] = "branch"
    condition: Truth
    steps: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class ForEach(Operation):
    """Each member in turn is `the target`.

    > for each enemy within 2: push the target by 1
    """

    says = "for each {group:each}: {steps:steps}"
    type: Literal["for_each"] = "for_each"
    group: Annotated[Group, Binds(frozenset({"target"}))]
    steps: tuple[Step, ...]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse_of_target(self.group, self.steps, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Optional(Operation):
    """The players choose. A monster always does it.

    > you may heal self by 1
    """

    says = "you may {steps:steps}"
    type: Literal["optional"] = "optional"
    steps: tuple[Step, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHOICE)


class Spend(Operation):
    """Pays with a counter, a track or health, but never the last health. Without enough, nothing
    happens, and an action that starts so can't be taken. It pays once for all its targets.

    > spend 2 fury of self to deal d6 damage to the target
    > spend 2 health of the target: the target draws 1 from the treasure deck
    """

    says = "spend {amount} {quantity} to {steps:steps}"
    type: Literal["spend"] = "spend"
    amount: Annotated[int, Interval(ge=1)]
    quantity: Quantity
    steps: tuple[Step, ...]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        paid = self.quantity
        if isinstance(paid, Variable) or (isinstance(paid, StatOf) and paid.stat != "health"):
            return Fault(
                "Only a counter, a track or health can be spent.", "Change it with `lower`."
            )
        if not isinstance(paid, TrackValue) and paid.holder.type == "group":
            return Fault("A whole group can't pay.", "Name one payer, as in `of self`.")
        return None

    @property
    def payment(self) -> Change:
        amount = construct(Number, {"value": self.amount})
        return construct(Change, {"way": "lower", "quantity": self.quantity, "amount": amount})

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, self.quantity.thing, amount=self.payment.amount)


class Alternative(Played):
    says = "({steps:steps})"
    type: Literal["alternative"] = "alternative"
    steps: tuple[Step, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Choice(Operation):
    """The players choose, unless it ends `at random`. A monster picks at random.

    > either (heal self by 2) or (gain "Fire Flask")
    > either (raise darkness by 1) or (do nothing) at random
    """

    says = "either {alternatives: or }[ {at_random:at random}]"
    type: Literal["choice"] = "choice"
    alternatives: tuple[Alternative, ...]
    at_random: bool = False

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHANCE if self.at_random else a.CHOICE)


Step = Annotated[
    Nothing
    | Branch
    | ForEach
    | Optional
    | Spend
    | Choice
    | MemoryStep
    | FightStep
    | ChangeStep
    | RollStep
    | CardStep
    | PlotStep
    | StandingStep,
    Field(discriminator="type"),
]
